//! Checking one subject on a suite, within a budget of time.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

use super::bugs::Recogniser;
use super::known_failures::KnownFailures;
use super::runner::Runner;
use super::session::{Budget, Effort, Session};
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::{Case, Judgement};
use crate::harness::record::{CaseResult, Record};
use crate::harness::subject::Subject;
use crate::harness::suite::{Problem, Suite, Test};
use crate::text::counted;

/// The share of the time left that the build and the cases may take. The diagnosis has the rest.
const FOR_THE_PROGRAM: f64 = 0.95;

const FOR_DETAILS: &str = "since tests are hidden, only a run without --gradescope, and outside GitHub Actions, says more";

/// A check on one assignment.
pub(crate) struct Check<'a> {
    pub assignment: &'a Assignment,
    pub effort: Effort,
    pub known: &'a KnownFailures,
    /// Whether the record is to hold whole answers.
    pub keeps_answers: bool,
    /// Whether students read the outcome, so that nothing may give a hidden test away.
    pub is_for_students: bool,
    pub warn: fn(&str),
}

/// The tests to run, by their full names, and what each turned out to be if there was time to tell.
#[derive(Default)]
pub(crate) struct Validated {
    pub tests: Vec<(String, Option<Validity>)>,
    /// What is wrong with each bad one. Nobody is to be judged while there is any.
    pub bad: Vec<String>,
}

impl Validated {
    pub fn cases(&self) -> impl Iterator<Item = &Arc<Case>> {
        self.tests.iter().filter_map(|it| it.1.as_ref()?.as_case())
    }
}

impl Check<'_> {
    /// Validates the tests whose full names are selected.
    pub fn validate(
        &self,
        suite: &Suite,
        is_selected: impl Fn(&str) -> bool,
        budget: Budget,
    ) -> Result<Validated> {
        let assignment = self.assignment;
        let told = |what: &str| match self.withholds() {
            true => format!("a file of the suite is no valid test; {FOR_DETAILS}"),
            false => what.to_owned(),
        };
        let warn = |problem: &Problem| (self.warn)(&told(&problem.summary));
        suite.strays.iter().for_each(warn);
        let mut selected: Vec<&Test> = suite.tests.iter().collect();
        selected.retain(|test| is_selected(&assignment.case_name(test)));
        let validities = budget.share_out(
            self.effort.jobs,
            &selected,
            |test| assignment.course.scheme.group_of(&test.name).name,
            |test| assignment.validate(test, assignment.case_name(test)),
        );
        let validities = validities.map_err(|error| self.discreet(error))?;
        if validities.iter().any(Option::is_none) {
            (self.warn)("the time budget was too small to validate the whole suite");
        }
        let mut validated = Validated::default();
        for (test, mut validity) in selected.into_iter().zip(validities) {
            if let Some(Validity::Unpaired(problem)) = &validity {
                warn(problem);
                if !assignment.has_reference() {
                    continue;
                }
                // To leave it out could let a wrong program pass.
                validity = Some((assignment.validate_input(test)).map_err(|it| self.discreet(it))?);
            }
            match validity {
                Some(Validity::Invalid(problem)) => validated.bad.push(told(&problem.report)),
                _ => validated.tests.push((assignment.case_name(test), validity)),
            }
        }
        Ok(validated)
    }

    /// The record of the subject that `build` makes.
    ///
    /// `progress` is told how many cases there are, and gives what is called after each.
    pub fn run<Tick: Fn() + Sync>(
        &self,
        validated: Validated,
        build: impl FnOnce() -> Result<Arc<dyn Subject>>,
        progress: impl FnOnce(usize) -> Tick,
    ) -> Result<Record> {
        let cases: Vec<_> = validated.cases().cloned().collect();
        let session = Session::new(self.assignment, &cases, self.effort);
        let budget = self.effort.budget.part(FOR_THE_PROGRAM);
        let runner = budget.spend(build)?.map(|subject| {
            let runner = Runner::new(self.assignment, subject).giving_up_on(&cases);
            runner.keeping_answers(self.keeps_answers)
        });
        let judgements = match &runner {
            None => Ok(vec![budget.ran_out("during the build"); cases.len()]),
            Some(runner) => session.judge(runner, budget, progress(cases.len())),
        };
        let record = judgements.and_then(|judgements| session.record(judgements));
        let mut record = record.map_err(|error| self.discreet(error))?;
        if let Some(runner) = runner {
            let bugs = Recogniser::new(self.assignment, &self.assignment.course.bugs, &cases);
            let comments = (self.effort.budget).spend(|| Ok(bugs.comments(&record, &runner)))?;
            record.comments = comments.unwrap_or_default();
        }
        if record.is_undiagnosed {
            let cases = counted(cases.len(), "case");
            (self.warn)(&format!("the time budget left no time to diagnose {cases}"));
        }

        let mut judged = std::mem::take(&mut record.cases).into_iter();
        let unvalidated = budget.ran_out("while the staff's tests were being validated");
        for (name, validity) in validated.tests {
            let unjudged = |judgement| Some(CaseResult::new(name, judgement));
            record.cases.extend(match validity {
                Some(Validity::Skipped(rule)) => unjudged(Judgement::left_out(rule)),
                Some(_) => judged.next(),
                None => unjudged(unvalidated.clone()),
            });
        }
        for result in &mut record.cases {
            result.is_known = self.known.contains(&result.name);
        }
        if self.withholds() {
            record.withhold_hidden();
        }
        Ok(record)
    }

    fn withholds(&self) -> bool {
        self.is_for_students && self.assignment.course.scheme.hides_any()
    }

    /// An error may quote the test that it arose on.
    fn discreet(&self, error: Error) -> Error {
        match self.withholds() {
            true => anyhow!("testfest or a program of the staff's failed; {FOR_DETAILS}"),
            false => error,
        }
    }
}
