//! Making a failing case as small as it can be while it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;

use anyhow::Result;

use super::finding::{Finding, Signature};
use crate::harness::assignment::Assignment;
use crate::harness::assignment::inputs::Draw;
use crate::harness::format::Shrinking;
use crate::harness::model::Input;
use crate::harness::run::runner::Runner;
use crate::mutant::Mistake;

/// How many runs each pass may make.
const RUNS: usize = 1500;
/// A run that has to be stopped is slow, and counts as this many.
const COST_OF_A_LIMIT: usize = 500;

/// The smallest case that this one leads to. `origin` is the draw that made this one.
///
/// If the finding shows one `bug` of several, so does the smaller case.
pub(crate) fn shrink(
    assignment: &Assignment,
    runner: &Runner,
    finding: &Finding,
    origin: Option<Draw>,
    bug: Option<&'static Mistake>,
) -> Result<Finding> {
    let mut shrinker = Shrinker {
        assignment,
        runner,
        signature: finding.signature(assignment),
        bug,
        best: finding.clone(),
        refused: HashSet::new(),
        runs_left: RUNS,
    };
    if let Some(draw) = origin {
        assignment
            .inputs
            .simplify(assignment, draw, &mut shrinker)?;
        shrinker.runs_left = RUNS;
    }
    let start = shrinker.best.case.clone();
    assignment.format.shrink(&start.input, &mut shrinker)?;
    Ok(shrinker.best)
}

struct Shrinker<'a> {
    assignment: &'a Assignment,
    runner: &'a Runner,
    signature: Signature,
    bug: Option<&'static Mistake>,
    best: Finding,
    /// The hashes of the inputs that are invalid, or do not fail in that way.
    refused: HashSet<u64>,
    runs_left: usize,
}

impl Shrinker<'_> {
    /// The finding that a candidate makes, if it is valid and fails in the same way.
    fn failing_alike(&mut self, candidate: Input) -> Result<Option<Finding>> {
        let terms = &self.best.case.input.terms;
        let Some(case) = self.assignment.unnamed_case_on(candidate, terms)? else {
            return Ok(None);
        };
        if let Some(bug) = self.bug
            && !self.assignment.catches(&case, bug)?
        {
            return Ok(None);
        }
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
        Ok(Some(finding).filter(|it| it.signature(self.assignment) == self.signature))
    }
}

impl Shrinking for Shrinker<'_> {
    fn accepts(&mut self, candidate: Input) -> Result<bool> {
        let hash = self
            .refused
            .hasher()
            .hash_one((&candidate.canonical, &candidate.raw));
        let is_larger = candidate.size > self.best.case.input.size;
        if is_larger || !self.has_runs_left() || self.refused.contains(&hash) {
            return Ok(false);
        }
        let Some(finding) = self.failing_alike(candidate)? else {
            self.refused.insert(hash);
            return Ok(false);
        };
        self.best = finding;
        Ok(true)
    }

    fn has_runs_left(&self) -> bool {
        self.runs_left > 0
    }
}
