//! The system calls that a process may make, where namespaces are missing or shared between cases.

use anyhow::Result;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::entry::May;

/// A call, which is meant if an argument compares so with a value, or else always.
type Call = (i64, Option<(u8, SeccompCmpOp, i32)>);

/// On x86-64, each call has a second number with this bit.
const X32: i64 = 0x4000_0000;
/// The bits of a socket's type that `SOCK_STREAM` lacks.
const NOT_A_STREAM: [i32; 3] = [2, 4, 8];

/// Holds this process, and all that it starts, to what it `may` do.
pub(super) fn apply(may: May) -> Result<()> {
    // `io_uring` would get round the filter, and keys would outlive the process.
    let always = [
        libc::SYS_io_uring_setup,
        libc::SYS_add_key,
        libc::SYS_keyctl,
    ];
    let mut refused: Vec<Call> = always.map(|call| (call, None)).into();
    let has_bit = |call, argument, bit: i32| (call, Some((argument, MaskedEq(bit as u64), bit)));
    match may {
        May::Nothing => refused.push((libc::SYS_socket, Some((0, Ne, libc::AF_UNIX)))),
        May::Listen => {
            refused.push((libc::SYS_connect, None));
            refused.extend(NOT_A_STREAM.map(|bit| has_bit(libc::SYS_socket, 1, bit)));
            // SCTP and TCP's fast open connect as they send.
            refused.push(has_bit(libc::SYS_socket, 2, 128));
            let sends = [
                (libc::SYS_sendto, 3),
                (libc::SYS_sendmsg, 2),
                (libc::SYS_sendmmsg, 3),
            ];
            refused.extend(sends.map(|(call, flags)| has_bit(call, flags, libc::MSG_FASTOPEN)));
        }
        May::Connect => {}
        May::Drive(uid) => {
            let others = [libc::SYS_setuid, libc::SYS_setreuid, libc::SYS_setfsuid];
            refused.extend(others.map(|call| (call, None)));
            refused.extend([0, 1, 2].map(|id| (libc::SYS_setresuid, Some((id, Ne, uid as i32)))));
        }
    }
    refuse(refused, libc::EACCES)?;
    // It takes room faster than that can be watched. Told this, the C library writes instead.
    refuse(vec![(libc::SYS_fallocate, None)], libc::EOPNOTSUPP)
}

/// Has this process, and all that it starts, killed at any call whose effect could outlast it.
///
/// Nor may it ask for its id or list a folder, which differ from those in a sandbox of its own.
pub(super) fn allow_only_the_harmless() -> Result<()> {
    use libc::*;

    let files = [SYS_read, SYS_readv, SYS_pread64, SYS_lseek, SYS_close];
    let output = [SYS_write, SYS_writev, SYS_pwrite64, SYS_memfd_create];
    let looks = [SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat];
    let memory = [SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect];
    let start = [SYS_set_tid_address, SYS_set_robust_list, SYS_rseq];
    let runtime = [SYS_futex, SYS_ppoll, SYS_gettid, SYS_sched_getaffinity];
    let signals = [SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_sigaltstack];
    let chance = [SYS_getrandom, SYS_clock_gettime, SYS_gettimeofday];
    let spawning = [SYS_clone, SYS_clone3, SYS_dup3, SYS_pipe2, SYS_execve];
    let ending = [SYS_exit, SYS_exit_group, SYS_wait4];
    let mut always = [files, memory, spawning].concat();
    always.extend([output, looks, runtime].concat());
    always.extend([start, signals, chance, ending].concat());
    #[cfg(target_arch = "x86_64")]
    always.extend([SYS_arch_prctl, SYS_access, SYS_poll, SYS_dup2, SYS_time]);

    let mut allowed = Vec::from_iter(always.into_iter().map(|call| (call, None)));
    let writing = MaskedEq((O_WRONLY | O_RDWR | O_CREAT | O_TRUNC) as u64);
    #[cfg(target_arch = "x86_64")]
    allowed.push((SYS_open, Some((1, writing.clone(), 0))));
    allowed.push((SYS_openat, Some((2, writing, 0))));
    allowed.push((SYS_prlimit64, Some((0, Eq, 0))));
    allowed.extend([F_GETFD, F_GETFL, F_ADD_SEALS].map(|it| (SYS_fcntl, Some((1, Eq, it)))));
    let is_a_terminal = [TCGETS, TCGETS2, TIOCGWINSZ];
    allowed.extend(is_a_terminal.map(|it| (SYS_ioctl, Some((1, Eq, it as i32)))));
    filter(allowed, SeccompAction::Allow, SeccompAction::KillProcess)
}

fn refuse(mut calls: Vec<Call>, error: i32) -> Result<()> {
    calls.extend(Vec::from_iter(calls.iter().map(|it| (it.0 | X32, None))));
    filter(
        calls,
        SeccompAction::Errno(error as u32),
        SeccompAction::Allow,
    )
}

fn filter(calls: Vec<Call>, for_these: SeccompAction, for_others: SeccompAction) -> Result<()> {
    let mut rules = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (call, condition) in calls {
        let rules = rules.entry(call).or_default();
        if let Some((argument, comparison, value)) = condition {
            let value = value.cast_unsigned().into();
            let test = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
            rules.push(SeccompRule::new(vec![test])?);
        }
    }
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, for_others, for_these, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
