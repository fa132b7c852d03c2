//! The board: which cell has which colour, and where a tile may go.

use std::fmt;
use std::ops::RangeInclusive;

use super::hex::{DIRECTIONS, Half, Hex};
use super::{Cell, Colour, Placement, Tile};

/// How many can play.
pub(super) const PLAYERS: RangeInclusive<usize> = 2..=6;
/// The ring of the start cells, whatever the size of the board.
pub(super) const START_RING: u32 = 5;
/// The grid has a ring more than the largest board, where a mutant may put a tile.
const GRID_RIM: usize = 10;
const GRID_SIDE: usize = 2 * GRID_RIM + 1;

/// There is no game for this many players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Ingenious is for 2 to 6 players, not {0}")]
pub struct PlayerCountError(usize);

/// A board with its six start cells and the tiles placed so far, all of them legally.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    players: usize,
    placements: Vec<Placement>,
    grid: [Option<Colour>; GRID_SIDE * GRID_SIDE],
    starts: [Hex; 6],
    /// The start cells that no tile touches.
    unclaimed: Vec<Hex>,
}

impl Board {
    /// The board for this many players, with no tile on it.
    ///
    /// # Errors
    ///
    /// Unless there are 2 to 6 players.
    pub fn new(players: usize) -> Result<Self, PlayerCountError> {
        if !PLAYERS.contains(&players) {
            return Err(PlayerCountError(players));
        }
        let starts = DIRECTIONS.map(|direction| direction * START_RING);
        Ok(Self::with_starts(players, starts))
    }

    /// The number of players that it is for.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The number of the outermost ring.
    pub fn rim(&self) -> u32 {
        self.players as u32 + 3
    }

    /// The tiles on it, oldest first.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The colour of a cell, or `None` if it is empty or does not exist.
    pub fn colour(&self, cell: Cell) -> Option<Colour> {
        self.at(Hex::of(cell, self.rim())?)
    }

    /// Each pair of cells that a tile may be placed on, once. It fits there either way round.
    pub fn legal_places(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.legal_pairs().map(|pair| pair.map(Hex::cell))
    }

    pub(super) fn legal_pairs(&self) -> impl Iterator<Item = [Hex; 2]> {
        let is_free = |hex: &Hex| self.contains(*hex) && self.at(*hex).is_none();
        Hex::within(self.rim())
            .filter(is_free)
            .flat_map(move |hex| {
                let partners = hex.neighbours().take(3).filter(is_free);
                partners.map(move |partner| [hex, partner])
            })
            .filter(|&pair| self.touches(pair) && self.opening_allows(pair))
    }

    /// An empty board with the start cells, in the order of [`Colour::ALL`], at these points.
    pub(super) fn with_starts(players: usize, starts: [Hex; 6]) -> Self {
        let mut board = Self {
            players,
            placements: Vec::new(),
            grid: [None; GRID_SIDE * GRID_SIDE],
            starts,
            unclaimed: starts.to_vec(),
        };
        for half in starts.into_iter().zip(Colour::ALL) {
            board.paint(half);
        }
        board
    }

    /// The same tiles on a board with its start cells at these points.
    pub(super) fn with_starts_moved(&self, starts: [Hex; 6]) -> Self {
        let mut moved = Self::with_starts(self.players, starts);
        self.tiles().for_each(|halves| moved.put(halves));
        moved
    }

    /// Puts a tile on the board unchecked.
    pub(super) fn put(&mut self, halves: [Half; 2]) {
        for (hex, colour) in halves {
            self.paint((hex, colour));
            self.unclaimed.retain(|start| !start.is_next_to(hex));
        }
        self.placements.push(Placement {
            tile: Tile(halves[0].1, halves[1].1),
            cells: halves.map(|(hex, _)| hex.cell()),
        });
    }

    /// The halves of each tile on the board, oldest first.
    pub(super) fn tiles(&self) -> impl DoubleEndedIterator<Item = [Half; 2]> {
        let half = |(cell, colour)| Some((Hex::of(cell, self.rim())?, colour));
        let halves = move |placement: &Placement| {
            let [first, second] = placement.halves();
            Some([half(first)?, half(second)?])
        };
        self.placements.iter().filter_map(halves)
    }

    pub(super) fn starts(&self) -> [Hex; 6] {
        self.starts
    }

    pub(super) fn unclaimed_starts(&self) -> &[Hex] {
        &self.unclaimed
    }

    pub(super) fn contains(&self, hex: Hex) -> bool {
        hex.ring() <= self.rim()
    }

    pub(super) fn at(&self, hex: Hex) -> Option<Colour> {
        self.grid[slot(hex)?]
    }

    pub(super) fn has_room(&self) -> bool {
        self.legal_pairs().next().is_some()
    }

    pub(super) fn borders_colour(&self, hex: Hex) -> bool {
        hex.neighbours().any(|next| self.at(next).is_some())
    }

    pub(super) fn touches(&self, [first, second]: [Hex; 2]) -> bool {
        self.borders_colour(first) || self.borders_colour(second)
    }

    pub(super) fn is_opening(&self) -> bool {
        self.placements.len() < self.players
    }

    pub(super) fn opening_allows(&self, pair: [Hex; 2]) -> bool {
        !self.is_opening() || self.claims_a_start(pair)
    }

    /// Whether a tile there would be the first to touch some start cell.
    pub(super) fn claims_a_start(&self, pair: [Hex; 2]) -> bool {
        let is_touched = |start: &Hex| pair.iter().any(|hex| hex.is_next_to(*start));
        self.unclaimed.iter().any(is_touched)
    }

    fn paint(&mut self, (hex, colour): Half) {
        if let Some(slot) = slot(hex) {
            self.grid[slot] = Some(colour);
        }
    }
}

fn slot(hex: Hex) -> Option<usize> {
    let column = GRID_RIM.checked_add_signed(hex.q as isize)?;
    let row = GRID_RIM.checked_add_signed(hex.r as isize)?;
    (column < GRID_SIDE && row < GRID_SIDE).then_some(column * GRID_SIDE + row)
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("players", &self.players)
            .field("placements", &self.placements)
            .finish_non_exhaustive()
    }
}
