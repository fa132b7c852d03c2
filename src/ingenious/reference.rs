//! The reference turn.

use std::fmt;

use super::decisions::{Decisions, RIGHT};
use super::hex::Half;
use super::position::Position;
use super::rules::{self, Breach};
use super::scoring::{BONUS_AT, Scoring};
use super::{Board, Colour, Fault, Placement, Score, Setup, Tile, Turn};
use crate::Rule;
use crate::rule::Trace;

/// A colour that stays this few points short of a bonus makes the scoring decide that none is owed.
const NEAR_MISS: u32 = 3;

/// The kit's own [`Turn`], which also says which rules decided each action.
///
/// After a fault it refuses everything, and stays as it was before the faulty action.
#[derive(Clone)]
pub struct ReferenceTurn {
    pub(super) now: Position,
    decisions: Decisions,
    trace: Trace,
}

impl Turn for ReferenceTurn {
    fn new(setup: Setup) -> Self {
        Self::deciding(RIGHT, setup)
    }

    fn place(&mut self, placement: Placement) -> Result<Option<Tile>, Fault> {
        self.act(|turn| turn.try_to_place(placement))
    }

    fn end(&mut self) -> Result<(), Fault> {
        self.act(Self::try_to_stop)
    }
}

impl ReferenceTurn {
    /// The board, with this turn's placements.
    pub fn board(&self) -> &Board {
        &self.now.board
    }

    /// The player's score, with this turn's points.
    pub fn score(&self) -> Score {
        self.now.score
    }

    /// The player's tiles, those just drawn last.
    pub fn hand(&self) -> &[Tile] {
        &self.now.hand
    }

    /// How many placements are owed, whether or not they can be made.
    pub fn owed(&self) -> usize {
        self.now.owed
    }

    /// The rules that decided the last call of [`Turn::place`] or [`Turn::end`].
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.trace.rules()
    }

    pub(super) fn deciding(decisions: Decisions, setup: Setup) -> Self {
        Self {
            now: decisions.set_up(setup).into(),
            decisions,
            trace: Trace::default(),
        }
    }

    /// Whether stopping now would be a fault.
    pub(super) fn must_place(&self) -> bool {
        !self.now.has_faulted && !self.decisions.may_stop(&self.now)
    }

    /// Whether some colour is just short of a bonus.
    pub(super) fn is_near_bonus(&self) -> bool {
        let near = BONUS_AT - NEAR_MISS..BONUS_AT;
        Colour::ALL
            .iter()
            .any(|&c| near.contains(&self.now.score[c]))
    }

    fn act<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T, Breach>) -> Result<T, Fault> {
        self.trace.clear();
        let outcome = match self.decisions.is_cut_short(&self.now) {
            true => Err(Breach::AfterFault),
            false => action(self),
        };
        outcome.map_err(|breach| {
            self.now.has_faulted = true;
            self.cite_breach(breach);
            breach.fault()
        })
    }

    fn try_to_place(&mut self, placement: Placement) -> Result<Option<Tile>, Breach> {
        let decide = self.decisions;
        if !decide.may_place(&self.now, placement) {
            return Err(Breach::NothingOwed);
        }
        if !decide.holds(&self.now, placement.tile) {
            return Err(Breach::NotInHand(placement.tile));
        }
        let halves = decide.admit(&self.now, placement)?;
        self.cite_acceptance(placement.tile, halves);

        decide.give_up(&mut self.now.hand, placement.tile);
        decide.lay(&mut self.now.board, halves);

        let scoring = decide.scoring(&self.now, halves);
        self.now.score = scoring.after;
        self.now.owed = decide.owed_after(&self.now, decide.bonuses(&scoring));
        self.now.scorings.push(scoring);

        let drawn = decide.hand_out(&mut self.now);
        decide.receive(&mut self.now.hand, drawn);
        self.now.last_drawn = drawn;
        Ok(drawn)
    }

    fn try_to_stop(&mut self) -> Result<(), Breach> {
        if !self.now.has_placed() {
            self.trace.cite(&rules::NO_ACTIONS);
        }
        if !self.decisions.may_stop(&self.now) {
            return Err(Breach::StillOwed);
        }
        if self.now.owed == 0 {
            self.cite_why_nothing_is_owed();
        } else {
            self.trace.cite(&rules::EXCUSED);
            self.cite_bonuses();
        }
        Ok(())
    }

    /// The rules that a placement merely keeps to are not cited: a program that lacks one of them
    /// accepts the placement too.
    fn cite_acceptance(&mut self, tile: Tile, halves: [Half; 2]) {
        if !self.now.hand.contains(&tile) {
            self.trace.cite(&rules::EITHER_WAY_ROUND);
        }
        // The turn's own earlier tiles ended the opening.
        if self.now.began_in_opening() && !self.now.board.claims_a_start(halves.map(|it| it.0)) {
            self.trace.cite(&rules::OPENING);
        }
        self.cite_bonuses();
        self.trace.cite(match self.now.administrator.is_empty() {
            true => &rules::NO_TILES_LEFT,
            false => &rules::DRAW,
        });
    }

    fn cite_breach(&mut self, breach: Breach) {
        self.trace.cite(breach.rule());
        match breach {
            Breach::NothingOwed => self.cite_why_nothing_is_owed(),
            Breach::StillOwed => self.cite_bonuses(),
            Breach::Opening => self.trace.cite(&rules::FIRST_FAULT),
            Breach::AfterFault => {}
            _ if self.decisions.is_excused(&self.now) => self.trace.cite(&rules::EXCUSED),
            _ => {}
        }
    }

    fn cite_bonuses(&mut self) {
        if self
            .now
            .scorings
            .iter()
            .any(|s| s.bonuses().next().is_some())
        {
            self.trace.extend([&rules::BONUS, &rules::SCORE]);
        }
    }

    fn cite_why_nothing_is_owed(&mut self) {
        if self.now.scorings.iter().any(Scoring::is_past_bonus) {
            self.trace.cite(&rules::BONUS_ONCE);
        }
        if self.is_near_bonus() {
            self.trace.extend([&rules::SCORE, &rules::BONUS]);
        }
        self.cite_bonuses();
    }
}

impl fmt::Debug for ReferenceTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReferenceTurn")
            .field("board", &self.now.board)
            .field("score", &self.now.score)
            .field("hand", &self.now.hand)
            .field("owed", &self.now.owed)
            .finish_non_exhaustive()
    }
}
