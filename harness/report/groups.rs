//! Putting together the failures that have the same thing to blame.

use std::collections::BTreeMap;

use crate::harness::model::Verdict;

/// What the failures of one group have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blame {
    /// A diagnosed mistake, by what completes "It behaves as if …".
    Mistake(String),
    /// A broken rule, by its name.
    Rule(String),
    /// A verdict, with as much of its cause as tells one trouble from another.
    Verdict(Verdict, String),
}

impl Blame {
    /// The most telling of what is known about a failure.
    pub fn of(verdict: Verdict, as_if: Option<&str>, rule: Option<&str>, cause: &str) -> Self {
        let cause = match verdict {
            Verdict::NotRun => cause,
            Verdict::Wrong | Verdict::Crash => cause.lines().next().unwrap_or_default(),
            _ => "",
        };
        match (as_if, rule) {
            (Some(as_if), _) => Self::Mistake(as_if.to_owned()),
            (None, Some(rule)) if verdict == Verdict::Wrong => Self::Rule(rule.to_owned()),
            _ => Self::Verdict(verdict, cause.to_owned()),
        }
    }
}

/// Failures with the same thing to blame.
pub(crate) struct Group<T> {
    pub blame: Blame,
    /// At least one, and the smallest first.
    pub members: Vec<T>,
}

impl<T> Group<T> {
    pub fn smallest(&self) -> &T {
        &self.members[0]
    }
}

/// The groups, and the members of each, go from small to large.
pub(crate) fn grouped<T, Size: Ord>(
    failures: impl IntoIterator<Item = (Blame, T)>,
    size: impl Fn(&T) -> Size,
) -> Vec<Group<T>> {
    let mut by_blame: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (blame, failure) in failures {
        by_blame.entry(blame).or_default().push(failure);
    }
    let mut groups = Vec::new();
    for (blame, mut members) in by_blame {
        members.sort_by_key(&size);
        groups.push(Group { blame, members });
    }
    groups.sort_by_key(|group| size(group.smallest()));
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_with_one_blame_go_together_from_the_smallest() {
        let failures = [
            (Verdict::Wrong, Some("a"), "", 5),
            (Verdict::Crash, Some("a"), "signal 11\nhere", 4),
            (Verdict::Crash, None, "signal 11\nthere", 6),
            (Verdict::Crash, None, "signal 6", 7),
            (Verdict::Timeout, None, "1 s", 3),
            (Verdict::Timeout, None, "2 s", 1),
            (Verdict::Wrong, Some("a"), "", 2),
        ];
        let sizes = |as_if| -> Vec<_> {
            let blamed = failures
                .map(|(verdict, rule, cause, size)| (Blame::of(verdict, as_if, rule, cause), size));
            let groups = grouped(blamed, |&size| size).into_iter();
            groups.map(|group| group.members).collect()
        };
        assert_eq!(sizes(None), [&[1, 3][..], &[2, 5], &[4, 6], &[7]]);
        assert_eq!(sizes(Some("it slipped")), [[1, 2, 3, 4, 5, 6, 7]]);
    }
}
