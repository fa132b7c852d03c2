//! One failure, explained: what differs, which rule says so, and on what input.

use super::{Paint, defused, excerpt, indented, rule_with_text, wrapped};
use crate::contract::Reason;
use crate::harness::assignment::Contract;
use crate::harness::model::{Case, Difference, Judgement, Output, Verdict};
use crate::mutant::Mistake;
use crate::text::{cut, joined, printable_line};
use crate::{Level, Rule};

/// How many of a step's rules are given with their text. The rest are named.
const RULES_IN_FULL: usize = 4;
const FORMAT_ALONE: &str = "No rule of the game decides this step. The game's page in the manual says \
    which steps an answer has, and what each holds.";

/// A failed case, with the reference's reasons.
pub(crate) struct Failure<'a> {
    contract: &'a Contract,
    pub case: &'a Case,
    pub judgement: &'a Judgement,
    /// Why the step that differs is what it is, the rule to blame first.
    pub grounds: Option<Reason>,
}

impl<'a> Failure<'a> {
    pub fn new(contract: &'a Contract, case: &'a Case, judgement: &'a Judgement) -> Self {
        let difference = judgement.difference();
        let grounds = difference.and_then(|difference| contract.grounds(case, difference));
        Self {
            contract,
            case,
            judgement,
            grounds,
        }
    }

    /// Puts first the rule that a diagnosis has shown to be broken, if there is one.
    pub fn given(mut self, diagnosis: Option<&Mistake>) -> Self {
        if let (Some(mistake), Some(grounds)) = (diagnosis, &mut self.grounds) {
            let cited = grounds.rules.rules().iter().copied();
            grounds.rules = [mistake.rule].into_iter().chain(cited).collect();
        }
        self
    }

    /// Whether an answer is wrong in a step that the rulebook explains by no rule.
    fn breaks_only_the_format(&self) -> bool {
        let differs =
            self.judgement.verdict == Verdict::Wrong && self.judgement.difference().is_some();
        self.case.is_explained && differs && self.blamed().is_none()
    }

    /// The rule most likely broken, if there is an answer to tell by.
    pub fn blamed(&self) -> Option<&'static Rule> {
        self.grounds.as_ref()?.rules.rules().first().copied()
    }

    /// The rules behind the step that differs, or else behind the whole case.
    pub fn rules(&self) -> &[&'static Rule] {
        match &self.grounds {
            Some(grounds) => grounds.rules.rules(),
            None if self.case.is_explained => &self.case.depends_on,
            None => &[],
        }
    }

    /// What went wrong, on one line.
    pub fn headline(&self) -> String {
        let Judgement { verdict, cause, .. } = self.judgement;
        let what = match (verdict, self.blamed(), self.judgement.difference()) {
            (Verdict::Wrong, Some(rule), _) if rule.level() == Level::Ruling => {
                format!("breaks the ruling {}", rule.name())
            }
            (Verdict::Wrong, Some(rule), _) => format!("breaks {}", rule.name()),
            (Verdict::Wrong, None, Some(Difference { expected: None, .. })) => {
                "the answer goes on after its last step".to_owned()
            }
            (Verdict::Wrong, None, Some(difference)) => {
                format!("step {} differs", difference.step + 1)
            }
            _ => cause.lines().next().unwrap_or_default().to_owned(),
        };
        format!("{verdict}: {what}")
    }

    /// The game at the step that differs, for a terminal.
    pub fn picture(&self, paint: Paint) -> Option<String> {
        let rulebook = &self.contract.rulebook;
        rulebook.picture(&self.case.input, self.explained_step()?, paint.colour)
    }

    /// The same as an `<svg>` element, if the game has one.
    pub fn svg(&self) -> Option<String> {
        self.contract
            .rulebook
            .svg(&self.case.input, self.explained_step()?)
    }

    fn explained_step(&self) -> Option<usize> {
        self.grounds.as_ref()?;
        Some(self.judgement.difference()?.step)
    }

    /// The whole report, with the command that repeats the case if there is one.
    pub fn render(&self, paint: Paint, repeat: Option<&str>) -> String {
        let Self {
            case, judgement, ..
        } = self;
        let name = printable_line(&case.name);
        let mut text = format!("{} {}\n", paint.bad("FAIL"), paint.strong(name));
        text += &wrapped(&self.headline(), 2);
        // A cause of several lines holds a compiler's message, whose layout matters.
        text += &indented(
            judgement
                .cause
                .split_once('\n')
                .map_or("", |(_, rest)| rest),
            4,
        );
        for note in &judgement.notes {
            text += &wrapped(&format!("note: {note}"), 2);
        }
        if judgement.verdict != Verdict::NotRun {
            text += &self.evidence(paint);
        }
        if let Some(repeat) = repeat {
            text += &format!("\n  {} {repeat}\n", paint.strong("Repeat:"));
        }
        defused(&text)
    }

    fn evidence(&self, paint: Paint) -> String {
        let Self {
            case, judgement, ..
        } = self;
        let mut text = String::new();
        let mut section = |title: &str, body: String| {
            if !body.trim().is_empty() {
                text += &format!("\n  {}\n{body}", paint.strong(title));
            }
        };
        if let Some(difference) = judgement.difference() {
            let action = self
                .grounds
                .as_ref()
                .map(|grounds| format!(": {}", grounds.action));
            let title = format!("Step {}{}", difference.step + 1, action.unwrap_or_default());
            section(&title, side_by_side(difference, paint));
        }
        if self.breaks_only_the_format() {
            section("Format", wrapped(FORMAT_ALONE, 4));
        }
        match &self.grounds {
            Some(grounds) => {
                section("Rules", rules_behind(grounds, paint));
                section("Working", wrapped(&excerpt(&grounds.working, 24), 4));
                section(
                    "Picture",
                    indented(&self.picture(paint).unwrap_or_default(), 4),
                );
            }
            None => {
                let names = joined(self.rules().iter().map(|rule| rule.name()), ", ");
                section("Rules that the case depends on", wrapped(&names, 4));
            }
        }
        let about = case
            .input
            .about
            .as_deref()
            .map(|about| printable_line(&cut(about, 400)));
        let about = about
            .map(|about| wrapped(&format!("<!-- {about} -->"), 4))
            .unwrap_or_default();
        section(
            "Input",
            about + &indented(&excerpt(&case.input.canonical, 40), 4),
        );
        section(
            "Standard output",
            indented(&excerpt(judgement.stdout(), 16), 4),
        );
        section(
            "End of standard error",
            indented(&excerpt(&judgement.stderr, 20), 4),
        );
        text
    }
}

/// The sentence that gives a diagnosis.
pub(crate) fn behaves_as(mistake: &Mistake) -> String {
    let (as_if, rule) = (mistake.as_if, mistake.rule.name());
    format!("The program behaves as if {as_if} ({rule}).")
}

fn side_by_side(difference: &Difference, paint: Paint) -> String {
    let [expected, actual] = [&difference.expected, &difference.actual]
        .map(|step| step.as_deref().unwrap_or("(the end of the answer)"));
    format!(
        "    expected  {}\n    actual    {}\n",
        paint.good(expected),
        paint.bad(actual)
    )
}

fn rules_behind(grounds: &Reason, paint: Paint) -> String {
    let rules = grounds.rules.rules();
    let (first, rest) = rules.split_at(rules.len().min(RULES_IN_FULL));
    let mut text: String = first
        .iter()
        .map(|rule| rule_with_text(rule, 4, paint))
        .collect();
    if !rest.is_empty() {
        text += &wrapped(
            &format!("also {}", joined(rest.iter().map(|rule| rule.name()), ", ")),
            4,
        );
    }
    if rules
        .first()
        .is_some_and(|rule| rule.level() == Level::Ruling)
    {
        let note = "A ruling is this kit's choice where the assignment is unclear. --core-only leaves rulings out.";
        text += &wrapped(note, 4);
    }
    text
}

/// What a snapshot holds of an implementation's answer: its meaning, or else its verdict.
pub(crate) fn answer_snapshot(judgement: &Judgement) -> String {
    match &judgement.output {
        Output::Answer {
            whole: Some(answer),
            ..
        } if answer.steps.is_empty() => "(an answer with no steps)".to_owned(),
        Output::Answer {
            whole: Some(answer),
            ..
        } => joined(answer.steps.iter().map(|step| step.meaning()), "\n"),
        _ => format!("({})", judgement.verdict),
    }
}
