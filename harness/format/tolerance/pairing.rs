//! Giving each right value a close one of an answer's, in little more time than sorting takes.
//!
//! Values fall into groups that no close pair can span, and most groups pair off in order. For the
//! rest, the answer's values are laid out as a k-d tree, in which those near a right one are found.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::{Tolerance, Value, float};

/// From this tolerance on, a larger number may allow a smaller one, so that order tells nothing.
const BOUNDLESS: f64 = 0.9;

pub(super) fn exists(tolerance: Tolerance, right: &[Value<'_>], answer: &[Value<'_>]) -> bool {
    let sides = (right.iter().map(|it| (it, true))).chain(answer.iter().map(|it| (it, false)));
    let mut points = by_shape(tolerance, sides);
    points.chunk_by_mut(Point::is_like).all(|alike| {
        let axes = 0..alike[0].numbers.len();
        let mut groups = vec![alike];
        for axis in axes {
            let parts = groups.into_iter().flat_map(|group| {
                group.sort_by(|a, b| a.numbers[axis].total_cmp(&b.numbers[axis]));
                group.chunk_by_mut(move |a, b| {
                    let (low, high) = (a.numbers[axis], b.numbers[axis]);
                    high - low <= slack(tolerance, low.abs().max(high.abs()))
                })
            });
            groups = parts.collect();
        }
        (groups.into_iter()).all(|group| pair_off(tolerance, group))
    })
}

/// No number that is further than this from `wanted` is allowed.
fn slack(tolerance: Tolerance, wanted: f64) -> f64 {
    match tolerance.0 < BOUNDLESS {
        true => 1.01 * tolerance.reach(wanted),
        false => f64::INFINITY,
    }
}

fn pair_off(tolerance: Tolerance, group: &mut [Point<'_>]) -> bool {
    group.sort_by_key(|point| !point.is_right);
    let (right, answer) = group.split_at_mut(group.partition_point(|point| point.is_right));
    if right.len() != answer.len() {
        return false;
    }
    lay_out(tolerance, right);
    lay_out(tolerance, answer);
    let fits = |index: usize| tolerance.allows(right[index].value, answer[index].value);
    if (0..right.len()).all(fits) {
        return true;
    }
    let mut lonely = Vec::from_iter(0..right.len());
    let mut pairing = Pairing {
        tolerance,
        right,
        answer,
        partners: vec![None; answer.len()],
        free: (0..answer.len()).collect(),
        unseen: (0..answer.len()).collect(),
    };
    // The closest first: among crowded values, a poor partner takes a long search to put right.
    for share in [1e-6, 1e-4, 1e-2, 0.03, 0.1, 0.3] {
        pairing.tolerance = Tolerance(share * tolerance.0);
        lonely.retain(|&index| {
            let free = pairing.near(index, &pairing.free, 0..answer.len());
            if let Some(free) = free {
                pairing.free.remove(&free);
                pairing.partners[free] = Some(index);
            }
            free.is_none()
        });
    }
    pairing.tolerance = tolerance;
    lonely.into_iter().all(|index| pairing.place(index))
}

/// Puts in the middle the median on the widest axis, with the lower points before it, and so on.
fn lay_out(tolerance: Tolerance, points: &mut [Point<'_>]) {
    let [first, _, ..] = &*points else {
        return;
    };
    let width = |axis: usize| {
        let numbers = || points.iter().map(|point| point.numbers[axis]);
        let high = numbers().fold(f64::MIN, f64::max);
        let low = numbers().fold(f64::MAX, f64::min);
        (high - low) / tolerance.reach(low.abs().max(high.abs()))
    };
    let widths = (0..first.numbers.len()).map(|axis| (width(axis), axis));
    let Some((_, axis)) = widths.max_by(|a, b| a.0.total_cmp(&b.0)) else {
        return;
    };
    let by_axis = |a: &Point<'_>, b: &Point<'_>| a.numbers[axis].total_cmp(&b.numbers[axis]);
    let (lower, median, higher) = points.select_nth_unstable_by(points.len() / 2, by_axis);
    median.axis = Some(axis);
    lay_out(tolerance, lower);
    lay_out(tolerance, higher);
}

/// Right values and those of an answer, each known by its index.
struct Pairing<'a> {
    tolerance: Tolerance,
    right: &'a [Point<'a>],
    answer: &'a [Point<'a>],
    /// The right value that each of the answer's is paired with, and those that have none.
    partners: Vec<Option<usize>>,
    free: BTreeSet<usize>,
    /// The answer's values that the search under way has not reached.
    unseen: BTreeSet<usize>,
}

impl Pairing<'_> {
    /// Finds a right value a partner, if need be by moving others on to new ones.
    fn place(&mut self, lonely: usize) -> bool {
        // Each value reached, the right one that would take it, and the entry that displaced that.
        let mut trail: Vec<(usize, usize, Option<usize>)> = Vec::new();
        let mut waiting = VecDeque::from([(lonely, None)]);
        let all = 0..self.answer.len();
        while let Some((right, displaced_by)) = waiting.pop_front() {
            if let Some(free) = self.near(right, &self.free, all.clone()) {
                self.free.remove(&free);
                let mut entry = Some((free, right, displaced_by));
                while let Some((answer, right, earlier)) = entry {
                    self.partners[answer] = Some(right);
                    entry = earlier.map(|index| trail[index]);
                }
                self.unseen.extend(trail.iter().map(|&(answer, ..)| answer));
                return true;
            }
            while let Some(answer) = self.near(right, &self.unseen, all.clone()) {
                self.unseen.remove(&answer);
                waiting.extend(self.partners[answer].map(|partner| (partner, Some(trail.len()))));
                trail.push((answer, right, displaced_by));
            }
        }
        false
    }

    /// One of the answer's values that a right one allows, from `among` a branch of their tree.
    fn near(&self, right: usize, among: &BTreeSet<usize>, branch: Range<usize>) -> Option<usize> {
        among.range(branch.clone()).next()?;
        let middle = branch.start + branch.len() / 2;
        let (wanted, median) = (&self.right[right], &self.answer[middle]);
        let (above, slack) = median.axis.map_or((0.0, 0.0), |axis| {
            let number = wanted.numbers[axis];
            (number - median.numbers[axis], slack(self.tolerance, number))
        });
        let search = |may_hold: bool, part| may_hold.then(|| self.near(right, among, part))?;
        let fits = || among.contains(&middle) && self.tolerance.allows(wanted.value, median.value);
        search(above <= slack, branch.start..middle)
            .or_else(|| (above.abs() <= slack && fits()).then_some(middle))
            .or_else(|| search(-above <= slack, middle + 1..branch.end))
    }
}

/// A value with its numbers taken out. Close values have one shape, and each number close.
struct Point<'a> {
    value: &'a Value<'a>,
    is_right: bool,
    shape: String,
    numbers: Vec<f64>,
    /// The one on which it parts its branch of a tree.
    axis: Option<usize>,
}

impl<'a> Point<'a> {
    fn is_like(&self, other: &Self) -> bool {
        self.shape == other.shape && self.numbers.len() == other.numbers.len()
    }

    fn add(&mut self, tolerance: Tolerance, value: &'a Value<'a>) {
        match value {
            Value::Number(text) | Value::Integer(text) => match float(text) {
                number if number.is_finite() && tolerance.0 > 0.0 => self.numbers.push(number),
                _ => self.shape += text,
            },
            Value::Word(word) => self.shape += word,
            Value::List(items) => items.iter().for_each(|item| self.add(tolerance, item)),
            Value::Object(members) => members.iter().for_each(|(key, item)| {
                self.shape += key;
                self.add(tolerance, item);
            }),
            // Close items may sort either way, but each axis sorted by itself stays close.
            Value::Bag(items) => {
                let items = by_shape(tolerance, items.iter().map(|item| (item, true)));
                for alike in items.chunk_by(Point::is_like) {
                    self.shape.extend(alike.iter().map(|item| &*item.shape));
                    for axis in 0..alike[0].numbers.len() {
                        let start = self.numbers.len();
                        (self.numbers).extend(alike.iter().map(|item| item.numbers[axis]));
                        self.numbers[start..].sort_by(f64::total_cmp);
                    }
                }
            }
        }
        self.shape.push(',');
    }
}

fn by_shape<'a>(
    tolerance: Tolerance,
    values: impl Iterator<Item = (&'a Value<'a>, bool)>,
) -> Vec<Point<'a>> {
    let point = |(value, is_right)| {
        let mut point = Point {
            value,
            is_right,
            shape: String::new(),
            numbers: Vec::new(),
            axis: None,
        };
        point.add(tolerance, value);
        point
    };
    let mut points = Vec::from_iter(values.map(point));
    points.sort_by(|a, b| (&a.shape, a.numbers.len()).cmp(&(&b.shape, b.numbers.len())));
    points
}
