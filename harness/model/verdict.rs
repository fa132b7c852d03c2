//! What came of one case, in a word.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What came of one case.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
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
        matches!(self, Self::Timeout | Self::OutputLimit | Self::MemoryLimit)
    }
}

/// People read the word that is stored.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
