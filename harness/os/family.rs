//! A program's processes at one moment, and what they use together.

use std::time::Duration;

use rustix::process::Pid;

use super::clock::Activity;
use super::procfs::{self, Peak, Stat};

/// A process, its descendants, and the orphans of its group.
pub(super) struct Family(Vec<Member>);

struct Member {
    pid: Pid,
    stat: Stat,
    awake: usize,
    /// Whether it still lives in its parent's memory, between `vfork` and `exec`.
    is_lodger: bool,
}

impl Family {
    /// The family of `leader`, or enough of it to show that it has more than `most_threads`.
    pub fn of(leader: Pid, most_threads: usize) -> Self {
        let mut orphans = procfs::main_thread_children();
        orphans.retain(|&pid| pid != leader && procfs::group(pid) == Some(leader.as_raw_pid()));
        let roots = orphans.into_iter().chain([leader]);
        let mut to_visit: Vec<_> = roots.map(|pid| (pid, None)).collect();
        let (mut members, mut threads) = (Vec::new(), 0);
        while let Some((pid, lent)) = to_visit.pop().filter(|_| threads <= most_threads) {
            let Some(stat) = procfs::stat(pid) else {
                continue;
            };
            let mut awake = 0;
            for thread in procfs::threads(pid, &stat) {
                // `vfork` blocks as a disk does, but then it is the child that is waited for.
                let is_lending = thread.state == 'D' && !thread.children.is_empty();
                awake += usize::from(matches!(thread.state, 'R' | 'D') && !is_lending);
                let lends = is_lending.then_some(stat.vsize);
                to_visit.extend(thread.children.into_iter().map(|child| (child, lends)));
            }
            threads += stat.num_threads as usize;
            members.push(Member {
                pid,
                is_lodger: lent == Some(stat.vsize),
                stat,
                awake,
            });
        }
        Self(members)
    }

    /// How many there are in all its processes.
    pub fn threads(&self) -> usize {
        self.0
            .iter()
            .map(|member| member.stat.num_threads as usize)
            .sum()
    }

    /// Nothing where the system does not tell.
    pub fn activity(&self) -> Option<Activity> {
        let times = self
            .0
            .iter()
            .map(|member| procfs::processor_time(&member.stat));
        (!self.0.is_empty()).then(|| Activity {
            processor_time: times.sum::<Duration>(),
            awake: self.0.iter().map(|member| member.awake).sum(),
        })
    }

    /// That of each process.
    pub fn peaks(&self) -> impl Iterator<Item = Peak> {
        let owners = self.0.iter().filter(|member| !member.is_lodger);
        owners.filter_map(|member| procfs::peak(member.pid))
    }

    /// Whether it holds this much memory, with a page that several share counted once.
    pub fn holds(&self, mib: u64) -> bool {
        let reaches = |bytes: fn(&Member) -> u64| {
            let owners = self.0.iter().filter(|member| !member.is_lodger);
            owners.map(bytes).sum::<u64>() >> 20 >= mib
        };
        let resident = |member: &Member| procfs::resident_bytes(&member.stat);
        let share = |member: &Member| {
            procfs::share_of_memory(member.pid).unwrap_or(procfs::resident_bytes(&member.stat))
        };
        // Shares are slow to find, and grow in the middle of a count if a sharer exits.
        reaches(resident) && reaches(share) && reaches(share)
    }
}
