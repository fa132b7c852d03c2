//! The interface between a player and the administrator of a whole game.

use super::{Board, Fault, Placement, ReferenceTurn, Score, Tile, Turn};

/// One side of a whole game. `docs/ingenious.md` has the use cases that it follows from.
///
/// A game calls [`start`](Self::start) once, [`play`](Self::play) for each turn, and
/// [`finish`](Self::finish) once. A player that commits a fault or panics is put out: it gets no
/// more turns, but still hears the outcome.
pub trait Player {
    /// Hears that a game begins, how many play it, its own seat from 0, and its first six tiles.
    fn start(&mut self, _players: usize, _seat: usize, _hand: &[Tile]) {}

    /// Places tiles for as long as [`PlayerTurn::must_place`], which holds to begin with.
    fn play(&mut self, turn: &mut PlayerTurn<'_>);

    /// Hears how the game ended.
    fn finish(&mut self, _outcome: &Outcome) {}
}

/// The turn object as a player sees it: all that lies open on the table, and one way to act.
///
/// It shows neither the bag nor another hand, and cannot be made, copied or kept.
pub struct PlayerTurn<'game> {
    pub(super) turn: &'game mut ReferenceTurn,
    pub(super) scores: &'game [Score],
    /// The first fault, kept here because a player may ignore the error that it is given.
    pub(super) fault: &'game mut Option<Fault>,
}

impl PlayerTurn<'_> {
    /// The board, with this turn's placements.
    pub fn board(&self) -> &Board {
        self.turn.board()
    }

    /// The player's tiles, with those drawn in this turn.
    pub fn hand(&self) -> &[Tile] {
        self.turn.hand()
    }

    /// The player's score, with this turn's points.
    pub fn score(&self) -> Score {
        self.turn.score()
    }

    /// Everybody's score when this turn began, by seat.
    pub fn scores(&self) -> &[Score] {
        self.scores
    }

    /// Whether a placement is owed and can be made. Returning while it is, is a fault.
    pub fn must_place(&self) -> bool {
        self.turn.must_place()
    }

    /// Places a tile, and gives the one drawn for it unless the bag is empty.
    ///
    /// # Errors
    ///
    /// If the placement breaks a rule. The player is then out, whatever else it does.
    pub fn place(&mut self, placement: Placement) -> Result<Option<Tile>, Fault> {
        self.turn.place(placement).inspect_err(|fault| {
            self.fault.get_or_insert_with(|| fault.clone());
        })
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The final board.
    pub board: Board,
    /// How each player did, by seat.
    pub standings: Vec<Standing>,
}

/// How one player did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// One more than the number of players who did better, or `None` for one who was put out.
    pub rank: Option<usize>,
    /// The score after its last complete turn.
    pub score: Score,
    /// Why it was put out, if it was.
    pub fault: Option<Fault>,
}
