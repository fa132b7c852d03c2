//! The reference pile.

use crate::Rule;
use crate::spit::decisions::{Decisions, Past, RIGHT};
use crate::spit::rules::{NEW_SPIT, NO_WRAP, OUT_OF_SEQUENCE, SEQUENCE, ZERO};
use crate::spit::{Card, Pile};

/// The [`Pile`] that keeps every rule.
#[derive(Clone, Debug)]
pub struct ReferencePile {
    /// Bottom to top, and never empty.
    cards: Vec<Card>,
    past: Past,
    decided_by: &'static [&'static Rule],
    decisions: Decisions,
}

impl ReferencePile {
    pub(in crate::spit) fn deciding(decisions: Decisions, first: Card) -> Self {
        Self {
            cards: vec![first],
            past: Past {
                played: first,
                refused: None,
            },
            decided_by: &[],
            decisions,
        }
    }

    /// Its cards, bottom to top, however it would list them.
    pub(in crate::spit) fn stack(&self) -> &[Card] {
        &self.cards
    }

    pub(in crate::spit) fn meet_another(&mut self, other: [Card; 2]) {
        self.decisions.meet_another_pile(&mut self.cards, other);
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
        let top = self.decisions.card_to_follow(&self.cards, self.past);
        let follows = self.decisions.follows(top, card);
        self.decided_by = match (is_wrap(top, card), is_about_zero(top, card), follows) {
            (true, _, true) => const { &[&NO_WRAP, &SEQUENCE] },
            (true, _, false) => const { &[&NO_WRAP, &OUT_OF_SEQUENCE] },
            (_, true, true) => const { &[&ZERO, &SEQUENCE] },
            (_, true, false) => const { &[&ZERO, &OUT_OF_SEQUENCE] },
            (_, _, true) => const { &[&SEQUENCE] },
            (_, _, false) => const { &[&OUT_OF_SEQUENCE] },
        };
        self.past.refused = (!follows).then_some(card);
        if !follows {
            return self.decisions.refuse(&mut self.cards, card);
        }
        self.past.played = card;
        self.decisions.accept(&mut self.cards, card);
        true
    }

    fn new_spit(&mut self, card: Card) {
        self.decided_by = const { &[&NEW_SPIT] };
        self.past.refused = None;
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

/// Whether one is a 0, and the other a rank that people may or may not take for its neighbour.
pub(in crate::spit) fn is_about_zero(top: Card, card: Card) -> bool {
    matches!(
        (top.min(card).rank(), top.max(card).rank()),
        (0, 1 | 12 | 13)
    )
}
