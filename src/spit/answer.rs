//! The steps of answers, and their spelling. Hands are sorted, so that equal steps mean the same.

use super::{Card, Side, Status};
use crate::xml::Element;

pub(super) const OUTCOMES: &[(&str, bool)] = &[("out", false), ("blocked", true)];

pub(super) const STATUSES: &[(&str, Status)] = &[
    ("playing", Status::Playing),
    ("won1", Status::Won(Side::One)),
    ("won2", Status::Won(Side::Two)),
    ("stalemate", Status::Stalemate),
];

/// A step of the answer to a `<pile>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PileStep {
    Action { top: Card, refused: bool },
    End(Vec<Card>),
}

impl PileStep {
    pub fn write(&self) -> Element {
        match self {
            Self::Action { top, refused } => Element::new("step")
                .with("top", top)
                .with_flag("refused", *refused),
            Self::End(pile) => Element::new("end").with_list("pile", pile),
        }
    }
}

/// The one step of the answer to a `<solo>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SoloEnd {
    pub blocked: bool,
    pub hand: Vec<Card>,
    pub stock: Vec<Card>,
    pub reserve: Vec<Card>,
    pub piles: [Vec<Card>; 2],
}

impl SoloEnd {
    pub fn write(&self) -> Element {
        Element::new("end")
            .with("outcome", self.outcome())
            .with_list("hand", &self.hand)
            .with_list("stock", &self.stock)
            .with_list("reserve", &self.reserve)
            .with_list("pile1", &self.piles[0])
            .with_list("pile2", &self.piles[1])
    }

    pub fn outcome(&self) -> &'static str {
        keyword(OUTCOMES, self.blocked)
    }

    pub fn results(&self) -> Element {
        Element::results([self.write()])
    }
}

/// A step of the answer to a `<spit>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameStep {
    pub status: Status,
    pub tops: [Card; 2],
    pub hands: [Vec<Card>; 2],
    pub refused: bool,
}

impl GameStep {
    pub fn write(&self) -> Element {
        Element::new("step")
            .with("status", keyword(STATUSES, self.status))
            .with_list("tops", self.tops)
            .with_list("hand1", &self.hands[0])
            .with_list("hand2", &self.hands[1])
            .with_flag("refused", self.refused)
    }
}

pub(super) fn sorted(mut hand: Vec<Card>) -> Vec<Card> {
    hand.sort_unstable();
    hand
}

/// The keyword that stands for `value` among `choices`.
fn keyword<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    let choice = choices.iter().find(|(_, choice)| *choice == value);
    choice.expect("every value has a keyword").0
}
