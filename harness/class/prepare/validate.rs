//! Which tests take part in a fest, and why the others do not.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::names::held_teams;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::class::results::{self, STAFF, Standing};
use crate::harness::class::setup::Setup;
use crate::harness::class::store::key::Key;
use crate::harness::model::Case;
use crate::harness::os::parallel;
use crate::harness::run::audit::arguments;
use crate::harness::suite::{Problem, Suite, Test};
use crate::text::{closest, counted, cut, joined, printable, printable_line, snippet};

/// A test, and what became of it.
pub(super) struct Validated {
    pub test: results::Test,
    /// Also for a test that was dropped.
    pub case: Option<Arc<Case>>,
    pub stumps_staff: bool,
}

/// Decides the standing of each test.
pub(super) struct Validator<'a> {
    setup: &'a Setup,
    assignment: &'a Assignment,
    /// By full name, each with the staff's reason if they gave one.
    dropped: HashMap<String, String>,
    staff: &'a Suite,
}

impl<'a> Validator<'a> {
    /// Fails if `--drop-test` or `--adjustments` names no test of `suites`.
    pub fn new(
        setup: &'a Setup,
        assignment: &'a Assignment,
        staff: &'a Suite,
        suites: &[(&str, &Suite)],
    ) -> Result<Self> {
        Ok(Self {
            setup,
            assignment,
            dropped: dropped(setup, suites)?,
            staff,
        })
    }

    /// Fails if any test is bad, or none is left to grade on.
    pub fn staff_suite(&self, warnings: &mut Vec<String>) -> Result<Vec<Validated>> {
        let suite = self.staff;
        let bar = self.setup.progress("validating", suite.tests.len());
        let tests = parallel::map(self.setup.settings.jobs, &suite.tests, |test| {
            self.validate(STAFF, test).inspect(|_| bar.inc(1))
        })?;
        let (notes, strays): (Vec<_>, Vec<_>) =
            suite.strays.iter().partition(|it| it.may_be_no_test);
        warnings.extend(notes.iter().map(|stray| stray.summary.clone()));
        let invalid = tests.iter().filter(|it| it.test.standing.is_bad());
        let bad = invalid.map(|it| &it.test.report);
        let bad: Vec<_> = bad.chain(strays.iter().map(|it| &it.report)).collect();
        ensure!(
            bad.is_empty(),
            "the staff's suite has {}, so no fest was held:\n\n{}",
            counted(bad.len(), "bad test"),
            joined(&bad, "\n\n")
        );
        warnings.extend(skipped(&tests));
        let is_valid = |validated: &Validated| validated.test.standing == Standing::Valid;
        ensure!(
            tests.iter().any(is_valid),
            "the staff's suite has no case to grade on; a test is {}, \
             that depends on no rule left out",
            self.assignment.course.naming.description("")
        );
        let graded = tests
            .iter()
            .filter(|it| is_valid(it))
            .map(|it| &*it.test.name);
        self.assignment.course.scheme.require_weight(graded)?;
        Ok(tests)
    }

    /// The test at `index` of a team's suite.
    pub fn team_test(&self, team: &str, index: usize, test: &Test) -> Result<Validated> {
        let most = self.assignment.course.grading.max_tests;
        if index >= most && !self.dropped.contains_key(&full_name(team, test)) {
            let reason = format!("only the first {most} of a suite's tests count");
            return Ok(Validated::new(test, Standing::Extra, reason));
        }
        let validated = self.validate(team, test);
        let mut validated =
            validated.with_context(|| format!("cannot validate {}", full_name(team, test)))?;
        // The rulebook vouches for the input, so the fault is not the author's.
        if validated.stumps_staff && self.assignment.format.vouches_for_inputs() {
            validated.test.standing = Standing::Skipped;
            validated.test.report.clear();
        }
        Ok(validated)
    }

    fn validate(&self, team: &str, test: &Test) -> Result<Validated> {
        let objection = || arguments::objection(&self.assignment.course, test, self.staff);
        let validity = match (team != STAFF).then(objection).flatten() {
            Some(problem) => Validity::Invalid(problem),
            None if team == STAFF => self
                .assignment
                .validate_steadily(test, full_name(team, test))?,
            None => {
                (self.assignment).validate_as_a_teams(test, full_name(team, test), self.staff)?
            }
        };
        let validated = match validity {
            Validity::Valid(case) => Validated {
                case: Some(named_by_key(self.assignment, case)?),
                ..Validated::new(test, Standing::Valid, String::new())
            },
            Validity::Skipped(rule) => Validated::new(test, Standing::Skipped, rule.why_skipped()),
            Validity::Invalid(problem) | Validity::Unpaired(problem) => {
                Validated::invalid(test, problem)
            }
        };
        let Some(why) = self.dropped.get(&full_name(team, test)) else {
            return Ok(validated);
        };
        let colon = if why.is_empty() { "" } else { ": " };
        let reason = format!("taken out by the staff{colon}{why}");
        let mut dropped = Validated::new(test, Standing::Dropped, reason);
        dropped.test.drop_reason.clone_from(why);
        dropped.case = validated.case;
        Ok(dropped)
    }
}

impl Validated {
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
        }
    }

    fn invalid(test: &Test, problem: Problem) -> Self {
        let standing = match problem.is_unsteady {
            true => Standing::Unsteady,
            false => Standing::Invalid,
        };
        let mut validated = Self::new(test, standing, problem.summary);
        validated.test.report = printable(&problem.report);
        validated.stumps_staff = problem.stumps_staff;
        validated
    }
}

/// The warning on those of the staff's tests that cannot be judged.
fn skipped(tests: &[Validated]) -> Option<String> {
    let tests = tests.iter().map(|validated| &validated.test);
    let skipped: Vec<_> = tests
        .filter(|it| it.standing == Standing::Skipped)
        .collect();
    let (first, names) = (skipped.first()?, skipped.iter().map(|test| &test.name));
    Some(format!(
        "the staff's suite has {} that no program is graded on ({}); the first {}",
        counted(skipped.len(), "skipped test"),
        cut(&joined(names, ", "), 200),
        first.reason
    ))
}

/// The case less what only its author's file says, named by its input and its answer.
fn named_by_key(assignment: &Assignment, case: Arc<Case>) -> Result<Arc<Case>> {
    let mut case = Arc::unwrap_or_clone(case);
    let expected = assignment.expected(&case)?;
    let answer = expected.steps.iter().map(|step| step.meaning());
    let key = Key::new()
        .and_input(&case.input)
        .and([u8::from(case.has_answer())])
        .and_all(answer)
        .and_all(assignment.answers_of_readings(&case)?);
    case.name = key.finish();
    case.input.about = None;
    if !case.input.terms.raw {
        case.input.raw = Vec::new();
    }
    Ok(Arc::new(case))
}

/// The full names of the tests that the staff take out, with any reasons. Each must exist.
fn dropped(setup: &Setup, suites: &[(&str, &Suite)]) -> Result<HashMap<String, String>> {
    let names = suites.iter().flat_map(|(team, suite)| {
        let tests = suite.tests.iter();
        tests.map(move |test| full_name(team, test))
    });
    let held = held_teams(setup)?;
    let held = held.iter().flat_map(|team| {
        let tests = team.tests.iter();
        tests.map(|test| format!("{}/{}", team.name, test.name))
    });
    let names: BTreeSet<_> = names.chain(held).collect();
    // `check` calls the staff's tests by the contract's name.
    let contract = format!("{}/", setup.contract.name);
    let respell = |given: &str| given.replacen(&contract, &format!("{STAFF}/"), 1);
    let find = |given: &String| {
        let as_checked = respell(given);
        let mut spellings = [given, &as_checked].into_iter();
        let found = spellings.find(|name| names.contains(*name));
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
    let known: Vec<_> = names.iter().map(String::as_str).collect();
    let mut dropped = setup.settings.adjustments.dropped(&known, respell)?;
    for given in &setup.settings.drop_tests {
        dropped.entry(find(given)?).or_default();
    }
    Ok(dropped)
}

fn full_name(team: &str, test: &Test) -> String {
    format!("{team}/{}", printable_line(&test.name))
}
