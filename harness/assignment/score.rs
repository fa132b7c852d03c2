//! From passed tests to points, the same way for Gradescope and for a fest.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

/// How a program did on the tests in one folder of the staff's suite.
///
/// A fest stores these, so fields are only added.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Group {
    /// Its folder. Empty for tests that lie in none.
    pub name: String,
    pub passed: usize,
    pub total: usize,
}

impl Group {
    /// The name of the group that a test is in.
    pub fn name_of(test: &str) -> &str {
        test.rsplit_once('/').unwrap_or_default().0
    }

    /// How much of its worth the group earns, from 0 to 1.
    pub fn share(&self) -> f64 {
        share(self.passed, self.total)
    }
}

/// The groups in order of name, given the name of each test that counts and whether it passed.
pub(crate) fn groups<'a>(tests: impl IntoIterator<Item = (&'a str, bool)>) -> Vec<Group> {
    let mut groups = BTreeMap::new();
    for (test, has_passed) in tests {
        let name = Group::name_of(test);
        let group = groups.entry(name).or_insert_with(|| Group {
            name: name.to_owned(),
            passed: 0,
            total: 0,
        });
        group.passed += usize::from(has_passed);
        group.total += 1;
    }
    groups.into_values().collect()
}

/// What each of the groups is worth, of `points` in all: the same, however many tests it has.
pub(crate) fn worth(groups: &[Group], points: f64) -> f64 {
    points / groups.len().max(1) as f64
}

/// How much of the program's points the groups earn together, from 0 to 1.
pub(crate) fn mean_share(groups: &[Group]) -> f64 {
    // An empty `sum` would be -0.
    let shares = groups.iter().fold(0.0, |sum, group| sum + group.share());
    worth(groups, shares)
}

/// A fraction that is 0 where there is nothing to earn.
pub(crate) fn share(earned: usize, possible: usize) -> f64 {
    earned as f64 / possible.max(1) as f64
}

/// Points as every grade gives them.
pub(crate) fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// A number of points that a course has stated, if it can be one.
pub(crate) fn checked_points(points: f64) -> Result<f64> {
    let is_usable = points.is_finite() && points >= 0.0;
    ensure!(is_usable, "points are a number from 0 up");
    // Less the sign of `-0`.
    Ok(points.abs())
}

/// The points in an option.
pub(crate) fn parse_points(text: &str) -> Result<f64> {
    let points = text.parse().context("it is not a number")?;
    let points = checked_points(points).ok().filter(|&points| points <= 1e6);
    points.context("give 0 to 1000000 points")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_a_tests_own_folder() {
        let tests = [("b/1", true), ("1", false), ("b/c/1", true), ("b/2", false)];
        let groups = groups(tests);
        let counts = groups.iter().map(|one| (&*one.name, one.passed, one.total));
        assert_eq!(
            Vec::from_iter(counts),
            [("", 0, 1), ("b", 1, 2), ("b/c", 1, 1)]
        );
    }

    #[test]
    fn a_small_group_is_worth_as_much_as_a_large_one() {
        let large = [true, false, false, false].map(|has_passed| ("large/test", has_passed));
        let groups = groups(large.into_iter().chain([("small/test", true)]));
        assert_eq!(worth(&groups, 70.0), 35.0);
        assert_eq!(mean_share(&groups), 0.625);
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
        assert_eq!(checked_points(2e6).unwrap(), 2e6);
    }
}
