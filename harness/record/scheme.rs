//! What a course says of the groups of its suite: what each is worth, and who may see it.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};

use super::score::Group;
use crate::text::joined;

/// The groups that a course has declared, each before those that lie within it.
///
/// A fest stores this, so fields are only added.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Scheme(pub Vec<Declared>);

/// One folder of the suite, with the folders in it. What is not said is left to a group around it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Declared {
    pub folder: String,
    pub weight: Option<f64>,
    pub all_or_nothing: Option<bool>,
    pub visibility: Option<Visibility>,
}

/// How much of a test students get.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Visibility {
    /// It is handed out.
    Public,
    /// They see it if they fail it.
    #[default]
    Feedback,
    /// They see only that they failed, the verdict and the rule.
    Hidden,
}

/// Whether the test with this name lies in a folder, or in one below it.
pub(crate) fn lies_in(test: &str, folder: &str) -> bool {
    test.strip_prefix(folder)
        .is_some_and(|rest| rest.starts_with('/'))
}

impl Scheme {
    pub fn visibility(&self, test: &str) -> Visibility {
        let said = self.around(test).filter_map(|group| group.visibility);
        said.last().unwrap_or_default()
    }

    pub fn hides(&self, test: &str) -> bool {
        self.visibility(test) == Visibility::Hidden
    }

    pub fn hides_any(&self) -> bool {
        let mut said = self.0.iter().filter_map(|group| group.visibility);
        said.any(|visibility| visibility == Visibility::Hidden)
    }

    /// Fails unless one of the tests with these names, which are all that count, is worth a point.
    pub fn require_weight<'a>(&self, mut tests: impl Iterator<Item = &'a str>) -> Result<()> {
        ensure!(
            tests.any(|test| self.group_of(test).weight > 0.0),
            "every test that counts is in a group with the weight 0, so no program could earn a point"
        );
        Ok(())
    }

    /// The groups in order of name, given the name of each test that counts and whether it passed.
    pub fn groups<'a>(&self, tests: impl IntoIterator<Item = (&'a str, bool)>) -> Vec<Group> {
        let mut groups = BTreeMap::new();
        for (test, has_passed) in tests {
            let group = self.group_of(test);
            let group = groups.entry(group.name.clone()).or_insert(group);
            group.passed += usize::from(has_passed);
            group.total += 1;
        }
        groups.into_values().collect()
    }

    /// The group in which a test is scored, with nothing counted yet.
    ///
    /// A group within another is scored on its own only if it says how.
    pub fn group_of(&self, test: &str) -> Group {
        let is_scored =
            |group: &&Declared| group.weight.is_some() || group.all_or_nothing.is_some();
        let innermost = self.around(test).filter(is_scored).last();
        let Some(declared) = innermost.or(self.around(test).next()) else {
            return Group::named(test.rsplit_once('/').unwrap_or_default().0);
        };
        let usual = Group::named(&declared.folder);
        Group {
            weight: declared.weight.unwrap_or(usual.weight),
            all_or_nothing: declared.all_or_nothing.unwrap_or_default(),
            ..usual
        }
    }

    fn around(&self, test: &str) -> impl Iterator<Item = &Declared> {
        self.0.iter().filter(move |it| lies_in(test, &it.folder))
    }
}

/// As a fest's history shows a change.
impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let described = self.0.iter().map(|group| {
            let settings = [
                group.weight.map(|it| format!("weight {it}")),
                group
                    .all_or_nothing
                    .map(|it| format!("all-or-nothing {it}")),
                group.visibility.map(|it| format!("{it:?}").to_lowercase()),
            ];
            let settings = joined(settings.iter().flatten(), ", ");
            format!("{} ({settings})", group.folder)
        });
        f.write_str(&joined(described, ", "))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn scheme() -> Scheme {
        let group = |folder: &str, weight, visibility| Declared {
            folder: folder.to_owned(),
            weight,
            all_or_nothing: None,
            visibility,
        };
        Scheme(vec![
            group("a", Some(3.0), Some(Visibility::Hidden)),
            group("a/own", Some(2.0), None),
            group("a/shown", None, Some(Visibility::Public)),
        ])
    }

    #[rstest]
    #[case("a/1", "a", 3.0, Visibility::Hidden)]
    #[case("a/deep/1", "a", 3.0, Visibility::Hidden)]
    #[case("a/own/1", "a/own", 2.0, Visibility::Hidden)]
    #[case("a/shown/1", "a", 3.0, Visibility::Public)]
    #[case("ab/c/1", "ab/c", 1.0, Visibility::Feedback)]
    #[case("a", "", 1.0, Visibility::Feedback)]
    fn what_a_group_does_not_say_is_left_to_the_one_around_it(
        #[case] test: &str,
        #[case] name: &str,
        #[case] weight: f64,
        #[case] visibility: Visibility,
    ) {
        let group = scheme().group_of(test);
        assert_eq!((&*group.name, group.weight), (name, weight));
        assert_eq!(scheme().visibility(test), visibility);
    }
}
