//! A head start for Java programs that get a process for each case.
//!
//! Most of such a case is the JVM starting. It is given an archive of the JDK's classes, ready to
//! map, which holds nothing of any submission. The archive is kept in the user's cache.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tracing::debug;

use super::jdk::{MODULES, home, kept};
use super::jvm::LAUNCHER_OPTIONS;
use crate::harness::language::Find;
use crate::harness::language::runtime::{Share, Variable, told};
use crate::harness::os::{Launch, Limits};
use crate::harness::workdir::Scratch;

const REHEARSAL: &str = include_str!("Rehearsal.java");
/// An archive that does not fit is passed over, and `-Xlog` would say so on standard output.
/// A short run never gains from what it compiles early, and a long one loses little by waiting.
const OPTIONS: &str = "-Xlog:disable -XX:CompileThresholdScaling=10";
/// Later JDKs move an archive to a random address, which takes a quarter of a start.
const IN_PLACE: &str = "-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0";

pub(super) fn prepare(find: Find<'_>, share: Share<'_>) -> Result<Variable> {
    let java = find("java").context("there is no java")?.canonicalize()?;
    ensure!(
        home(&java)?.join(MODULES).exists(),
        "it needs JDK 9 or later"
    );
    let archive = kept(&java, REHEARSAL, "jsa", || make(&java))?;
    let place = share("testfest-classes.jsa", &archive)?;
    let can_move = feature_release(&java)? >= 14;
    let (in_place, place) = (if can_move { IN_PLACE } else { "" }, place.display());
    let options = format!("{OPTIONS} {in_place} -XX:SharedArchiveFile={place}");
    Ok((LAUNCHER_OPTIONS, options))
}

/// The first number of a JDK's version.
fn feature_release(java: &Path) -> Result<u32> {
    let release = fs::read_to_string(home(java)?.join("release"))?;
    let mut lines = release.lines();
    let version = lines.find_map(|line| line.strip_prefix("JAVA_VERSION=\""));
    let number = version.and_then(|it| it.split(['.', '-', '"']).next()?.parse().ok());
    number.context("the JDK does not tell its version")
}

fn make(java: &Path) -> Result<Vec<u8>> {
    debug!(?java, "making a class archive");
    let scratch = Scratch::new()?;
    let file = |name: &str| scratch.path().join(name);
    let run = |program: &Path, args: &str| {
        let launch = Launch {
            directory: Some(scratch.path().to_owned()),
            ..Launch::new(program, args.split(' '))
        };
        told(&launch, Limits::default()).succeed()
    };
    fs::write(file("Rehearsal.java"), REHEARSAL)?;
    let javac = java.with_file_name("javac");
    run(&javac, "-J-XX:TieredStopAtLevel=1 Rehearsal.java")?;
    run(
        java,
        "-Xshare:off -XX:DumpLoadedClassList=used -cp . Rehearsal",
    )?;
    let usual = fs::read_to_string(home(java)?.join("lib/classlist")).unwrap_or_default();
    let lists = usual + &fs::read_to_string(file("used"))?;
    fs::write(file("classes"), merged(&lists))?;
    // With no class path, it fits a program with any.
    run(
        java,
        "-Xshare:dump -Xmx256m -XX:SharedClassListFile=classes -XX:SharedArchiveFile=archive",
    )?;
    Ok(fs::read(file("archive"))?)
}

/// The JDK's own entries of class lists, each once and without the number that its list gave it.
fn merged(lists: &str) -> String {
    let mut seen = HashSet::new();
    let entries = lists.lines().filter_map(|line| line.split(" id: ").next());
    let entries = entries.filter(|entry| !entry.contains("Rehearsal") && seen.insert(*entry));
    entries.flat_map(|entry| [entry, "\n"]).collect()
}
