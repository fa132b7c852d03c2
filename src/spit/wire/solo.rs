//! `<solo>` and its answer.

use super::{card, cards, counted_cards, heap};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::mutant::Mistake;
use crate::rule::Trace;
use crate::spit::answer::{OUTCOMES, SoloEnd, sorted};
use crate::spit::decisions::FULL_HAND;
use crate::spit::input::SoloInput;
use crate::spit::rules::{NO_WRAP, OWN_STATE, SOLO_BLOCKED, ZERO};
use crate::spit::{blame, mutants, picture, working};
use crate::xml::{Element, Flaw};

impl SoloInput {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.leaf(&["hand", "stock", "reserve", "pile1", "pile2"])?;
        Ok(Self {
            hand: counted_cards(root, "hand", 1..=FULL_HAND)?,
            stock: heap(root, "stock")?,
            reserve: heap(root, "reserve")?,
            piles: [card(root.value("pile1")?)?, card(root.value("pile2")?)?],
        })
    }

    /// Whether the play ends blocked under any fair readings of the rulings that it has `cited`.
    fn may_be_blocked(&self, cited: &Trace) -> bool {
        if !cited.cites(&NO_WRAP) && !cited.cites(&ZERO) {
            return false;
        }
        let mut readings = mutants::readings();
        readings.retain(|reading| [&NO_WRAP, &ZERO].contains(&reading.rule));
        self.is_blocked_under_more(&mut Vec::new(), &readings)
    }

    /// Whether it does under `taken` and any of `open`.
    fn is_blocked_under_more(
        &self,
        taken: &mut Vec<&'static Mistake>,
        open: &[&'static Mistake],
    ) -> bool {
        let (_, end) = self.play_deciding(mutants::making(taken));
        end.blocked
            || open.iter().enumerate().any(|(index, reading)| {
                taken.push(reading);
                let is_new = self.play_deciding(mutants::making(taken)).1 != end;
                let others = [&open[..index], &open[index + 1..]].concat();
                let is_blocked = is_new && self.is_blocked_under_more(taken, &others);
                taken.pop();
                is_blocked
            })
    }
}

impl SoloEnd {
    fn read(end: &Element) -> Result<Self, Flaw> {
        end.leaf(&["outcome", "hand", "stock", "reserve", "pile1", "pile2"])?;
        Ok(Self {
            blocked: end.value("outcome")?.keyword(OUTCOMES)?,
            hand: sorted(cards(end, "hand")?),
            stock: cards(end, "stock")?,
            reserve: cards(end, "reserve")?,
            piles: [cards(end, "pile1")?, cards(end, "pile2")?],
        })
    }
}

impl Question for SoloInput {
    fn write(&self) -> Element {
        Element::new("solo")
            .with_list("hand", &self.hand)
            .with_list("stock", &self.stock)
            .with_list("reserve", &self.reserve)
            .with("pile1", self.piles[0])
            .with("pile2", self.piles[1])
    }

    fn size(&self) -> usize {
        self.hand.len() + self.stock.len() + self.reserve.len() + self.piles.len()
    }

    fn solve(&self) -> Solution {
        self.solve_under(&[])
    }

    fn solve_under(&self, readings: &[&Mistake]) -> Solution {
        let (player, end) = self.play_deciding(mutants::making(readings));
        let mut reason = Reason {
            action: "play the hand".to_owned(),
            rules: player.decided_by().iter().copied().collect(),
            working: working::solo(player.moves(), end.blocked),
        };
        if self.has_company() {
            reason.rules.cite(&OWN_STATE);
            reason.working += working::SECOND_PLAYER;
        }
        if !end.blocked && self.may_be_blocked(&reason.rules) {
            reason.rules.cite(&SOLO_BLOCKED);
        }
        Solution {
            results: end.results(),
            reasons: vec![reason],
        }
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        Some(self.end_deciding(mutants::making(mistakes))?.results())
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        let ends = results.only_children(&["end"])?.iter();
        ends.map(|end| Ok(SoloEnd::read(end)?.write())).collect()
    }

    fn blame(
        &self,
        _step: usize,
        reason: &Reason,
        expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let actual = expected.and(actual).and_then(|end| SoloEnd::read(end).ok());
        match actual.map(|actual| blame::solo(self, &actual)) {
            Some(rule) if *rule == OWN_STATE => Some(rule),
            suspect => blame::among(reason, suspect),
        }
    }

    fn picture(&self, _step: usize, colour: bool) -> String {
        picture::solo(self, colour)
    }
}
