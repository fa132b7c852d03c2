//! Where a turn stands.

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
}

impl From<Setup> for Position {
    fn from(setup: Setup) -> Self {
        Self {
            board: setup.board,
            score: setup.score,
            hand: setup.hand,
            administrator: setup.administrator.into(),
            owed: 1,
            has_faulted: false,
            scorings: Vec::new(),
        }
    }
}
