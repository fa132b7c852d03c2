//! A test that can be trusted.

use std::sync::{Arc, OnceLock};

use super::{Answer, Input};
use crate::Rule;
use crate::harness::os::Shelved;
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

/// A right answer. Its assignment gives it as an [`Answer`], however it is held.
#[derive(Clone)]
pub(crate) enum Expected {
    /// A short one, or a game's own, against which its mutants are held again and again.
    Ready(Answer),
    /// A long one, as it was printed. Its steps would take many times its size, so they are not kept.
    Long(Arc<Shelved>),
    /// The program is to refuse the input, and may print what it likes.
    Anything,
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
    /// One that is not yet known to depend on any rule.
    pub fn new(name: String, input: Input, expected: Expected, grounds: Grounds) -> Self {
        Self {
            name,
            input,
            expected,
            depends_on: Vec::new(),
            grounds,
            departures: OnceLock::new(),
        }
    }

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
