//! The board at one step of a turn, with the placement and the lines that it scores.

mod svg;
mod text;

use super::ReferenceTurn;
use super::decisions::RIGHT;
use super::hex::{Half, Hex};
use super::scoring::{Line, Scoring};
use super::story::{self, Event};
use super::wire::Input;
use super::{Colour, Placement};

/// What a picture shows.
pub(super) struct Scene {
    turn: ReferenceTurn,
    /// The placement whose lines are drawn.
    scoring: Option<Scoring>,
    refused: Option<Placement>,
}

impl Scene {
    /// The scene at a step of the answer. Any step past the last one shows the end of the turn.
    pub fn at(input: &Input, step: usize) -> Self {
        let mut story = story::tell(input, RIGHT);
        story.retain(|moment| moment.event != Event::AfterFault);
        let moment = story.swap_remove(step.min(story.len() - 1));
        let refused = match moment.event {
            Event::Refused(placement) => Some(placement),
            _ => None,
        };
        // The last scoring explains what is owed, but not why a tile does not fit.
        let is_about_score = refused.is_none() || moment.turn.now.owed == 0;
        let scoring = moment.turn.now.scorings.last().filter(|_| is_about_score);
        Self {
            scoring: scoring.cloned(),
            refused,
            turn: moment.turn,
        }
    }

    fn placed(&self) -> impl Iterator<Item = Half> {
        self.scoring.iter().flat_map(|scoring| scoring.halves)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.scoring.iter().flat_map(|scoring| &scoring.lines)
    }

    /// The halves of the refused tile that are on the board or just outside it.
    fn refused_halves(&self) -> impl Iterator<Item = Half> {
        let reach = self.turn.now.board.rim() + 1;
        let halves = self.refused.into_iter().flat_map(Placement::halves);
        halves.filter_map(move |(cell, colour)| Some((Hex::of(cell, reach)?, colour)))
    }

    /// The outermost ring that has anything to draw.
    fn reach(&self) -> u32 {
        let rings = self.refused_halves().map(|(hex, _)| hex.ring());
        rings.fold(self.turn.now.board.rim(), u32::max)
    }

    /// The placement whose lines are drawn, in words.
    fn placed_in_words(&self) -> Option<String> {
        let number = self.turn.now.scorings.len();
        let placement = self
            .scoring
            .as_ref()
            .and(self.turn.now.board.placements().last())?;
        Some(format!("placement {number}: {placement}"))
    }
}

/// Hexagons stand in columns, and neighbouring columns are half a cell out of step.
fn column_and_half_row(hex: Hex) -> (i32, i32) {
    (hex.q, 2 * hex.r + hex.q)
}

/// The six colours have six initials, so no picture relies on colour alone.
fn initial(colour: Colour) -> &'static str {
    &colour.name()[..1]
}
