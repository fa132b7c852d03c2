//! The reference pile.

use crate::Rule;
use crate::spit::decisions::{Decisions, RIGHT};
use crate::spit::rules::{NEW_SPIT, NO_WRAP, OUT_OF_SEQUENCE, SEQUENCE};
use crate::spit::{Card, Pile};

/// The [`Pile`] that keeps every rule.
#[derive(Clone, Debug)]
pub struct ReferencePile {
    /// Bottom to top, and never empty.
    cards: Vec<Card>,
    decided_by: &'static [&'static Rule],
    decisions: Decisions,
}

impl ReferencePile {
    pub(in crate::spit) fn deciding(decisions: Decisions, first: Card) -> Self {
        Self {
            cards: vec![first],
            decided_by: &[],
            decisions,
        }
    }

    /// The rules that decided the last play or new spit, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.decided_by
    }
}

impl Pile for ReferencePile {
    fn new(first: Card) -> Self {
        Self::deciding(RIGHT, first)
    }

    fn play(&mut self, card: Card) -> bool {
        let top = self.top_card();
        if self.decisions.follows(top, card) {
            self.decided_by = const { &[&SEQUENCE] };
            self.decisions.accept(&mut self.cards, card);
            return true;
        }
        self.decided_by = if is_wrap(top, card) {
            const { &[&NO_WRAP, &OUT_OF_SEQUENCE] }
        } else {
            const { &[&OUT_OF_SEQUENCE] }
        };
        self.decisions.refuse(&mut self.cards, card)
    }

    fn new_spit(&mut self, card: Card) {
        self.decided_by = const { &[&NEW_SPIT] };
        self.decisions.new_spit(&mut self.cards, card);
    }

    fn top_card(&self) -> Card {
        *self.cards.last().expect("a pile is never empty")
    }

    fn cards(&self) -> Vec<Card> {
        self.decisions.listing(&self.cards)
    }
}

/// Whether these are a king and an ace, in either order.
pub(in crate::spit) fn is_wrap(top: Card, card: Card) -> bool {
    matches!(
        (top, card),
        (Card::KING, Card::ACE) | (Card::ACE, Card::KING)
    )
}
