//! The simple player's trait, the table at which that player sits, and the piles on it.

mod pile;

pub use self::pile::ReferencePile;
pub(super) use self::pile::{is_about_zero, is_wrap};
use crate::spit::decisions::{Decisions, RIGHT};
use crate::spit::{Card, Pile, Side};

/// The simple player, who plays alone at a [`Table`]. It answers `<solo>` inputs, through
/// [`solo`](super::solo).
pub trait Player {
    /// A player with these one to five cards, front to end.
    fn new(hand: Vec<Card>) -> Self
    where
        Self: Sized;

    /// Counts misses from 0, and repeats three steps until the hand is empty:
    ///
    /// 1. With five misses counted, call [`Table::stuck`] and count from 0 again. Return at once
    ///    if it gives `false`.
    /// 2. With fewer than five cards in hand, [`Table::draw`] one to the end of the hand.
    /// 3. Take the last card of the hand, and [`Table::spit_on`] pile 1, or else pile 2. If both
    ///    refuse it, put it at the front of the hand and count a miss.
    fn play(&mut self, table: &mut Table);

    /// The cards still in hand, in any order.
    fn hand(&self) -> Vec<Card>;
}

/// What a [`Player`] plays with: two piles, a stock and a reserve.
///
/// The table keeps the rules of the piles. When to draw, what to play and when to be stuck is up
/// to the player.
#[derive(Clone, Debug)]
pub struct Table {
    stock: Vec<Card>,
    reserve: Vec<Card>,
    piles: [ReferencePile; 2],
    blocked: bool,
    decisions: Decisions,
}

impl Table {
    /// A table with a stock and a reserve, both bottom to top, and the first card of each pile.
    pub fn new(stock: Vec<Card>, reserve: Vec<Card>, piles: [Card; 2]) -> Self {
        Self::deciding(RIGHT, stock, reserve, piles)
    }

    pub(super) fn deciding(
        decisions: Decisions,
        stock: Vec<Card>,
        reserve: Vec<Card>,
        piles: [Card; 2],
    ) -> Self {
        Self {
            stock,
            reserve,
            piles: piles.map(|first| ReferencePile::deciding(decisions, first)),
            blocked: false,
            decisions,
        }
    }

    /// Offers `card` to a pile, and says whether the pile took it.
    pub fn spit_on(&mut self, pile: Side, card: Card) -> bool {
        self.piles[self.decisions.pile_at(pile).index()].play(card)
    }

    /// Takes the top card of the stock, if it has any.
    pub fn draw(&mut self) -> Option<Card> {
        self.decisions.solo_draw(&mut self.stock)
    }

    /// Flips the top card of the reserve on to pile 1, and says whether there was one.
    pub fn stuck(&mut self) -> bool {
        let side = self.decisions.pile_at(self.decisions.solo_flip_pile());
        let pile = &mut self.piles[side.index()];
        match self.decisions.solo_flip(&mut self.reserve) {
            Some(card) => pile.new_spit(card),
            None => self.blocked = true,
        }
        !self.blocked
    }

    /// Whether [`Table::stuck`] has found the reserve empty.
    pub fn is_blocked(&self) -> bool {
        self.blocked
    }

    /// One of the two piles.
    pub fn pile(&self, pile: Side) -> &ReferencePile {
        &self.piles[self.decisions.pile_at(pile).index()]
    }

    /// What is left of the stock, bottom to top.
    pub fn stock(&self) -> &[Card] {
        &self.stock
    }

    /// What is left of the reserve, bottom to top.
    pub fn reserve(&self) -> &[Card] {
        &self.reserve
    }
}
