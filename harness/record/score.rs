//! From passed tests to points, the same way for Gradescope and for a fest.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

/// How a program did on one group of the staff's suite.
///
/// A fest stores these, so fields are only added.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Group {
    /// Its folder. Empty for tests that lie in none.
    pub name: String,
    pub passed: usize,
    pub total: usize,
    /// Against the other groups' weights, however many tests each has.
    pub weight: f64,
    pub all_or_nothing: bool,
    /// The points that it can earn and those that it does, each rounded on its own.
    pub worth: f64,
    pub earned: f64,
}

impl Default for Group {
    fn default() -> Self {
        Self::named("")
    }
}

impl Group {
    /// A group of which a course says nothing, with no test counted yet.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            passed: 0,
            total: 0,
            weight: 1.0,
            all_or_nothing: false,
            worth: 0.0,
            earned: 0.0,
        }
    }

    /// How much of its worth the group earns, from 0 to 1.
    pub fn share(&self) -> f64 {
        match self.all_or_nothing && self.passed < self.total {
            true => 0.0,
            false => share(self.passed, self.total),
        }
    }
}

/// Shares `points` out among the groups, and gives what they earn together.
pub(crate) fn award(groups: &mut [Group], points: f64) -> f64 {
    let per_weight = points / total_weight(groups);
    for group in groups.iter_mut() {
        group.worth = hundredths(per_weight * group.weight);
        group.earned = hundredths(per_weight * group.weight * group.share());
    }
    hundredths(points * mean_share(groups))
}

/// How much of the program's points the groups earn together, from 0 to 1.
pub(crate) fn mean_share(groups: &[Group]) -> f64 {
    // An empty `sum` would be -0.
    let earned = groups
        .iter()
        .fold(0.0, |sum, group| sum + group.weight * group.share());
    earned / total_weight(groups)
}

/// What a team's tests earn, and out of how much, given the mutants that each of them catches.
///
/// Where there are no `mutants`, each test counts, out of `max_tests`.
pub(crate) fn suite_tally<'a>(
    tests: impl Iterator<Item = impl IntoIterator<Item = &'a usize>>,
    mutants: usize,
    max_tests: usize,
) -> (usize, usize) {
    match mutants {
        0 => (tests.count(), max_tests),
        _ => (BTreeSet::from_iter(tests.flatten()).len(), mutants),
    }
}

/// What such a tally earns, of the `points` for tests.
pub(crate) fn suite_points((earned, possible): (usize, usize), points: f64) -> f64 {
    hundredths(points * share(earned, possible))
}

/// Safe to divide by.
fn total_weight(groups: &[Group]) -> f64 {
    let total: f64 = groups.iter().map(|group| group.weight).sum();
    if total > 0.0 { total } else { 1.0 }
}

/// A fraction that is 0 where there is nothing to earn.
fn share(earned: usize, possible: usize) -> f64 {
    earned as f64 / possible.max(1) as f64
}

/// Points as every grade gives them.
pub(crate) fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// A number of points that a course has stated, if it can be one.
pub(crate) fn checked_points(points: f64) -> Result<f64> {
    let is_usable = (0.0..=1e6).contains(&points);
    ensure!(is_usable, "points are a number from 0 to 1000000");
    // Less the sign of `-0`.
    Ok(points.abs())
}

/// The points in an option.
pub(crate) fn parse_points(text: &str) -> Result<f64> {
    checked_points(text.parse().context("it is not a number")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(passed: usize, total: usize) -> Group {
        Group {
            passed,
            total,
            ..Group::default()
        }
    }

    #[test]
    fn a_small_group_is_worth_as_much_as_a_large_one() {
        let mut groups = [group(1, 4), group(1, 1)];
        assert_eq!(award(&mut groups, 70.0), 43.75);
        assert_eq!(
            groups.map(|one| (one.earned, one.worth)),
            [(8.75, 35.0), (35.0, 35.0)]
        );
    }

    #[test]
    fn a_weight_is_the_whole_groups_and_one_miss_may_cost_it_all() {
        let weighing = |weight, all_or_nothing, group| Group {
            weight,
            all_or_nothing,
            ..group
        };
        let mut groups = [
            weighing(0.0, false, group(5, 5)),
            weighing(3.0, true, group(9, 10)),
            weighing(2.0, true, group(2, 2)),
            weighing(5.0, false, group(1, 2)),
        ];
        assert_eq!(award(&mut groups, 100.0), 45.0);
        assert_eq!(groups.map(|one| one.earned), [0.0, 0.0, 20.0, 25.0]);
    }

    #[test]
    fn nothing_to_pass_earns_a_plain_zero() {
        assert_eq!(mean_share(&[]).to_string(), "0");
        assert_eq!(share(0, 0), 0.0);
    }

    #[test]
    fn points_are_rounded_to_the_nearest_hundredth() {
        assert_eq!([70.0 / 3.0, 140.0 / 3.0].map(hundredths), [23.33, 46.67]);
    }

    #[test]
    fn points_are_finite_and_not_negative() {
        for text in ["-1", "nan", "inf", "1000001", "ten", ""] {
            assert!(parse_points(text).is_err(), "{text}");
        }
        assert_eq!(parse_points("-0").unwrap().to_string(), "0");
        assert_eq!(parse_points("12.5").unwrap(), 12.5);
        assert!(checked_points(2e6).is_err());
    }
}
