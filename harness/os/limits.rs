//! What a process may use.

use std::time::Duration;

use anyhow::Result;

pub(super) const MAX_STDOUT: usize = crate::xml::MAX_ANSWER;
/// Generous, since debugging there is allowed. Only the end is kept.
pub(super) const MAX_STDERR: usize = 64 << 20;

/// What a process may use, for each case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    /// Without the time spent waiting for the machine.
    pub time: Duration,
    /// Resident, in all its processes together. A page that they share counts once.
    pub memory_mib: u64,
    /// The most bytes on standard output.
    pub output: usize,
    /// How many bytes are kept from the end of standard error.
    pub stderr_kept: usize,
}

impl Limits {
    /// As good as no limit, and safe to add to any instant.
    pub const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

    /// A time limit that a user gave.
    pub fn time_from(seconds: f64) -> Result<Duration> {
        anyhow::ensure!(seconds >= 0.001, "a time limit is at least 0.001 seconds");
        Ok(Duration::from_secs_f64(
            seconds.min(Self::LONGEST.as_secs_f64()),
        ))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            memory_mib: 2048,
            output: MAX_STDOUT,
            stderr_kept: 4096,
        }
    }
}
