//! The reference engine, which keeps every rule and says which ones applied.

use std::fmt;

use super::State::{Lost, Ready, Rolled, Rolled2};
use super::decisions::{Change, Decisions, Outcome, RIGHT};
use super::position::{Action, NUMBERS, Position, Roll};
use super::readings::{Choices, Selection};
use super::{Dice, Engine, InvalidSelection, ReferenceDice, State, mutants, rules};
use crate::Rule;
use crate::mutant::Mistake;
use crate::rule::Trace;

/// The reference [`Engine`]. Its [`Default`] plays with [`ReferenceDice`].
pub struct ReferenceEngine {
    position: Position,
    score: u32,
    dice: Box<dyn Dice>,
    decisions: Decisions,
    choices: Choices,
    /// Which dice a fair reading has put back to 0. The engine still knows its roll.
    cleared: [bool; 2],
    lost_to_selection: bool,
    trace: Trace,
}

impl ReferenceEngine {
    /// An engine that makes these mistakes, and follows any fair readings among them.
    pub(super) fn making(mistakes: &[&Mistake], dice: Box<dyn Dice>) -> Self {
        let decisions = mutants::making(mistakes);
        let position = decisions.new_engine();
        Self {
            position,
            score: decisions.score_of(position.open),
            dice,
            decisions,
            choices: Choices::among(mistakes),
            cleared: [false; 2],
            lost_to_selection: false,
            trace: Trace::from_iter([&rules::NEW]),
        }
    }

    /// All that could be seen after selecting `value` here, if it made these mistakes from now on.
    pub(super) fn preview(&self, mistakes: &[&Mistake], value: u32) -> impl PartialEq + use<> {
        let mut engine = Self {
            position: self.position,
            score: self.score,
            cleared: self.cleared,
            lost_to_selection: self.lost_to_selection,
            ..Self::making(mistakes, Box::new(ReferenceDice::seeded(0)))
        };
        let result = engine.select(value);
        (result, engine.position, engine.score, engine.faces())
    }

    /// Takes whatever comes to it of another engine's being made and reset.
    pub(super) fn meet_another(&mut self) {
        self.trace.cite(&rules::OWN_GAME);
        let after = self.decisions.beside_another(self.position);
        if after.open != self.position.open {
            self.score = self.decisions.score_of(after.open);
        }
        self.position = after;
    }

    /// The rules that decided the last action, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.trace.rules()
    }

    pub(super) fn position(&self) -> Position {
        self.position
    }

    /// Carries on from `position`, as if the game had led there.
    pub(super) fn resume(&mut self, position: Position) {
        self.position = position;
    }

    fn settle(&mut self, action: Action, after: Position) {
        self.score = self.decisions.score(&Change {
            action,
            score_before: self.score,
            before: self.position,
            after,
        });
        if !matches!(action, Action::Select(_)) {
            (self.cleared, self.lost_to_selection) = ([false; 2], false);
        }
        self.position = after;
    }

    /// The table of selections. The first row that fits decides.
    ///
    /// A row that a ruling decides also cites the core rule that holds under all its readings.
    fn row(&self, decide: Decisions, value: u32) -> (Vec<&'static Rule>, Outcome) {
        use rules::*;
        let now = self.position;
        let is_rolled = decide.is_rolled(now, value);
        let is_sum = value == now.roll.sum();
        let is_half = now.roll.is_doubles() && !is_sum;
        match now.state {
            Rolled if !is_rolled => (
                vec![&NOT_ROLLED, &SECOND_CHANCE],
                decide.not_rolled(now, value),
            ),
            Rolled2 if !is_rolled => (
                vec![&NOT_ROLLED_ELSEWHERE, &ONLY_ROLLED],
                decide.not_rolled_elsewhere(now, value),
            ),
            _ if !is_rolled => (
                vec![&NOT_ROLLED_ELSEWHERE, &ONLY_IN_A_TURN],
                decide.not_rolled_elsewhere(now, value),
            ),
            Ready | Lost => (
                vec![&IDLE_SELECT, &ONLY_IN_A_TURN],
                decide.idle_select(now, value),
            ),
            Rolled if is_half => (
                vec![&HALF_OF_DOUBLES, &NO_HALF],
                decide.half_of_doubles(now, value),
            ),
            _ if !now.open.contains(value) => (vec![&TAKEN], decide.taken(now, value)),
            Rolled if is_sum => (vec![&SUM], decide.sum(now, value)),
            Rolled => (vec![&FIRST_FACE], decide.first_face(now, value)),
            _ if is_sum => (
                vec![&SUM_AFTER_FACE, &SUM_OR_FACES],
                decide.sum_after_face(now, value),
            ),
            _ => (vec![&SECOND_FACE], decide.second_face(now, value)),
        }
    }

    /// What comes of a selection. A fair reading decides only what no mutant does.
    fn selection(&self, value: u32) -> (Vec<&'static Rule>, Outcome) {
        let (rules, outcome) = self.row(self.decisions, value);
        let selection = Selection::new(self.position, self.lost_to_selection, value);
        match self.choices.outcome(selection, self.position) {
            Some(chosen) if outcome == self.row(RIGHT, value).1 => (rules, chosen),
            _ => (rules, outcome),
        }
    }

    /// Cites what else a selection depends on when it leads to another position.
    fn cite_move(&mut self, after: Position) {
        if after.open.is_empty() {
            self.trace.cite(&rules::NO_WIN);
        }
        if after.open != self.position.open {
            self.trace.cite(&rules::SCORE);
        }
        if after.state == Rolled2 {
            self.trace.cite(&rules::SCORE_AT_ONCE);
        }
        self.trace.cite(&rules::DICE_STAY);
    }

    fn cite_unplayable(&mut self, roll: Roll) {
        let open = self.position.open;
        if open.is_empty() {
            self.trace.cite(&rules::NO_WIN);
        }
        if roll.is_doubles() && open.contains(roll.0) {
            self.trace.cite(&rules::DOUBLES);
        }
        self.trace.cite(&rules::UNPLAYABLE);
    }
}

impl Engine for ReferenceEngine {
    fn new(dice: Box<dyn Dice>) -> Self {
        Self::making(&[], dice)
    }

    fn reset(&mut self) {
        self.trace.clear();
        self.trace.extend([&rules::RESET, &rules::SCORE]);
        self.dice.reset();
        self.settle(Action::Reset, self.decisions.reset(self.position));
    }

    fn roll(&mut self) {
        let (now, decide) = (self.position, self.decisions);
        self.trace.clear();
        if !decide.rolls_in(now.state) {
            self.trace.cite(&rules::ROLL_WHEN_READY);
            self.position = decide.ignored_roll(now, &mut *self.dice);
            return;
        }
        self.dice.roll();
        let roll = Roll::from(self.dice.faces());
        let after = if decide.is_playable(decide.tested_roll(now, roll), now.open) {
            self.trace.cite(&rules::ROLL);
            decide.playable_roll(now, roll)
        } else {
            self.cite_unplayable(roll);
            decide.unplayable_roll(now, roll)
        };
        self.settle(Action::Roll(roll), after);
    }

    fn select(&mut self, value: u32) -> Result<(), InvalidSelection> {
        let (row, outcome) = self.selection(value);
        self.trace.clear();
        self.trace.extend(row);
        let (after, result) = match outcome {
            Outcome::Accepted(after) => (after, Ok(())),
            Outcome::Refused(after) => (after, Err(InvalidSelection)),
        };
        if after != self.position {
            self.cite_move(after);
            let cleared = self.choices.cleared_dice(self.position, value, after.state);
            self.cleared = [0, 1].map(|die| self.cleared[die] || cleared[die]);
            self.lost_to_selection = after.state == Lost;
            self.settle(Action::Select(value), self.decisions.after_move(after));
        }
        result
    }

    fn state(&self) -> State {
        self.position.state
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn faces(&self) -> [u32; 2] {
        let faces = self.position.roll.faces();
        [0, 1].map(|die| if self.cleared[die] { 0 } else { faces[die] })
    }

    fn is_eliminated(&self, number: u32) -> bool {
        NUMBERS.contains(&number) && !self.position.open.contains(number)
    }
}

impl Default for ReferenceEngine {
    fn default() -> Self {
        Self::new(Box::new(ReferenceDice::default()))
    }
}

impl fmt::Debug for ReferenceEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = NUMBERS.filter(|&number| self.position.open.contains(number));
        f.debug_struct("ReferenceEngine")
            .field("state", &self.state())
            .field("faces", &self.faces())
            .field("open", &Vec::from_iter(open))
            .finish_non_exhaustive()
    }
}
