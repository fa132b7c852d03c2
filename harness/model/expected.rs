//! A case's right answer, as it is held between runs.

use std::sync::Arc;

use super::Answer;
use crate::harness::os::Shelved;

/// A right answer. Its assignment gives it as an [`Answer`], however it is held.
#[derive(Clone)]
pub(crate) enum Expected {
    /// To an input that the rulebook solves. It is kept ready, since mutants are held against it.
    Solved(Answer),
    /// What a file holds or the staff's solution printed, with its steps.
    Short(Vec<u8>, Answer),
    /// The same where that is long. Its steps would take many times its size, so they are not kept.
    Long(Arc<Shelved>),
    /// The program is to refuse the input, and may print what it likes.
    Anything,
}
