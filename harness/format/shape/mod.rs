//! What some inputs have in common, which is the best word on what is valid where nobody says.
//!
//! A format gives each input as data. All that stands in one place of them has one shape.

mod data;
mod facts;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

pub(crate) use self::data::{Datum, Kind};
use self::facts::{FACTS, Fact, OF_LONG_LISTS, RELATIONS, Relation};

/// What this many samples share is no accident.
const TELLING: usize = 3;
/// The most words of a header or a command.
const SHORT: usize = 4;
/// How many of a row's values are compared with each other.
const COMPARED: usize = 12;

/// What is true of all the samples from one place.
pub(crate) struct Shape {
    facts: Vec<Fact>,
    /// By their keys. Nothing else may stand here.
    forms: HashMap<String, Form>,
    /// Whether these are lines like `push 3` and `pop`, with a form for each length.
    is_by_length: bool,
}

enum Form {
    Numbers(RangeInclusive<f64>),
    /// One of a few, which repeat.
    Words(HashSet<String>),
    Text {
        letters: HashSet<char>,
        /// Whether a letter stands for all of its class.
        is_open: bool,
        lengths: RangeInclusive<usize>,
    },
    List(Shape, usize),
    Row(Row),
}

/// Parts that each have a shape of their own.
struct Row {
    /// Whether the parts are a list's first item, and the rest of it.
    is_headed: bool,
    parts: Vec<Shape>,
    /// Among its [`Row::values`].
    relations: Vec<(usize, Relation, usize)>,
}

impl Shape {
    /// A number may be as large as `large`, however small the samples' are.
    pub fn of(samples: &[&Datum], large: f64) -> Self {
        let is_long = samples.iter().any(|it| it.items().len() >= TELLING);
        let facts = FACTS.iter().chain(OF_LONG_LISTS.iter().filter(|_| is_long));
        let holds = |fact: &Fact| samples.iter().all(|it| fact(it));
        let is_command = |it: &&Datum| match it {
            Datum::List(Kind::Words, words) => words.len() <= SHORT && words.iter().any(is_name),
            _ => false,
        };
        let mut shape = Self {
            facts: facts.copied().filter(holds).collect(),
            forms: HashMap::new(),
            is_by_length: samples.iter().all(is_command),
        };
        let mut alike = HashMap::<_, Vec<_>>::new();
        for &sample in samples {
            alike.entry(shape.key(sample)).or_default().push(sample);
        }
        let forms = alike.into_iter();
        shape.forms = forms.map(|(key, it)| (key, Form::of(&it, large))).collect();
        shape
    }

    pub fn fits(&self, datum: &Datum) -> bool {
        let form = self.forms.get(&self.key(datum));
        form.is_some_and(|it| it.fits(datum)) && self.facts.iter().all(|fact| fact(datum))
    }

    fn key(&self, datum: &Datum) -> String {
        match self.is_by_length {
            true => datum.items().len().to_string(),
            false => datum.sort(),
        }
    }
}

impl Form {
    /// The samples are of one sort, and there is at least one.
    fn of(samples: &[&Datum], large: f64) -> Self {
        let (first, is_telling) = (samples[0], samples.len() >= TELLING);
        let lengths = || samples.iter().filter_map(|it| it.len());
        let longest = lengths().max().unwrap_or(0);
        let is_even = lengths().all(|length| length == longest);
        let room = longest + longest.max(8);
        match first {
            &Datum::Number(only) if is_telling && samples.iter().all(|it| *it == first) => {
                Self::Numbers(only..=only)
            }
            Datum::Number(_) => {
                let sizes = samples.iter().filter_map(|it| it.number());
                let largest = sizes.map(|it| 100.0 * it.abs()).fold(large, f64::max);
                Self::Numbers(-largest..=largest)
            }
            Datum::Text(_) if is_even && is_telling => Self::of_text(samples, longest..=longest),
            Datum::Text(_) => Self::of_text(samples, 0..=room),
            Datum::Record(..) => Self::Row(Row::of(samples, false, large)),
            Datum::List(kind, items) => {
                let is_mixed = items.iter().any(|it| it.sort() != items[0].sort());
                let is_row = match kind {
                    Kind::Items => is_telling || is_mixed,
                    Kind::Words | Kind::Lines => is_telling || longest <= SHORT,
                    Kind::Rest => false,
                };
                let is_headed = has_a_head(samples) && (!is_even || longest > SHORT);
                if is_headed || is_even && is_row {
                    return Self::Row(Row::of(samples, is_headed, large));
                }
                let items = Vec::from_iter(samples.iter().flat_map(|it| it.items()));
                Self::List(Shape::of(&items, large), room)
            }
        }
    }

    fn of_text(samples: &[&Datum], lengths: RangeInclusive<usize>) -> Self {
        let texts = || samples.iter().filter_map(|it| it.text());
        let words: HashSet<_> = texts().map(str::to_owned).collect();
        let letters: HashSet<_> = texts().flat_map(str::chars).collect();
        // The rows of a board repeat too, and so do numerals.
        let is_drawn = *lengths.start() > 1 && letters.len() <= SHORT && words.len() > SHORT
            || letters.iter().all(char::is_ascii_digit);
        if 3 * words.len() <= 2 * samples.len() && !is_drawn {
            return Self::Words(words);
        }
        let is_open = 3 * letters.len() > texts().map(str::len).sum();
        let letters = letters.into_iter().map(|it| class_of(it, is_open));
        Self::Text {
            letters: letters.collect(),
            is_open,
            lengths,
        }
    }

    fn fits(&self, datum: &Datum) -> bool {
        let (text, items) = (datum.text().unwrap_or_default(), datum.items());
        match self {
            Self::Numbers(range) => datum.number().is_some_and(|it| range.contains(&it)),
            Self::Words(words) => words.contains(text),
            Self::Text {
                letters,
                is_open,
                lengths,
            } => {
                let is_known = |letter| letters.contains(&class_of(letter, *is_open));
                lengths.contains(&text.chars().count()) && text.chars().all(is_known)
            }
            Self::List(item, room) => items.len() <= *room && items.iter().all(|it| item.fits(it)),
            Self::Row(row) => row.fits(datum),
        }
    }
}

impl Row {
    fn of(samples: &[&Datum], is_headed: bool, large: f64) -> Self {
        let rows = Vec::from_iter(samples.iter().map(|it| it.parts(is_headed)));
        let column = |at| Shape::of(&Vec::from_iter(rows.iter().map(|it| &it[at])), large);
        let mut row = Self {
            is_headed,
            parts: (0..rows[0].len()).map(column).collect(),
            relations: Vec::new(),
        };
        let values = Vec::from_iter(samples.iter().map(|it| row.values(it)));
        let places = 0..values[0].len();
        for (a, b) in (places.clone()).flat_map(|a| places.clone().map(move |b| (a, b))) {
            let holds =
                |it: &&Relation| values.iter().all(|row| it(&row[a], &row[b]) == Some(true));
            let kept = RELATIONS.iter().filter(|_| a != b).filter(holds);
            row.relations.extend(kept.map(|&it| (a, it, b)));
        }
        row
    }

    fn fits(&self, datum: &Datum) -> bool {
        let parts = datum.parts(self.is_headed);
        let mut shapes = self.parts.iter().zip(&*parts);
        if parts.len() != self.parts.len() || !shapes.all(|(shape, part)| shape.fits(part)) {
            return false;
        }
        let values = self.values(datum);
        (self.relations.iter()).all(|(a, holds, b)| holds(&values[*a], &values[*b]) == Some(true))
    }

    /// The parts of a row that fits, with those of a row within it in its place, and no keyword.
    fn values(&self, datum: &Datum) -> Vec<Datum> {
        let parts = datum.parts(self.is_headed);
        let mut values = Vec::new();
        for (shape, part) in self.parts.iter().zip(&*parts).take(COMPARED) {
            match Vec::from_iter(shape.forms.values())[..] {
                [Form::Row(row)] => values.extend(row.values(part)),
                [Form::Words(words)] if words.len() == 1 => {}
                _ => values.push(part.clone()),
            }
        }
        values.truncate(COMPARED);
        values
    }
}

/// Whether each list starts with the count of its other items, or with a line of sizes.
fn has_a_head(lists: &[&Datum]) -> bool {
    let width = lists[0].items().first().and_then(Datum::len);
    lists.iter().all(|list| match (list, list.items()) {
        (Datum::List(Kind::Rest, _), _) | (_, []) => false,
        (_, [Datum::Number(count), rest @ ..]) => *count == rest.len() as f64,
        (_, [head @ Datum::List(Kind::Words, sizes), ..]) => {
            head.len() == width && sizes.len() <= SHORT && !sizes.iter().any(is_name)
        }
        _ => false,
    })
}

fn is_name(datum: &Datum) -> bool {
    datum
        .text()
        .is_some_and(|it| it.contains(char::is_alphabetic))
}

fn class_of(letter: char, is_open: bool) -> char {
    match letter {
        'a'..='z' if is_open => 'a',
        'A'..='Z' if is_open => 'A',
        '0'..='9' if is_open => '0',
        _ => letter,
    }
}
