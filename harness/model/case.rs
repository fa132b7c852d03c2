//! A test that can be trusted.

use std::sync::OnceLock;

use super::{Expected, Input};
use crate::Rule;
use crate::mutant::Mistake;

/// A valid input with its right answer.
#[derive(Clone)]
pub(crate) struct Case {
    pub name: String,
    pub input: Input,
    pub expected: Expected,
    /// The rules in force that the rulebook cites for its answer, or that it was traced to.
    pub depends_on: Vec<&'static Rule>,
    /// Whether the reference behind the rulebook's reasons and mutants gives the expected answer.
    pub is_explained: bool,
    /// The fair readings that change its answer, once some answer has made that worth knowing.
    pub departures: OnceLock<Vec<Departure>>,
}

impl Case {
    /// Whether what a program prints counts, and not only how it ends.
    pub fn has_answer(&self) -> bool {
        !matches!(self.expected, Expected::Anything)
    }
}

/// The first step in which one fair reading changes an answer.
#[derive(Clone, Copy)]
pub(crate) struct Departure {
    pub reading: &'static Mistake,
    pub step: usize,
}
