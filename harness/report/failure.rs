//! One failure as plain data: what differs, which rule says so, and on what input.

use super::groups::Blame;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Difference, Gap, Grounds, Judgement, Verdict};
use crate::harness::run::diagnosis::Cause;
use crate::text::joined;
use crate::{Level, Rule};

/// The bulk of a failure whose input is hidden, so that any other is a better example.
pub(super) const WITHHELD: (usize, usize) = (usize::MAX, 0);

/// All that a report may say of a failed case. What is empty is not shown.
#[derive(Clone)]
pub(crate) struct Failure {
    /// That of the case.
    pub name: String,
    pub verdict: Verdict,
    pub blame: Blame,
    /// The verdict and what went wrong, on one line.
    pub headline: String,
    /// The rest of a cause of several lines, such as a compiler's message.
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
    /// How much of the input there is to take in.
    pub bulk: (usize, usize),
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
#[derive(Clone)]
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

impl Failure {
    /// Explains a judgement by the reference's reasons, and by the cause that a diagnosis found.
    pub fn new(assignment: &Assignment, case: &Case, judgement: &Judgement, cause: &Cause) -> Self {
        let mut failure = Self::undrawn(assignment, case, judgement, cause);
        if let Some(step) = failure.step.as_mut().filter(|step| step.has_a_picture) {
            let draw = |colour| {
                assignment
                    .oracle
                    .picture(&case.input, step.number - 1, colour)
            };
            let [plain, coloured] = [false, true].map(|colour| draw(colour).unwrap_or_default());
            step.picture = Picture { plain, coloured };
        }
        failure
    }

    /// The same without its picture, which is slow to draw and alike for all who fail that step.
    pub fn undrawn(
        assignment: &Assignment,
        case: &Case,
        judgement: &Judgement,
        cause: &Cause,
    ) -> Self {
        let (verdict, difference) = (judgement.verdict, judgement.difference());
        let grounds = difference.and_then(|difference| assignment.grounds(case, difference));
        let cited = grounds.iter().flat_map(|grounds| grounds.rules.rules());
        let others = cited.copied().filter(|&rule| Some(rule) != cause.rule());
        let (rules, candidates) = match cause {
            Cause::Candidates(candidates) => (Vec::new(), candidates.clone()),
            Cause::Unknown if grounds.is_none() && case.is_explained() => {
                (Vec::new(), case.depends_on.clone())
            }
            _ => (cause.rule().into_iter().chain(others).collect(), Vec::new()),
        };
        let [rules, candidates]: [Vec<_>; 2] =
            [rules, candidates].map(|rules| rules.into_iter().map(Citation::from).collect());
        let blame = match (cause, rules.first()) {
            (Cause::Mistake { mistake, .. }, _) => Blame::Mistake(mistake.as_if.to_owned()),
            (Cause::Candidates(_), _) => {
                Blame::Candidates(candidates.iter().map(|rule| rule.name.clone()).collect())
            }
            (_, Some(rule)) if verdict == Verdict::Wrong => Blame::Rule(rule.name.clone()),
            _ => Blame::of(verdict, &judgement.cause),
        };
        let is_wrong_step = verdict == Verdict::Wrong && difference.is_some();
        let explains_steps = case.grounds == Grounds::Cited;
        let (_, detail) = judgement.cause.split_once('\n').unwrap_or_default();
        Self {
            name: case.name.clone(),
            verdict,
            headline: headline(judgement, &blame, rules.first()),
            blame,
            detail: detail.to_owned(),
            notes: judgement
                .notes
                .iter()
                .cloned()
                .chain(difference.and_then(gap))
                .collect(),
            step: difference.map(|difference| Step {
                number: difference.step + 1,
                action: grounds.as_ref().map(|grounds| grounds.action.clone()),
                expected: difference.expected.clone(),
                actual: difference.actual.clone(),
                has_a_picture: grounds.is_some() && difference.readings.is_empty(),
                working: grounds.unwrap_or_default().working,
                picture: Picture::default(),
            }),
            breaks_only_the_format: explains_steps
                && is_wrong_step
                && rules.is_empty()
                && *cause == Cause::Unknown,
            is_borne_out: cause.rule().is_some(),
            is_mixed: cause.is_mixed(),
            rules,
            candidates,
            about: case.input.about.clone(),
            input: case.input.shown(),
            bulk: case.input.bulk(),
            stdout: judgement.stdout().to_owned(),
            stderr: judgement.stderr.clone(),
            repeat: None,
        }
    }

    /// The name of the rule most likely broken, if there is an answer to tell by.
    pub fn blamed(&self) -> Option<&str> {
        self.rules.first().map(|rule| &*rule.name)
    }

    /// Orders failures from the best one to show: the smallest that was run and has one bug.
    pub fn size(&self) -> impl Ord + use<> {
        let is_blank = (self.verdict == Verdict::NotRun, self.bulk == WITHHELD);
        (is_blank, self.is_mixed, self.bulk)
    }

    /// The sentence that gives its diagnosis, if it has one.
    pub fn diagnosis(&self) -> Option<String> {
        let Blame::Mistake(as_if) = &self.blame else {
            return None;
        };
        Some(format!(
            "The program behaves as if {as_if} ({}).",
            self.blamed()?
        ))
    }
}

fn gap(difference: &Difference) -> Option<String> {
    let what = match difference.gap? {
        Gap::Missing => "is missing from the answer",
        Gap::Extra => "of the answer is one too many",
    };
    Some(format!(
        "step {} {what}; the next is right",
        difference.step + 1
    ))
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

pub(super) fn headline(judgement: &Judgement, blame: &Blame, blamed: Option<&Citation>) -> String {
    let Judgement { verdict, cause, .. } = judgement;
    if let Blame::Candidates(names) = blame {
        return format!("{verdict}: may break {}", one_of(names));
    }
    let what = match (verdict, blamed, judgement.difference()) {
        (Verdict::Wrong, Some(rule), _) if rule.is_ruling => {
            format!("breaks the ruling {}", rule.name)
        }
        (Verdict::Wrong, Some(rule), _) => format!("breaks {}", rule.name),
        (Verdict::Wrong, None, Some(Difference { expected: None, .. })) => {
            "the answer goes on after its last step".to_owned()
        }
        (Verdict::Wrong, None, Some(difference)) => format!("step {} differs", difference.step + 1),
        _ => cause.lines().next().unwrap_or_default().to_owned(),
    };
    format!("{verdict}: {what}")
}
