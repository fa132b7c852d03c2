//! The values that a turn speaks of.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The colour of half a tile, or of a start cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Starts at cell (5, 0).
    Blue,
    /// Starts at cell (5, 5).
    Orange,
    /// Starts at cell (5, 10).
    Yellow,
    /// Starts at cell (5, 15).
    Purple,
    /// Starts at cell (5, 20).
    Red,
    /// Starts at cell (5, 25).
    Green,
}

impl Colour {
    /// The six colours, in the order of their start cells: clockwise from north.
    pub const ALL: [Self; 6] = [
        Self::Blue,
        Self::Orange,
        Self::Yellow,
        Self::Purple,
        Self::Red,
        Self::Green,
    ];

    pub(super) fn name(self) -> &'static str {
        ["BLUE", "ORANGE", "YELLOW", "PURPLE", "RED", "GREEN"][self as usize]
    }
}

/// In capitals, as in a document.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Two joined hexagons. `==` minds which way round they are; [`Tile::matches`] does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub Colour, pub Colour);

impl Tile {
    /// The same tile the other way round.
    #[must_use]
    pub fn flipped(self) -> Self {
        Self(self.1, self.0)
    }

    /// Whether the two have the same colours, either way round.
    pub fn matches(self, other: Self) -> bool {
        self == other || self == other.flipped()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

/// The address of a cell, which need not exist on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The distance from the centre: `d` in a document.
    pub ring: u32,
    /// The place on that ring, clockwise from 0 in the north: `a` in a document.
    pub position: u32,
}

impl Cell {
    /// The cell that a document calls (`d`, `a`).
    pub const fn new(ring: u32, position: u32) -> Self {
        Self { ring, position }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.ring, self.position)
    }
}

/// A tile on two cells, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The tile, the way round that it is placed.
    pub tile: Tile,
    /// The cells of its first and of its second colour.
    pub cells: [Cell; 2],
}

impl Placement {
    /// Each cell with the colour that it gets.
    pub fn halves(self) -> [(Cell, Colour); 2] {
        [(self.cells[0], self.tile.0), (self.cells[1], self.tile.1)]
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tile, cells } = self;
        write!(f, "{} {} and {} {}", tile.0, cells[0], tile.1, cells[1])
    }
}

/// Points in each colour, indexed by [`Colour`]. The default is none in any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score([u32; 6]);

impl Score {
    /// The six numbers, lowest first. Of two players, the one with the greater array is ahead.
    pub fn lowest_first(mut self) -> [u32; 6] {
        self.0.sort_unstable();
        self.0
    }

    pub(super) fn plus(mut self, points: impl IntoIterator<Item = (Colour, u32)>) -> Self {
        for (colour, points) in points {
            self[colour] = self[colour].saturating_add(points);
        }
        self
    }
}

impl Index<Colour> for Score {
    type Output = u32;

    fn index(&self, colour: Colour) -> &u32 {
        &self.0[colour as usize]
    }
}

impl IndexMut<Colour> for Score {
    fn index_mut(&mut self, colour: Colour) -> &mut u32 {
        &mut self.0[colour as usize]
    }
}

/// A player has broken a rule. The reason is free text: it is shown, never compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Fault {
    reason: String,
}

impl Fault {
    /// A fault with this reason.
    pub fn new(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self { reason }
    }
}

/// One step of an answer: `<tile>`, `<false/>` or `<bad>`.
pub(super) type Step = Result<Option<Tile>, Fault>;
