//! The small decisions that the references are made of. Each is right until overridden.

use macro_rules_attribute::apply;

use super::State::{Lost, NotReady, Ready, Rolled, Rolled2};
use super::position::{Action, Numbers, Position, Roll};
use super::{Dice, State};
use crate::mutant::decisions;

/// The position after a selection, and whether the engine objected to it.
#[derive(PartialEq)]
pub(super) enum Outcome {
    Accepted(Position),
    Refused(Position),
}
use Outcome::{Accepted, Refused};

/// One action of an engine, with the score before it.
pub(super) struct Change {
    pub action: Action,
    pub score_before: u32,
    pub before: Position,
    pub after: Position,
}

#[apply(decisions)]
impl Decisions {
    pub fn new_engine(self) -> Position {
        Position::fresh(NotReady)
    }

    pub fn reset(self, _now: Position) -> Position {
        Position::fresh(Ready)
    }

    pub fn score(self, change: &Change) -> u32 {
        self.score_of(change.after.open)
    }

    pub fn score_of(self, open: Numbers) -> u32 {
        open.sum()
    }

    /// What making and resetting another engine does to this one.
    pub fn beside_another(self, now: Position) -> Position {
        now
    }

    // Rolling.

    pub fn rolls_in(self, state: State) -> bool {
        state == Ready
    }

    pub fn ignored_roll(self, now: Position, _dice: &mut dyn Dice) -> Position {
        now
    }

    /// The roll that is tested for whether it can be played.
    pub fn tested_roll(self, _now: Position, roll: Roll) -> Roll {
        roll
    }

    pub fn is_playable(self, roll: Roll, open: Numbers) -> bool {
        open.contains(roll.sum()) || self.faces_are_playable(roll, open)
    }

    pub fn faces_are_playable(self, roll: Roll, open: Numbers) -> bool {
        !roll.is_doubles() && open.contains(roll.0) && open.contains(roll.1)
    }

    pub fn playable_roll(self, now: Position, roll: Roll) -> Position {
        now.showing(roll).in_state(Rolled)
    }

    pub fn unplayable_roll(self, now: Position, roll: Roll) -> Position {
        now.showing(roll).in_state(Lost)
    }

    // Selecting: the question that comes first, then one method for each row of the table.

    pub fn is_rolled(self, now: Position, value: u32) -> bool {
        value >= 1 && [now.roll.0, now.roll.1, now.roll.sum()].contains(&value)
    }

    pub fn not_rolled(self, now: Position, _value: u32) -> Outcome {
        Refused(now)
    }

    pub fn not_rolled_elsewhere(self, now: Position, _value: u32) -> Outcome {
        Refused(now)
    }

    pub fn idle_select(self, now: Position, _value: u32) -> Outcome {
        Accepted(now)
    }

    pub fn half_of_doubles(self, now: Position, _value: u32) -> Outcome {
        Refused(now)
    }

    pub fn taken(self, now: Position, _value: u32) -> Outcome {
        Accepted(now.in_state(Lost))
    }

    pub fn sum(self, now: Position, value: u32) -> Outcome {
        Accepted(now.without(value).in_state(Ready))
    }

    pub fn first_face(self, now: Position, value: u32) -> Outcome {
        Accepted(now.without(value).in_state(Rolled2))
    }

    pub fn sum_after_face(self, now: Position, _value: u32) -> Outcome {
        Accepted(now.in_state(Lost))
    }

    pub fn second_face(self, now: Position, value: u32) -> Outcome {
        Accepted(now.without(value).in_state(Ready))
    }

    /// What follows a selection that changed the position: nothing, not even at the last number.
    pub fn after_move(self, now: Position) -> Position {
        now
    }

    // The entry.

    pub fn new_entry_is_marked(self) -> bool {
        false
    }

    pub fn text(self, value: u32) -> String {
        value.to_string()
    }

    pub fn mark_after_select(self, _marked: bool) -> bool {
        true
    }

    pub fn mark_after_clear(self, _marked: bool) -> bool {
        false
    }

    pub fn mark_after_set(self, marked: bool) -> bool {
        marked
    }

    pub fn value_after_set(self, _old: u32, new: u32) -> u32 {
        new
    }

    pub fn text_after_set(self, _old_text: &str, _old_value: u32, value: u32) -> String {
        self.text(value)
    }

    // The dice.

    /// What a reading of fair `dice` gives.
    pub fn read(self, dice: &mut dyn Dice) -> [u32; 2] {
        dice.faces()
    }
}
