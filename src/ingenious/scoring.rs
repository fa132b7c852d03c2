//! The record of what a placement scored.

use std::fmt;

use super::hex::{DIRECTIONS, Half, Hex};
use super::{Colour, Score};
use crate::text::joined;

/// The points in a colour that earn a bonus placement.
pub(super) const BONUS_AT: u32 = 18;

/// Cells in a row that score for one half of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// The half, which is not itself part of the line.
    pub from: Hex,
    pub direction: Hex,
    pub length: u32,
    pub colour: Colour,
}

impl Line {
    pub fn points(&self) -> (Colour, u32) {
        (self.colour, self.length)
    }

    pub fn cells(&self) -> impl Iterator<Item = Hex> + use<> {
        self.from.ray(self.direction).take(self.length as usize)
    }
}

/// `2 south-east of (4, 0)`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = "north north-east south-east south south-west north-west".split(' ');
        let mut compass = DIRECTIONS.iter().zip(names);
        let name = compass.find_map(|(step, name)| (*step == self.direction).then_some(name));
        let name = name.unwrap_or_default();
        write!(f, "{} {name} of {}", self.length, self.from.cell())
    }
}

/// An accepted placement and its effect on the score.
#[derive(Clone, Debug)]
pub(super) struct Scoring {
    pub halves: [Half; 2],
    pub lines: Vec<Line>,
    pub before: Score,
    pub after: Score,
}

impl Scoring {
    /// The colours that it took to a bonus.
    pub fn bonuses(&self) -> impl Iterator<Item = Colour> {
        Colour::ALL
            .into_iter()
            .filter(|&colour| self.reaches_bonus(colour))
    }

    pub fn reaches_bonus(&self, colour: Colour) -> bool {
        self.before[colour] < BONUS_AT && self.after[colour] >= BONUS_AT
    }

    /// Whether it scored in a colour that had had its bonus.
    pub fn is_past_bonus(&self) -> bool {
        let mut lines = self.lines.iter();
        lines.any(|line| self.before[line.colour] >= BONUS_AT)
    }

    /// A sentence for each colour that it scores in: `RED 17 + 1 = 18, a bonus: 1 north of (4, 0)`.
    pub fn sums(&self) -> Vec<String> {
        let mut colours = self.halves.map(|(_, colour)| colour).to_vec();
        colours.dedup();
        colours.retain(|&colour| self.after[colour] > self.before[colour]);
        if colours.is_empty() {
            return vec!["no points".to_owned()];
        }
        colours.into_iter().map(|colour| self.sum(colour)).collect()
    }

    fn sum(&self, colour: Colour) -> String {
        let (before, after) = (self.before[colour], self.after[colour]);
        let lines = joined(self.lines.iter().filter(|line| line.colour == colour), ", ");

        let outcome = if self.reaches_bonus(colour) {
            "a bonus"
        } else if before >= BONUS_AT {
            "no second bonus"
        } else {
            "no bonus"
        };
        let points = after - before;
        format!("{colour} {before} + {points} = {after}, {outcome}: {lines}")
    }
}
