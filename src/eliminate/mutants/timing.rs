//! Mistakes in when a thing is done, and in which engine it is done to.

use super::leading_to;
use crate::eliminate::State::{Lost, Ready, Rolled2};
use crate::eliminate::decisions::Outcome::Refused;
use crate::eliminate::decisions::Overrides;
use crate::eliminate::position::{Action, NUMBERS, Numbers, Position, Roll};
use crate::eliminate::rules::*;
use crate::mutant::{Mutant, mutants};

/// The right thing, done too early, too late or too often.
pub(super) static TIMING: &[Mutant<Overrides>] = mutants! {
    "score-waits-for-the-turn" reads SCORE_AT_ONCE,
    "the first face came off the score only when the turn ends" {
        score: |rest, change| {
            if change.after.state == Rolled2 { change.score_before } else { rest.score(change) }
        },
    }
    "score-before-marking" breaks SCORE,
    "a selection worked out the score before eliminating its number" {
        score: |rest, change| match change.action {
            Action::Select(_) => rest.score_of(change.before.open),
            _ => rest.score(change),
        },
    }
    "score-before-reopening" breaks SCORE,
    "a reset worked out the score before reopening the numbers" {
        score: |rest, change| match change.action {
            Action::Reset => rest.score_of(change.before.open),
            _ => rest.score(change),
        },
    }
    "tests-the-last-roll" breaks UNPLAYABLE,
    "the dice were tested before they are rolled, so that the last roll decided" {
        tested_roll: |_, now, roll| if now.roll == Roll::NONE { roll } else { now.roll },
    }
    "tests-again-after-a-face" breaks FIRST_FACE,
    "the roll were tested again after the first face, and lost if its sum is eliminated" {
        first_face: |rest, now, value| match now.open.contains(now.roll.sum()) {
            true => rest.first_face(now, value),
            false => leading_to(Lost, rest.first_face(now, value)),
        },
    }
    "lost-before-the-roll" breaks SUM,
    "a sum that leaves only the 1 open lost at once, since no roll can be played any more" {
        sum: |rest, now, value| match now.open.without(value).sum() {
            1 => leading_to(Lost, rest.sum(now, value)),
            _ => rest.sum(now, value),
        },
    }
    "marks-before-refusing" breaks NOT_ROLLED,
    "a number were eliminated before the check that it was rolled" {
        not_rolled: |rest, now, value| match rest.not_rolled(now, value) {
            Refused(after) => Refused(after.without(value)),
            accepted => accepted,
        },
    }
    "marks-before-losing" breaks SUM_OR_FACES,
    "the sum after a face were eliminated before the game is lost" {
        sum_after_face: |rest, now, value| rest.sum_after_face(now.without(value), value),
    }
};

/// What a static field does. Another engine is reset, and takes that much of this one with it.
pub(super) static SHARING: &[Mutant<Overrides>] = mutants! {
    "shared-numbers" breaks OWN_GAME, "all engines shared their twelve numbers" {
        beside_another: |rest, now| Position { open: Numbers::ALL, ..rest.beside_another(now) },
    }
    "one-mark-for-all" breaks SUM,
    "eliminating one number eliminated all twelve, as when their mark is a static field" {
        after_move: |rest, now| match now.open == Numbers::ALL {
            true => rest.after_move(now),
            false => rest.after_move(NUMBERS.fold(now, Position::without)),
        },
    }
    "shared-state" breaks OWN_GAME, "all engines shared their state" {
        beside_another: |rest, now| rest.beside_another(now).in_state(Ready),
    }
    "shared-dice" breaks OWN_GAME, "all engines shared the roll on their dice" {
        beside_another: |rest, now| rest.beside_another(now).showing(Roll::NONE),
    }
};
