//! From JSON text to values, in a time that does not grow with their depth.
//!
//! serde_json finds whether a value is well-formed. It would round numbers and let a key be given
//! twice, so the value is then taken apart here.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::selector::Leniency;
use super::value::Value;
use crate::invalid::Flaw;
use crate::text::snippet;

const MAX_DEPTH: usize = 128;
/// How many items of a list are kept apart, where only its spelling is wanted.
const MOST_APART: usize = 16;

/// What is made of each number.
pub(super) type Speller = fn(&str) -> Cow<'_, str>;

/// The first value of a stream, less its ignored parts.
pub(super) fn value<'a>(
    text: &'a str,
    leniency: &'a Leniency,
    number: Speller,
) -> Option<Value<'a>> {
    read(text, leniency, number, usize::MAX).flatten().next()
}

/// The spellings of all its values, for which a long list need not be held item by item.
pub(super) fn spellings<'a>(
    text: &'a str,
    leniency: &'a Leniency,
    number: Speller,
) -> impl Iterator<Item = Result<String, Flaw>> {
    read(text, leniency, number, MOST_APART).map(|value| value.map(Value::into_spelled))
}

fn read<'a>(
    text: &'a str,
    leniency: &'a Leniency,
    number: Speller,
    most_apart: usize,
) -> impl Iterator<Item = Result<Value<'a>, Flaw>> {
    let mut reader = Reader {
        text,
        rest: text,
        leniency,
        number,
        most_apart,
        place: Vec::new(),
    };
    let end = too_deep_at(text);
    let values =
        Deserializer::from_str(&text[..end.unwrap_or(text.len())]).into_iter::<&RawValue>();
    values.map(move |value| {
        let value = value.map_err(|error| match end {
            Some(end) if error.is_eof() => too_deep(end),
            _ => reader.flaw(text, &error),
        });
        reader.rest = value?.get();
        reader.value()
    })
}

/// Where the first array or object starts that is nested too deep. Nothing after it is looked at.
pub(super) fn too_deep_at(text: &str) -> Option<usize> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    text.bytes().position(|byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => is_escaped = byte == b'\\',
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH + 1
    })
}

fn too_deep(offset: usize) -> Flaw {
    let cause = format!("values are nested deeper than the limit of {MAX_DEPTH}");
    Flaw::at(offset, cause)
}

struct Reader<'a> {
    text: &'a str,
    /// What is left of a well-formed value within the text.
    rest: &'a str,
    leniency: &'a Leniency,
    number: Speller,
    most_apart: usize,
    /// The keys and indices that lead to what is being read.
    place: Vec<String>,
}

impl<'a> Reader<'a> {
    fn value(&mut self) -> Result<Value<'a>, Flaw> {
        if self.place.len() > MAX_DEPTH {
            return Err(too_deep(self.offset_of(self.rest)));
        }
        if self.takes('[') {
            self.array()
        } else if self.takes('{') {
            self.object()
        } else if self.rest.starts_with('"') {
            let quoted = self.whole()?;
            Ok(Value::Word(respelled(quoted, &self.unquoted(quoted)?)))
        } else {
            let word = self.whole()?;
            Ok(match word.starts_with(char::is_alphabetic) {
                true => Value::Word(word.into()),
                false => Value::Number((self.number)(word)),
            })
        }
    }

    fn array(&mut self) -> Result<Value<'a>, Flaw> {
        let is_bag = self.leniency.unordered.matches(&self.place);
        let (mut items, mut is_folded) = (Vec::new(), false);
        for index in 0_usize.. {
            if self.takes(']') {
                break;
            }
            items.extend(self.part(index.to_string())?);
            if !is_bag && items.len() > self.most_apart {
                Value::fold(&mut items);
                is_folded = true;
            }
        }
        Ok(match is_bag {
            true => Value::Bag(items),
            false if is_folded => Value::Word(Value::List(items).spelled().into()),
            false => Value::List(items),
        })
    }

    /// Refuses a key that is given twice: parsers disagree on what that means.
    fn object(&mut self) -> Result<Value<'a>, Flaw> {
        let mut members = BTreeMap::new();
        while !self.takes('}') {
            let quoted = self.whole()?;
            let key = self.unquoted(quoted)?;
            if members.contains_key(&key) {
                let cause = format!("not JSON: the key \"{}\" is given twice", snippet(&key));
                return Err(Flaw::at(self.offset_of(self.rest) - 1, cause));
            }
            self.takes(':');
            let value = self.part(key.to_string())?;
            let member = value.map(|value| (respelled(quoted, &key), value));
            members.insert(key, member);
        }
        Ok(Value::Object(members.into_values().flatten().collect()))
    }

    /// Reads the part with this name and any comma after it, unless it is ignored.
    fn part(&mut self, name: String) -> Result<Option<Value<'a>>, Flaw> {
        self.place.push(name);
        let part = match self.leniency.ignore.matches(&self.place) {
            true => self.whole().map(|_| None),
            false => self.value().map(Some),
        };
        self.place.pop();
        self.takes(',');
        part
    }

    /// Passes this mark if it is next, and the white space around it.
    fn takes(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let after = self.rest.strip_prefix(mark);
        self.rest = after.map_or(self.rest, str::trim_ascii_start);
        after.is_some()
    }

    /// Passes the next value, and gives its text.
    fn whole(&mut self) -> Result<&'a str, Flaw> {
        let value = serde::Deserialize::deserialize(&mut Deserializer::from_str(self.rest));
        let value: &RawValue = value.map_err(|error| self.flaw(self.rest, &error))?;
        self.rest = &self.rest[value.get().len()..];
        Ok(value.get())
    }

    fn unquoted(&self, quoted: &'a str) -> Result<Cow<'a, str>, Flaw> {
        if !quoted.contains('\\') {
            return Ok(quoted.trim_matches('"').into());
        }
        let text = serde_json::from_str::<String>(quoted);
        text.map(Cow::Owned)
            .map_err(|error| self.flaw(quoted, &error))
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// An error from reading `part`, placed within the whole text.
    fn flaw(&self, part: &str, error: &serde_json::Error) -> Flaw {
        let lines = part.split_inclusive('\n').map(str::len);
        let before: usize = lines.take(error.line().saturating_sub(1)).sum();
        let offset = self.offset_of(part) + before + error.column().saturating_sub(1);
        let message = error.to_string();
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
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

/// The one spelling of the string `text`, which was found as `quoted`.
fn respelled<'a>(quoted: &'a str, text: &str) -> Cow<'a, str> {
    match quoted.contains('\\') {
        true => serde_json::Value::from(text).to_string().into(),
        false => quoted.into(),
    }
}
