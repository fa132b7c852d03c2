//! What `/proc` tells about processes. Where there is no `/proc`, it tells nothing.

use std::fs;

use rustix::process::{Pid, getpid};

/// The processes that any thread of `parent` started.
fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task"))
        .into_iter()
        .flatten()
        .flatten();
    threads
        .flat_map(|thread| listed(thread.path().join("children")))
        .collect()
}

/// The children of our main thread, which is the one that inherits orphans.
pub(super) fn main_thread_children() -> Vec<Pid> {
    listed(format!("/proc/self/task/{}/children", getpid()))
}

fn listed(file: impl AsRef<std::path::Path>) -> Vec<Pid> {
    let ids = fs::read_to_string(file).unwrap_or_default();
    ids.split_whitespace()
        .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

/// The id of a process's group. Not by `getpgid`: in a container it may be 0, which is no `Pid`.
pub(super) fn group(pid: Pid) -> Option<i32> {
    let status = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name comes before the state, the parent and the group, and may hold anything.
    let fields = status.rsplit(|&byte| byte == b')').next()?;
    str::from_utf8(fields)
        .ok()?
        .split_whitespace()
        .nth(2)?
        .parse()
        .ok()
}

/// The resident memory of a process, its descendants, and the orphans of its group.
pub(super) fn resident_bytes(leader: Pid) -> u64 {
    let mut family = main_thread_children();
    family.retain(|&pid| pid != leader && group(pid) == Some(leader.as_raw_pid()));
    family.push(leader);
    let mut pages = 0;
    while let Some(pid) = family.pop() {
        let sizes = fs::read_to_string(format!("/proc/{pid}/statm")).unwrap_or_default();
        pages += sizes
            .split(' ')
            .nth(1)
            .and_then(|pages| pages.parse().ok())
            .unwrap_or(0);
        family.extend(children(pid));
    }
    pages * rustix::param::page_size() as u64
}

/// Whether our own process was started with this signal ignored.
pub(super) fn ignores(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}
