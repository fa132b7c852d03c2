//! The small decisions that make up a turn. Each is right until overridden.

use std::collections::VecDeque;

use macro_rules_attribute::apply;

use super::hex::{DIRECTIONS, Half, Hex};
use super::pieces::Step;
use super::position::Position;
use super::rules::Breach;
use super::scoring::{Line, Scoring};
use super::{Board, Cell, Colour, Placement, Score, Setup, Tile};
use crate::mutant::decisions;

/// A rule of the board that two cells which exist can break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    Joined,
    Free,
    Touching,
    Opening,
}

impl Check {
    /// In the order in which they are made.
    const ALL: [Self; 4] = [Self::Joined, Self::Free, Self::Touching, Self::Opening];
}

#[apply(decisions)]
impl Decisions {
    /// What the turn takes the input to say.
    pub fn set_up(self, given: Setup) -> Setup {
        given
    }

    /// The answer, given the steps that the actions led to and where they left the turn.
    pub fn report(self, _now: &Position, _actions: &[Placement], steps: Vec<Step>) -> Vec<Step> {
        steps
    }

    pub fn is_cut_short(self, now: &Position) -> bool {
        now.has_faulted
    }

    pub fn may_place(self, now: &Position, _placement: Placement) -> bool {
        now.owed > 0
    }

    pub fn holds(self, now: &Position, tile: Tile) -> bool {
        now.hand.iter().any(|held| held.matches(tile))
    }

    pub fn give_up(self, hand: &mut Vec<Tile>, tile: Tile) {
        let find = |wanted: Tile| hand.iter().position(|&held| held == wanted);
        if let Some(index) = find(tile).or_else(|| find(tile.flipped())) {
            hand.remove(index);
        }
    }

    /// The placement as it goes on the board.
    pub fn as_laid(self, _now: &Position, placement: Placement) -> Placement {
        placement
    }

    /// Applies all five rules of the board.
    pub fn check(self, board: &Board, placement: Placement) -> Result<[Half; 2], Breach> {
        let halves = self.fit(board, placement)?;
        self.test(board, Check::Opening, halves).map(|()| halves)
    }

    /// Applies the four core rules of the board.
    pub fn fit(self, board: &Board, placement: Placement) -> Result<[Half; 2], Breach> {
        let halves = self.locate_both(board, placement)?;
        for check in [Check::Joined, Check::Free, Check::Touching] {
            self.test(board, check, halves)?;
        }
        Ok(halves)
    }

    /// Applies all five rules of the board to an action.
    pub fn admit(self, now: &Position, placement: Placement) -> Result<[Half; 2], Breach> {
        let halves = self.locate_both(&now.board, self.as_laid(now, placement))?;
        for check in Check::ALL {
            self.test_in_turn(now, check, halves)?;
        }
        Ok(halves)
    }

    pub fn test_in_turn(
        self,
        now: &Position,
        check: Check,
        halves: [Half; 2],
    ) -> Result<(), Breach> {
        self.test(&now.board, check, halves)
    }

    pub fn test(self, board: &Board, check: Check, halves: [Half; 2]) -> Result<(), Breach> {
        let pair = [halves[0].0, halves[1].0];
        let breach = match check {
            Check::Joined => (!self.are_joined(pair[0], pair[1])).then_some(Breach::Apart),
            Check::Free => self.taken(board, pair).map(|hex| Breach::Taken(hex.cell())),
            Check::Touching => (!self.touches(board, halves)).then_some(Breach::Adrift),
            Check::Opening => (!self.opening_allows(board, pair)).then_some(Breach::Opening),
        };
        breach.map_or(Ok(()), Err)
    }

    pub fn locate_both(self, board: &Board, placement: Placement) -> Result<[Half; 2], Breach> {
        let locate = |cell| self.locate(board, cell).ok_or(Breach::OffBoard(cell));
        let Placement { tile, cells } = placement;
        Ok([(locate(cells[0])?, tile.0), (locate(cells[1])?, tile.1)])
    }

    pub fn locate(self, board: &Board, cell: Cell) -> Option<Hex> {
        Hex::of(cell, self.rim(board))
    }

    pub fn rim(self, board: &Board) -> u32 {
        board.rim()
    }

    pub fn are_joined(self, first: Hex, second: Hex) -> bool {
        first.is_next_to(second)
    }

    /// The first of the two cells that is coloured already.
    pub fn taken(self, board: &Board, pair: [Hex; 2]) -> Option<Hex> {
        pair.into_iter().find(|&hex| self.is_taken(board, hex))
    }

    pub fn is_taken(self, board: &Board, hex: Hex) -> bool {
        board.at(hex).is_some()
    }

    pub fn touches(self, board: &Board, halves: [Half; 2]) -> bool {
        self.half_touches(board, halves[0]) || self.half_touches(board, halves[1])
    }

    pub fn half_touches(self, board: &Board, half: Half) -> bool {
        let (hex, colour) = half;
        hex.neighbours()
            .any(|next| self.can_be_touched(board, next, colour))
    }

    pub fn can_be_touched(self, board: &Board, hex: Hex, _by: Colour) -> bool {
        board.at(hex).is_some()
    }

    pub fn opening_allows(self, board: &Board, pair: [Hex; 2]) -> bool {
        board.opening_allows(pair)
    }

    pub fn lay(self, board: &mut Board, halves: [Half; 2]) {
        board.put(halves);
    }

    pub fn scoring(self, now: &Position, halves: [Half; 2]) -> Scoring {
        let lines = self.lines_in_turn(now, halves);
        Scoring {
            halves,
            before: now.score,
            after: self.new_score(now.score, &lines),
            lines,
        }
    }

    pub fn lines_in_turn(self, now: &Position, halves: [Half; 2]) -> Vec<Line> {
        self.lines(&now.board, halves)
    }

    /// Every line that scores for a tile, whether or not the tile is on the board yet.
    pub fn lines(self, board: &Board, halves: [Half; 2]) -> Vec<Line> {
        let [first, second] = halves;
        let mut lines = Vec::new();
        for (half, other) in [(first, second), (second, first)] {
            for direction in DIRECTIONS {
                if self.looks_along(direction, half.0, other.0) {
                    lines.push(self.line(board, half, direction));
                }
            }
        }
        lines.retain(|line| line.length > 0);
        lines
    }

    pub fn looks_along(self, direction: Hex, half: Hex, other_half: Hex) -> bool {
        half + direction != other_half
    }

    pub fn line(self, board: &Board, half: Half, direction: Hex) -> Line {
        let (from, colour) = half;
        Line {
            from,
            direction,
            length: self.length(board, half, direction) as u32,
            colour,
        }
    }

    pub fn length(self, board: &Board, half: Half, direction: Hex) -> usize {
        let (from, colour) = half;
        let cells = from
            .ray(direction)
            .filter(|&hex| !self.jumps(board, hex, colour));
        cells
            .take_while(|&hex| self.counts(board, hex, colour))
            .count()
    }

    /// Whether a line carries on past a cell that does not count.
    pub fn jumps(self, _board: &Board, _hex: Hex, _colour: Colour) -> bool {
        false
    }

    pub fn counts(self, board: &Board, hex: Hex, colour: Colour) -> bool {
        board.at(hex) == Some(colour)
    }

    pub fn new_score(self, before: Score, lines: &[Line]) -> Score {
        before.plus(lines.iter().map(Line::points))
    }

    pub fn bonuses(self, scoring: &Scoring) -> usize {
        let earns = |&colour: &Colour| self.earns_bonus(scoring, colour);
        Colour::ALL.into_iter().filter(earns).count()
    }

    pub fn earns_bonus(self, scoring: &Scoring, colour: Colour) -> bool {
        scoring.reaches_bonus(colour)
    }

    /// What is owed once a placement has been made that earns `bonuses`.
    pub fn owed_after(self, now: &Position, bonuses: usize) -> usize {
        now.owed.saturating_sub(1) + bonuses
    }

    /// The tile that the placement just made gets in return.
    pub fn hand_out(self, now: &mut Position) -> Option<Tile> {
        self.draw(&mut now.administrator)
    }

    pub fn draw(self, administrator: &mut VecDeque<Tile>) -> Option<Tile> {
        administrator.remove(self.place_of_next(administrator))
    }

    pub fn place_of_next(self, _administrator: &VecDeque<Tile>) -> usize {
        0
    }

    pub fn receive(self, hand: &mut Vec<Tile>, drawn: Option<Tile>) {
        hand.extend(drawn);
    }

    pub fn may_stop(self, now: &Position) -> bool {
        now.owed == 0 || self.is_excused(now)
    }

    pub fn is_excused(self, now: &Position) -> bool {
        self.has_no_tile(&now.hand) || !self.has_room(&now.board)
    }

    pub fn has_no_tile(self, hand: &[Tile]) -> bool {
        hand.is_empty()
    }

    pub fn has_room(self, board: &Board) -> bool {
        board.has_room()
    }
}
