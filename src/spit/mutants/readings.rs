//! The fair readings of the rulings.

use crate::mutant::{Mutant, mutants};
use crate::spit::decisions::Overrides;
use crate::spit::rules::*;
use crate::spit::table::is_wrap;
use crate::spit::{Card, Side, Status};

fn ranks(top: Card, card: Card) -> (u8, u8) {
    (top.rank(), card.rank())
}

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "wraps-around" reads NO_WRAP, "a king and an ace were neighbours" {
        follows: |rest, top, card| is_wrap(top, card) || rest.follows(top, card),
    }
    "ace-on-king" reads NO_WRAP, "an ace could be played on a king, though no king on an ace" {
        follows: |rest, top, card| (top, card) == (Card::KING, Card::ACE) || rest.follows(top, card),
    }
    "king-on-ace" reads NO_WRAP, "a king could be played on an ace, though no ace on a king" {
        follows: |rest, top, card| (top, card) == (Card::ACE, Card::KING) || rest.follows(top, card),
    }

    "zero-takes-nothing" reads ZERO, "not even an ace could be played on a 0" {
        follows: |rest, top, card| ranks(top, card) != (0, 1) && rest.follows(top, card),
    }
    "zero-is-no-card" reads ZERO, "a 0 could not be played on an ace" {
        follows: |rest, top, card| ranks(top, card) != (1, 0) && rest.follows(top, card),
    }
    "zero-beside-the-queen" reads ZERO, "a 0 and a queen were neighbours" {
        follows: |rest, top, card| {
            matches!(ranks(top, card), (0, 12) | (12, 0)) || rest.follows(top, card)
        },
    }
    "zero-beside-the-king" reads ZERO, "a 0 and a king were neighbours" {
        follows: |rest, top, card| {
            matches!(ranks(top, card), (0, 13) | (13, 0)) || rest.follows(top, card)
        },
    }

    "empty-draw-accepted" reads EMPTY_STOCK, "a draw from an empty stock were accepted" {
        draw_from_nothing: |_| true,
    }

    "flips-when-both-are-stuck" reads BOTH_DECLARE,
    "one declaration were enough for a flip if the other player cannot move either" {
        all_declared: |rest, seats, tops| {
            seats.iter().all(|seat| seat.declared || !rest.can_move(seat, tops))
        },
    }

    "second-declaration-refused" reads STUCK_TWICE, "declaring again were refused" {
        declare_again: |_, _, _| false,
    }
    "declaration-toggles" reads STUCK_TWICE, "declaring again took the declaration back" {
        declare_again: |_, seats, player| { seats[player.index()].declared = false; true },
    }

    "declaration-not-checked" reads REALLY_STUCK, "every declaration were taken on trust" {
        could_play: |_, _, _, _| false,
        could_draw: |_, _| false,
    }
    "stuck-though-able-to-draw" reads REALLY_STUCK,
    "a player who could draw, but not play, were stuck" {
        could_draw: |_, _| false,
    }
    "stuck-on-own-pile" reads REALLY_STUCK,
    "a declaration were checked against the player's own pile only" {
        could_play: |rest, seat, own, _| rest.could_play(seat, own, own),
    }

    "declaration-outlives-play" reads STUCK_LAPSES, "a declaration still stood after any play" {
        lapses_on_play: |_, _, _| false,
    }
    "own-play-ends-declaration" reads STUCK_LAPSES,
    "a declaration stood until that player plays a card" {
        lapses_on_play: |_, is_own, _| is_own,
    }
    "way-out-ends-declaration" reads STUCK_LAPSES,
    "the other player's play ended a declaration only if it gives a way out" {
        lapses_on_play: |_, is_own, can_move| is_own || can_move,
    }
    "draw-ends-declaration" reads STUCK_LAPSES, "a draw ended the other player's declaration" {
        lapses_on_draw: |_, _| true,
    }

    "no-stalemate" reads STALEMATE, "the game went on with both players stuck and no reserves" {
        without_reserves: |_, _| Status::Playing,
    }
    "fewest-cards-win" reads STALEMATE, "the player with fewer cards won instead of a stalemate" {
        without_reserves: |rest, seats| {
            let cards = seats.each_ref().map(|seat| seat.hand.len() + seat.stock.len());
            let left = |player: Side| cards[player.index()];
            let ahead = Side::BOTH.into_iter().find(|&player| left(player) < left(player.other()));
            ahead.map_or(rest.without_reserves(seats), Status::Won)
        },
    }
    "stalemate-at-once" reads STALEMATE,
    "it were a stalemate as soon as nobody can move or flip, even in a new deal" {
        ends_at_a_dead_end: |_, _| true,
    }
    "stalemate-after-an-action" reads STALEMATE,
    "it were a stalemate as soon as an accepted action leaves nobody able to move or flip" {
        ends_at_a_dead_end: |_, was_accepted| was_accepted,
    }

    "never-over" reads OVER, "actions were still accepted after the end of the game" {
        is_over: |_, _| false,
    }
    "stalemate-is-not-the-end" reads OVER, "declarations were still accepted after a stalemate" {
        is_over: |rest, status| status != Status::Stalemate && rest.is_over(status),
    }
};

/// Readings that are no mutants, as no fixture could tell them from the reference or from another.
pub(super) static FINER: &[Mutant<Overrides>] = mutants! {
    "false-declaration-ignored" reads REALLY_STUCK,
    "a declaration by a player who could move were passed over, and not refused" {
        declare_falsely: |_, _| true,
    }
    "own-draw-ends-declaration" reads STUCK_LAPSES, "a draw ended that player's own declaration" {
        lapses_on_draw: |rest, is_own| is_own || rest.lapses_on_draw(is_own),
    }
    "late-actions-ignored" reads OVER,
    "an action after the end of the game were passed over, and not refused" {
        answer_too_late: |_| true,
    }
};
