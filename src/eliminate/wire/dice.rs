//! `<dice>`: many rolls of the real dice.
//!
//! No two right answers are alike, so an answer is reduced to one `<check>` for each rule.

use std::ops::RangeInclusive;

use super::steps::{read_steps, reading, without};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::eliminate::driver::play_dice;
use crate::eliminate::position::Roll;
use crate::eliminate::{Dice, ReferenceDice, mutants, picture, rules};
use crate::mutant::Mistake;
use crate::text::counted;
use crate::xml::{Element, Flaw};

/// How many rolls an input may ask for. The fewest give each pair 50 on average.
pub(in crate::eliminate) const ROLLS: RangeInclusive<u32> = 1_800..=10_000;
/// The largest chi-squared that passes for fair.
const CHI_SQUARED_LIMIT: u64 = 120;
/// Mutants roll the same on every run, so that they fail the same.
const MUTANT_SEED: u64 = 12;

/// One step of an answer: two readings with nothing in between.
struct Readings {
    first: Roll,
    again: Roll,
}

/// A rule, and how to find the first evidence against it.
struct Check {
    rule: &'static Rule,
    action: &'static str,
    evidence: fn(&[Readings]) -> Option<String>,
}

static CHECKS: [Check; 4] = [
    Check {
        rule: &rules::DICE_ZERO,
        action: "read the dice before the first roll and after the reset",
        evidence: not_zero,
    },
    Check {
        rule: &rules::DICE_RANGE,
        action: "read the dice after each roll",
        evidence: out_of_range,
    },
    Check {
        rule: &rules::DICE_KEEP,
        action: "repeat each reading",
        evidence: changed_by_reading,
    },
    Check {
        rule: &rules::DICE_FAIR,
        action: "count each pair of faces",
        evidence: unfair,
    },
];

impl Check {
    fn step(&self, evidence: Option<String>) -> Element {
        let step = Element::new("check")
            .with("rule", self.rule.name())
            .with("holds", evidence.is_none());
        match evidence {
            Some(evidence) => step.with("evidence", evidence),
            None => step,
        }
    }
}

/// The number of rolls of a `<dice>`.
pub(in crate::eliminate) struct DiceTrial {
    pub rolls: u32,
}

impl DiceTrial {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.leaf(&["rolls"])?;
        let rolls = root.value("rolls")?.number(ROLLS)?;
        Ok(Self { rolls })
    }
}

impl Question for DiceTrial {
    fn write(&self) -> Element {
        Element::new("dice").with("rolls", self.rolls)
    }

    /// One request, however many rolls it asks for.
    fn size(&self) -> usize {
        1
    }

    fn solve(&self) -> Solution {
        let reasons = CHECKS.iter().map(|check| Reason {
            action: check.action.into(),
            rules: [check.rule].into_iter().collect(),
            working: String::new(),
        });
        Solution {
            results: play_dice(ReferenceDice::default(), self.rolls, |dice| dice.faces()),
            reasons: reasons.collect(),
        }
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        let decisions = mutants::making(mistakes);
        let dice = ReferenceDice::seeded(MUTANT_SEED);
        Some(play_dice(dice, self.rolls, |dice| decisions.read(dice)))
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        let steps = read_steps(results, |step| {
            step.leaf(&["dice", "again"])?;
            let first = reading(step.value("dice")?)?;
            let again = reading(step.value("again")?)?;
            Ok(Readings { first, again })
        })?;
        let due = self.rolls as usize + 2;
        if steps.len() != due {
            // There is no telling which step is the reset, nor which are rolls.
            return Ok(vec![CHECKS[0].step(Some(format!(
                "the answer has {}, not {due}: one for the new dice, one a roll, one for the reset",
                counted(steps.len(), "step")
            )))]);
        }
        let judge = |check: &Check| check.step((check.evidence)(&steps));
        Ok(CHECKS.iter().map(judge).collect())
    }

    fn meaning(&self, step: &Element) -> Option<Element> {
        Some(without(&["evidence"], step))
    }

    fn is_random(&self) -> bool {
        true
    }

    fn picture(&self, _step: usize, colour: bool) -> String {
        picture::dice(self.rolls, colour)
    }
}

/// The first reading after each roll.
fn rolls(steps: &[Readings]) -> impl ExactSizeIterator<Item = Roll> {
    steps[1..steps.len() - 1].iter().map(|step| step.first)
}

/// When the step with this index was taken.
fn moment(index: usize, steps: &[Readings]) -> String {
    match index {
        0 => "when new".into(),
        _ if index + 1 == steps.len() => "after the reset".into(),
        _ => format!("after roll {index}"),
    }
}

fn shown_at(index: usize, steps: &[Readings]) -> String {
    format!(
        "{} the dice read {}",
        moment(index, steps),
        steps[index].first
    )
}

fn not_zero(steps: &[Readings]) -> Option<String> {
    let ends = [0, steps.len() - 1];
    let index = ends
        .into_iter()
        .find(|&end| steps[end].first != Roll::NONE)?;
    Some(shown_at(index, steps))
}

fn out_of_range(steps: &[Readings]) -> Option<String> {
    let earlier_rolls = rolls(steps).position(|roll| roll.index().is_none())?;
    Some(shown_at(earlier_rolls + 1, steps))
}

fn changed_by_reading(steps: &[Readings]) -> Option<String> {
    let index = steps.iter().position(|step| step.first != step.again)?;
    Some(format!(
        "{}, and then {}",
        shown_at(index, steps),
        steps[index].again
    ))
}

fn unfair(steps: &[Readings]) -> Option<String> {
    let mut counts = [0_u64; 36];
    for roll in rolls(steps) {
        match roll.index() {
            Some(index) => counts[index] += 1,
            None => return Some(format!("{roll} is none of the 36 pairs")),
        }
    }
    // Chi-squared times 36 × the rolls is a whole number, so the limit is exact.
    let total = rolls(steps).len() as u64;
    let deviation = |count: u64| (36 * count).abs_diff(total);
    let scaled: u64 = counts.iter().map(|&count| deviation(count).pow(2)).sum();
    let (pair, count) = Roll::all()
        .zip(counts)
        .max_by_key(|&(_, count)| deviation(count))?;
    (scaled > CHI_SQUARED_LIMIT * 36 * total).then(|| {
        format!(
            "chi-squared is {}; {pair} came up {}, where about {} are due",
            scaled.div_ceil(36 * total),
            counted(count as usize, "time"),
            total / 36
        )
    })
}
