//! Which command lines of Java's can start warm.

use std::path::Path;

use super::jar;
use crate::harness::language::Find;
use crate::harness::language::protocol::warm::{Adapter, FILES};

/// How the options begin that only tune a JVM, and those that the adapter's must have too.
const TUNING: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:+UseParallelGC",
    "-XX:TieredStopAtLevel=",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-server",
];
const KEPT: [&str; 4] = ["-ea", "-enableassertions", "-Xss", "-Dfile.encoding="];
const OWN: &str = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xms24m -cp";

pub(crate) fn start(runtime: &Path, mut args: &[String], find: Find<'_>) -> Option<Adapter> {
    // Its JDK compiles the adapter outside the sandbox, so it must be the machine's own.
    let java = find("java")?.canonicalize().ok()?;
    runtime.canonicalize().ok().filter(|it| *it == java)?;
    let is_among = |known: &[&str], option: &str| known.iter().any(|it| option.starts_with(it));
    let (mut options, mut path) = (Vec::new(), ".");
    let main = loop {
        match args {
            [main] if !main.starts_with(['-', '@']) => break main,
            [option, folders, ..] if ["-cp", "-classpath", "--class-path"].contains(&&**option) => {
                (path, args) = (folders, &args[1..]);
            }
            [option, ..] if is_among(&KEPT, option) => options.push(option.clone()),
            [option, ..] if is_among(&TUNING, option) => {}
            _ => return None,
        }
        args = &args[1..];
    };
    let jar = format!("{FILES}/adapter.jar");
    let own = [&*jar, "testfest.warm.Mains", path, main];
    options.extend(OWN.split(' ').chain(own).map(String::from));
    let classes = jar::compiled_for(&java).ok()?;
    Some(Adapter {
        args: options,
        files: vec![("adapter.jar", classes.to_vec().into())],
    })
}
