//! The record of checking one subject on one assignment.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::blame::Bug;
use super::evidence::Comment;
use super::failure::{Failure, Mutant};
use super::scheme::Scheme;
use super::score::Group;
use crate::harness::model::{Case, Judgement, Verdict};

/// What is said after the name of a known failure that passes.
pub(crate) const UNEXPECTED_PASS: &str = "passes: take it off the list of known failures";

/// What every kind of report is made from.
#[derive(Default)]
pub(crate) struct Record {
    /// That of the assignment. It starts the name of each case.
    pub name: String,
    pub scheme: Scheme,
    /// In the order of the suite.
    pub cases: Vec<CaseResult>,
    /// The mistakes that the subject certainly makes, from the one behind the most failures.
    pub mistakes: Vec<Mutant>,
    /// Whether the time budget left no time to look for those.
    pub is_undiagnosed: bool,
    /// What the staff say of the bugs that the subject has.
    pub comments: Vec<Comment>,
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
    /// One that has a judgement and nothing more.
    pub fn new(name: String, judgement: Judgement) -> Self {
        Self {
            name,
            case: None,
            judgement,
            is_known: false,
            failure: None,
        }
    }

    pub fn is_new_failure(&self) -> bool {
        self.judgement.verdict.is_failure() && !self.is_known
    }

    /// A known failure that passes, which fails the run so that the list stays true.
    pub fn is_unexpected_pass(&self) -> bool {
        self.judgement.verdict == Verdict::Pass && self.is_known
    }
}

impl Record {
    /// The bugs behind the failures that are not known ones.
    pub fn bugs(&self) -> Vec<Bug<&Failure>> {
        let new = self.cases.iter().filter(|result| result.is_new_failure());
        Failure::bugs(new.filter_map(|result| result.failure.as_ref()))
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.cases.iter().flat_map(|result| &result.failure)
    }

    /// Gives each failure that is not withheld the command that repeats the case with its name.
    pub fn set_repeats(&mut self, command: impl Fn(&str) -> String) {
        let shown = self.cases.iter_mut().filter(|result| result.case.is_some());
        for failure in shown.filter_map(|result| result.failure.as_mut()) {
            failure.repeat = Some(command(&failure.name));
        }
    }

    /// The name that a case's test has within its suite.
    pub fn test_name<'a>(&self, case: &'a str) -> &'a str {
        case.get(self.name.len() + 1..).unwrap_or_default()
    }

    /// How the subject did on each group of the suite.
    pub fn groups(&self) -> Vec<Group> {
        let tests = self.cases.iter().filter_map(|result| {
            let (name, verdict) = (self.test_name(&result.name), result.judgement.verdict);
            (verdict != Verdict::Skipped).then_some((name, verdict == Verdict::Pass))
        });
        self.scheme.groups(tests)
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
        self.cases.iter().filter(|it| it.is_unexpected_pass())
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
    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut counts = Self::default();
        for result in records.into_iter().flat_map(|record| &record.cases) {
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
