//! A program that is mostly yet to be written is told what to build first, and no more.

use crate::harness::record::{Blame, Bug};
use crate::text::{counted, printable_line};

/// With fewer failures, a report of them all is short enough.
const MANY: usize = 20;

/// The one bug to show and a sentence on it, if most cases fail, for several causes not all known.
pub(crate) fn first_to_build<T>(bugs: &[Bug<T>], passed: usize) -> Option<(&Bug<T>, String)> {
    let failed: usize = bugs.iter().map(|bug| bug.failures.len()).sum();
    let is_diagnosed = |bug: &Bug<T>| matches!(bug.blame, Blame::Mistake { .. });
    if failed <= passed || failed < MANY || bugs.len() < 2 || bugs.iter().all(is_diagnosed) {
        return None;
    }
    // A list of rules that may be broken is no place to start.
    let merit = |bug: &&Bug<T>| {
        (
            !matches!(bug.blame, Blame::Candidates(_)),
            bug.failures.len(),
        )
    };
    let first = bugs.iter().rev().max_by_key(merit)?;
    let what = match &first.blame {
        Blame::Mistake { rule, .. } | Blame::Rule(rule) => {
            format!("Build {}", printable_line(rule))
        }
        _ => "Mend this".to_owned(),
    };
    let cases = counted(first.failures.len(), "case");
    let advice =
        format!("Most cases fail, so only one is shown. {what} first: it holds up {cases}.");
    Some((first, advice))
}
