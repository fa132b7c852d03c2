//! What may be true of every sample, and is then kept true.

use std::collections::HashSet;

use super::Datum;

/// Something about one value. It is true of any value that it says nothing of.
pub(super) type Fact = fn(&Datum) -> bool;
/// Something about two values, if they are of the right sorts.
pub(super) type Relation = fn(&Datum, &Datum) -> Option<bool>;

pub(super) const FACTS: &[Fact] = &[
    |it| it.number().is_none_or(|it| it.fract() == 0.0),
    |it| it.number().is_none_or(|it| it >= 0.0),
    |it| it.number().is_none_or(|it| it > 0.0),
    |it| it.len() != Some(0),
    counts_fit,
];

/// Any two items are in some order, so these need a longer list among the samples.
pub(super) const OF_LONG_LISTS: &[Fact] = &[
    |it| it.items().is_sorted(),
    |it| it.items().iter().rev().is_sorted(),
    |it| column(it, 0).is_sorted(),
    |it| column(it, 1).is_sorted(),
    |it| are_distinct(it.items().iter()),
    |it| are_distinct(column(it, 0)),
    |it| are_distinct(column(it, 1)),
    // A rectangle, a square, and a permutation.
    |it| it.items().windows(2).all(|it| it[0].len() == it[1].len()),
    |it| it.items().iter().all(|row| row.len() == it.len()),
    |it| {
        let is_an_index = |item| RELATIONS[0](item, it) == Some(true);
        it.items().iter().all(is_an_index) && are_distinct(it.items().iter())
    },
];

pub(super) const RELATIONS: &[Relation] = &[
    |a, b| Some(a.number()? <= b.len()? as f64),
    |a, b| Some(a.number()? < b.len()? as f64),
    |a, b| Some(a.number()? == b.len()? as f64),
    // As with the nodes and the edges of a tree.
    |a, b| Some(a.number()? == b.len()? as f64 + 1.0),
    |a, b| Some(a.number()? <= b.number()?),
    |a, b| Some(a.number()? < b.number()?),
    |a, b| Some(a.len()? <= b.len()?),
    |a, b| Some(b.items().contains(a) || column(b, 0).any(|it| it == a)),
    |a, b| Some(column(b, 1).any(|it| it == a)),
    // The width of a grid, and the number of things that others refer to.
    |a, b| Some(b.items().iter().all(|row| is_as_long(row, a))),
    |a, b| Some(largest(b)? <= a.number()?),
    |a, b| Some(largest(b)? < a.number()?),
];

fn column(table: &Datum, at: usize) -> impl Iterator<Item = &Datum> {
    let rows = table.items().iter();
    rows.filter_map(move |row| row.fields().get(at))
}

fn are_distinct<'a>(mut items: impl Iterator<Item = &'a Datum>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(format!("{item:?}")))
}

/// Whether a line has this many words, or one word of this many letters.
fn is_as_long(line: &Datum, count: &Datum) -> bool {
    let lone = line.items().first().filter(|_| line.len() == Some(1));
    let length = lone.and_then(Datum::len).or(line.len());
    length.is_some_and(|it| count.number() == Some(it as f64))
}

/// Whether each line that is one number, and is not itself counted, counts the next line.
fn counts_fit(lines: &Datum) -> bool {
    let mut lines = lines.items().iter();
    while let Some(line) = lines.next() {
        if let [count @ Datum::Number(_)] = line.items()
            && !lines.next().is_some_and(|next| is_as_long(next, count))
        {
            return false;
        }
    }
    true
}

/// The largest of the numbers in a list, at any depth.
fn largest(list: &Datum) -> Option<f64> {
    let within = list
        .fields()
        .iter()
        .filter_map(|it| it.number().or_else(|| largest(it)));
    matches!(list, Datum::List(..)).then(|| within.fold(f64::MIN, f64::max))
}
