//! The results of checking one subject on one assignment.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::failure::Failure;
use super::groups::{Group, grouped};
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement, Verdict};
use crate::mutant::Mistake;

/// What every kind of report is made from.
pub(crate) struct Results {
    pub assignment: Assignment,
    /// In the order of the suite.
    pub cases: Vec<CaseResult>,
    /// The mistakes that the subject certainly makes.
    pub mistakes: Vec<&'static Mistake>,
}

/// What came of one test.
pub(crate) struct CaseResult {
    pub name: String,
    /// Missing if the test depends on a rule left out, or is withheld.
    pub case: Option<Arc<Case>>,
    pub judgement: Judgement,
    /// Whether it is listed as a known failure.
    pub is_known: bool,
    /// The judgement explained, if it is a failure.
    pub failure: Option<Failure>,
}

impl CaseResult {
    pub fn is_new_failure(&self) -> bool {
        self.judgement.verdict.is_failure() && !self.is_known
    }

    /// A known failure that passes, which fails the run so that the list stays true.
    pub fn is_unexpected_pass(&self) -> bool {
        self.judgement.verdict == Verdict::Pass && self.is_known
    }
}

impl Results {
    /// The failures that are not known ones, by what is to blame.
    pub fn groups(&self) -> Vec<Group<&Failure>> {
        let new = self.cases.iter().filter(|result| result.is_new_failure());
        let failures = new.filter_map(|result| result.failure.as_ref());
        let blamed = failures.map(|failure| (failure.blame.clone(), failure));
        grouped(blamed, |failure| failure.size())
    }

    /// Each warning on a case that passed, which no failure would show, with its cases' names.
    pub fn warnings(&self) -> BTreeMap<&String, Vec<&String>> {
        let mut warned: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let cases = self.cases.iter();
        for result in cases.filter(|result| result.judgement.verdict == Verdict::Pass) {
            for note in &result.judgement.notes {
                warned.entry(note).or_default().push(&result.name);
            }
        }
        warned
    }

    pub fn unexpected_passes(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases
            .iter()
            .filter(|result| result.is_unexpected_pass())
    }
}

/// How many cases ended each way.
#[derive(Default)]
pub(crate) struct Counts {
    pub passed: usize,
    /// With the known failures that passed, and without those that failed.
    pub failed: usize,
    pub known_failures: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Results>) -> Self {
        let mut counts = Self::default();
        for result in results.into_iter().flat_map(|results| &results.cases) {
            *match result.judgement.verdict {
                _ if result.is_new_failure() || result.is_unexpected_pass() => &mut counts.failed,
                Verdict::Pass => &mut counts.passed,
                Verdict::Skipped => &mut counts.skipped,
                _ => &mut counts.known_failures,
            } += 1;
        }
        counts
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        for (count, what) in [
            (self.known_failures, "known to fail"),
            (self.skipped, "skipped"),
        ] {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        Ok(())
    }
}
