//! The inputs from which a hunt with no generator makes its cases.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Assignment;
use crate::harness::model::Input;
use crate::harness::os::lock;

/// Larger inputs are varied only if the suite has no others, since each try would be slow.
const SMALL: usize = 16 << 10;

impl Assignment {
    /// Whether a hunt makes its cases by varying the suite's, and lets the validator choose.
    pub fn varies_its_suite(&self) -> bool {
        self.course.generator.is_none() && self.validator.is_some() && !self.cites_rules()
    }

    /// The suite's inputs, less the hidden ones, since students see what a hunt finds.
    pub fn parents(&self) -> Result<Arc<[Input]>> {
        let mut known = lock(&self.parents);
        if let Some(parents) = &*known {
            return Ok(parents.clone());
        }
        let mut tests = self.suite()?.tests;
        tests.retain(|test| !self.course.scheme.hides(&test.name));
        let is_small = |input: &Input| input.sent().len() <= SMALL;
        let inputs = || tests.iter().flat_map(|test| self.input_of(test));
        let mut parents: Vec<_> = inputs().filter(is_small).collect();
        if parents.is_empty() {
            parents.extend(inputs().min_by_key(|input| input.sent().len()));
        }
        ensure!(
            !parents.is_empty(),
            "with no `generator`, a hunt varies the suite's inputs, but {} has none that is not hidden",
            self.name
        );
        Ok(known.insert(parents.into()).clone())
    }
}
