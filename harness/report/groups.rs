//! Putting together the failures that have the same thing to blame.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::harness::model::Verdict;

/// What the failures of one group have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blame {
    /// A diagnosed mistake, by what completes "It behaves as if …".
    Mistake(String),
    /// A broken rule, by its name.
    Rule(String),
    /// Rules of which one seems to be broken, by their names.
    Candidates(Vec<String>),
    /// A verdict, with as much of its cause as tells one trouble from another.
    Verdict(Verdict, String),
}

impl Blame {
    /// That of a failure which is put down to no rule.
    pub fn of(verdict: Verdict, cause: &str) -> Self {
        let cause = match verdict {
            Verdict::NotRun => cause,
            Verdict::Wrong | Verdict::Crash => cause.lines().next().unwrap_or_default(),
            _ => "",
        };
        Self::Verdict(verdict, cause.to_owned())
    }

    /// Orders groups of this size from the likeliest root cause.
    fn rank(&self, failures: usize) -> impl Ord + use<> {
        match self {
            // A broken interface, such as a missing method, may be behind anything else.
            Self::Verdict(Verdict::NotRun | Verdict::Wrong, cause) if !cause.is_empty() => {
                (0, Reverse(0))
            }
            Self::Mistake(_) => (1, Reverse(failures)),
            Self::Rule(_) => (2, Reverse(failures)),
            Self::Candidates(_) => (3, Reverse(failures)),
            Self::Verdict(..) => (4, Reverse(0)),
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

/// The groups go from the likeliest root cause, and the members of each from small to large.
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
    groups.sort_by_key(|group| {
        (
            group.blame.rank(group.members.len()),
            size(group.smallest()),
        )
    });
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_with_one_blame_go_together_from_the_likeliest_root_cause() {
        let (rule, mistake) = (Blame::Rule("a".into()), Blame::Mistake("b".into()));
        let failures = [
            (rule.clone(), 5),
            (Blame::of(Verdict::Crash, "signal 11\nhere"), 4),
            (Blame::of(Verdict::Crash, "signal 11\nthere"), 6),
            (Blame::of(Verdict::Crash, "signal 6"), 7),
            (Blame::of(Verdict::Timeout, "1 s"), 3),
            (Blame::of(Verdict::Timeout, "2 s"), 1),
            (rule, 2),
            (Blame::Mistake("a".into()), 8),
            (mistake.clone(), 9),
            (mistake, 10),
            (Blame::of(Verdict::NotRun, "Pile has no to_a"), 11),
        ];
        let groups = grouped(failures, |&size| size).into_iter();
        let sizes: Vec<_> = groups.map(|group| group.members).collect();
        assert_eq!(
            sizes,
            [&[11][..], &[9, 10], &[8], &[2, 5], &[1, 3], &[4, 6], &[7]]
        );
    }
}
