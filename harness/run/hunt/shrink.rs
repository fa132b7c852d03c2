//! Making a failing case as small as it can be while it fails in the same way.

use std::collections::HashSet;

use anyhow::Result;

use super::finding::{Finding, Signature};
use crate::harness::assignment::Assignment;
use crate::harness::assignment::rulebook::{Draw, Shrinking};
use crate::harness::model::Input;
use crate::harness::run::runner::Runner;

/// How many runs each pass may make.
const RUNS: usize = 1500;
/// A run that has to be stopped is slow, and counts as this many.
const COST_OF_A_LIMIT: usize = 500;

/// The smallest case that the rulebook leads to. `origin` is the draw that made this one.
pub(crate) fn shrink(
    assignment: &Assignment,
    runner: &Runner,
    finding: &Finding,
    origin: Option<Draw<'_>>,
) -> Result<Finding> {
    let mut shrinker = Shrinker {
        assignment,
        runner,
        signature: finding.signature(assignment),
        best: finding.clone(),
        passing: HashSet::new(),
        runs_left: RUNS,
    };
    let rulebook = &assignment.rulebook;
    rulebook.shrink(&finding.case.input, origin, &mut shrinker)?;
    Ok(shrinker.best)
}

struct Shrinker<'a> {
    assignment: &'a Assignment,
    runner: &'a Runner,
    signature: Signature,
    best: Finding,
    /// Inputs already known not to fail in that way.
    passing: HashSet<String>,
    runs_left: usize,
}

impl Shrinking for Shrinker<'_> {
    fn accepts(&mut self, candidate: Input) -> Result<bool> {
        let is_larger = candidate.size > self.best.case.input.size;
        if is_larger || !self.has_runs_left() || self.passing.contains(&candidate.canonical) {
            return Ok(false);
        }
        let Some(case) = self.assignment.unnamed_case(candidate)? else {
            return Ok(false);
        };
        let judgement = self.runner.judge(&case)?;
        let cost = match judgement.verdict.is_limit() {
            true => COST_OF_A_LIMIT,
            false => 1,
        };
        self.runs_left = self.runs_left.saturating_sub(cost);
        let finding = Finding {
            case,
            judgement,
            count: self.best.count,
        };
        if finding.signature(self.assignment) != self.signature {
            self.passing.insert(finding.case.input.canonical.clone());
            return Ok(false);
        }
        self.best = finding;
        Ok(true)
    }

    fn has_runs_left(&self) -> bool {
        self.runs_left > 0
    }

    fn next_pass(&mut self) {
        self.runs_left = RUNS;
    }
}
