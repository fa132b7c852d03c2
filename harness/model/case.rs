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
    /// The rules in force that the reference cites for its answer, or that it was traced to.
    pub depends_on: Vec<&'static Rule>,
    pub grounds: Grounds,
    /// The fair readings that change its answer, once some answer has made that worth knowing.
    pub departures: OnceLock<Vec<Departure>>,
}

/// How the rules behind a case's answer are known.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grounds {
    /// The reference cites them, step by step.
    Cited,
    /// It shows the rules whose mutants it catches.
    ShownByMutants,
    /// There are no rules, or the staff overrule the reference that has them.
    Unknown,
}

impl Case {
    /// Whether the rules and the mutants speak of the expected answer.
    pub fn is_explained(&self) -> bool {
        self.grounds != Grounds::Unknown
    }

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
