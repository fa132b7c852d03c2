//! What a language's runtime is told, so that it goes by our limits and not by the machine or chance.

pub(crate) mod trace;

use std::env;
use std::ffi::OsString;

use anyhow::Result;

use self::trace::Trace;
use super::protocol::warm;
use super::{LANGUAGES, every};
use crate::harness::os::{LOCALE, Launch, Limits, Outcome};

/// The name of a variable of the environment, and its value.
pub(crate) type Variable = (&'static str, String);

/// One language's runtime. A script may start any, so every program is told what all of them need.
pub(crate) struct Runtime {
    pub variables: fn(Memory) -> Vec<Variable>,
    /// Those of them that hold a list of options, to which a user may have reason to add.
    pub lists: &'static [&'static str],
    /// How the lines begin in which it only repeats what it was told.
    pub echoes: &'static [&'static str],
    /// The user's variables that would let a program pass outside the sandbox and fail in it.
    pub unset: &'static [&'static str],
    /// The user's variables that it needs under another account too.
    pub inherited: &'static [&'static str],
    /// Signs, on standard error, of an error that nothing caught.
    pub uncaught: &'static [&'static str],
    /// Where in that error its class and its place are.
    pub trace: Option<Trace>,
    /// How the lines begin that frame a stack trace. The frames themselves are indented.
    pub framing: &'static [&'static str],
    /// How a whole program of its own starts warm.
    pub warm: Option<warm::Start>,
}

impl Runtime {
    pub(super) const PLAIN: Self = Self {
        variables: |_| Vec::new(),
        lists: &[],
        echoes: &[],
        unset: &[],
        inherited: &[],
        uncaught: &[],
        trace: None,
        framing: &[],
        warm: None,
    };
}

/// How a program's limit of memory is shared out.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    /// The rest is for the runtime itself.
    pub heap_percent: u64,
    pub heap_mib: u64,
    pub stack_mib: u64,
}

impl Memory {
    fn of(limit_mib: u64) -> Self {
        let mib = limit_mib.clamp(16, 1 << 20);
        let heap_percent = if mib < 512 { 50 } else { 75 };
        Self {
            heap_percent,
            heap_mib: mib * heap_percent / 100,
            // A JVM needs five times its stack to report an overflow, and takes none over 1 GiB.
            stack_mib: (mib / 16).min(1024),
        }
    }
}

/// The variables that every program gets, given its limit of memory.
pub(crate) fn variables(memory_mib: u64) -> impl Iterator<Item = Variable> {
    let memory = Memory::of(memory_mib);
    let own = (LANGUAGES.iter()).flat_map(move |it| (it.runtime.variables)(memory));
    let locale = LOCALE.map(|(name, value)| (name, value.to_owned()));
    locale.into_iter().chain(own)
}

/// `launch` with [`variables`] before its own, each followed by the user's options in it.
pub(crate) fn told(launch: &Launch, limits: Limits) -> Launch {
    let with_users = |(name, value): Variable| {
        let is_list = every(|it| it.runtime.lists).any(|list| list == name);
        let users = is_list.then(|| env::var_os(name)).flatten();
        let parts: Vec<OsString> = [value.into()].into_iter().chain(users).collect();
        (name.into(), parts.join(" ".as_ref()))
    };
    let mut launch = launch.clone();
    let variables = variables(limits.memory_mib).map(with_users);
    launch.environment.splice(..0, variables);
    launch.echoes = every(|it| it.runtime.echoes).collect();
    launch
}

/// Runs a program that may be in any language, [`told`] of its limits.
pub(crate) fn run(launch: &Launch, input: &[u8], limits: Limits) -> Result<Outcome> {
    told(launch, limits).run(input, limits)
}

/// Whether standard error shows an error that nothing caught.
pub(crate) fn has_a_trace(stderr: &str) -> bool {
    every(|it| it.runtime.uncaught).any(|sign| stderr.contains(sign))
}

/// Whether a line only frames a stack trace.
pub(crate) fn is_framing(line: &str) -> bool {
    every(|it| it.runtime.framing).any(|start| line.starts_with(start))
}
