//! Mistakes that people make in Eliminate.

mod helpers;
mod timing;

use std::sync::LazyLock;

use self::helpers::{DICE, ENTRY};
use self::timing::{SHARING, TIMING};
use super::State::{self, Lost, NotReady, Ready, Rolled, Rolled2};
use super::decisions::Outcome::{self, Accepted, Refused};
use super::decisions::{Decisions, Overrides};
use super::position::{Action, NUMBERS, Numbers, Position, Roll};
use super::readings;
use super::rules::*;
use crate::mutant::{Catalogue, Mistake, Mutant, mutants};

static CATALOGUE: LazyLock<Catalogue<Overrides>> =
    LazyLock::new(|| Catalogue::of(&[RESETTING, ROLLING, SELECTING, TIMING, SHARING, ENTRY, DICE]));

pub(super) fn mistakes() -> Vec<&'static Mistake> {
    CATALOGUE.mistakes()
}

pub(super) fn readings() -> Vec<&'static Mistake> {
    readings::all().chain(CATALOGUE.readings()).collect()
}

/// The decisions of a program that makes all these mistakes.
pub(super) fn making(mistakes: &[&Mistake]) -> Decisions {
    Decisions(CATALOGUE.making(mistakes))
}

/// A reset that leaves `number` as it was.
fn reset_but_for(number: u32, rest: Decisions, now: Position) -> Position {
    match now.open.contains(number) {
        true => rest.reset(now),
        false => rest.reset(now).without(number),
    }
}

/// The same outcome, except that a selection which is accepted leads to `state`.
fn leading_to(state: State, outcome: Outcome) -> Outcome {
    match outcome {
        Accepted(after) => Accepted(after.in_state(state)),
        refused => refused,
    }
}

static RESETTING: &[Mutant<Overrides>] = mutants! {
    "starts-ready" breaks NEW, "a new engine were READY without a reset" {
        new_engine: |_| Position::fresh(Ready),
    }
    "reset-keeps-numbers" breaks RESET, "a reset left eliminated numbers eliminated" {
        reset: |rest, now| Position { open: now.open, ..rest.reset(now) },
    }
    "reset-keeps-dice" breaks RESET, "a reset left the last roll on the dice" {
        reset: |rest, now| rest.reset(now).showing(now.roll),
    }
    "reset-misses-one" breaks RESET, "a reset's loop started late and never reopened the 1" {
        reset: |rest, now| reset_but_for(1, rest, now),
    }
    "reset-misses-twelve" breaks RESET, "a reset's loop stopped early and never reopened the 12" {
        reset: |rest, now| reset_but_for(12, rest, now),
    }
    "no-reset-in-a-turn" breaks RESET, "a reset were ignored in ROLLED and ROLLED2" {
        reset: |rest, now| {
            if matches!(now.state, Rolled | Rolled2) { now } else { rest.reset(now) }
        },
    }
    "lost-for-ever" breaks RESET, "a reset left a lost game in LOST" {
        reset: |rest, now| {
            if now.state == Lost { rest.reset(now).in_state(Lost) } else { rest.reset(now) }
        },
    }
    "score-counts-up" breaks SCORE, "the score were the sum of the eliminated numbers" {
        score_of: |_, open| Numbers::ALL.sum() - open.sum(),
    }
    "reset-adds-to-score" breaks SCORE,
    "a reset added 78 to the last score, instead of starting afresh" {
        score: |rest, change| {
            let left_over = change.score_before.saturating_sub(rest.score_of(change.before.open));
            let is_restart = change.action == Action::Reset && change.before.state != NotReady;
            rest.score(change) + if is_restart { change.score_before } else { left_over }
        },
    }
    "score-falls-by-index" breaks SCORE, "the score fell by one less than each eliminated number" {
        score_of: |rest, open| {
            rest.score_of(open) + NUMBERS.filter(|&number| !open.contains(number)).count() as u32
        },
    }
    "losing-lowers-score" breaks SCORE, "a selection that loses were still taken off the score" {
        score: |rest, change| {
            match change.action {
                Action::Select(value) if change.after.state == Lost => {
                    change.score_before.saturating_sub(value)
                }
                _ => rest.score(change),
            }
        },
    }
};

static ROLLING: &[Mutant<Overrides>] = mutants! {
    "rolls-in-any-state" breaks ROLL_WHEN_READY, "a roll were accepted in every state" {
        rolls_in: |_, _| true,
    }
    "rolls-before-reset" breaks ROLL_WHEN_READY, "a roll were accepted in NOT_READY" {
        rolls_in: |rest, state| state == NotReady || rest.rolls_in(state),
    }
    "rolls-after-one-face" breaks ROLL_WHEN_READY, "a roll were accepted in ROLLED2" {
        rolls_in: |rest, state| state == Rolled2 || rest.rolls_in(state),
    }
    "rolls-after-loss" breaks ROLL_WHEN_READY, "a roll were accepted in LOST" {
        rolls_in: |rest, state| state == Lost || rest.rolls_in(state),
    }
    "rolls-before-checking" breaks ROLL_WHEN_READY,
    "the dice were rolled before the state is checked" {
        ignored_roll: |_, now, dice| {
            dice.roll();
            now.showing(dice.faces().into())
        },
    }
    "only-the-sum-plays" breaks ROLL,
    "a roll lost whenever its sum is eliminated, even with both faces open" {
        faces_are_playable: |_, _, _| false,
    }
    "any-gone-face-loses" breaks ROLL,
    "a roll lost whenever a face is eliminated, even with the sum open" {
        is_playable: |rest, roll, open| {
            open.contains(roll.0) && open.contains(roll.1) && rest.is_playable(roll, open)
        },
    }
    "doubles-always-lose" breaks ROLL, "doubles lost even with their sum open" {
        is_playable: |rest, roll, open| !roll.is_doubles() && rest.is_playable(roll, open),
    }
    "dice-swapped" breaks ROLL, "the engine gave the second die first" {
        playable_roll: |rest, now, roll| rest.playable_roll(now, Roll(roll.1, roll.0)),
        unplayable_roll: |rest, now, roll| rest.unplayable_roll(now, Roll(roll.1, roll.0)),
    }
    "no-roll-loses" breaks UNPLAYABLE,
    "every roll gave ROLLED, with no check that it can be played" {
        is_playable: |_, _, _| true,
    }
    "one-open-face-plays" breaks UNPLAYABLE, "one open face of two were enough to play a roll" {
        faces_are_playable: |_, roll, open| {
            !roll.is_doubles() && (open.contains(roll.0) || open.contains(roll.1))
        },
    }
    "second-die-unchecked" breaks UNPLAYABLE, "only the first die's face had to be open" {
        faces_are_playable: |rest, roll, open| {
            !roll.is_doubles() && open.contains(roll.0) || rest.faces_are_playable(roll, open)
        },
    }
    "losing-roll-hidden" breaks UNPLAYABLE, "the dice kept the roll before the one that lost" {
        unplayable_roll: |rest, now, roll| rest.unplayable_roll(now, roll).showing(now.roll),
    }
    "doubles-play-as-faces" breaks DOUBLES, "doubles could be played whenever their face is open" {
        faces_are_playable: |rest, roll, open| {
            roll.is_doubles() && open.contains(roll.0) || rest.faces_are_playable(roll, open)
        },
    }
    "no-roll-at-zero" breaks NO_WIN, "a roll were ignored once the score is 0" {
        unplayable_roll: |rest, now, roll| {
            if now.open.is_empty() { now } else { rest.unplayable_roll(now, roll) }
        },
    }
};

static SELECTING: &[Mutant<Overrides>] = mutants! {
    "turn-clears-dice" breaks DICE_STAY, "the dice went back to 0 0 when a turn is complete" {
        after_move: |rest, now| {
            rest.after_move(if now.state == Ready { now.showing(Roll::NONE) } else { now })
        },
    }
    "zero-ends-game" breaks NO_WIN, "eliminating the last number gave LOST" {
        after_move: |rest, now| {
            let after = rest.after_move(now);
            if after.open.is_empty() { after.in_state(Lost) } else { after }
        },
    }
    "unrolled-loses" breaks NOT_ROLLED,
    "a number that was not rolled lost the game, with no refusal" {
        not_rolled: |_, now, _| Accepted(now.in_state(Lost)),
    }
    "any-open-number" breaks NOT_ROLLED, "any open number could be taken as the first face" {
        not_rolled: |rest, now, value| match now.open.contains(value) {
            true => rest.first_face(now, value),
            false => rest.not_rolled(now, value),
        },
    }
    "off-the-board-ignored" breaks NOT_ROLLED,
    "a number outside 1 to 12 were ignored after a roll, not refused" {
        not_rolled: |rest, now, value| {
            if NUMBERS.contains(&value) { rest.not_rolled(now, value) } else { Accepted(now) }
        },
    }
    "taken-before-rolled" breaks SECOND_CHANCE,
    "an eliminated number lost the game even when it was not rolled" {
        not_rolled: |rest, now, value| {
            let is_taken = NUMBERS.contains(&value) && !now.open.contains(value);
            if is_taken { rest.taken(now, value) } else { rest.not_rolled(now, value) }
        },
    }
    "refusal-loses" breaks SECOND_CHANCE,
    "a number that was not rolled were refused, and lost the game as well" {
        not_rolled: |rest, now, value| match rest.not_rolled(now, value) {
            Refused(after) => Refused(after.in_state(Lost)),
            accepted => accepted,
        },
    }
    "unrolled-second-loses" breaks NOT_ROLLED_ELSEWHERE,
    "in ROLLED2 a number that was not rolled lost the game" {
        not_rolled_elsewhere: |rest, now, value| match now.state {
            Rolled2 => Accepted(now.in_state(Lost)),
            _ => rest.not_rolled_elsewhere(now, value),
        },
    }
    "idle-never-refuses" breaks NOT_ROLLED_ELSEWHERE,
    "no selection were refused in NOT_READY, READY or LOST" {
        not_rolled_elsewhere: |rest, now, value| {
            if now.state == Rolled2 { rest.not_rolled_elsewhere(now, value) } else { Accepted(now) }
        },
    }
    "zero-is-rolled" breaks NOT_ROLLED_ELSEWHERE, "0 counted as rolled while the dice show 0 0" {
        not_rolled_elsewhere: |rest, now, value| {
            if value == now.roll.0 { Accepted(now) } else { rest.not_rolled_elsewhere(now, value) }
        },
    }
    "any-second-number" breaks ONLY_ROLLED, "any open number could be taken as the second face" {
        not_rolled_elsewhere: |rest, now, value| {
            match now.state == Rolled2 && now.open.contains(value) {
                true => rest.second_face(now, value),
                false => rest.not_rolled_elsewhere(now, value),
            }
        },
    }
    "idle-always-refuses" breaks IDLE_SELECT, "every selection were refused in READY and LOST" {
        idle_select: |_, now, _| Refused(now),
    }
    "idle-eliminates" breaks ONLY_IN_A_TURN,
    "a rolled number could still be eliminated in READY and LOST" {
        idle_select: |rest, now, value| rest.idle_select(now.without(value), value),
    }
    "plays-on-after-loss" breaks ONLY_IN_A_TURN,
    "an open number that was rolled could be taken in LOST, and gave READY" {
        idle_select: |rest, now, value| match now.state == Lost && now.open.contains(value) {
            true => Accepted(now.without(value).in_state(Ready)),
            false => rest.idle_select(now, value),
        },
    }
    "half-is-a-face" breaks NO_HALF,
    "the face of doubles could be selected like any other face" {
        half_of_doubles: |rest, now, value| match now.open.contains(value) {
            true => rest.first_face(now, value),
            false => rest.taken(now, value),
        },
    }
    "taken-before-half" breaks HALF_OF_DOUBLES,
    "selecting the face of doubles lost the game if it is eliminated" {
        half_of_doubles: |rest, now, value| match now.open.contains(value) {
            true => rest.half_of_doubles(now, value),
            false => rest.taken(now, value),
        },
    }
    "taken-is-refused" breaks TAKEN,
    "selecting an eliminated number were refused, instead of losing" {
        taken: |_, now, _| Refused(now),
    }
    "taken-sum-accepted" breaks TAKEN,
    "the sum completed a turn even when it is already eliminated" {
        taken: |rest, now, value| {
            let is_sum = now.state == Rolled && value == now.roll.sum();
            if is_sum { rest.sum(now, value) } else { rest.taken(now, value) }
        },
    }
    "taken-second-face-accepted" breaks TAKEN,
    "either face completed a turn in ROLLED2, even one already eliminated" {
        taken: |rest, now, value| {
            let is_face = now.state == Rolled2 && value != now.roll.sum();
            if is_face { rest.second_face(now, value) } else { rest.taken(now, value) }
        },
    }
    "sum-wants-more" breaks SUM, "the sum gave ROLLED2, as a face does" {
        sum: |rest, now, value| leading_to(Rolled2, rest.sum(now, value)),
    }
    "sum-takes-faces" breaks SUM, "selecting the sum eliminated the faces too" {
        sum: |rest, now, value| rest.sum(now.without(now.roll.0).without(now.roll.1), value),
    }
    "one-face-is-a-turn" breaks FIRST_FACE, "one face completed the turn" {
        first_face: |rest, now, value| leading_to(Ready, rest.first_face(now, value)),
    }
    "face-needs-partner" breaks FIRST_FACE,
    "selecting an open face lost at once if the other is eliminated" {
        first_face: |rest, now, value| {
            let has_partner = now.open.contains(now.roll.0) && now.open.contains(now.roll.1);
            if has_partner { rest.first_face(now, value) } else { Accepted(now.in_state(Lost)) }
        },
    }
    "faces-in-order" breaks FIRST_FACE, "the second die could not be selected before the first" {
        first_face: |rest, now, value| {
            let is_second = value == now.roll.1 && !now.roll.is_doubles();
            if is_second { Refused(now) } else { rest.first_face(now, value) }
        },
    }
    "sum-after-face-refused" breaks SUM_AFTER_FACE,
    "the sum were refused after one face, instead of losing" {
        sum_after_face: |_, now, _| Refused(now),
    }
    "sum-after-face-accepted" breaks SUM_OR_FACES,
    "the sum could still be eliminated after one face" {
        sum_after_face: |rest, now, value| rest.sum(now, value),
    }
    "stuck-in-rolled2" breaks SECOND_FACE, "the second face left the engine in ROLLED2" {
        second_face: |rest, now, value| leading_to(Rolled2, rest.second_face(now, value)),
    }
    "second-face-is-die2" breaks SECOND_FACE,
    "the second selection always eliminated the second die's face" {
        second_face: |rest, now, _| rest.second_face(now, now.roll.1),
    }
};
