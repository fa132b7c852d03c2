//! Which tests take part in a fest, and why the others do not.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::harness::app::fest::Fest;
use crate::harness::app::fest::results::{self, STAFF, Standing};
use crate::harness::app::fest::store::key::Key;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::Case;
use crate::harness::os::parallel;
use crate::harness::suite::{Problem, Suite, Test};
use crate::text::{closest, counted, joined, printable, printable_line, snippet};

/// A test, and what became of it.
pub(crate) struct Entry {
    pub test: results::Test,
    /// Also for a test that was dropped.
    pub case: Option<Arc<Case>>,
    pub stumps_staff: bool,
    is_unpaired: bool,
}

/// Decides the standing of each test.
pub(crate) struct Examiner<'a> {
    fest: &'a Fest,
    assignment: &'a Assignment,
    dropped: HashSet<String>,
}

impl<'a> Examiner<'a> {
    /// Fails if `--drop-test` names no test of `suites`.
    pub fn new(
        fest: &'a Fest,
        assignment: &'a Assignment,
        suites: &[(&str, &Suite)],
    ) -> Result<Self> {
        Ok(Self {
            fest,
            assignment,
            dropped: dropped(fest, suites)?,
        })
    }

    /// Fails if any test is bad, or none is left to grade on.
    pub fn staff_suite(&self, suite: &Suite, warnings: &mut Vec<String>) -> Result<Vec<Entry>> {
        let bar = self.fest.progress("validating", suite.tests.len());
        let entries = parallel::map(self.fest.settings.jobs, &suite.tests, |test| {
            self.examine(STAFF, test).inspect(|_| bar.inc(1))
        })?;
        let mut bad = Vec::new();
        warnings.extend(suite.strays.iter().map(|stray| stray.summary.clone()));
        for entry in &entries {
            match entry.test.standing {
                Standing::Invalid if entry.is_unpaired => warnings.push(entry.test.reason.clone()),
                Standing::Invalid => bad.push(&entry.test.report),
                _ => {}
            }
        }
        ensure!(
            bad.is_empty(),
            "the staff's suite has {}, so no fest was held:\n\n{}",
            counted(bad.len(), "bad test"),
            joined(&bad, "\n\n")
        );
        let is_valid = |entry: &Entry| entry.test.standing == Standing::Valid;
        ensure!(
            entries.iter().any(is_valid),
            "the staff's suite has no case to grade on; a test is a pair of files, such as {}, \
             that depends on no rule left out",
            self.assignment.course.naming.examples()
        );
        Ok(entries)
    }

    /// The test at `index` of a team's suite.
    pub fn team_test(&self, team: &str, index: usize, test: &Test) -> Result<Entry> {
        let most = self.assignment.course.grading.max_tests;
        if index >= most {
            let reason = format!("only the first {most} of a suite's tests count");
            return Ok(Entry::new(test, Standing::Extra, reason));
        }
        let mut entry = self.examine(team, test)?;
        // The rulebook vouches for the input, so the fault is not the author's.
        if entry.stumps_staff && self.assignment.rulebook.vouches_for_inputs() {
            entry.test.standing = Standing::Skipped;
            entry.test.report.clear();
        }
        Ok(entry)
    }

    fn examine(&self, team: &str, test: &Test) -> Result<Entry> {
        let entry = match self.assignment.validate(test, String::new())? {
            Validity::Valid(case) => Entry {
                case: Some(named_by_key(case)),
                ..Entry::new(test, Standing::Valid, String::new())
            },
            Validity::Skipped(rule) => {
                let reason = format!("depends on {}, which is left out", rule.name());
                Entry::new(test, Standing::Skipped, reason)
            }
            Validity::Invalid(problem) => Entry::invalid(test, problem),
            Validity::Unpaired(problem) => Entry {
                is_unpaired: true,
                ..Entry::invalid(test, problem)
            },
        };
        if !self.dropped.contains(&full_name(team, test)) {
            return Ok(entry);
        }
        Ok(Entry {
            case: entry.case,
            ..Entry::new(test, Standing::Dropped, "taken out by the staff".to_owned())
        })
    }
}

impl Entry {
    fn new(test: &Test, standing: Standing, reason: String) -> Self {
        Self {
            test: results::Test {
                name: printable_line(&test.name),
                standing,
                reason,
                ..results::Test::default()
            },
            case: None,
            stumps_staff: false,
            is_unpaired: false,
        }
    }

    fn invalid(test: &Test, problem: Problem) -> Self {
        let mut entry = Self::new(test, Standing::Invalid, problem.summary);
        entry.test.report = printable(&problem.report);
        entry.stumps_staff = problem.stumps_staff;
        entry
    }
}

/// The case less what only its author's file says, named by its input and its answer.
fn named_by_key(case: Arc<Case>) -> Arc<Case> {
    let mut case = Arc::unwrap_or_clone(case);
    let answer = case.expected.steps.iter().map(|step| step.meaning());
    let key = Key::new().and(&case.input.canonical).and_all(answer);
    case.name = key.finish();
    case.input.about = None;
    case.input.raw = Vec::new();
    Arc::new(case)
}

/// The full names of the tests that `--drop-test` takes out. Each must exist.
fn dropped(fest: &Fest, suites: &[(&str, &Suite)]) -> Result<HashSet<String>> {
    let names = suites.iter().flat_map(|(team, suite)| {
        let tests = suite.tests.iter();
        tests.map(move |test| full_name(team, test))
    });
    let names: Vec<_> = names.collect();
    let find = |given: &String| {
        // `check` calls the staff's tests by the contract's name.
        let contract = format!("{}/", fest.contract.name);
        let as_checked = given.replacen(&contract, &format!("{STAFF}/"), 1);
        let mut spellings = [given, &as_checked].into_iter();
        let found = spellings.find(|name| names.contains(name));
        found.cloned().with_context(|| {
            let hint = match closest(given, names.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean {meant}?"),
                None => "write SUITE/TEST, as in the columns of tests.csv".to_owned(),
            };
            format!(
                "--drop-test: there is no test \"{}\": {hint}",
                snippet(given)
            )
        })
    };
    fest.settings.drop_tests.iter().map(find).collect()
}

fn full_name(team: &str, test: &Test) -> String {
    format!("{team}/{}", printable_line(&test.name))
}
