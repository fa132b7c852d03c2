//! Mutants that are the staff's programs: the solution with a switch set, or a command of their own.

use std::collections::BTreeMap;

use crate::harness::model::Input;
use crate::harness::os::{Launch, Outcome};
use crate::mutant::Mistake;

/// How to run a program that makes one mistake.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub mistake: &'static Mistake,
    /// By default, the staff's solution.
    pub command: Option<Launch>,
    /// Variables that are added to its environment.
    pub switches: BTreeMap<String, String>,
}

/// What the staff's programs once did, for a copy of an assignment that lacks them.
pub(crate) trait Recording: Send + Sync {
    /// What the solution did when it made these mistakes, or none, if that is on record.
    fn outcome(&self, input: &Input, mistakes: &[&'static Mistake]) -> Option<Outcome>;
}
