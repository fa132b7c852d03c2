//! From the validated tests of one suite to its results, within a budget of time.

use std::sync::Arc;

use anyhow::Result;

use super::Arguments;
use super::budget::Budget;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::cli::console::{progress, warn};
use crate::harness::model::{Case, Judgement};
use crate::harness::report::{CaseResult, Failure, KnownFailures, Results};
use crate::harness::run::diagnosis::{Diagnoser, Observation};
use crate::harness::run::runner::Runner;
use crate::text::counted;

/// The share of the time left that the build and the cases may take. The diagnosis has the rest.
const FOR_THE_PROGRAM: f64 = 0.95;

/// A test's full name, and what it turned out to be if there was time to tell.
pub(super) type Validated = (String, Option<Validity>);

impl Arguments {
    pub(super) fn check(
        &self,
        assignment: &Assignment,
        tests: Vec<Validated>,
        known: &KnownFailures,
        budget: Budget,
    ) -> Result<Results> {
        let case_of = |validity: &Option<Validity>| validity.as_ref()?.as_case().cloned();
        let cases = Vec::from_iter(tests.iter().filter_map(|(_, validity)| case_of(validity)));
        let judgements = self.judge(assignment, &cases, budget.part(FOR_THE_PROGRAM))?;
        let mut judgements = judgements.into_iter();
        let results = tests.into_iter().filter_map(|(name, validity)| {
            let judgement = match &validity {
                Some(Validity::Valid(_)) => judgements.next()?,
                Some(Validity::Skipped(rule)) => Judgement::left_out(rule),
                Some(Validity::Invalid(_) | Validity::Unpaired(_)) => return None,
                None => budget.ran_out("while the staff's tests were being validated"),
            };
            Some(CaseResult {
                case: case_of(&validity),
                is_known: known.contains(&name),
                failure: None,
                judgement,
                name,
            })
        });
        let mut results = Results {
            assignment: assignment.clone(),
            cases: results.collect(),
            mistakes: Vec::new(),
        };
        self.explain(&mut results, &cases, budget)
            .map_err(|error| self.discreet(assignment, error))?;
        if self.withholds(assignment) {
            results.withhold_hidden();
        }
        Ok(results)
    }

    /// Builds the subject, and gives a judgement on each case.
    fn judge(
        &self,
        assignment: &Assignment,
        cases: &[Arc<Case>],
        budget: Budget,
    ) -> Result<Vec<Judgement>> {
        let prepare = || self.subject.prepare_as(assignment, self.user.as_deref());
        let Some(subject) = budget.spend(prepare)? else {
            return Ok(vec![budget.ran_out("during the build"); cases.len()]);
        };
        let runner = Runner::new(assignment, subject).giving_up_on(cases);
        let runner = runner.keeping_answers(self.snapshots.is_some());
        let bar = progress(&assignment.name, Some(cases.len()));
        let scheme = &assignment.course.scheme;
        let judgements = budget.share_out(
            self.jobs(),
            cases,
            |case| scheme.group_of(assignment.test_name(&case.name)).name,
            |case| runner.judge(case).inspect(|_| bar.inc(1)),
        );
        let judgements = judgements.map_err(|error| self.discreet(assignment, error))?;
        let unreached = || budget.ran_out("before this case was done");
        let judgements = judgements.into_iter();
        Ok(judgements.map(|it| it.unwrap_or_else(unreached)).collect())
    }

    /// Adds each failure's account, with its rules and its diagnosis as far as time allows.
    fn explain(&self, results: &mut Results, cases: &[Arc<Case>], budget: Budget) -> Result<()> {
        let assignment = &results.assignment;
        let mut judged = Vec::from_iter(results.cases.iter_mut().filter(|it| it.case.is_some()));
        let mut to_trace = Vec::from_iter(cases.iter().enumerate());
        to_trace.retain(|&(index, _)| {
            judged[index].judgement.verdict.is_failure() || self.reports.lists_all_rules()
        });
        let traced = budget.share_out(
            self.jobs(),
            &to_trace,
            |_| String::new(),
            |(_, case)| assignment.traced(case),
        )?;
        for (&(index, case), traced) in to_trace.iter().zip(traced) {
            judged[index].case = Some(traced.unwrap_or_else(|| case.clone()));
        }
        let seen = Vec::from_iter(judged.iter().map(|one| Observation::of(&one.judgement)));
        let diagnosis = budget.spend(|| Diagnoser::new(assignment, cases).diagnose(&seen))?;
        if diagnosis.is_none() {
            let cases = counted(cases.len(), "case");
            warn(format!("the time budget left no time to diagnose {cases}"));
        }
        let diagnosis = diagnosis.unwrap_or_default();
        for (index, result) in judged.into_iter().enumerate() {
            let has_failed = result.judgement.verdict.is_failure();
            if let Some(case) = result.case.as_ref().filter(|_| has_failed) {
                result.failure = Some(Failure {
                    repeat: Some(self.repeat(assignment, &result.name)),
                    ..Failure::new(assignment, case, &result.judgement, diagnosis.cause(index))
                });
            }
        }
        results.mistakes = diagnosis.mistakes();
        Ok(())
    }
}
