//! Inputs and answers that are streams of JSON values, compared by value.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer as _, Error, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::format::Format;
use super::selector::Leniency;
use crate::harness::model::{Answer, Sizes, Step};
use crate::invalid::{Flaw, Invalid};
use crate::text::{joined, snippet};
use crate::xml::decode;

const MAX_DEPTH: usize = 128;

#[derive(Debug)]
pub(super) struct Json(pub Leniency);

impl Format for Json {
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid> {
        let mut answer = read(output, sizes.steps, &self.0, shortest_decimal)?;
        if self.0.unordered.has(".") {
            answer.steps.sort_by(|a, b| a.shown.cmp(&b.shown));
        }
        Ok(answer)
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        let could_be_json = |line: &&str| {
            let line = line.trim_start();
            line.starts_with(|c: char| c.is_ascii_digit() || "{}[]\",-".contains(c))
                || ["true", "false", "null"]
                    .iter()
                    .any(|word| line.starts_with(word))
        };
        let is_json = |line: &&str| serde_json::from_str::<&RawValue>(line).is_ok();
        vec![
            joined(output.lines().filter(could_be_json), "\n"),
            joined(output.lines().filter(is_json), "\n"),
        ]
    }
}

/// The values of an input, each in its one spelling.
pub(super) fn values(file: &[u8], most: usize) -> Result<Vec<String>, Invalid> {
    // A typed language may read `1` and `1.0` differently, so an input's numbers stay.
    let values = read(file, most, &Leniency::default(), str::to_owned)?;
    Ok(values.steps.into_iter().map(|value| value.shown).collect())
}

fn read(
    bytes: &[u8],
    most: usize,
    leniency: &Leniency,
    number: fn(&str) -> String,
) -> Result<Answer, Invalid> {
    let text = decode(bytes)?;
    let mut speller = Speller {
        text: &text,
        leniency,
        number,
        place: Vec::new(),
    };
    let values = Deserializer::from_str(&text)
        .into_iter::<&RawValue>()
        .map(|value| {
            let value = value.map_err(|error| speller.flaw(&text, &error));
            let shown = value
                .and_then(|value| speller.spell(value.get()))
                .map_err(|flaw| flaw.within(&text))?;
            Ok(Step {
                shown,
                meaning: None,
            })
        });
    Answer::bounded(values, most)
}

/// Gives each value its one spelling: no spaces, keys in order.
struct Speller<'a> {
    text: &'a str,
    leniency: &'a Leniency,
    number: fn(&str) -> String,
    place: Vec<String>,
}

impl Speller<'_> {
    /// `value` is a well-formed part of the text.
    fn spell(&mut self, value: &str) -> Result<String, Flaw> {
        if self.place.len() > MAX_DEPTH {
            return Err(Flaw::at(
                self.offset_of(value),
                format!("values are nested deeper than the limit of {MAX_DEPTH}"),
            ));
        }
        if value.starts_with('{') {
            let members = Deserializer::from_str(value).deserialize_map(Members);
            let members = self.spell_each(members.map_err(|error| self.flaw(value, &error))?)?;
            let members = members
                .into_iter()
                .map(|(key, value)| format!("{}:{value}", Value::from(key)));
            Ok(format!("{{{}}}", joined(members, ",")))
        } else if value.starts_with('[') {
            let items: Vec<&RawValue> =
                serde_json::from_str(value).map_err(|error| self.flaw(value, &error))?;
            let items = self.spell_each(
                items
                    .into_iter()
                    .enumerate()
                    .map(|(index, item)| (index.to_string(), item)),
            )?;
            let mut items: Vec<_> = items.into_iter().map(|(_, item)| item).collect();
            if self.leniency.unordered.matches(&self.place) {
                items.sort();
            }
            Ok(format!("[{}]", items.join(",")))
        } else if value.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            Ok((self.number)(value))
        } else {
            let parsed: Value =
                serde_json::from_str(value).map_err(|error| self.flaw(value, &error))?;
            Ok(parsed.to_string())
        }
    }

    fn spell_each<'v>(
        &mut self,
        parts: impl IntoIterator<Item = (String, &'v RawValue)>,
    ) -> Result<Vec<(String, String)>, Flaw> {
        let mut spelled = Vec::new();
        for (name, part) in parts {
            self.place.push(name.clone());
            if !self.leniency.ignore.matches(&self.place) {
                spelled.push((name, self.spell(part.get())?));
            }
            self.place.pop();
        }
        Ok(spelled)
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// An error from reading `part`, placed within the whole text.
    fn flaw(&self, part: &str, error: &serde_json::Error) -> Flaw {
        let lines_before = part
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        let offset = self.offset_of(part) + offset;
        let flaw = Flaw::at(offset, format!("not JSON: {cause}"));
        match self.text.get(offset..).and_then(|rest| rest.chars().next()) {
            Some('\'' | '“' | '‘') => flaw.hint("strings take straight double quotes"),
            Some('/' | '#') => flaw.hint("JSON has no comments"),
            Some('T' | 'F' | 'N') => flaw.hint("JSON has true, false and null, in lower case"),
            Some(']' | '}') => flaw.hint("is there a comma too many before it?"),
            _ => flaw,
        }
    }
}

/// Reads an object, refusing a key given twice: parsers disagree on what that means.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = BTreeMap<String, &'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = BTreeMap::new();
        while let Some(key) = map.next_key::<String>()? {
            if members.contains_key(&key) {
                return Err(A::Error::custom(format!(
                    "the key \"{}\" is given twice",
                    snippet(&key)
                )));
            }
            members.insert(key, map.next_value()?);
        }
        Ok(members)
    }
}

/// One spelling for each number, found without rounding: floats would make large integers equal.
fn shortest_decimal(number: &str) -> String {
    let (sign, unsigned) = number.split_at(usize::from(number.starts_with('-')));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let Ok(exponent) = exponent.parse::<i32>() else {
        return number.to_owned();
    };
    let all = format!("{whole}{fraction}");
    let significant = all.trim_start_matches('0');
    let digits = significant.trim_end_matches('0');
    // The value is 0.DIGITS times ten to this power.
    let point = significant.len() as i64 - fraction.len() as i64 + i64::from(exponent);
    let width = point.unsigned_abs() as usize;
    match point {
        _ if digits.is_empty() => "0".to_owned(),
        -20..=0 => format!("{sign}0.{}{digits}", "0".repeat(width)),
        1..=40 if width >= digits.len() => format!("{sign}{digits:0<width$}"),
        1..=40 => format!("{sign}{}.{}", &digits[..width], &digits[width..]),
        _ => format!("{sign}0.{digits}e{point}"),
    }
}
