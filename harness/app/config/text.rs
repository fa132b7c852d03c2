//! Answers that are lines of text.

use super::format::{Format, plain_input};
use super::selector::Leniency;
use crate::harness::model::{Answer, Input, Step};
use crate::invalid::{Flaw, Invalid};
use crate::text::joined;
use crate::xml::{MAX_ANSWER, MAX_INPUT, decode, within_limit};

/// The words that `ignore` and `unordered` may hold.
pub(super) const IGNORABLE: [&str; 3] = ["case", "spacing", "blank-lines"];
pub(super) const UNORDERED: [&str; 1] = ["lines"];

#[derive(Debug)]
pub(super) struct Text {
    /// Whether line ends and trailing spaces count.
    pub exact: bool,
    pub leniency: Leniency,
}

impl Format for Text {
    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        let mut text = self.decode(file, MAX_INPUT)?;
        if !self.exact && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let is_one_line = text.ends_with('\n') && text.lines().count() == 1;
        Ok(plain_input(file, text.clone(), is_one_line.then_some(text)))
    }

    fn read_answer(&self, output: &[u8]) -> Result<Answer, Invalid> {
        let text = self.decode(output, MAX_ANSWER)?;
        let text = if self.exact { &text } else { text.trim_end() };
        let mut steps =
            Answer::bounded(text.split_inclusive('\n').map(|line| Ok(self.step(line))))?.steps;
        if self.leniency.ignore.has("blank-lines") {
            steps.retain(|step| !step.shown.is_empty());
        }
        if self.leniency.unordered.has("lines") {
            steps.sort_by(|a, b| a.meaning().cmp(b.meaning()));
        }
        Ok(Answer { steps })
    }

    fn without_noise(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

impl Text {
    fn decode(&self, bytes: &[u8], limit: usize) -> Result<String, Invalid> {
        within_limit(bytes, limit)?;
        if !self.exact {
            return Ok(decode(bytes)?.into_owned());
        }
        String::from_utf8(bytes.to_vec()).map_err(|error| {
            let flaw = Flaw::at(
                error.utf8_error().valid_up_to(),
                "these bytes are not UTF-8",
            );
            flaw.within(&String::from_utf8_lossy(bytes))
        })
    }

    fn step(&self, line: &str) -> Step {
        if self.exact {
            // Quoted, so that a difference in white space can be seen.
            return Step {
                shown: format!("{line:?}"),
                meaning: None,
            };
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
