//! Mistakes about where a tile may lie.

use crate::ingenious::decisions::Overrides;
use crate::ingenious::hex::DIRECTIONS;
use crate::ingenious::rules::{FREE, JOINED, ON_BOARD, TOUCHING};
use crate::ingenious::{Cell, Setup};
use crate::mutant::{Mutant, mutants};

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "ring-too-many" breaks ON_BOARD, "the board had one ring more than `players` + 3" {
        rim: |_, board| board.rim() + 1,
    }
    "ring-too-few" breaks ON_BOARD, "no tile could be placed on the outermost ring" {
        rim: |_, board| board.rim() - 1,
    }
    "always-two-players" breaks ON_BOARD, "every board ended at ring 5, however many play" {
        rim: |rest, board| rest.rim(board) + 2 - board.players() as u32,
    }
    "positions-wrap" breaks ON_BOARD, "a position past the end of its ring wrapped round" {
        locate: |rest, board, Cell { ring, position }| {
            rest.locate(board, Cell::new(ring, position % ring.saturating_mul(6).max(1)))
        },
    }
    "no-centre" breaks ON_BOARD, "the centre (0, 0) were not a cell" {
        locate: |rest, board, cell| rest.locate(board, cell).filter(|_| cell.ring > 0),
    }

    "halves-anywhere" breaks JOINED, "the two halves of a tile could lie apart" {
        are_joined: |_, _, _| true,
    }
    "halves-on-one-cell" breaks JOINED, "a cell were its own neighbour" {
        are_joined: |rest, first, second| first == second || rest.are_joined(first, second),
    }
    "rings-do-not-close" breaks JOINED,
    "the last cell of a ring were not next to the cells at position 0" {
        are_joined: |rest, first, second| {
            let (one, other) = (first.cell().position, second.cell().position);
            rest.are_joined(first, second) && (one.min(other) > 0 || one.max(other) < 5
                || first.ring().min(second.ring()) == 0)
        },
    }
    "eight-neighbours" breaks JOINED, "a cell had eight neighbours, as on a square grid" {
        are_joined: |rest, first, second| {
            let step = first - second;
            step.q == step.r && step.q.abs() == 1 || rest.are_joined(first, second)
        },
    }

    "covers-anything" breaks FREE, "a tile could be placed on coloured cells" {
        taken: |_, _, _| None,
    }
    "second-half-covers" breaks FREE, "only the first cell of a placement had to be empty" {
        taken: |rest, board, [first, _]| rest.taken(board, [first; 2]),
    }
    "covers-start-cells" breaks FREE, "a tile could be placed on a start cell" {
        is_taken: |rest, board, hex| !board.starts().contains(&hex) && rest.is_taken(board, hex),
    }
    "board-not-updated" breaks FREE, "the tiles placed in this turn never reached the board" {
        lay: |_, _, _| (),
    }
    "start-cells-on-the-rim" breaks FREE,
    "the start cells were in the corners of every board, not on ring 5" {
        set_up: |rest, given| {
            let corners = DIRECTIONS.map(|direction| direction * given.board.rim());
            rest.set_up(Setup { board: given.board.with_starts_moved(corners), ..given })
        },
    }

    "touches-nothing" breaks TOUCHING, "a tile did not have to touch anything" {
        touches: |_, _, _| true,
    }
    "both-halves-touch" breaks TOUCHING, "both halves of a tile had to touch a coloured cell" {
        touches: |rest, board, halves| halves.iter().all(|&half| rest.half_touches(board, half)),
    }
    "first-half-touches" breaks TOUCHING, "only the first half of a tile counted as touching" {
        touches: |rest, board, [first, _]| rest.half_touches(board, first),
    }
    "touches-five-ways" breaks TOUCHING, "a coloured cell to the south-west did not count as touching" {
        half_touches: |rest, board, (hex, colour)| {
            let mut others = hex.neighbours().filter(|&next| next != hex + DIRECTIONS[4]);
            others.any(|next| rest.can_be_touched(board, next, colour))
        },
    }
    "touches-own-colour" breaks TOUCHING, "a tile had to touch its own colour, as in dominoes" {
        can_be_touched: |_, board, hex, by| board.at(hex) == Some(by),
    }
    "touches-tiles-only" breaks TOUCHING,
    "touching a start cell were not enough once every player has placed a tile" {
        can_be_touched: |rest, board, hex, by| {
            rest.can_be_touched(board, hex, by)
                && (board.is_opening() || !board.starts().contains(&hex))
        },
    }
};
