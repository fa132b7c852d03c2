//! One libtest-mimic trial for each fixture, around the function that `check` calls for a case.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use libtest_mimic::{Failed, Trial};

use super::arguments::Arguments;
use super::snapshots::Snapshots;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::{Case, Grounds, Judgement};
use crate::harness::os::children;
use crate::harness::report::{Failure, KnownFailures, Paint, UNEXPECTED_PASS, terminal};
use crate::harness::run::diagnosis::{Cause, Diagnoser, Observation};
use crate::harness::run::hunt::{self, Plan, Source};
use crate::harness::run::runner::Runner;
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
        let mut selected = Vec::new();
        for test in assignment
            .suite()?
            .tests
            .iter()
            .filter(|test| setup.answers(test))
        {
            let name = assignment.case_name(test);
            // nextest starts this binary once for each case, so only that case is read.
            if arguments.select(&name) {
                selected.push((name.clone(), assignment.validate(test, name.clone())?));
            } else {
                trials.push(Trial::test(&name, || {
                    Err("this trial was filtered out".into())
                }));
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
    let roots = assignment.kinds();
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
            let report = hunt_report(&assignment, &runner, &plan);
            setup.conclude(&name, report.map_err(|error| format!("{error:#}"))?)
        })
    };
    roots
        .iter()
        .filter(|root| setup.own_kinds.contains(root))
        .map(trial)
        .collect()
}

fn failure_report(
    assignment: &Assignment,
    case: &Arc<Case>,
    judgement: &Judgement,
) -> Result<String> {
    let cases = [assignment.traced(case)?];
    // Only mutants can name a rule there. One case is too few to be sure of a mistake.
    let cause = match case.grounds == Grounds::Cited {
        true => Cause::Unknown,
        false => {
            let diagnosis =
                Diagnoser::new(assignment, &cases).diagnose(&[Observation::of(judgement)])?;
            let cause = diagnosis.cause(0);
            cause.rule().map_or_else(|| cause.clone(), Cause::Rule)
        }
    };
    let mut failure = Failure::new(assignment, &cases[0], judgement, &cause);
    failure.repeat = Some(shell_line(["cargo", "test", "--", "--exact", &case.name]));
    Ok(terminal::failure(&failure, Paint::PLAIN))
}

/// What a hunt finds, if anything.
fn hunt_report(assignment: &Assignment, runner: &Runner, plan: &Plan) -> Result<Option<String>> {
    let haul = hunt::hunt(assignment, runner, plan, &|| ())?;
    let failures: Vec<_> = (haul.findings.iter().zip(&haul.diagnosis.causes))
        .map(|(found, cause)| Failure::new(assignment, &found.case, &found.judgement, cause))
        .collect();
    Ok(failures
        .iter()
        .map(|failure| terminal::failure(failure, Paint::PLAIN))
        .chain(failures.iter().filter_map(Failure::diagnosis))
        .reduce(|all, next| all + "\n" + &next))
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
        let report = judgement.verdict.is_failure();
        let report = report.then(|| failure_report(assignment, case, &judgement));
        let verdict = self.conclude(&case.name, report.transpose().map_err(whole)?);
        let Some(snapshots) = &self.snapshots else {
            return verdict;
        };
        // A wrong answer is a change to review too. But no setting of insta's overrules the verdict.
        let unchanged = snapshots.check(assignment, case, &judgement);
        verdict.and(unchanged.map_err(|error| whole(error).into()))
    }

    fn conclude(&self, name: &str, failure: Option<String>) -> Result<(), Failed> {
        match (failure, self.known_failures.contains(name)) {
            (Some(report), false) => Err(report.into()),
            (None, true) => Err(format!("it {UNEXPECTED_PASS}").into()),
            _ => Ok(()),
        }
    }
}
