//! Which rule a wrong step of an engine most likely breaks.

use crate::eliminate::position::Action;
use crate::eliminate::rules::*;
use crate::rule::Trace;
use crate::xml::Element;
use crate::{Level, Rule};

/// Each attribute of a step, as it is after a reset.
const FRESH: [(&str, &str); 4] = [
    ("state", "READY"),
    ("score", "78"),
    ("dice", "0 0"),
    ("eliminated", ""),
];

/// A step that differs, and the rules that decided it.
pub(super) struct Evidence<'a> {
    pub action: Option<Action>,
    pub rules: &'a Trace,
    pub expected: &'a Element,
    pub actual: &'a Element,
}

impl Evidence<'_> {
    /// `None` if nothing speaks against the rule that is cited first.
    pub fn likeliest(&self) -> Option<&'static Rule> {
        if self.rules.cites(&OWN_GAME) && self.looks_reset() {
            Some(&OWN_GAME)
        } else if self.differs("refused") || self.differs("state") || self.differs("eliminated") {
            self.for_the_outcome()
        } else if self.differs("dice") && !(self.differs("score") && self.dice_are_cleared()) {
            match self.action {
                Some(Action::Select(_)) if self.dice_are_cleared() => self.cited(&DICE_STAY),
                Some(Action::Select(_)) => Some(&ROLL),
                _ => self.cited(&UNPLAYABLE),
            }
        } else if self.rules.cites(&SCORE_AT_ONCE) && self.score_is_as_before() {
            Some(&SCORE_AT_ONCE)
        } else {
            Some(&SCORE)
        }
    }

    fn for_the_outcome(&self) -> Option<&'static Rule> {
        let is_lost = self.actual.get("state") == Some("LOST");
        let stands = match self.rules.cites(&SUM_AFTER_FACE) {
            true => self.actual.get("state") == Some("ROLLED2"),
            false => !self.differs("state"),
        };
        let is_carried_out = self.differs("eliminated") || !(is_lost || stands);
        match *self.rules.rules() {
            [first, ..] if *first == NOT_ROLLED => {
                let has_grounds = self.actual.get("refused").is_some() || self.is_taken();
                (!is_carried_out && is_lost && has_grounds).then_some(&SECOND_CHANCE)
            }
            [ruling, core, ..] if ruling.level() == Level::Ruling => is_carried_out.then_some(core),
            _ if self.differs("state") && !self.differs("refused") => self.cited(&NO_WIN),
            _ => None,
        }
    }

    fn cited(&self, rule: &'static Rule) -> Option<&'static Rule> {
        self.rules.cites(rule).then_some(rule)
    }

    fn differs(&self, name: &str) -> bool {
        self.expected.get(name) != self.actual.get(name)
    }

    /// Whether all that differs is as a reset leaves it.
    fn looks_reset(&self) -> bool {
        let is_fresh = |(name, fresh)| !self.differs(name) || self.actual.get(name) == Some(fresh);
        // A shared state or shared dice would have shown at the roll.
        let is_telling =
            self.selected().is_none() || self.differs("score") || self.differs("eliminated");
        is_telling && !self.differs("refused") && FRESH.into_iter().all(is_fresh)
    }

    /// Whether each die is right or 0.
    fn dice_are_cleared(&self) -> bool {
        let mut dice = numbers(self.expected, "dice").zip(numbers(self.actual, "dice"));
        self.selected().is_some() && dice.all(|(right, shown)| shown == right || shown == 0)
    }

    fn score_is_as_before(&self) -> bool {
        let before = numbers(self.expected, "score").zip(self.selected());
        before
            .map(|(score, value)| score + value)
            .eq(numbers(self.actual, "score"))
    }

    fn is_taken(&self) -> bool {
        numbers(self.expected, "eliminated").any(|number| Some(number) == self.selected())
    }

    fn selected(&self) -> Option<u32> {
        match self.action {
            Some(Action::Select(value)) => Some(value),
            _ => None,
        }
    }
}

fn numbers(step: &Element, name: &str) -> impl Iterator<Item = u32> {
    let words = step.get(name).unwrap_or_default().split_whitespace();
    words.flat_map(str::parse)
}
