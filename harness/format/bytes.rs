//! Answers in which every byte counts.

use std::fmt::Write;

use super::Comparison;
use crate::harness::model::{Answer, Sizes, Step};
use crate::invalid::Invalid;

#[derive(Debug)]
pub(crate) struct Bytes;

impl Comparison for Bytes {
    /// A step is a line. No bytes are malformed, so the last step allowed takes all that is left.
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid> {
        let lines = output.split_inclusive(|&byte| byte == b'\n');
        let mut lines: Vec<_> = lines.take(sizes.steps - 1).collect();
        let rest = &output[lines.iter().map(|line| line.len()).sum()..];
        lines.extend((!rest.is_empty()).then_some(rest));
        Ok(Answer::of(lines.into_iter().map(step)))
    }
}

/// In quotes and with escapes, so that no two lines look alike.
fn step(line: &[u8]) -> Step {
    let mut shown = String::from('"');
    for chunk in line.utf8_chunks() {
        let quoted = format!("{:?}", chunk.valid());
        let valid = &quoted[1..quoted.len() - 1];
        let _ = write!(shown, "{valid}{}", chunk.invalid().escape_ascii());
    }
    Step::plain(shown + "\"")
}
