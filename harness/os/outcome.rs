//! What comes of running a process.

use std::fmt;
use std::time::Duration;

use super::limits::{MAX_STDERR, MAX_STDOUT};

/// What a program did with one input.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub stdout: Vec<u8>,
    /// The end of it, not yet made printable.
    pub stderr: String,
    pub ending: Ending,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    /// With this status. An answer in a stream counts as 0.
    Exited(i32),
    Signalled(i32),
    Timeout(Duration),
    /// Stopped for taking longer than this, which may have been the machine's fault.
    Undecided(Duration),
    OutputLimit,
    /// Over this many MiB.
    MemoryLimit(u64),
    /// Over this many processes and threads.
    ProcessLimit(usize),
}

impl Ending {
    pub fn is_clean(self) -> bool {
        self == Ending::Exited(0)
    }
}

/// Completes "The program …".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Exited(status) => write!(f, "exited with status {status}"),
            Ending::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
            Ending::Timeout(limit) => {
                write!(f, "was still running after {} s", limit.as_secs_f64())
            }
            Ending::Undecided(limit) => write!(
                f,
                "was still running after {} s, but testfest cannot tell whether a busy machine \
                 is to blame: run it again",
                limit.as_secs_f64()
            ),
            Ending::ProcessLimit(limit) => {
                write!(f, "had more than {limit} processes and threads at once")
            }
            Ending::OutputLimit => write!(
                f,
                "printed more than the limit ({} MiB on standard output unless `max-input` raises it, \
                 {} MiB on standard error)",
                MAX_STDOUT >> 20,
                MAX_STDERR >> 20
            ),
            Ending::MemoryLimit(limit) => write!(f, "used more than {limit} MiB of memory"),
        }
    }
}
