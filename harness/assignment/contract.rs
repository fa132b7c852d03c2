//! A wire format, as the harness sees it: inputs to admit and answers to compare.

use crate::harness::model::{Answer, Input};
use crate::invalid::Invalid;

/// How an assignment's inputs and answers are read.
pub(crate) trait Contract: Send + Sync {
    /// Checks an input file.
    fn admit(&self, file: &[u8]) -> Result<Input, Invalid>;

    /// Checks an output or an expected file.
    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid>;

    /// Guesses at what a malformed output would be without its debugging prints.
    fn without_noise(&self, output: &str) -> Vec<String>;

    /// Any settings that change how answers compare. A fest reuses no verdict across a change here.
    fn settings(&self) -> String {
        String::new()
    }
}
