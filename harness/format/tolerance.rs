//! Answers whose numbers need only be close.

use std::cmp::Ordering;
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::value::Value;

/// How far a number may be from the right one: by this much, or by this share of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance(pub f64);

impl Tolerance {
    /// The index of the first value that is not close to the right one.
    pub(super) fn first_difference(
        self,
        right: &[Value<'_>],
        answer: &[Value<'_>],
        is_ordered: bool,
    ) -> Option<usize> {
        let differs = |&index: &usize| match (right.get(index), answer.get(index)) {
            (Some(right), Some(answer)) => !self.allows(right, answer),
            _ => true,
        };
        let first = (0..right.len().max(answer.len())).find(differs);
        first.filter(|_| is_ordered || !self.can_pair(right, answer))
    }

    fn allows(self, right: &Value<'_>, answer: &Value<'_>) -> bool {
        match (right, answer) {
            (Value::Number(right), Value::Number(answer)) => {
                let (wanted, given) = (float(right), float(answer));
                let is_finite = wanted.is_finite() && given.is_finite();
                right == answer
                    || self.0 > 0.0 && is_finite && (wanted - given).abs() <= self.reach(wanted)
            }
            (Value::Word(right), Value::Word(answer)) => right == answer,
            (Value::List(right), Value::List(answer)) => {
                self.first_difference(right, answer, true).is_none()
            }
            (Value::Bag(right), Value::Bag(answer)) => self.can_pair(right, answer),
            (Value::Object(right), Value::Object(answer)) => {
                let mut pairs = right.iter().zip(answer);
                right.len() == answer.len()
                    && pairs.all(|(a, b)| a.0 == b.0 && self.allows(&a.1, &b.1))
            }
            _ => false,
        }
    }

    /// How far from `wanted` a number may be.
    fn reach(self, wanted: f64) -> f64 {
        let reach = self.0 * wanted.abs().max(1.0);
        // As floats, 0.3 and 0.4 are a little more than 0.1 apart.
        let rounding = 4.0 * f64::EPSILON * (wanted.abs() + reach);
        reach + rounding.min(reach / 100.0)
    }

    /// Whether each right value can have a close one of the answer's to itself.
    ///
    /// Sorting pairs most. But close numbers may sort either way, so it cannot be left at that.
    fn can_pair(self, right: &[Value<'_>], answer: &[Value<'_>]) -> bool {
        match (right, answer) {
            _ if right.len() != answer.len() => return false,
            ([right], [answer]) => return self.allows(right, answer),
            _ => {}
        }
        let mut pairing = Pairing {
            tolerance: self,
            right: sorted(right),
            answer: sorted(answer),
            partners: Vec::new(),
            unseen: (0..answer.len()).collect(),
        };
        let in_place = |index| pairing.fits(index, index).then_some(index);
        pairing.partners = (0..right.len()).map(in_place).collect();
        let mut lonely: Vec<_> = (0..right.len()).collect();
        lonely.retain(|&index| pairing.partners[index].is_none());
        lonely.into_iter().all(|index| pairing.place(index))
    }
}

/// Right values and those of an answer, each known by its index.
struct Pairing<'a> {
    tolerance: Tolerance,
    right: Vec<(Outline, &'a Value<'a>)>,
    answer: Vec<(Outline, &'a Value<'a>)>,
    /// The right value that each of the answer's is paired with.
    partners: Vec<Option<usize>>,
    /// The answer's values that the search under way has not reached.
    unseen: BTreeSet<usize>,
}

impl Pairing<'_> {
    fn fits(&self, right: usize, answer: usize) -> bool {
        self.tolerance
            .allows(self.right[right].1, self.answer[answer].1)
    }

    /// Finds a right value a partner, if need be by moving others on to new ones.
    fn place(&mut self, lonely: usize) -> bool {
        // Each value reached, the right one that would take it, and the entry that displaced that.
        let mut trail: Vec<(usize, usize, Option<usize>)> = Vec::new();
        let mut waiting = VecDeque::from([(lonely, None)]);
        while let Some((right, displaced_by)) = waiting.pop_front() {
            let mut rest = self.window(right);
            while let Some(&answer) = self
                .unseen
                .range(rest.clone())
                .find(|&&it| self.fits(right, it))
            {
                self.unseen.remove(&answer);
                rest.start = answer + 1;
                trail.push((answer, right, displaced_by));
                let mut entry = Some(trail.len() - 1);
                if let Some(partner) = self.partners[answer] {
                    waiting.push_back((partner, entry));
                    continue;
                }
                while let Some((answer, right, earlier)) = entry.map(|index| trail[index]) {
                    self.partners[answer] = Some(right);
                    entry = earlier;
                }
                self.unseen.extend(trail.iter().map(|&(answer, ..)| answer));
                return true;
            }
        }
        false
    }

    /// The answer's values that have the shape of a right one, and a first number near its own.
    fn window(&self, right: usize) -> Range<usize> {
        let Outline { shape, numbers } = &self.right[right].0;
        let first = |numbers: &[f64]| numbers.first().copied().unwrap_or_default();
        let wanted = first(numbers);
        let reach = if wanted.is_finite() {
            2.0 * self.tolerance.reach(wanted)
        } else {
            0.0
        };
        let (all, low, high) = (
            &self.answer,
            (shape, wanted - reach),
            (shape, wanted + reach),
        );
        let start = all.partition_point(|(it, _)| (&it.shape, first(&it.numbers)) < low);
        let end = all.partition_point(|(it, _)| (&it.shape, first(&it.numbers)) <= high);
        start..end.max(start)
    }
}

/// A value with its numbers taken out. Close values have one shape, and so sort side by side.
#[derive(Default)]
struct Outline {
    shape: String,
    numbers: Vec<f64>,
}

impl Outline {
    fn of(value: &Value<'_>) -> Self {
        let mut outline = Self::default();
        outline.add(value);
        outline
    }

    fn add(&mut self, value: &Value<'_>) {
        match value {
            Value::Number(number) => self.numbers.push(float(number)),
            Value::Word(word) => self.shape.push_str(word),
            Value::List(items) => items.iter().for_each(|item| self.add(item)),
            Value::Object(members) => members.iter().for_each(|(_, item)| self.add(item)),
            Value::Bag(items) => {
                for (item, _) in sorted(items) {
                    self.shape += &item.shape;
                    self.numbers.extend(item.numbers);
                }
            }
        }
        self.shape.push(if matches!(value, Value::Number(_)) {
            '#'
        } else {
            ','
        });
    }
}

fn sorted<'a>(values: &'a [Value<'a>]) -> Vec<(Outline, &'a Value<'a>)> {
    let mut values: Vec<_> = values.iter().map(|it| (Outline::of(it), it)).collect();
    values.sort_by(|(a, _), (b, _)| {
        let by_numbers = || a.numbers.partial_cmp(&b.numbers).unwrap_or(Ordering::Equal);
        a.shape.cmp(&b.shape).then_with(by_numbers)
    });
    values
}

/// A number that is too large for a float is infinite, and none is NaN.
fn float(number: &str) -> f64 {
    number.parse().unwrap_or(f64::INFINITY)
}
