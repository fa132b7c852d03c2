//! What every JVM is told.

use crate::harness::language::runtime::{Memory, Variable};

/// Every JVM reads this. The options on its command line come later, and win.
pub(super) const OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// Only the `java` command reads this, from JDK 9 on.
pub(super) const LAUNCHER_OPTIONS: &str = "JDK_JAVA_OPTIONS";

pub(super) fn variables(memory: Memory) -> Vec<Variable> {
    let (mib, percent) = (memory.mib, memory.heap_percent);
    // The JVM picks its collector and threads by the machine, so it is told of the same one
    // everywhere. Naming a collector would be fatal to a program that names another.
    let options = format!(
        "-XX:+DisplayVMOutputToStderr -XX:MaxRAM={mib}m -XX:MaxRAMPercentage={percent} \
         -XX:+AlwaysActAsServerClassMachine -XX:ActiveProcessorCount=2 -XX:-UsePerfData"
    );
    // The launcher makes the main thread before the JVM reads its own variable.
    let stack = format!("-Xss{}m", memory.stack_mib);
    vec![(OPTIONS, options), (LAUNCHER_OPTIONS, stack)]
}
