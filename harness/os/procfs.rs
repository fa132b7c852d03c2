//! What `/proc` tells about processes. Where there is no `/proc`, it tells nothing.
//!
//! The crate `procfs` does not build on macOS, so only its parser, `procfs-core`, is used.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use procfs_core::FromRead;
pub(super) use procfs_core::process::Stat;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid, getuid};

pub(super) struct Thread {
    /// A letter, as `ps` shows it.
    pub state: char,
    pub children: Vec<Pid>,
}

pub(super) fn stat(pid: Pid) -> Option<Stat> {
    Stat::from_file(format!("/proc/{pid}/stat")).ok()
}

/// With that of the threads that have ended, and of the children that it has waited for.
pub(super) fn processor_time(stat: &Stat) -> Duration {
    let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
    Duration::from_millis(ticks * 1000 / clock_ticks_per_second())
}

pub(super) fn resident_bytes(stat: &Stat) -> u64 {
    stat.rss * page_size() as u64
}

/// The threads of the process that has this `stat`.
pub(super) fn threads(pid: Pid, stat: &Stat) -> Vec<Thread> {
    if stat.num_threads == 1 {
        let children = listed(format!("/proc/{pid}/task/{pid}/children"));
        let state = stat.state;
        return vec![Thread { state, children }];
    }
    let thread = |entry: fs::DirEntry| {
        Some(Thread {
            state: Stat::from_file(entry.path().join("stat")).ok()?.state,
            children: listed(entry.path().join("children")),
        })
    };
    entries(&format!("/proc/{pid}/task"))
        .filter_map(thread)
        .collect()
}

/// The children of our main thread, which is the one that inherits orphans.
pub(super) fn main_thread_children() -> Vec<Pid> {
    listed(format!("/proc/self/task/{}/children", getpid()))
}

/// The id of a process's group. Not by `getpgid`: in a container it may be 0, which is no `Pid`.
pub(super) fn group(pid: Pid) -> Option<i32> {
    stat(pid).map(|stat| stat.pgrp).filter(|&group| group >= 0)
}

/// A process's bytes of memory, with each page shared out among those that have it.
///
/// Pages of files are left out: they are the machine's cache, and shared with strangers.
pub(super) fn share_of_memory(pid: Pid) -> Option<u64> {
    match fs::read_to_string(format!("/proc/{pid}/smaps_rollup")) {
        Ok(sizes) => Some(bytes(&sizes, "Pss:")? - bytes(&sizes, "Pss_File:").unwrap_or(0)),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => None,
        Err(_) => stat(pid).map_or(Some(0), |stat| Some(resident_bytes(&stat))),
    }
}

/// A process's memory, in bytes.
pub(super) struct Peak {
    /// The most that it has ever held.
    pub all: u64,
    /// What it holds of files now.
    pub cached: u64,
}

pub(super) fn peak(pid: Pid) -> Option<Peak> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(Peak {
        all: bytes(&status, "VmHWM:")?,
        cached: bytes(&status, "RssFile:").unwrap_or(0),
    })
}

/// The bytes of memory that the machine has.
pub(super) fn machine_memory() -> Option<u64> {
    bytes(&fs::read_to_string("/proc/meminfo").ok()?, "MemTotal:")
}

/// How many threads our user has, in all processes.
pub(super) fn threads_of_user() -> usize {
    let is_ours = |entry: &fs::DirEntry| {
        let owner = entry.metadata().map(|metadata| metadata.uid());
        owner.is_ok_and(|owner| owner == getuid().as_raw())
    };
    let stats = entries("/proc").filter(is_ours);
    let stats = stats.filter_map(|entry| Stat::from_file(entry.path().join("stat")).ok());
    stats.map(|stat| stat.num_threads as usize).sum()
}

/// The living processes of a user.
pub(crate) fn processes_of(uid: u32) -> Vec<Pid> {
    let if_theirs = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let is_alive = |stat: Stat| stat.state != 'Z' || stat.num_threads > 1;
        (entry.metadata().ok()?.uid() == uid && is_alive(stat(pid)?)).then_some(pid)
    };
    entries("/proc").filter_map(if_theirs).collect()
}

/// Whether our own process was started with this signal ignored.
pub(super) fn ignores(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = value(&status, "SigIgn:").and_then(|mask| u64::from_str_radix(mask, 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}

fn entries(folder: &str) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn listed(file: impl AsRef<Path>) -> Vec<Pid> {
    let ids = fs::read_to_string(file).unwrap_or_default();
    ids.split_whitespace()
        .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

/// The first word after `label`, in a file with a label on each line.
fn value<'a>(file: &'a str, label: &str) -> Option<&'a str> {
    let rest = file.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()
}

fn bytes(file: &str, label: &str) -> Option<u64> {
    Some(value(file, label)?.parse::<u64>().ok()? << 10)
}
