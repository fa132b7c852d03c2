//! Which failures are one bug: those with the same thing to blame.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::harness::model::Verdict;
use crate::text::joined;

/// What the failures of one bug have in common. A fest stores it, so variants are only added.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Blame {
    /// A diagnosed mistake against a rule. `as_if` completes "It behaves as if …".
    Mistake { as_if: String, rule: String },
    /// A broken rule, by its name.
    Rule(String),
    /// Rules of which one seems to be broken, by their names.
    Candidates(Vec<String>),
    /// A verdict, with as much of its message as tells one trouble from another.
    Verdict(Verdict, String),
}

/// Nothing is to blame.
impl Default for Blame {
    fn default() -> Self {
        Self::of(Verdict::Pass, "")
    }
}

impl Blame {
    /// That of a failure which is put down to no rule.
    pub fn of(verdict: Verdict, message: &str) -> Self {
        let trouble = match verdict {
            Verdict::NotRun | Verdict::Skipped => message,
            Verdict::Wrong | Verdict::Crash => message.lines().next().unwrap_or_default(),
            _ => "",
        };
        Self::Verdict(verdict, trouble.to_owned())
    }

    /// Orders bugs with this many failures from the likeliest root cause.
    pub fn rank(&self, failures: usize) -> impl Ord + use<> {
        match self {
            // A broken interface, such as a missing method, may be behind anything else.
            Self::Verdict(Verdict::NotRun | Verdict::Wrong, trouble) if !trouble.is_empty() => {
                (0, Reverse(0))
            }
            Self::Mistake { .. } => (1, Reverse(failures)),
            Self::Rule(_) => (2, Reverse(failures)),
            Self::Candidates(_) => (3, Reverse(failures)),
            Self::Verdict(..) => (4, Reverse(0)),
        }
    }
}

/// The failures that have one cause, in whatever form their holder has them.
pub(crate) struct Bug<T> {
    pub blame: Blame,
    /// What sets it apart from others with that blame, such as `, in median`. Often empty.
    pub topic: String,
    /// At least one, and the smallest first.
    pub failures: Vec<T>,
}

impl<T> Bug<T> {
    pub fn smallest(&self) -> &T {
        &self.failures[0]
    }

    /// As much as its failures are known to share. One verdict may have several causes.
    pub fn likeness(&self) -> &'static str {
        match self.blame {
            Blame::Verdict(verdict, _) if verdict != Verdict::NotRun => "with this verdict",
            _ => "in this way",
        }
    }
}

/// The topic of a wrong step, if its `action` is a call. It parts those that nothing is blamed for.
pub(crate) fn topic(action: &str, expected: &str) -> Option<String> {
    let is_apart = |it: char| !it.is_alphanumeric() && !"_?!".contains(it);
    let called = action.split_once('(')?.0.rsplit(is_apart).next()?;
    let topic = match expected.split(' ').next() {
        Some("raises" | "throws") => format!(", where {called} should end in an exception"),
        _ => format!(", in {called}"),
    };
    (!called.is_empty()).then_some(topic)
}

/// The bugs behind some failures, from the likeliest root cause.
pub(crate) fn bugs<T, Size: Ord>(
    failures: impl IntoIterator<Item = (Blame, T)>,
    topic: impl Fn(&T) -> Option<String>,
    size: impl Fn(&T) -> Size,
) -> Vec<Bug<T>> {
    let mut by_blame: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (blame, failure) in failures {
        let topic = topic(&failure).filter(|_| blame == Blame::of(Verdict::Wrong, ""));
        let key = (blame, topic.unwrap_or_default());
        by_blame.entry(key).or_default().push(failure);
    }
    let mut bugs = Vec::new();
    for ((blame, topic), mut failures) in by_blame {
        failures.sort_by_key(&size);
        bugs.push(Bug {
            blame,
            topic,
            failures,
        });
    }
    bugs.sort_by_key(|bug| (bug.blame.rank(bug.failures.len()), size(bug.smallest())));
    bugs
}

/// Such as `a or b`, with many cut short.
pub(crate) fn one_of(rules: &[String]) -> String {
    match rules {
        [first, second, _, _, ..] => {
            format!("{first}, {second} or {} other rules", rules.len() - 2)
        }
        _ => joined(rules, " or "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_with_one_blame_go_together_from_the_likeliest_root_cause() {
        let rule = Blame::Rule("a".into());
        let mistake = |as_if: &str| Blame::Mistake {
            as_if: as_if.into(),
            rule: "a".into(),
        };
        let failures = [
            (rule.clone(), 5),
            (Blame::of(Verdict::Crash, "signal 11\nhere"), 4),
            (Blame::of(Verdict::Crash, "signal 11\nthere"), 6),
            (Blame::of(Verdict::Crash, "signal 6"), 7),
            (Blame::of(Verdict::Timeout, "1 s"), 3),
            (Blame::of(Verdict::Timeout, "2 s"), 1),
            (rule, 2),
            (mistake("a"), 8),
            (mistake("b"), 9),
            (mistake("b"), 10),
            (Blame::of(Verdict::NotRun, "Pile has no to_a"), 11),
        ];
        let bugs = bugs(failures, |_| None, |&size| size).into_iter();
        let sizes: Vec<_> = bugs.map(|bug| bug.failures).collect();
        assert_eq!(
            sizes,
            [&[11][..], &[9, 10], &[8], &[2, 5], &[1, 3], &[4, 6], &[7]]
        );
    }
}
