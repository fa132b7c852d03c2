//! Trying and placing a tile on a [`Board`], by the same decisions as the reference.

use super::decisions::RIGHT;
use super::rules::Breach;
use super::scoring::Line;
use super::{Board, Fault, Placement, Score};

impl Board {
    /// What a placement would score.
    ///
    /// # Errors
    ///
    /// If it breaks one of the five rules of the board.
    pub fn points(&self, placement: Placement) -> Result<Score, Fault> {
        let halves = RIGHT.check(self, placement).map_err(Breach::fault)?;
        let lines = RIGHT.lines(self, halves);
        Ok(Score::default().plus(lines.iter().map(Line::points)))
    }

    /// Puts a tile on the board.
    ///
    /// # Errors
    ///
    /// If that breaks one of the five rules of the board, which then stays as it was.
    pub fn place(&mut self, placement: Placement) -> Result<(), Fault> {
        self.put(RIGHT.check(self, placement).map_err(Breach::fault)?);
        Ok(())
    }
}
