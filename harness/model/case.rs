//! A test that can be trusted.

use super::{Expected, Input};
use crate::Rule;

/// A valid input with its right answer.
#[derive(Clone)]
pub(crate) struct Case {
    pub name: String,
    pub input: Input,
    pub expected: Expected,
    /// The rules that the rulebook cites for its answer.
    pub depends_on: Vec<&'static Rule>,
    /// Whether the rulebook's own reference gives the expected answer, so that its reasons hold.
    pub is_explained: bool,
}
