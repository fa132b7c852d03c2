//! What every JVM is told.

use crate::harness::language::runtime::{Memory, Variable};

/// Every JVM reads this. The options on its command line come later, and win.
pub(super) const OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// Only the `java` command reads this, from JDK 9 on.
pub(super) const LAUNCHER_OPTIONS: &str = "JDK_JAVA_OPTIONS";

pub(super) fn variables(memory: Memory) -> Vec<Variable> {
    let (heap, percent) = (memory.heap_mib, memory.heap_percent);
    let stack = format!("-Xss{}m", memory.stack_mib);
    // These mean the same from JDK 8 to 28, and give way to a program's own `-Xmx`.
    // Naming a collector would be fatal to a program that names another.
    let options = format!(
        "-XX:+DisplayVMOutputToStderr -XX:ErgoHeapSizeLimit={heap}m -XX:MaxRAMPercentage={percent}.0 \
         -XX:ActiveProcessorCount=2 -XX:-UsePerfData {stack}"
    );
    // The launcher makes the main thread before the JVM reads its own variable.
    vec![(OPTIONS, options), (LAUNCHER_OPTIONS, stack)]
}
