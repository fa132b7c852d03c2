//! The adapter for a native program: testfest itself, which stays in one sandbox and starts the
//! program anew for each case. It speaks [`warm`](crate::harness::language::protocol::warm).
//!
//! A process that only reads, computes and prints leaves the sandbox as it found it. The kernel
//! kills one that tries anything else, and its case is run cold.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;
use std::process::{self, Command};

use anyhow::{Context, Result};
use rustix::process::{DumpableBehavior, Resource, Rlimit, set_dumpable_behavior, setrlimit};
use wait4::{ResUse, Wait4};

use super::filter;
use super::start::KIT;
use crate::harness::os::process::file_holding;

/// Far below the least limit of memory under which a case is run warm.
const MOST_BYTES: u64 = 64 << 20;

/// Runs the `command` for each request on standard input.
pub(super) fn serve(command: &[OsString]) -> Result<Infallible> {
    let (program, args) = command.split_first().context("no program is named")?;
    let load = File::open("/proc/loadavg")?;
    shut_in()?;
    for line in io::stdin().lines() {
        let line = line?;
        let (mark, request) = line.split_once(' ').context("a request has no mark")?;
        let mut reply = format!("{mark} end\n");
        if let [_main, input, more @ ..] = &serde_json::from_str::<Vec<String>>(request)?[..] {
            let input = Vec::from_iter(input.chars().map(|it| it as u8));
            let mut command = Command::new(program);
            command.args(args).args(more).stdin(file_holding(&input)?);
            reply.insert_str(0, &format!("{mark} {}\n", run(command, &load)?));
        }
        io::stdout().write_all(reply.as_bytes())?;
    }
    process::exit(0)
}

/// Puts testfest, which knows the games' answers, out of the program's reach.
fn shut_in() -> Result<()> {
    let folder = Path::new(KIT).parent().context("the kit has no folder")?;
    fs::set_permissions(folder, fs::Permissions::from_mode(0o000))?;
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    // A core file would be there for the next case.
    let (current, maximum) = (Some(0), Some(0));
    setrlimit(Resource::Core, Rlimit { current, maximum })?;
    filter::allow_only_the_harmless()
}

/// The record of one case.
fn run(mut command: Command, load: &File) -> Result<String> {
    let child = command.spawn()?;
    let pid = child.id();
    let ResUse { status, rusage } = child.wait4()?;
    Ok(match status.code() {
        // The filter cannot tell the program's own children from ours.
        _ if last_pid(load) != Some(pid) => "spent".to_owned(),
        Some(status) if rusage.maxrss <= MOST_BYTES => format!("ran {status}"),
        _ => "cold".to_owned(),
    })
}

/// The newest process or thread in the sandbox, which is the last word of `/proc/loadavg`.
fn last_pid(load: &File) -> Option<u32> {
    let mut text = [0; 128];
    let length = load.read_at(&mut text, 0).ok()?;
    let words = str::from_utf8(&text[..length]).ok()?;
    words.split_whitespace().next_back()?.parse().ok()
}
