//! A case's right answer, as it is held between runs.

use std::sync::Arc;

use super::Answer;
use crate::harness::os::Shelved;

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
