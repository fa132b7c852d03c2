//! One failure as plain data: what differs, which rule says so, and on what input.

use serde::{Deserialize, Serialize};

use super::blame::{Blame, Bug, bugs, one_of, topic};
use crate::harness::model::{Cause, Difference, Judgement, Verdict};
use crate::mutant::Mistake;
use crate::{Level, Rule};

/// All that a report may say of a failed case. What is empty is not shown.
#[derive(Clone, Default)]
pub(crate) struct Failure {
    /// That of the case.
    pub name: String,
    pub verdict: Verdict,
    pub blame: Blame,
    /// The verdict and what went wrong, on one line.
    pub headline: String,
    /// The rest of a message of several lines, such as a compiler's.
    pub detail: String,
    pub notes: Vec<String>,
    pub step: Option<Step>,
    /// The rules behind the step, the one to blame first.
    pub rules: Vec<Citation>,
    /// Whether other cases bear the blame out, so that the rest of the rules need not be shown.
    pub is_borne_out: bool,
    /// Whether the answer has another mistake in it than the one that is blamed.
    pub is_mixed: bool,
    /// Rules that may be broken, where nothing tells which of them is.
    pub candidates: Vec<Citation>,
    /// Whether the answer is wrong in a step that the reference explains by no rule.
    pub breaks_only_the_format: bool,
    /// What the input's file says that it shows.
    pub about: Option<String>,
    pub input: String,
    /// How much of the input there is to take in, unless it is withheld.
    pub bulk: Option<(usize, usize)>,
    pub stdout: String,
    pub stderr: String,
    /// The command that repeats just this case.
    pub repeat: Option<String>,
}

/// The first step in which an answer differs.
#[derive(Clone)]
pub(crate) struct Step {
    /// Counted from 1.
    pub number: usize,
    /// What was asked, such as `select 5`, if the reference explains the step.
    pub action: Option<String>,
    /// `None` past the end of the answer, as is `actual`.
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub working: String,
    /// Whether the reference can draw it. It cannot once an answer follows some other reading.
    pub has_a_picture: bool,
    pub picture: Picture,
}

/// How things stand at a step, for a fixed-width font.
#[derive(Clone, Default)]
pub(crate) struct Picture {
    pub plain: String,
    pub coloured: String,
}

/// A rule, as a report gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Citation {
    pub name: String,
    pub is_ruling: bool,
    pub text: String,
}

impl From<&Rule> for Citation {
    fn from(rule: &Rule) -> Self {
        Self {
            name: rule.name().to_owned(),
            is_ruling: rule.level() == Level::Ruling,
            text: rule.text().to_owned(),
        }
    }
}

/// A deliberately wrong implementation. A course's wrong program has only a name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mutant {
    pub name: String,
    pub rule: Option<String>,
    /// Completes "It behaves as if …".
    pub as_if: Option<String>,
}

impl From<&Mistake> for Mutant {
    fn from(mistake: &Mistake) -> Self {
        Self {
            name: mistake.name.to_owned(),
            rule: Some(mistake.rule.name().to_owned()),
            as_if: Some(mistake.as_if.to_owned()),
        }
    }
}

impl Failure {
    /// One with no evidence yet but its `rules`, the one to blame first.
    pub fn new(name: &str, judgement: &Judgement, blame: Blame, rules: Vec<Citation>) -> Self {
        let (_, detail) = judgement.message.split_once('\n').unwrap_or_default();
        Self {
            name: name.to_owned(),
            verdict: judgement.verdict,
            headline: headline(judgement, &blame, rules.first()),
            detail: detail.to_owned(),
            blame,
            rules,
            ..Self::default()
        }
    }

    /// The bugs behind some failures, each with its best example first.
    pub fn bugs<'a>(failures: impl Iterator<Item = &'a Self>) -> Vec<Bug<&'a Self>> {
        let blamed = failures.map(|failure| (failure.blame.clone(), failure));
        let topic = |it: &&Self| {
            let step = it.step.as_ref()?;
            topic(step.action.as_ref()?, step.expected.as_ref()?)
        };
        // The best is the smallest that was run, may be shown, and has one bug.
        bugs(blamed, topic, |it| {
            (
                it.verdict == Verdict::NotRun,
                it.bulk.is_none(),
                it.is_mixed,
                it.bulk,
            )
        })
    }

    /// The name of the rule most likely broken, if there is an answer to tell by.
    pub fn blamed(&self) -> Option<&str> {
        self.rules.first().map(|rule| &*rule.name)
    }

    /// The sentence that gives its diagnosis, if it has one.
    pub fn diagnosis(&self) -> Option<String> {
        let Blame::Mistake { as_if, rule } = &self.blame else {
            return None;
        };
        Some(format!("The program behaves as if {as_if} ({rule})."))
    }
}

fn headline(judgement: &Judgement, blame: &Blame, blamed: Option<&Citation>) -> String {
    let verdict = judgement.verdict;
    if let Blame::Candidates(names) = blame {
        return format!("{verdict}: may break {}", one_of(names));
    }
    let what = match (verdict, blamed, judgement.difference()) {
        (Verdict::Wrong, Some(rule), _) if rule.is_ruling => {
            format!("breaks the ruling {}", rule.name)
        }
        (Verdict::Wrong, Some(rule), _) => format!("breaks {}", rule.name),
        _ if matches!(judgement.cause, Cause::Fault | Cause::Form) => judgement.trouble(),
        (Verdict::Wrong, None, Some(Difference { expected: None, .. })) => {
            "the answer goes on after its last step".to_owned()
        }
        (Verdict::Wrong, None, Some(difference)) => format!("step {} differs", difference.step + 1),
        _ => judgement.trouble(),
    };
    format!("{verdict}: {what}")
}
