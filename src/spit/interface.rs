//! The traits of the pile and the game, and the values that pass through them.

use std::fmt;

/// A card, known by its rank alone: from 0 to 13.
///
/// The ace is 1 and the king 13. No real deck has a 0, but exercises start piles with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of rank 1.
    pub const ACE: Self = Self(1);
    /// The card of rank 13.
    pub const KING: Self = Self(13);

    /// The card of this rank, or `None` above 13.
    pub const fn new(rank: u8) -> Option<Self> {
        if rank <= Self::KING.0 {
            Some(Self(rank))
        } else {
            None
        }
    }

    /// The rank, from 0 to 13.
    pub const fn rank(self) -> u8 {
        self.0
    }
}

/// The rank, as a number.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One of the two players, or one of the two piles. Pile 1 is player 1's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Player 1 or pile 1.
    One,
    /// Player 2 or pile 2.
    Two,
}

impl Side {
    /// Both sides, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The opposite side.
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// This side's place in an array of two: 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// `1` or `2`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.index() + 1).fmt(f)
    }
}

/// The cards that one player of a [`Game`] starts with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    /// The cards that can be played.
    pub hand: Vec<Card>,
    /// The cards to draw, bottom to top: the last is drawn first.
    pub stock: Vec<Card>,
    /// The cards to flip when both players are stuck, bottom to top.
    pub reserve: Vec<Card>,
    /// The card that starts this player's own pile.
    pub pile: Card,
}

/// How a [`Game`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The game goes on.
    Playing,
    /// This player has no card left in hand or stock.
    Won(Side),
    /// Both players are stuck, and there is no card to flip.
    Stalemate,
}

/// A pile that takes cards in sequence. It answers `<pile>` inputs, through [`pile`](super::pile).
pub trait Pile {
    /// A pile of one card.
    fn new(first: Card) -> Self
    where
        Self: Sized;

    /// Puts `card` on top if it is one higher or one lower than the top card, and says whether it
    /// did. King and ace are not neighbours.
    fn play(&mut self, card: Card) -> bool;

    /// Puts `card` on top whatever its rank.
    fn new_spit(&mut self, card: Card);

    /// The card on top.
    fn top_card(&self) -> Card;

    /// Every card, bottom to top.
    fn cards(&self) -> Vec<Card>;
}

/// The game for two. It answers `<spit>` inputs, through [`game`](super::game).
///
/// There are no turns: actions come in the order in which they reach the game. Each says whether
/// it was accepted. A refused action changes nothing, and once the game is over all are refused.
pub trait Game {
    /// A game between player 1 and player 2, with these cards.
    ///
    /// The harness deals each at most five cards in hand, at least one in hand and stock together,
    /// and reserves of the same length.
    fn new(deals: [Deal; 2]) -> Self
    where
        Self: Sized;

    /// Moves one copy of `card` from the player's hand to `pile`, if [`Pile::play`] would take it.
    ///
    /// That ends the other player's declaration, and wins if it leaves hand and stock empty.
    fn play(&mut self, player: Side, card: Card, pile: Side) -> bool;

    /// Moves the top card of the player's stock, if any, to a hand of fewer than five.
    fn draw(&mut self, player: Side) -> bool;

    /// Declares the player stuck, unless they could play or draw. Declaring again is accepted.
    ///
    /// When both have declared, each flips the top card of their reserve on to their own pile, and
    /// both declarations lapse. With empty reserves it is a stalemate instead.
    fn stuck(&mut self, player: Side) -> bool;

    /// Whether the game goes on, or how it ended.
    fn status(&self) -> Status;

    /// The card on top of `pile`.
    fn top_card(&self, pile: Side) -> Card;

    /// The player's hand, in any order.
    fn hand(&self, player: Side) -> Vec<Card>;
}
