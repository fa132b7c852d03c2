//! How large inputs and answers may be.

use crate::xml::{MAX_ANSWER, MAX_ELEMENTS, MAX_INPUT};

/// How large inputs and answers may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    /// In bytes, as is `answer`.
    pub input: usize,
    pub answer: usize,
    /// The most lines, values or elements in either.
    pub steps: usize,
}

impl Sizes {
    /// Answers grow with inputs, but never have less room than usual.
    pub fn for_inputs_of(bytes: usize) -> Self {
        let factor = bytes.div_ceil(MAX_INPUT).max(1);
        Self {
            input: bytes,
            answer: factor * MAX_ANSWER,
            steps: factor * MAX_ELEMENTS,
        }
    }
}

impl Default for Sizes {
    fn default() -> Self {
        Self::for_inputs_of(MAX_INPUT)
    }
}
