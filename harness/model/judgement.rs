//! A verdict with its evidence.

use super::{Answer, Difference, Verdict};
use crate::text::printable;

/// A verdict with its evidence. All its text is printable and of bounded length.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    /// Why, unless it is a pass or the difference says it all.
    pub cause: String,
    /// Where a well-formed answer first goes wrong.
    pub difference: Option<Difference>,
    /// Of the answer, if it is well-formed.
    pub fingerprint: Option<u64>,
    /// The start of an output that is no answer.
    pub stdout: String,
    /// The end of standard error, after a failure.
    pub stderr: String,
    /// Warnings, which do not change the verdict.
    pub notes: Vec<String>,
    /// The whole answer, if the runner was asked to keep it.
    #[cfg_attr(feature = "cli", serde(skip))]
    pub answer: Option<Answer>,
}

impl Judgement {
    /// A verdict that needs no more evidence than its cause.
    pub fn new(verdict: Verdict, cause: impl AsRef<str>) -> Self {
        Self {
            verdict,
            cause: printable(cause.as_ref()),
            difference: None,
            fingerprint: None,
            stdout: String::new(),
            stderr: String::new(),
            notes: Vec::new(),
            answer: None,
        }
    }

    /// The judgement on a case that depends on a rule left out.
    pub fn left_out(rule: &crate::Rule) -> Self {
        Self::new(
            Verdict::Skipped,
            format!("it depends on {}, which is left out", rule.name()),
        )
    }
}
