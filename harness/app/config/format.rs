//! How an assignment of one's own reads its inputs and answers.

use std::fmt::Debug;
use std::sync::Arc;

use crate::harness::model::{Answer, Input};
use crate::invalid::Invalid;

/// The one kind of input of an assignment of one's own.
pub(super) const KIND: &str = "input";

/// What `compare` names. Its `Debug` form holds every setting, and goes into a fest's keys.
pub(super) trait Format: Debug + Send + Sync {
    /// Checks an input file.
    fn admit(&self, file: &[u8]) -> Result<Input, Invalid>;

    /// Checks an output or an expected file.
    fn read_answer(&self, output: &[u8]) -> Result<Answer, Invalid>;

    /// Guesses at what a malformed output would be without its debugging prints.
    fn without_noise(&self, output: &str) -> Vec<String>;
}

/// An input of which nothing is known but its spellings.
pub(super) fn plain_input(raw: &[u8], canonical: String, one_line: Option<String>) -> Input {
    Input {
        kind: KIND,
        about: None,
        raw: raw.to_vec(),
        canonical,
        one_line,
        size: 0,
        is_random: false,
        parsed: Arc::new(()),
    }
}
