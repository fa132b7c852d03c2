//! Java's adapter: one JVM for many cases, with a new class loader for each.

mod calls;
mod eliminate;
mod jar;
mod warm;

use std::fs;

use anyhow::{Context, Result};

pub(super) use self::calls::SERVER;
pub(super) use self::eliminate::ADAPTER;
pub(super) use self::warm::start as warm;
use super::jdk;
use crate::harness::language::WORKSHOP;
use crate::harness::language::adapter::{Report, Source};
use crate::harness::language::protocol::Site;
use crate::harness::os::Launch;
use crate::text::joined;

const NEEDS: &str =
    "Java classes need a JDK, 8 or later: install Debian's package default-jdk-headless";

/// A small JVM that starts quickly, prints nothing of its own and is the same everywhere.
const OPTIONS: [&str; 9] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Djava.awt.headless=true",
    // Up to JDK 17, else a short case would spend most of its time making classes for reflection.
    "-Dsun.reflect.inflationThreshold=1000",
];

/// What the adapter is to compile, as `Plan.java` reads it.
#[derive(Default)]
struct Plan(String);

impl Plan {
    fn add(&mut self, key: &str, values: impl IntoIterator<Item: std::fmt::Display>) {
        self.0 += &format!("{key}\t{}\n", joined(values, "\t"));
    }

    /// Gives a source its number, and this text.
    fn stage(&mut self, site: &Site<'_>, number: usize, source: &Source, text: &str) -> Result<()> {
        self.add(&format!("name {number}"), [source.name()]);
        site.write(&format!("sources/{number}"), text)
    }

    /// Has the examiner in one of the adapter's packages compile it, and tells how to start the server.
    fn examine(mut self, site: &mut Site<'_>, package: &str) -> Result<(Report, Launch)> {
        let java =
            jdk::java(site.find).with_context(|| format!("there is no javac here. {NEEDS}"))?;
        self.add("flags", site.flags);
        site.write("plan", &self.0)?;
        let jar = format!("{WORKSHOP}/adapter.jar");
        fs::write(site.folder.join(&jar), &*jar::compiled_for(&java)?)
            .with_context(|| format!("cannot write the adapter in {}", site.folder.display()))?;
        let folder = site.folder;
        let jvm = |heap_mib: u64, path: &str, main: &str| {
            let heap = format!("-Xmx{heap_mib}m");
            let args = OPTIONS.into_iter().chain([&*heap, "-cp", path, main]);
            Launch {
                directory: Some(folder.to_owned()),
                ..Launch::new(&java, args)
            }
        };
        let tools = jdk::home(&java)?.join(jdk::TOOLS);
        let path = format!("{jar}:{}", tools.display());
        let examiner = jvm(512, &path, &format!("testfest.{package}.Examiner"));
        // The rest of the limit is for the JVM itself.
        let heap_mib = (site.memory_mib / 2).clamp(16, 1 << 14);
        let report = Report::of(site, examiner, "Java, compiling the classes,", NEEDS)?;
        Ok((report, jvm(heap_mib, &jar, "testfest.Server")))
    }
}
