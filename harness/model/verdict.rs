//! What came of one case, in a word.

use std::fmt;

/// What came of one case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    #[default]
    Pass,
    Wrong,
    Malformed,
    Crash,
    Timeout,
    OutputLimit,
    MemoryLimit,
    NotRun,
    Skipped,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Pass | Verdict::Skipped)
    }

    /// Whether the harness had to stop the program.
    pub fn is_limit(self) -> bool {
        matches!(
            self,
            Verdict::Timeout | Verdict::OutputLimit | Verdict::MemoryLimit
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Pass => "pass",
            Verdict::Wrong => "wrong",
            Verdict::Malformed => "malformed",
            Verdict::Crash => "crash",
            Verdict::Timeout => "timeout",
            Verdict::OutputLimit => "output-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::NotRun => "not-run",
            Verdict::Skipped => "skipped",
        })
    }
}
