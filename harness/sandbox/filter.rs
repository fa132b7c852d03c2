//! The system calls that are refused to a process that has no namespaces around it.

use anyhow::Result;
use seccompiler::SeccompCmpOp::{self, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::entry::May;

/// A call, which is refused if an argument compares so with a value, or else always.
type Refusal = (i64, Option<(u8, SeccompCmpOp, i32)>);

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
    let mut refused: Vec<Refusal> = always.map(|call| (call, None)).into();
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

fn refuse(refusals: Vec<Refusal>, error: i32) -> Result<()> {
    let mut rules = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (call, condition) in refusals {
        let rules = rules.entry(call).or_default();
        if let Some((argument, comparison, value)) = condition {
            let value = value.cast_unsigned().into();
            let test = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
            rules.push(SeccompRule::new(vec![test])?);
        }
    }
    let twins = Vec::from_iter(rules.keys().map(|call| (call | X32, Vec::new())));
    rules.extend(twins);
    let (usual, refused) = (SeccompAction::Allow, SeccompAction::Errno(error as u32));
    let filter = SeccompFilter::new(rules, usual, refused, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
