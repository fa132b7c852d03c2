//! Answers that are words, whatever white space is between them.

use super::Comparison;
use super::selector::Leniency;
use super::tolerance::Tolerance;
use super::value::{Value, shortest_decimal};
use crate::harness::model::{Answer, Sizes, Step};
use crate::invalid::{Invalid, decode};

/// The words that `ignore` and `unordered` may hold.
pub(crate) const IGNORABLE: [&str; 1] = ["case"];
pub(crate) const UNORDERED: [&str; 1] = ["tokens"];

/// An answer may have this many times as many words as it may have lines.
const WORDS_A_LINE: usize = 4;

#[derive(Debug)]
pub(crate) struct Tokens {
    pub leniency: Leniency,
    /// Without one, a number is a word like any other.
    pub tolerance: Option<Tolerance>,
}

impl Comparison for Tokens {
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid> {
        let text = decode(output)?;
        let steps = text.split_whitespace().map(|word| Ok(self.step(word)));
        let mut answer = Answer::bounded(steps, WORDS_A_LINE * sizes.steps)?;
        if !self.is_ordered() {
            answer.steps.sort_by(|a, b| a.meaning().cmp(b.meaning()));
        }
        Ok(answer)
    }

    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        let first = right.first_difference(answer)?;
        let Some(tolerance) = self.tolerance else {
            return Some(first);
        };
        let [right, answer] =
            [right, answer].map(|answer| answer.steps.iter().map(value).collect::<Vec<_>>());
        tolerance.first_difference(&right, &answer, self.is_ordered())
    }
}

impl Tokens {
    fn is_ordered(&self) -> bool {
        !self.leniency.unordered.has("tokens")
    }

    fn step(&self, word: &str) -> Step {
        let meaning = match self.tolerance.is_some() && is_number(word) {
            true => Some(shortest_decimal(word)),
            false => (self.leniency.ignore.has("case")).then(|| word.to_lowercase()),
        };
        Step {
            shown: word.to_owned(),
            meaning: meaning.filter(|meaning| meaning != word),
        }
    }
}

fn value(step: &Step) -> Value<'_> {
    match is_number(&step.shown) {
        true => Value::Number(step.meaning().into()),
        false => Value::Word(step.meaning().into()),
    }
}

/// `nan` and `inf` are words.
fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}
