//! Making a failing case as small as it can be while it fails in the same way.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use proptest::strategy::ValueTree;

use super::draw::case_from;
use super::{Finding, Signature};
use crate::harness::assignment::Assignment;
use crate::harness::run::runner::Runner;
use crate::xml::Element;

/// How many runs each of the two passes may make.
const RUNS: usize = 1500;
/// A run that has to be stopped is slow, and counts as this many.
const COST_OF_A_LIMIT: usize = 500;
/// How many candidates proptest may offer, counting those that need no run.
const OFFERS: usize = 20_000;

/// Shrinks with proptest's tree, if there is one, and then by deleting what can be deleted.
pub(crate) fn shrink(
    assignment: &Assignment,
    runner: &Runner,
    finding: Finding,
    tree: Option<Box<dyn ValueTree<Value = Element>>>,
) -> Result<Finding> {
    let Some(question) = &finding.case.input.question else {
        return Ok(finding);
    };
    let mut shrinker = Shrinker {
        assignment,
        runner,
        signature: finding.signature(),
        document: question.write(),
        best: finding,
        passing: HashSet::new(),
        runs_left: RUNS,
    };
    if let Some(mut tree) = tree {
        shrinker.simplify(&mut *tree)?;
    }
    shrinker.runs_left = RUNS;
    while shrinker.delete_within(&[])? {}
    Ok(shrinker.best)
}

struct Shrinker<'a> {
    assignment: &'a Assignment,
    runner: &'a Runner,
    signature: Signature,
    best: Finding,
    /// The input of `best`.
    document: Element,
    /// Inputs already known not to fail in that way.
    passing: HashSet<String>,
    runs_left: usize,
}

impl Shrinker<'_> {
    /// Whether the candidate is valid, no larger and fails in the same way. If so, it is kept.
    fn accepts(&mut self, candidate: Element) -> Result<bool> {
        if self.runs_left == 0 {
            return Ok(false);
        }
        if candidate == self.document {
            return Ok(true);
        }
        let Some(case) = case_from(self.assignment, &candidate)? else {
            return Ok(false);
        };
        let is_larger = case.input.bulk().0 > self.best.case.input.bulk().0;
        if is_larger || self.passing.contains(&case.input.canonical) {
            return Ok(false);
        }
        let judgement = self.runner.judge(&case)?;
        let cost = if judgement.verdict.is_limit() {
            COST_OF_A_LIMIT
        } else {
            1
        };
        self.runs_left = self.runs_left.saturating_sub(cost);
        let finding = Finding {
            case,
            judgement,
            count: self.best.count,
        };
        if finding.signature() != self.signature {
            self.passing.insert(finding.case.input.canonical.clone());
            return Ok(false);
        }
        self.best = finding;
        self.document = candidate;
        Ok(true)
    }

    fn simplify(&mut self, tree: &mut dyn ValueTree<Value = Element>) -> Result<()> {
        let mut has_offer = tree.simplify();
        for _ in 0..OFFERS {
            if !has_offer || self.runs_left == 0 {
                break;
            }
            has_offer = match self.accepts(tree.current())? {
                true => tree.simplify(),
                false => tree.complicate(),
            };
        }
        Ok(())
    }

    /// Deletes children and list items at and below `path`, and tells whether any went.
    fn delete_within(&mut self, path: &[usize]) -> Result<bool> {
        let mut deleted = self.delete_runs(
            path,
            |element| element.children.len(),
            |element, run| {
                element.children.drain(run);
            },
        )?;
        for index in 0..at(&mut self.document, path).attributes.len() {
            let count =
                |element: &Element| element.attributes[index].value.split_whitespace().count();
            deleted |= self.delete_runs(path, count, |element, run| {
                let list = &mut element.attributes[index].value;
                let mut items: Vec<_> = list.split_whitespace().collect();
                items.drain(run);
                *list = items.join(" ");
            })?;
        }
        for child in 0..at(&mut self.document, path).children.len() {
            deleted |= self.delete_within(&[path, &[child]].concat())?;
        }
        Ok(deleted)
    }

    /// Tries to delete long runs of one sequence, then ever shorter ones, from the end first.
    fn delete_runs(
        &mut self,
        path: &[usize],
        count: impl Fn(&Element) -> usize,
        delete: impl Fn(&mut Element, Range<usize>),
    ) -> Result<bool> {
        let before = count(at(&mut self.document, path));
        let mut length = before;
        while length > 0 {
            let mut end = count(at(&mut self.document, path));
            while end > 0 && self.runs_left > 0 {
                let start = end.saturating_sub(length);
                let mut candidate = self.document.clone();
                delete(at(&mut candidate, path), start..end);
                // Actions come in twos and threes, such as a roll and its selections, so short
                // runs are tried at every place.
                end = if self.accepts(candidate)? || length > 3 {
                    start
                } else {
                    end - 1
                };
            }
            length = if length > 4 {
                length.div_ceil(2)
            } else {
                length - 1
            };
        }
        Ok(count(at(&mut self.document, path)) < before)
    }
}

fn at<'a>(root: &'a mut Element, path: &[usize]) -> &'a mut Element {
    path.iter()
        .fold(root, |element, &index| &mut element.children[index])
}
