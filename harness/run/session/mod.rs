//! The one way from cases to a record, for `check`, a hunt, a fest and the trials.
//!
//! ```text
//! cases ──judge──▶ judgements ──trace, diagnose, explain──▶ record
//! ```

mod budget;
mod explain;

use std::sync::Arc;

use anyhow::Result;

pub(crate) use self::budget::Budget;
use self::explain::draw;
pub(crate) use self::explain::explain;
use super::diagnosis::{Diagnoser, Diagnosis};
use super::runner::Runner;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement};
use crate::harness::record::{CaseResult, Record};

/// How much a record tells, of what is slow to find out.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Detail {
    /// No traced rules and no pictures. A fest gets both once for the whole class.
    Bare,
    /// Each failure's rules and picture.
    #[default]
    Failures,
    /// The rules of the cases that pass too.
    Everything,
}

/// How a session goes about its work. The default has one thread, and all the time that it needs.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub jobs: usize,
    pub budget: Budget,
    pub detail: Detail,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            jobs: 1,
            budget: Budget::default(),
            detail: Detail::default(),
        }
    }
}

/// Some cases, ready for any number of subjects. What the mutants do on them is asked once.
pub(crate) struct Session<'a> {
    assignment: &'a Assignment,
    cases: &'a [Arc<Case>],
    effort: Effort,
    diagnoser: Diagnoser<'a>,
}

impl<'a> Session<'a> {
    pub fn new(assignment: &'a Assignment, cases: &'a [Arc<Case>], effort: Effort) -> Self {
        let diagnoser = Diagnoser::new(assignment, cases);
        Self {
            assignment,
            cases,
            effort,
            diagnoser,
        }
    }

    /// A judgement on each case, within `budget`. `tick` follows each that is done.
    pub fn judge(
        &self,
        runner: &Runner,
        budget: Budget,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Judgement>> {
        let (assignment, scheme) = (self.assignment, &self.assignment.course.scheme);
        let judgements = budget.share_out(
            self.effort.jobs,
            self.cases,
            |case| scheme.group_of(assignment.test_name(&case.name)).name,
            |case| runner.judge(case).inspect(|_| tick()),
        )?;
        let or_unreached = |judgement: Option<_>| {
            judgement.unwrap_or_else(|| budget.ran_out("before this case was done"))
        };
        Ok(judgements.into_iter().map(or_unreached).collect())
    }

    /// What is behind the failures among these judgements, of which each case has one.
    pub fn diagnose<'j>(
        &self,
        judgements: impl IntoIterator<Item = &'j Judgement>,
    ) -> Result<Diagnosis> {
        self.diagnoser.diagnose(&[], judgements)
    }

    /// The record of these judgements, traced and diagnosed as far as time allows.
    pub fn record(&self, judgements: Vec<Judgement>) -> Result<Record> {
        let cases = self.trace(&judgements)?;
        let diagnosis = self.effort.budget.spend(|| self.diagnose(&judgements))?;
        Ok(Record {
            is_undiagnosed: diagnosis.is_none(),
            ..self.explain(cases, judgements, &diagnosis.unwrap_or_default())
        })
    }

    /// The same, for a caller that has weighed the diagnosis against what else it knows.
    pub fn record_with(&self, judgements: Vec<Judgement>, diagnosis: &Diagnosis) -> Result<Record> {
        Ok(self.explain(self.trace(&judgements)?, judgements, diagnosis))
    }

    /// The cases, with their rules wherever the record is to give those.
    fn trace(&self, judgements: &[Judgement]) -> Result<Vec<Arc<Case>>> {
        let Effort { jobs, budget, .. } = self.effort;
        let mut cases = self.cases.to_vec();
        let mut wanted = Vec::from_iter(0..cases.len());
        wanted.retain(|&index| match self.effort.detail {
            Detail::Bare => false,
            Detail::Failures => judgements[index].verdict.is_failure(),
            Detail::Everything => true,
        });
        let trace = |&index: &usize| self.assignment.traced(&self.cases[index]);
        let traced = budget.share_out(jobs, &wanted, |_| String::new(), trace)?;
        for (index, traced) in wanted.into_iter().zip(traced) {
            if let Some(traced) = traced {
                cases[index] = traced;
            }
        }
        Ok(cases)
    }

    fn explain(
        &self,
        cases: Vec<Arc<Case>>,
        judgements: Vec<Judgement>,
        diagnosis: &Diagnosis,
    ) -> Record {
        let assignment = self.assignment;
        let mut results = Vec::new();
        for (index, (case, judgement)) in cases.into_iter().zip(judgements).enumerate() {
            let mut result = CaseResult::new(case.name.clone(), judgement);
            if result.judgement.verdict.is_failure() {
                let culprit = diagnosis.culprit(index);
                let failure = explain(assignment, &case, &result.judgement, culprit);
                let failure = result.failure.insert(failure);
                if self.effort.detail != Detail::Bare {
                    draw(assignment, &case, failure);
                }
            }
            result.case = Some(case);
            results.push(result);
        }
        Record {
            name: assignment.name.clone(),
            scheme: assignment.course.scheme.clone(),
            cases: results,
            mistakes: diagnosis.mistakes().into_iter().map(Into::into).collect(),
            ..Record::default()
        }
    }
}
