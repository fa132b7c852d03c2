//! An input of any format as numbers, texts, lists and records.

use std::borrow::Cow;

use serde_json::{Deserializer, Value};

use crate::harness::format::InputFormat;
use crate::harness::format::numbers::is_number;
use crate::text::joined;
use crate::xml::{self, Element};

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Datum {
    Number(f64),
    Text(String),
    List(Kind, Vec<Datum>),
    /// Those with one name have as many fields, which mean the same.
    Record(String, Vec<Datum>),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Kind {
    Items,
    Words,
    Lines,
    /// What follows a count or a header.
    Rest,
}

impl Datum {
    /// An input that was admitted in this format.
    pub fn read(format: InputFormat, canonical: &str) -> Self {
        match format {
            InputFormat::Json => {
                let values = Deserializer::from_str(canonical).into_iter();
                let values = values.map_while(Result::ok).map(Self::of_json);
                Self::List(Kind::Lines, values.collect())
            }
            InputFormat::Xml => {
                let root = |it: xml::Document| Ok(Self::of_xml(&it.root));
                let read = xml::read(canonical.as_bytes(), usize::MAX, root);
                read.unwrap_or(Self::named(""))
            }
            InputFormat::Text | InputFormat::Bytes => {
                let lines =
                    Self::List(Kind::Lines, canonical.lines().map(Self::of_words).collect());
                let ending = Self::named(&canonical[canonical.trim_end().len()..]);
                Self::Record(String::new(), vec![lines, ending])
            }
        }
    }

    /// Something of which only the name is known.
    pub fn named(name: &str) -> Self {
        Self::Record(name.to_owned(), Vec::new())
    }

    fn of_json(value: Value) -> Self {
        match value {
            Value::Null => Self::named("null"),
            Value::Bool(_) => Self::named("bool"),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Value::String(text) => Self::Text(text),
            Value::Array(items) => {
                Self::List(Kind::Items, items.into_iter().map(Self::of_json).collect())
            }
            Value::Object(members) => Self::Record(
                format!("{:?}", Vec::from_iter(members.keys())),
                members.into_values().map(Self::of_json).collect(),
            ),
        }
    }

    fn of_xml(element: &Element) -> Self {
        if let Some(text) = element.as_text() {
            return Self::of_words(text);
        }
        let names = joined(element.attributes.iter().map(|it| &it.name), " ");
        let values = element.attributes.iter();
        let children = element.children.iter().map(Self::of_xml).collect();
        let fields = values.map(|it| Self::of_words(&it.value));
        let fields = fields.chain([Self::List(Kind::Items, children)]);
        Self::Record(format!("{} {names}", element.name()), fields.collect())
    }

    fn of_words(text: &str) -> Self {
        let word = |word: &str| match word.parse() {
            Ok(number) if is_number(word) => Self::Number(number),
            _ => Self::Text(word.to_owned()),
        };
        Self::List(Kind::Words, text.split_whitespace().map(word).collect())
    }

    /// What may stand for each other is of one sort.
    pub(super) fn sort(&self) -> String {
        match self {
            Self::Number(_) => "number".to_owned(),
            Self::Text(_) => "text".to_owned(),
            Self::List(..) => "list".to_owned(),
            Self::Record(name, fields) => format!("{} {name}", fields.len()),
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Those of a list.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::List(_, items) => items,
            _ => &[],
        }
    }

    /// Those of a record, or the items of a list.
    pub(super) fn fields(&self) -> &[Self] {
        match self {
            Self::Record(_, fields) => fields,
            _ => self.items(),
        }
    }

    /// Its fields, or else the first of them and a list of the rest.
    pub(super) fn parts(&self, is_headed: bool) -> Cow<'_, [Self]> {
        match self.fields() {
            [head, rest @ ..] if is_headed => {
                vec![head.clone(), Self::List(Kind::Rest, rest.to_vec())].into()
            }
            fields => fields.into(),
        }
    }

    /// That of a list or a text.
    pub(super) fn len(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::List(_, items) => Some(items.len()),
            _ => None,
        }
    }
}
