//! The references: an engine, an entry and dice that keep every rule, and say which ones applied.

use std::fmt;

use super::State::{Lost, Ready, Rolled};
use super::decisions::{Change, Decisions, Outcome, RIGHT};
use super::position::{Action, FACES, NUMBERS, Position, Roll};
use super::{Dice, Engine, Entry, InvalidSelection, State, rules};
use crate::Rule;
use crate::rule::Trace;

/// The reference [`Engine`]. Its [`Default`] plays with [`ReferenceDice`].
pub struct ReferenceEngine {
    position: Position,
    score: u32,
    dice: Box<dyn Dice>,
    decisions: Decisions,
    trace: Trace,
}

impl ReferenceEngine {
    pub(super) fn deciding(decisions: Decisions, dice: Box<dyn Dice>) -> Self {
        let position = decisions.new_engine();
        Self {
            position,
            score: decisions.score_of(position.open),
            dice,
            decisions,
            trace: Trace::from_iter([&rules::NEW]),
        }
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
        self.position = after;
    }

    /// The table of selections. The first row that fits decides.
    fn selection(&self, value: u32) -> (&'static Rule, Outcome) {
        use rules::*;
        let (now, decide) = (self.position, self.decisions);
        let is_rolled = decide.is_rolled(now, value);
        let is_sum = value == now.roll.sum();
        let is_half = now.roll.is_doubles() && !is_sum;
        match now.state {
            Rolled if !is_rolled => (&NOT_ROLLED, decide.not_rolled(now, value)),
            _ if !is_rolled => (
                &NOT_ROLLED_ELSEWHERE,
                decide.not_rolled_elsewhere(now, value),
            ),
            Ready | Lost => (&IDLE_SELECT, decide.idle_select(now, value)),
            Rolled if is_half => (&HALF_OF_DOUBLES, decide.half_of_doubles(now, value)),
            _ if !now.open.contains(value) => (&TAKEN, decide.taken(now, value)),
            Rolled if is_sum => (&SUM, decide.sum(now, value)),
            Rolled => (&FIRST_FACE, decide.first_face(now, value)),
            _ if is_sum => (&SUM_AFTER_FACE, decide.sum_after_face(now, value)),
            _ => (&SECOND_FACE, decide.second_face(now, value)),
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
        Self::deciding(RIGHT, dice)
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
        let after = if decide.is_playable(roll, now.open) {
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
        self.trace.cite(row);
        let (after, result) = match outcome {
            Outcome::Accepted(after) => (after, Ok(())),
            Outcome::Refused(after) => (after, Err(InvalidSelection)),
        };
        if after != self.position {
            self.cite_move(after);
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
        self.position.roll.faces()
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

/// The reference [`Entry`].
#[derive(Clone)]
pub struct ReferenceEntry {
    value: u32,
    text: String,
    marked: bool,
    decisions: Decisions,
    trace: Trace,
}

impl ReferenceEntry {
    pub(super) fn deciding(decisions: Decisions, value: u32) -> Self {
        Self {
            value,
            text: decisions.text(value),
            marked: decisions.new_entry_is_marked(),
            decisions,
            trace: Trace::from_iter([&rules::ENTRY_NEW]),
        }
    }

    /// The rules that decided the last action, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.trace.rules()
    }
}

impl Entry for ReferenceEntry {
    fn new(value: u32) -> Self {
        Self::deciding(RIGHT, value)
    }

    fn value(&self) -> u32 {
        self.value
    }

    fn text(&self) -> String {
        self.text.clone()
    }

    fn is_selected(&self) -> bool {
        self.marked
    }

    fn select(&mut self) {
        self.trace = Trace::from_iter([&rules::ENTRY_SELECT]);
        self.marked = self.decisions.mark_after_select(self.marked);
    }

    fn clear(&mut self) {
        self.trace = Trace::from_iter([&rules::ENTRY_SELECT]);
        self.marked = self.decisions.mark_after_clear(self.marked);
    }

    fn set(&mut self, value: u32) {
        self.trace = Trace::from_iter([&rules::ENTRY_SET]);
        if self.marked {
            self.trace.cite(&rules::ENTRY_SET_KEEPS_MARK);
        }
        self.value = self.decisions.value_after_set(self.value, value);
        self.text = self.decisions.text_after_set(&self.text, self.value);
        self.marked = self.decisions.mark_after_set(self.marked);
    }
}

impl fmt::Debug for ReferenceEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReferenceEntry")
            .field("value", &self.value)
            .field("selected", &self.marked)
            .finish_non_exhaustive()
    }
}

/// The reference [`Dice`]. Their [`Default`] rolls differently each time.
#[derive(Clone, Debug, Default)]
pub struct ReferenceDice {
    faces: [u32; 2],
    random: fastrand::Rng,
}

impl ReferenceDice {
    /// Dice that give the same rolls whenever they have the same seed.
    pub fn seeded(seed: u64) -> Self {
        Self {
            faces: [0, 0],
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// The rules that decided the last action, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        static UNROLLED: [&Rule; 1] = [&rules::DICE_ZERO];
        static ROLLED: [&Rule; 2] = [&rules::DICE_RANGE, &rules::DICE_FAIR];
        match self.faces {
            [0, 0] => &UNROLLED,
            _ => &ROLLED,
        }
    }
}

impl Dice for ReferenceDice {
    fn roll(&mut self) {
        self.faces = [self.random.u32(FACES), self.random.u32(FACES)];
    }

    fn faces(&self) -> [u32; 2] {
        self.faces
    }

    fn reset(&mut self) {
        self.faces = [0, 0];
    }
}
