//! Mistakes of when: a check made too early or too late, on an old state, or only once. And state
//! that two objects share.

use crate::mutant::{Mutant, mutants};
use crate::spit::decisions::{FULL_HAND, Overrides};
use crate::spit::rules::*;
use crate::spit::{Side, Status};

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "follows-the-first-card" breaks SEQUENCE, "a play had to follow the pile's first card" {
        card_to_follow: |_, pile, _| pile[0],
    }
    "follows-the-refused-card" breaks OUT_OF_SEQUENCE,
    "a play had to follow the last card offered, even one that was refused" {
        card_to_follow: |rest, pile, past| past.refused.unwrap_or(rest.card_to_follow(pile, past)),
    }
    "follows-the-last-play" breaks NEW_SPIT,
    "a play after a new spit had to follow the card that was on top before it" {
        card_to_follow: |_, _, past| past.played,
    }

    "piles-share-cards" breaks OWN_STATE,
    "all piles kept their cards in one place, such as a class variable" {
        meet_another_pile: |_, pile, other| *pile = other.to_vec(),
    }
    "one-pile-for-both" breaks OWN_STATE, "the two piles of a game were one and the same" {
        pile_at: |_, _| Side::Two,
    }
    "players-share-misses" breaks OWN_STATE,
    "all players kept one count of misses, such as a class variable" {
        first_misses: |_, another_players| another_players,
    }

    "retries-after-a-flip" breaks SOLO_ORDER,
    "the card that missed last were tried again first after a new spit" {
        after_solo_flip: |_, hand| if !hand.is_empty() { hand.rotate_left(1) },
    }
    "stays-on-pile-two" breaks SOLO_EITHER_PILE,
    "the simple player began with the pile that took the last card" {
        piles_to_try: |rest, last| match last {
            Side::One => rest.piles_to_try(last),
            Side::Two => &[Side::Two, Side::One],
        },
    }
    "no-draw-after-a-miss" breaks SOLO_DRAW, "the simple player drew only after playing a card" {
        draws_after_a_miss: |_| false,
    }
    "each-refusal-is-a-miss" breaks SOLO_STUCK, "each pile that refuses a card counted as a miss" {
        misses_after_refusal: |_, misses, pile| misses + usize::from(pile == Side::One),
    }
    "draw-clears-misses" breaks SOLO_STUCK, "drawing a card cleared the count of misses" {
        misses_after_draw: |_, _| 0,
    }

    "pile-before-hand" breaks IN_HAND,
    "a card went on the pile before it is found not to be in the hand" {
        reaches_pile_unheld: |_| true,
    }
    "plays-checked-on-reading" breaks IN_HAND,
    "each play were checked against the hand as dealt, so that a drawn card is refused" {
        may_play: |rest, seat, card, on_own_pile| {
            seat.dealt.contains(&card) && rest.may_play(seat, card, on_own_pile)
        },
    }
    "stock-found-empty-early" breaks DRAW,
    "a stock were found empty once a draw has taken its last card, which refuses that draw" {
        has_room: |rest, seat| seat.stock.len() != 1 && rest.has_room(seat),
    }
    "play-makes-no-room" breaks HAND_LIMIT, "the cards played still counted towards the five in hand" {
        has_room: |rest, seat| seat.hand.len() + seat.played < FULL_HAND && rest.has_room(seat),
    }

    "stuck-on-the-first-cards" breaks FLIP,
    "a declaration were checked against the cards that the piles began with" {
        top_for_declaring: |_, pile| pile[0],
    }
    "refused-action-ends-declaration" breaks FLIP,
    "declarations lapsed before a play is checked, so even if it is refused" {
        lapses_on_refused_play: |_| true,
    }
    "first-declaration-outlives-flip" breaks FLIP,
    "only the declaration that came last lapsed with the flip" {
        lapses_on_flip: |_, declared_last| declared_last,
    }
    "last-flip-ends-the-game" breaks FLIP,
    "the reserves were found empty after the flip, which made the last flip a stalemate" {
        status_after_flip: |rest, status, seats| match seats.iter().all(|it| it.reserve.is_empty()) {
            true => rest.without_reserves(seats),
            false => rest.status_after_flip(status, seats),
        },
    }

    "win-noticed-late" breaks WIN, "a win were noticed only when the next action comes" {
        status_after_last_card: |_, status, _| status,
        status_before_action: |rest, status, seats| {
            let winner = Side::BOTH.into_iter().find(|side| rest.has_won(&seats[side.index()]));
            winner.filter(|_| status == Status::Playing).map_or(status, Status::Won)
        },
    }
    "win-checked-too-early" breaks WIN,
    "nobody ever won, as when the hand is checked before the card has left it" {
        has_won: |_, _| false,
    }
    "late-last-card-wins" breaks WIN, "a last card still won after the other player has" {
        is_too_late_to_play: |rest, status, seat| {
            seat.hand.len() + seat.stock.len() != 1 && rest.is_too_late_to_play(status, seat)
        },
        status_after_last_card: |_, _, winner| Status::Won(winner),
    }
};
