//! The trait to implement.

use super::{Board, Fault, Placement, Score, Tile};

/// The object that stands between one player and the board for one turn.
///
/// It is made, given the player's placements one by one, and then ended. Nothing is called after
/// the first [`Fault`]. `testfest rules ingenious` lists the rules that it has to enforce.
pub trait Turn {
    /// Begins a turn, in which one placement is owed.
    fn new(setup: Setup) -> Self;

    /// Checks and scores a placement, and gives the administrator's next tile if there is one.
    ///
    /// # Errors
    ///
    /// If no placement is owed, the tile is not in the hand, or it may not lie there.
    fn place(&mut self, placement: Placement) -> Result<Option<Tile>, Fault>;

    /// Hears that the player has no more placements to make.
    ///
    /// # Errors
    ///
    /// If a placement is still owed, and the player has a tile and the board a place for it.
    fn end(&mut self) -> Result<(), Fault>;
}

/// How things stand when a turn begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The board. [`Board::players`] and [`Board::placements`] are enough to build your own.
    pub board: Board,
    /// The player's score.
    pub score: Score,
    /// The player's tiles.
    pub hand: Vec<Tile>,
    /// The tiles that the administrator has left, in the order in which it hands them out.
    pub administrator: Vec<Tile>,
}
