//! The fair readings of the rulings about selections.
//!
//! An engine may meet each kind of forbidden selection in its own way, and clear its dice at
//! several moments. So there is one small reading for each choice, and no two overlap unless they
//! answer the same question. They are too fine to be mutants, which stand for whole habits.

use std::sync::LazyLock;

use super::State::{self, Lost, NotReady, Ready, Rolled, Rolled2};
use super::decisions::Outcome;
use super::position::{NUMBERS, Position, Roll};
use super::rules::*;
use crate::Rule;
use crate::mutant::Mistake;

/// When a selection is made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    BeforeReset,
    BeforeRolling,
    BetweenTurns,
    AfterRoll,
    AfterFace,
    LostToRoll,
    LostToSelection,
}

/// What is selected.
#[derive(Clone, Copy, PartialEq)]
enum Pick {
    Zero,
    OffBoard,
    Unrolled,
    Half,
    Face,
    Sum,
}

/// A kind of selection.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Selection {
    moment: Moment,
    pick: Pick,
    is_taken: bool,
}

/// What an engine may do about a selection that it must not carry out.
#[derive(Clone, Copy, PartialEq)]
enum Response {
    Ignores,
    Refuses,
    Loses,
    RefusesAndLoses,
}

/// What a selection has just done.
#[derive(Clone, Copy, PartialEq)]
enum Move {
    Sum,
    FirstFace,
    SecondFace,
    Loss,
}

#[derive(Clone, Copy)]
enum Choice {
    Responds(Selection, Response),
    ClearsBothDice(Move),
    ClearsSelectedDie(Move),
}

struct Reading {
    mistake: Mistake,
    choice: Choice,
}

// Each with a word for a reading's name, and a phrase for its sentence.
#[rustfmt::skip]
const MOMENTS: [(Moment, &str, &str); 7] = [
    (Moment::BeforeReset, "not-ready", "in NOT_READY"),
    (Moment::BeforeRolling, "first-ready", "before a game's first roll"),
    (Moment::BetweenTurns, "ready", "between turns"),
    (Moment::AfterRoll, "rolled", "in ROLLED"),
    (Moment::AfterFace, "rolled2", "in ROLLED2"),
    (Moment::LostToRoll, "lost", "after a roll that lost"),
    (Moment::LostToSelection, "slipped", "after a selection that lost"),
];
#[rustfmt::skip]
const PICKS: [(Pick, bool, &str, &str); 10] = [
    (Pick::Zero, false, "zero", "0"),
    (Pick::OffBoard, false, "off-board", "a number above 12"),
    (Pick::Unrolled, false, "unrolled", "an open number that was not rolled"),
    (Pick::Unrolled, true, "taken-unrolled", "an eliminated number that was not rolled"),
    (Pick::Half, false, "half", "the open face of doubles"),
    (Pick::Half, true, "taken-half", "the eliminated face of doubles"),
    (Pick::Face, false, "face", "an open face"),
    (Pick::Face, true, "taken-face", "an eliminated face"),
    (Pick::Sum, false, "sum", "the open sum"),
    (Pick::Sum, true, "taken-sum", "the eliminated sum"),
];
#[rustfmt::skip]
const CLEARINGS: [(Choice, &str, &str); 6] = [
    (Choice::ClearsBothDice(Move::Sum), "sum-clears-dice", "the sum cleared the dice"),
    (Choice::ClearsSelectedDie(Move::FirstFace), "first-face-clears-die", "the first face cleared its die"),
    (Choice::ClearsBothDice(Move::FirstFace), "first-face-clears-dice", "the first face cleared the dice"),
    (Choice::ClearsBothDice(Move::SecondFace), "second-face-clears-dice", "the second face cleared the dice"),
    (Choice::ClearsSelectedDie(Move::SecondFace), "second-face-clears-die", "the second face cleared its die"),
    (Choice::ClearsBothDice(Move::Loss), "loss-clears-dice", "a selection that loses cleared the dice"),
];

impl Selection {
    pub fn new(now: Position, lost_to_selection: bool, value: u32) -> Self {
        let moment = match now.state {
            NotReady => Moment::BeforeReset,
            Ready if now.roll == Roll::NONE => Moment::BeforeRolling,
            Ready => Moment::BetweenTurns,
            Rolled => Moment::AfterRoll,
            Rolled2 => Moment::AfterFace,
            Lost if lost_to_selection => Moment::LostToSelection,
            Lost => Moment::LostToRoll,
        };
        let pick = match value {
            0 => Pick::Zero,
            13.. => Pick::OffBoard,
            _ if value == now.roll.sum() => Pick::Sum,
            _ if !now.roll.faces().contains(&value) => Pick::Unrolled,
            _ if now.roll.is_doubles() => Pick::Half,
            _ => Pick::Face,
        };
        let is_taken = NUMBERS.contains(&value) && !now.open.contains(value);
        Self {
            moment,
            pick,
            is_taken,
        }
    }

    /// The ruling that decides it, if one does, and what else would be fair.
    fn latitude(self) -> Option<(&'static Rule, &'static [Response])> {
        use Moment::*;
        use Response::*;
        let is_rolled = matches!(self.pick, Pick::Half | Pick::Face | Pick::Sum);
        Some(match (self.moment, self.pick, self.is_taken) {
            (BeforeReset | BeforeRolling, _, is_taken) if is_rolled || is_taken => return None,
            (AfterRoll, Pick::Unrolled, true) => (&SECOND_CHANCE, &[Loses, RefusesAndLoses]),
            (AfterRoll, ..) if !is_rolled => (&SECOND_CHANCE, &[RefusesAndLoses]),
            (AfterRoll, Pick::Half, _) => (&HALF_OF_DOUBLES, &[Ignores, Loses, RefusesAndLoses]),
            (AfterFace, Pick::Sum, false) => {
                (&SUM_AFTER_FACE, &[Ignores, Refuses, RefusesAndLoses])
            }
            (AfterRoll | AfterFace, ..) if is_rolled => return None,
            (LostToRoll | LostToSelection, ..) if is_rolled => (&IDLE_SELECT, &[Refuses]),
            (LostToRoll | LostToSelection, ..) => (&NOT_ROLLED_ELSEWHERE, &[Ignores]),
            _ if is_rolled => (&IDLE_SELECT, &[Refuses, Loses, RefusesAndLoses]),
            _ => (&NOT_ROLLED_ELSEWHERE, &[Ignores, Loses, RefusesAndLoses]),
        })
    }
}

impl Response {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Response::Ignores => ("ignored", "were ignored"),
            Response::Refuses => ("refused", "were refused"),
            Response::Loses => ("loses", "lost the game"),
            Response::RefusesAndLoses => ("refused-and-loses", "were refused and lost the game"),
        }
    }

    fn outcome(self, now: Position) -> Outcome {
        match self {
            Response::Ignores => Outcome::Accepted(now),
            Response::Refuses => Outcome::Refused(now),
            Response::Loses => Outcome::Accepted(now.in_state(Lost)),
            Response::RefusesAndLoses => Outcome::Refused(now.in_state(Lost)),
        }
    }
}

static READINGS: LazyLock<Vec<Reading>> = LazyLock::new(|| {
    let reading = |choice, name, rule, as_if| Reading {
        mistake: Mistake { name, rule, as_if },
        choice,
    };
    let clearing = |(choice, name, as_if)| reading(choice, name, &DICE_STAY, as_if);
    let mut readings = Vec::from(CLEARINGS.map(clearing));
    for (moment, moment_name, when) in MOMENTS {
        for (pick, is_taken, pick_name, what) in PICKS {
            let selection = Selection {
                moment,
                pick,
                is_taken,
            };
            let Some((ruling, responses)) = selection.latitude() else {
                continue;
            };
            for &response in responses {
                let (response_name, did) = response.words();
                readings.push(reading(
                    Choice::Responds(selection, response),
                    format!("{moment_name}-{pick_name}-{response_name}").leak(),
                    ruling,
                    format!("selecting {what} {when} {did}").leak(),
                ));
            }
        }
    }
    readings
});

pub(super) fn all() -> impl Iterator<Item = &'static Mistake> {
    READINGS.iter().map(|reading| &reading.mistake)
}

/// The readings that one engine follows. By default, none.
#[derive(Default)]
pub(super) struct Choices(Vec<Choice>);

impl Choices {
    /// Those among these mistakes.
    pub fn among(mistakes: &[&Mistake]) -> Self {
        let followed = READINGS.iter().filter(|it| mistakes.contains(&&it.mistake));
        Self(followed.map(|reading| reading.choice).collect())
    }

    /// What comes of a selection, if not what the rulings say.
    pub fn outcome(&self, selection: Selection, now: Position) -> Option<Outcome> {
        self.0.iter().rev().find_map(|choice| match *choice {
            Choice::Responds(to, response) if to == selection => Some(response.outcome(now)),
            _ => None,
        })
    }

    /// Which dice go to 0 when selecting `value` leads from `before` to the state `after`.
    pub fn cleared_dice(&self, before: Position, value: u32, after: State) -> [bool; 2] {
        let made = match (before.state, after) {
            (Rolled, Ready) => Move::Sum,
            (Rolled, Rolled2) => Move::FirstFace,
            (Rolled2, Ready) => Move::SecondFace,
            (state, Lost) if state != Lost => Move::Loss,
            _ => return [false; 2],
        };
        before.roll.faces().map(|face| {
            self.0.iter().any(|choice| match *choice {
                Choice::ClearsBothDice(at) => at == made,
                Choice::ClearsSelectedDie(at) => at == made && face == value,
                Choice::Responds(..) => false,
            })
        })
    }
}
