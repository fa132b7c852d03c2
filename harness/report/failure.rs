//! One failure as plain data: what differs, which rule says so, and on what input.

use super::groups::Blame;
use crate::harness::assignment::Contract;
use crate::harness::model::{Case, Difference, Gap, Judgement, Verdict};
use crate::mutant::Mistake;
use crate::{Level, Rule};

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
    /// Rules that the case depends on, where nothing tells which of them is broken.
    pub candidates: Vec<Citation>,
    /// Whether the answer is wrong in a step that the rulebook explains by no rule.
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
    /// What was asked, such as `select 5`, if the rulebook explains the step.
    pub action: Option<String>,
    /// `None` past the end of the answer, as is `actual`.
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub working: String,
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
    /// Explains a judgement by the reference's reasons, and by a diagnosis if there is one.
    pub fn new(
        contract: &Contract,
        case: &Case,
        judgement: &Judgement,
        diagnosis: Option<&Mistake>,
    ) -> Self {
        let mut failure = Self::undrawn(contract, case, judgement, diagnosis);
        if let Some(step) = failure.step.as_mut().filter(|step| step.action.is_some()) {
            let draw = |colour| {
                contract
                    .rulebook
                    .picture(&case.input, step.number - 1, colour)
            };
            let [plain, coloured] = [false, true].map(|colour| draw(colour).unwrap_or_default());
            step.picture = Picture { plain, coloured };
        }
        failure
    }

    /// The same without its picture, which is slow to draw and alike for all who fail that step.
    pub fn undrawn(
        contract: &Contract,
        case: &Case,
        judgement: &Judgement,
        diagnosis: Option<&Mistake>,
    ) -> Self {
        let (verdict, difference) = (judgement.verdict, judgement.difference());
        let grounds = difference.and_then(|difference| contract.grounds(case, difference));
        let (mut rules, mut candidates) = (Vec::new(), Vec::new());
        if let Some(grounds) = &grounds {
            let diagnosed = diagnosis.map(|mistake| mistake.rule);
            let cited = grounds.rules.rules().iter().copied();
            let others = cited.filter(|&rule| Some(rule) != diagnosed);
            rules.extend(diagnosed.into_iter().chain(others).map(Citation::from));
        } else if case.is_explained {
            candidates.extend(case.depends_on.iter().copied().map(Citation::from));
        }
        let is_wrong_step = verdict == Verdict::Wrong && difference.is_some();
        let (_, detail) = judgement.cause.split_once('\n').unwrap_or_default();
        Self {
            name: case.name.clone(),
            verdict,
            blame: Blame::of(
                verdict,
                diagnosis.map(|mistake| mistake.as_if),
                rules.first().map(|rule| &*rule.name),
                &judgement.cause,
            ),
            headline: headline(judgement, rules.first()),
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
                working: grounds.unwrap_or_default().working,
                picture: Picture::default(),
            }),
            breaks_only_the_format: case.is_explained && is_wrong_step && rules.is_empty(),
            rules,
            candidates,
            about: case.input.about.clone(),
            input: case.input.canonical.clone(),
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

    /// Orders failures from the best one to show: the smallest that was run.
    pub fn size(&self) -> impl Ord + use<> {
        (self.verdict == Verdict::NotRun, self.bulk)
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

fn headline(judgement: &Judgement, blamed: Option<&Citation>) -> String {
    let Judgement { verdict, cause, .. } = judgement;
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

/// The sentence that gives a diagnosis.
pub(crate) fn behaves_as(mistake: &Mistake) -> String {
    let (as_if, rule) = (mistake.as_if, mistake.rule.name());
    format!("The program behaves as if {as_if} ({rule}).")
}
