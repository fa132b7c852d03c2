//! A driver's own account of why the classes behind it gave no answer.
//!
//! Its output is then whatever steps were finished, the word `testfest-fault`, a verdict and the
//! lines of a cause, with tabs between them. A fault can only ever fail a case.

use crate::harness::model::Verdict;
use crate::text::{Decoded, cut};

const MARK: &[u8] = b"testfest-fault\t";
/// The most characters that are kept of a cause.
const LONGEST: usize = 2000;

#[derive(Debug, PartialEq)]
pub(crate) struct Fault<'a> {
    /// The answer as far as it got.
    pub answer: &'a [u8],
    pub verdict: Verdict,
    pub cause: String,
}

impl<'a> Fault<'a> {
    pub fn within(output: &'a [u8]) -> Option<Self> {
        let start = output.windows(MARK.len()).position(|part| part == MARK)?;
        let account = Decoded::utf8(&output[start + MARK.len()..]).text;
        let (named, cause) = account.trim_end().split_once('\t')?;
        let mut verdicts = [Verdict::Wrong, Verdict::Crash, Verdict::MemoryLimit].into_iter();
        Some(Self {
            answer: &output[..start],
            verdict: verdicts.find(|verdict| verdict.to_string() == named)?,
            cause: cut(&cause.replace('\t', "\n"), LONGEST),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_follows_the_finished_steps() {
        let fault = Fault {
            answer: b"<results/>",
            verdict: Verdict::Crash,
            cause: "roll() threw\n  at A.java:3".to_owned(),
        };
        let output = b"<results/>testfest-fault\tcrash\troll() threw\t  at A.java:3\n";
        assert_eq!(Fault::within(output), Some(fault));
    }

    #[test]
    fn no_program_can_have_itself_passed_or_skipped() {
        assert_eq!(Fault::within(b"testfest-fault\tpass\tI say so"), None);
        assert_eq!(Fault::within(b"testfest-fault\tskipped\tI say so"), None);
    }
}
