//! Where a turn stands.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::scoring::Scoring;
use super::{Board, Score, Setup, Tile};

/// All that decides what a turn does next.
#[derive(Clone)]
pub(super) struct Position {
    pub board: Board,
    pub score: Score,
    pub hand: Vec<Tile>,
    pub administrator: VecDeque<Tile>,
    pub owed: usize,
    pub has_faulted: bool,
    /// The placements accepted so far.
    pub scorings: Vec<Scoring>,
    /// What the last of them got in return.
    pub last_drawn: Option<Tile>,
    /// The score that the turn began with.
    pub first_score: Score,
    /// How many tiles the board had when the turn began.
    first_tiles: usize,
}

impl Position {
    pub fn has_placed(&self) -> bool {
        !self.scorings.is_empty()
    }

    pub fn began_in_opening(&self) -> bool {
        self.first_tiles < self.board.players()
    }

    /// The board as the turn found it.
    pub fn first_board(&self) -> Cow<'_, Board> {
        if !self.has_placed() {
            return Cow::Borrowed(&self.board);
        }
        let mut board = Board::with_starts(self.board.players(), self.board.starts());
        let tiles = self.board.tiles().take(self.first_tiles);
        tiles.for_each(|halves| board.put(halves));
        Cow::Owned(board)
    }
}

impl From<Setup> for Position {
    fn from(setup: Setup) -> Self {
        Self {
            first_tiles: setup.board.placements().len(),
            first_score: setup.score,
            board: setup.board,
            score: setup.score,
            hand: setup.hand,
            administrator: setup.administrator.into(),
            owed: 1,
            has_faulted: false,
            scorings: Vec::new(),
            last_drawn: None,
        }
    }
}
