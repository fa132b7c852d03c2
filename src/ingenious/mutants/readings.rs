//! The fair readings of the rulings.

use crate::ingenious::decisions::{Check, Overrides};
use crate::ingenious::hex::Hex;
use crate::ingenious::rules::{Breach, EITHER_WAY_ROUND, NO_ACTIONS, OPENING};
use crate::mutant::{Mutant, mutants};

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "opening-lasts-the-turn" reads OPENING,
    "a turn that begins in the opening stayed in it for all its placements" {
        test_in_turn: |rest, now, check, halves| {
            let is_held_to_it = check == Check::Opening && now.began_in_opening();
            match is_held_to_it && !now.board.claims_a_start(halves.map(|(hex, _)| hex)) {
                true => Err(Breach::Opening),
                false => rest.test_in_turn(now, check, halves),
            }
        },
    }
    "bonus-skips-the-opening" reads OPENING, "a bonus placement in the opening could go anywhere" {
        test_in_turn: |rest, now, check, halves| match check {
            Check::Opening if now.has_placed() => Ok(()),
            _ => rest.test_in_turn(now, check, halves),
        },
    }
    "no-opening" reads OPENING, "the first tiles of a game could go wherever later ones can" {
        opening_allows: |_, _, _| true,
    }
    "start-cells-shared" reads OPENING, "two opening tiles could touch the same start cell" {
        opening_allows: |rest, board, pair| {
            let is_touched = |start: Hex| pair.iter().any(|hex| hex.is_next_to(start));
            rest.opening_allows(board, pair) || board.starts().into_iter().any(is_touched)
        },
    }
    "opening-ends-early" reads OPENING, "the last player's opening tile could go anywhere" {
        opening_allows: |rest, board, pair| {
            board.placements().len() + 1 == board.players() || rest.opening_allows(board, pair)
        },
    }

    "one-way-round" reads EITHER_WAY_ROUND, "RED-BLUE and BLUE-RED were different tiles" {
        holds: |rest, now, tile| {
            let is_turned = !now.hand.contains(&tile) && now.hand.contains(&tile.flipped());
            !is_turned && rest.holds(now, tile)
        },
    }

    "may-pass" reads NO_ACTIONS, "a player could pass by making no placement at all" {
        may_stop: |rest, now| !now.has_placed() || rest.may_stop(now),
    }
    "never-passes" reads NO_ACTIONS, "a turn without a placement were a fault even on a full board" {
        is_excused: |rest, now| now.has_placed() && rest.is_excused(now),
    }
};
