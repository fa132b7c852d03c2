//! Inputs and answers that are streams of JSON values, compared by value.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::Comparison;
use super::json_reader;
use super::selector::{Leniency, Selectors};
use super::tolerance::Tolerance;
use super::value::{Value, shortest_decimal};
use crate::harness::model::{Answer, Sizes, Step};
use crate::invalid::{Invalid, decode};
use crate::text::joined;

#[derive(Debug, Default)]
pub(crate) struct Json {
    pub leniency: Leniency,
    pub tolerance: Option<Tolerance>,
}

impl Comparison for Json {
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid> {
        let text = decode(output)?;
        let values =
            json_reader::spellings(&text, &self.leniency, |it| shortest_decimal(it).into());
        let steps = values.map(|value| value.map(Step::plain).map_err(|it| it.within(&text)));
        let mut answer = Answer::bounded(steps, sizes.steps)?;
        if !self.is_ordered() {
            answer.steps.sort_by(|a, b| a.shown.cmp(&b.shown));
        }
        Ok(answer)
    }

    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        let first = right.first_difference(answer)?;
        let Some(tolerance) = self.tolerance else {
            return Some(first);
        };
        // What is ignored is gone already, and another item may have taken its index.
        let leniency = Leniency {
            unordered: Selectors(self.leniency.unordered.0.clone()),
            ..Leniency::default()
        };
        let [right, answer] = [right, answer].map(|answer| values_of(answer, &leniency));
        tolerance.first_difference(&right, &answer, self.is_ordered())
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        if json_reader::too_deep_at(output).is_some() {
            return Vec::new();
        }
        let could_be_json = |line: &&str| {
            let line = line.trim_start();
            let is_word = ["true", "false", "null"].map(|word| line.starts_with(word));
            line.starts_with(|c: char| c.is_ascii_digit() || "{}[]\",-".contains(c))
                || is_word.contains(&true)
        };
        let is_json = |line: &&str| serde_json::from_str::<&RawValue>(line).is_ok();
        vec![
            joined(output.lines().filter(could_be_json), "\n"),
            joined(output.lines().filter(is_json), "\n"),
        ]
    }
}

impl Json {
    fn is_ordered(&self) -> bool {
        !self.leniency.unordered.has(".")
    }
}

/// The values of an input, each in its one spelling and on a line.
pub(super) fn lines(file: &[u8], most: usize) -> Result<String, Invalid> {
    let (text, strict) = (decode(file)?, Leniency::default());
    let mut lines = String::new();
    // A typed language may read `1` and `1.0` differently, so an input's numbers stay.
    for (index, value) in json_reader::spellings(&text, &strict, as_written).enumerate() {
        lines += &value.map_err(|flaw| flaw.within(&text))?;
        lines.push('\n');
        if index == most {
            return Err(Answer::too_long(most));
        }
    }
    Ok(lines)
}

/// Takes apart again what has been spelled.
fn values_of<'a>(answer: &'a Answer, leniency: &'a Leniency) -> Vec<Value<'a>> {
    let value = |step: &'a Step| {
        let value = json_reader::value(&step.shown, leniency, as_written);
        value.unwrap_or(Value::Word(step.shown.as_str().into()))
    };
    answer.steps.iter().map(value).collect()
}

fn as_written(number: &str) -> Cow<'_, str> {
    number.into()
}
