//! How an assignment of one's own reads its answers.

use std::fmt::Debug;

use crate::harness::model::{Answer, Sizes};
use crate::invalid::Invalid;

/// What `compare` names. Its `Debug` form holds every setting, and goes into a fest's keys.
pub(crate) trait Comparison: Debug + Send + Sync {
    /// Checks an output or an expected file, which has no more bytes than it may.
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid>;

    /// The index of the first step in which an answer is not as good as a right one.
    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        right.first_difference(answer)
    }

    /// Guesses at what a malformed output would be without its debugging prints.
    fn without_noise(&self, _output: &str) -> Vec<String> {
        Vec::new()
    }
}
