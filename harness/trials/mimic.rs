//! One libtest-mimic trial for each fixture, around the function that `check` calls for a case.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use libtest_mimic::{Failed, Trial};

use super::arguments::{Arguments, filtered_out};
use super::snapshots::Snapshots;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::{Case, Grounds, Judgement};
use crate::harness::os::children;
use crate::harness::record::{Failure, Record, UNEXPECTED_PASS};
use crate::harness::report::{Paint, terminal};
use crate::harness::run::diagnosis::{Culprit, Diagnosis};
use crate::harness::run::hunt::{self, Plan, Source};
use crate::harness::run::known_failures::KnownFailures;
use crate::harness::run::runner::Runner;
use crate::harness::run::session::{Effort, Session};
use crate::harness::subject::Subject;
use crate::harness::suite::Test;
use crate::text::shell_line;

pub(super) struct Setup {
    pub assignments: Vec<Assignment>,
    pub subject: Arc<dyn Subject>,
    /// The roots that Rust types answer. Empty for a subject that answers them all.
    pub own_kinds: Vec<&'static str>,
    pub known_failures: KnownFailures,
    pub snapshots: Option<Snapshots>,
}

pub(super) fn run(setup: Setup) -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    let _supervision = children::supervise()?;
    let setup = Arc::new(setup);
    let mut trials = Vec::new();
    let mut names = Vec::new();
    for assignment in &setup.assignments {
        let (suite, mut selected) = (assignment.suite()?, Vec::new());
        for test in suite.tests.iter().filter(|test| setup.answers(test)) {
            let name = assignment.case_name(test);
            // nextest starts this binary once for each case, so only that case is read.
            if arguments.select(&name) {
                selected.push((name.clone(), assignment.validate(test, name.clone())?));
            } else {
                trials.push(filtered_out(&name));
            }
            names.push(name);
        }
        trials.extend(fixture_trials(&setup, assignment, selected));
        trials.extend(hunt_trials(&setup, assignment));
    }
    ensure!(!names.is_empty(), "the suite has no tests");
    let all: Vec<_> = trials.iter().map(|trial| trial.name().to_owned()).collect();
    setup.known_failures.check_each_is_among(&all)?;
    if let Some(snapshots) = setup.snapshots.clone() {
        let check = move || Ok(snapshots.check_none_is_stale(&names)?);
        trials.push(Trial::test("snapshots/each-has-a-fixture", check));
    }
    Ok(arguments.run(trials))
}

fn fixture_trials(
    setup: &Arc<Setup>,
    assignment: &Assignment,
    tests: Vec<(String, Validity)>,
) -> Vec<Trial> {
    let cases = tests.iter().filter_map(|(_, validity)| validity.as_case());
    let runner = Runner::new(assignment, setup.subject.clone()).giving_up_on(cases);
    let runner = Arc::new(runner.keeping_answers(setup.snapshots.is_some()));
    let trial = |(name, validity)| {
        let (setup, assignment, runner) = (setup.clone(), assignment.clone(), runner.clone());
        match validity {
            Validity::Valid(case) => {
                Trial::test(name, move || setup.try_case(&assignment, &runner, &case))
            }
            Validity::Skipped(rule) => {
                let refuse = move || Err(format!("it {}", rule.why_skipped()).into());
                Trial::test(name, refuse).with_ignored_flag(true)
            }
            Validity::Invalid(problem) | Validity::Unpaired(problem) => {
                Trial::test(name, move || Err(problem.report.into()))
            }
        }
    };
    tests.into_iter().map(trial).collect()
}

fn hunt_trials(setup: &Arc<Setup>, assignment: &Assignment) -> Vec<Trial> {
    let trial = |&kind: &&'static str| {
        let name = format!("{}/hunt/{kind}", assignment.name);
        let (setup, assignment) = (setup.clone(), assignment.clone());
        Trial::test(name.clone(), move || {
            let plan = Plan {
                source: Source::Generated {
                    seed: 0,
                    kinds: vec![kind],
                    cases: hunt::DEFAULT_CASES,
                },
                time: None,
                jobs: 1,
            };
            let runner = Runner::new(&assignment, setup.subject.clone());
            let haul = hunt::hunt(&assignment, &runner, &plan, &|| ());
            setup.conclude(&name, &haul.map_err(|error| format!("{error:#}"))?.record)
        })
    };
    let is_own = |kind: &&&str| setup.own_kinds.contains(kind);
    Vec::from_iter(assignment.kinds().iter().filter(is_own).map(trial))
}

/// The record of a single case, which is too few to be sure of a mistake.
fn record_of(assignment: &Assignment, case: &Arc<Case>, judgement: Judgement) -> Result<Record> {
    let session = Session::new(assignment, std::slice::from_ref(case), Effort::default());
    // Only mutants can name a rule there.
    let mut diagnosis = match case.grounds == Grounds::Cited {
        true => Diagnosis::default(),
        false => session.diagnose([&judgement])?,
    };
    for culprit in &mut diagnosis.culprits {
        *culprit = culprit.rule().map_or(culprit.clone(), Culprit::Rule);
    }
    let mut record = session.record_with(vec![judgement], &diagnosis)?;
    record.set_repeats(|name| shell_line(["cargo", "test", "--", "--exact", name]));
    Ok(record)
}

impl Setup {
    fn answers(&self, test: &Test) -> bool {
        let is_own_kind = |root: String| self.own_kinds.contains(&root.as_str());
        self.own_kinds.is_empty() || test.root().is_none_or(is_own_kind)
    }

    fn try_case(
        &self,
        assignment: &Assignment,
        runner: &Runner,
        case: &Arc<Case>,
    ) -> Result<(), Failed> {
        let whole = |error: anyhow::Error| format!("{error:#}");
        let judgement = runner.judge(case).map_err(whole)?;
        let record = record_of(assignment, case, judgement.clone()).map_err(whole)?;
        let verdict = self.conclude(&case.name, &record);
        let Some(snapshots) = &self.snapshots else {
            return verdict;
        };
        // A wrong answer is a change to review too. But no setting of insta's overrules the verdict.
        let unchanged = snapshots.check(assignment, case, &judgement);
        verdict.and(unchanged.map_err(|error| whole(error).into()))
    }

    fn conclude(&self, name: &str, record: &Record) -> Result<(), Failed> {
        let failures = record
            .failures()
            .map(|it| terminal::failure(it, Paint::PLAIN));
        let parts = failures.chain(record.failures().filter_map(Failure::diagnosis));
        let report = parts.reduce(|all, next| all + "\n" + &next);
        match (report, self.known_failures.contains(name)) {
            (Some(report), false) => Err(report.into()),
            (None, true) => Err(format!("it {UNEXPECTED_PASS}").into()),
            _ => Ok(()),
        }
    }
}
