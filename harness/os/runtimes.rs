//! What a language's runtime is told, so that it goes by our limits and not by the machine or chance.

use std::env;
use std::ffi::OsString;

/// Every JVM reads this. The options on its command line come later, and win.
const JVM_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// Only the `java` command reads this, from JDK 9 on.
pub(crate) const JAVA_OPTIONS: &str = "JDK_JAVA_OPTIONS";
/// Variables that hold a list of options, to which a user may have reason to add.
const LISTS: [&str; 3] = [JVM_OPTIONS, JAVA_OPTIONS, "NODE_OPTIONS"];
/// How the lines begin in which Java tells that it has read those.
const ECHOES: [&[u8]; 2] = [
    b"Picked up JAVA_TOOL_OPTIONS: ",
    b"NOTE: Picked up JDK_JAVA_OPTIONS: ",
];
const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};

/// The variables that every program gets, given its limit of memory.
pub(crate) fn variables(memory_mib: u64) -> Vec<(&'static str, String)> {
    let memory_mib = memory_mib.clamp(16, 1 << 20);
    // The rest is for the runtime itself.
    let percent = if memory_mib < 512 { 50 } else { 75 };
    let heap_mib = memory_mib * percent / 100;
    // A JVM needs five times its stack to report an overflow, and takes no stack over 1 GiB.
    let stack_mib = (memory_mib / 16).min(1024);
    // The JVM picks its collector and threads by the machine, so it is told of the same one
    // everywhere. Naming a collector would be fatal to a program that names another.
    let jvm = format!(
        "-XX:+DisplayVMOutputToStderr -XX:MaxRAM={memory_mib}m -XX:MaxRAMPercentage={percent} \
         -XX:+AlwaysActAsServerClassMachine -XX:ActiveProcessorCount=2 -XX:-UsePerfData"
    );
    vec![
        ("LANG", LOCALE.to_owned()),
        ("TZ", "UTC".to_owned()),
        ("PYTHONHASHSEED", "0".to_owned()),
        ("PERL_HASH_SEED", "0".to_owned()),
        (JVM_OPTIONS, jvm),
        // The launcher makes the main thread before the JVM reads its own variable.
        (JAVA_OPTIONS, format!("-Xss{stack_mib}m")),
        ("RUBY_THREAD_VM_STACK_SIZE", (stack_mib << 20).to_string()),
        ("NODE_OPTIONS", format!("--max-old-space-size={heap_mib}")),
        ("GOMEMLIMIT", format!("{heap_mib}MiB")),
    ]
}

/// [`variables`], each followed by the options that our own environment has in it.
pub(super) fn variables_with_own_options(memory_mib: u64) -> Vec<(&'static str, OsString)> {
    let with_own = |(name, value): (&'static str, String)| {
        let own = env::var_os(name).filter(|_| LISTS.contains(&name));
        let parts: Vec<_> = [value.into()].into_iter().chain(own).collect();
        (name, parts.join(" ".as_ref()))
    };
    variables(memory_mib).into_iter().map(with_own).collect()
}

/// The variables of our own environment that would overrule the locale.
pub(super) fn overruling() -> Vec<OsString> {
    let names = env::vars_os().map(|(name, _)| name);
    let overrules =
        |name: &OsString| name == "LANGUAGE" || name.as_encoded_bytes().starts_with(b"LC_");
    names.filter(overrules).collect()
}

/// Whether this begins as a line does in which a runtime only repeats what we told it.
pub(super) fn is_echo(line: &[u8]) -> bool {
    ECHOES.iter().any(|echo| line.starts_with(echo))
}

/// `output` without the lines in which a runtime only repeats what we told it.
pub(crate) fn without_echoes(output: &[u8]) -> Vec<u8> {
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.filter(|line| !is_echo(line)).collect();
    lines.concat()
}
