//! Answers that are lines of text.

use super::Comparison;
use super::selector::Leniency;
use crate::harness::model::{Answer, Sizes, Step};
use crate::invalid::{Flaw, Invalid, decode};
use crate::text::joined;

/// The words that `ignore` and `unordered` may hold.
pub(crate) const IGNORABLE: [&str; 3] = ["case", "spacing", "blank-lines"];
pub(crate) const UNORDERED: [&str; 1] = ["lines"];

#[derive(Debug)]
pub(crate) struct Text {
    /// Whether line ends and trailing spaces count.
    pub exact: bool,
    pub leniency: Leniency,
}

impl Comparison for Text {
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid> {
        let text = decoded(output, self.exact)?;
        let text = if self.exact { &text } else { text.trim_end() };
        let steps = text.split_inclusive('\n').map(|line| Ok(self.step(line)));
        let mut steps = Answer::bounded(steps, sizes.steps)?.steps;
        if self.leniency.ignore.has("blank-lines") {
            steps.retain(|step| !step.shown.is_empty());
        }
        if self.leniency.unordered.has("lines") {
            steps.sort_by(|a, b| a.meaning().cmp(b.meaning()));
        }
        Ok(Answer::of(steps))
    }
}

impl Text {
    fn step(&self, line: &str) -> Step {
        if self.exact {
            // Quoted, so that a difference in white space can be seen.
            return Step::plain(format!("{line:?}"));
        }
        let mut meaning = line.trim_end().to_owned();
        if self.leniency.ignore.has("spacing") {
            meaning = joined(meaning.split_whitespace(), " ");
        }
        if self.leniency.ignore.has("case") {
            meaning = meaning.to_lowercase();
        }
        Step {
            shown: line.trim_end().to_owned(),
            meaning: Some(meaning),
        }
    }
}

/// The text in a file: as any editor saves it, or if `exact` in UTF-8 and unchanged.
pub(super) fn decoded(bytes: &[u8], exact: bool) -> Result<String, Invalid> {
    if !exact {
        return Ok(decode(bytes)?.into_owned());
    }
    String::from_utf8(bytes.to_vec()).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        Flaw::at(offset, "these bytes are not UTF-8").within(&String::from_utf8_lossy(bytes))
    })
}
