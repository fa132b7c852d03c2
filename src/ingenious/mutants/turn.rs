//! Mistakes about the hand, the administrator, and how a turn ends.

use crate::ingenious::board::START_RING;
use crate::ingenious::decisions::Overrides;
use crate::ingenious::hex::Hex;
use crate::ingenious::pieces::Step;
use crate::ingenious::rules::*;
use crate::ingenious::{Board, Fault};
use crate::mutant::{Mutant, mutants};

/// Whether a search finds room that looks only at some places. A full board is left to the rest.
fn has_a_place(board: &Board, is_seen: impl Fn([Hex; 2]) -> bool) -> bool {
    !board.has_room() || board.legal_pairs().any(is_seen)
}

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "places-on-and-on" breaks OWED, "a player could place any number of tiles in a turn" {
        may_place: |_, _, _| true,
    }
    "extra-actions-ignored" breaks OWED, "a placement that is not owed were silently ignored" {
        report: |rest, now, actions, steps| {
            let mut steps = rest.report(now, actions, steps);
            steps.pop_if(|step| step.is_err() && now.owed == 0);
            steps
        },
    }

    "hand-not-checked" breaks IN_HAND, "any tile could be placed, held or not" {
        holds: |_, _, _| true,
    }
    "one-colour-is-enough" breaks IN_HAND, "a held tile with one of the two colours were enough" {
        holds: |rest, now, tile| {
            let mut colours = now.hand.iter().flat_map(|held| [held.0, held.1]);
            colours.any(|colour| colour == tile.0 || colour == tile.1) || rest.holds(now, tile)
        },
    }
    "tile-stays-in-hand" breaks IN_HAND, "a placed tile stayed in the hand" {
        give_up: |_, _, _| (),
    }
    "all-copies-leave" breaks IN_HAND, "placing a tile took every copy of it out of the hand" {
        give_up: |_, hand, tile| hand.retain(|held| !held.matches(tile)),
    }
    "draws-before-placing" breaks IN_HAND,
    "the administrator's next tile could be placed before it is drawn" {
        holds: |rest, now, tile| {
            let next = now.administrator.get(rest.place_of_next(&now.administrator));
            rest.holds(now, tile) || next.is_some_and(|next| next.matches(tile))
        },
    }
    "turned-tile-stays" breaks IN_HAND,
    "a tile placed the other way round stayed in the hand" {
        give_up: |rest, hand, tile| if hand.contains(&tile) { rest.give_up(hand, tile) },
    }

    "draws-from-the-end" breaks DRAW, "the administrator handed out its last tile first" {
        place_of_next: |_, administrator| administrator.len().saturating_sub(1),
    }
    "draws-the-same-tile" breaks DRAW, "the administrator kept each tile that it hands out" {
        draw: |rest, administrator| administrator.get(rest.place_of_next(administrator)).copied(),
    }
    "drawn-tile-waits" breaks DRAW, "a drawn tile did not join the hand until the turn is over" {
        receive: |_, _, _| (),
    }

    "no-tile-is-a-fault" breaks NO_TILES_LEFT, "an administrator without tiles were a fault" {
        report: |rest, now, actions, steps| {
            let mut steps = rest.report(now, actions, steps);
            if let Some(index) = steps.iter().position(|step| *step == Ok(None)) {
                steps.splice(index.., [Err(Fault::new("no tiles left"))]);
            }
            steps
        },
    }
    "no-tile-ends-the-turn" breaks NO_TILES_LEFT, "nothing more were owed after a `<false/>`" {
        owed_after: |rest, now, bonuses| {
            if now.administrator.is_empty() { 0 } else { rest.owed_after(now, bonuses) }
        },
    }

    "bonus-is-optional" breaks MUST_PLACE, "a player could turn a bonus placement down" {
        may_stop: |rest, now| now.has_placed() || rest.may_stop(now),
    }
    "one-bonus-is-enough" breaks MUST_PLACE,
    "a player could stop after one bonus placement, however many are owed" {
        may_stop: |rest, now| now.scorings.len() > 1 || rest.may_stop(now),
    }
    "room-along-two-axes" breaks MUST_PLACE,
    "a last place that runs from north-west to south-east were overlooked" {
        has_room: |rest, board| {
            rest.has_room(board) && has_a_place(board, |[one, other]| one.r != other.r)
        },
    }
    "room-within-ring-five" breaks MUST_PLACE, "a last place beyond ring 5 were overlooked" {
        has_room: |rest, board| {
            let is_within = |pair: [Hex; 2]| pair.iter().all(|hex| hex.ring() <= START_RING);
            rest.has_room(board) && has_a_place(board, is_within)
        },
    }
    "room-without-the-centre" breaks MUST_PLACE, "a last place on the centre were overlooked" {
        has_room: |rest, board| {
            rest.has_room(board) && has_a_place(board, |pair| !pair.contains(&Hex::CENTRE))
        },
    }

    "empty-hand-no-excuse" breaks EXCUSED, "a player with no tile still had to place one" {
        has_no_tile: |_, _| false,
    }
    "full-board-no-excuse" breaks EXCUSED, "a player had to place a tile where none fits" {
        has_room: |_, _| true,
    }
    "any-two-cells-are-room" breaks EXCUSED, "any two empty cells were room for a tile" {
        has_room: |rest, board| {
            let empty = Hex::within(board.rim()).filter(|&hex| board.at(hex).is_none());
            empty.count() >= 2 || rest.has_room(board)
        },
    }

    "earlier-tiles-dropped" breaks FIRST_FAULT,
    "a fault wiped out the results before it, leaving only `<bad>`" {
        report: |rest, now, actions, steps| {
            let mut steps = rest.report(now, actions, steps);
            if steps.iter().any(Step::is_err) {
                steps.retain(Step::is_err);
            }
            steps
        },
    }
    "plays-on-after-a-fault" breaks FIRST_FAULT, "the actions after a fault were still played" {
        is_cut_short: |_, _| false,
    }
    "fault-gets-a-tile" breaks FIRST_FAULT, "a refused placement got a tile before its `<bad>`" {
        report: |rest, now, actions, steps| {
            let mut steps = rest.report(now, actions, steps);
            let was_refused = now.scorings.len() < actions.len();
            if was_refused && let Some(index) = steps.iter().position(Step::is_err) {
                let next = now.administrator.get(rest.place_of_next(&now.administrator));
                steps.insert(index, Ok(next.copied()));
            }
            steps
        },
    }
};
