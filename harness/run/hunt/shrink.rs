//! Making a failing case as small as it can be while it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use anyhow::Result;

use super::finding::{Finding, Signature};
use crate::harness::assignment::Assignment;
use crate::harness::assignment::inputs::Draw;
use crate::harness::format::{Shape, Shrinking};
use crate::harness::model::{Case, Input};
use crate::harness::run::runner::Runner;

/// A run that has to be stopped is slow, and counts as this many.
const COST_OF_A_LIMIT: usize = 500;

/// How far to shrink.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'a> {
    /// What else has to stay true of the case.
    pub keeps: &'a dyn Fn(&Case) -> Result<bool>,
    /// How many runs each pass may make.
    pub runs: usize,
}

impl Default for Bounds<'_> {
    fn default() -> Self {
        Self {
            keeps: &|_| Ok(true),
            runs: 1500,
        }
    }
}

/// The smallest case that this one leads to. `origin` is the draw that made this one.
pub(crate) fn shrink(
    assignment: &Assignment,
    runner: &Runner,
    finding: &Finding,
    origin: Option<Draw>,
    bounds: Bounds<'_>,
) -> Result<Finding> {
    let mut shrinker = Shrinker {
        assignment,
        runner,
        signature: finding.signature(assignment),
        shape: assignment.inputs.shape(assignment, &finding.case.input)?,
        bounds,
        best: finding.clone(),
        refused: HashSet::new(),
        runs_left: bounds.runs,
    };
    if let Some(draw) = origin {
        assignment
            .inputs
            .simplify(assignment, draw, &mut shrinker)?;
        shrinker.runs_left = bounds.runs;
    }
    let start = shrinker.best.case.clone();
    assignment.format.shrink(&start.input, &mut shrinker)?;
    Ok(shrinker.best)
}

struct Shrinker<'a> {
    assignment: &'a Assignment,
    runner: &'a Runner,
    signature: Signature,
    shape: Option<Arc<Shape>>,
    bounds: Bounds<'a>,
    best: Finding,
    /// The hashes of the inputs that are invalid, or do not fail in that way.
    refused: HashSet<u64>,
    runs_left: usize,
}

impl Shrinker<'_> {
    /// The finding that a candidate makes, if it is valid and fails in the same way.
    fn failing_alike(&mut self, candidate: Input) -> Result<Option<Finding>> {
        if (self.shape.as_ref()).is_some_and(|shape| !self.assignment.fits(shape, &candidate)) {
            return Ok(None);
        }
        let terms = &self.best.case.input.terms;
        let Some(case) = self.assignment.unnamed_case_on(candidate, terms)? else {
            return Ok(None);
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
        let is_alike = finding.signature(self.assignment) == self.signature;
        Ok((is_alike && (self.bounds.keeps)(&finding.case)?).then_some(finding))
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
