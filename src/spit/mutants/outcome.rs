//! Mistakes of what is decided.

use crate::mutant::{Mutant, mutants};
use crate::spit::decisions::{FULL_HAND, MISSES_TO_BE_STUCK, Overrides, Phase};
use crate::spit::rules::*;
use crate::spit::{Card, Side};

fn take_first(cards: &mut Vec<Card>) -> Option<Card> {
    (!cards.is_empty()).then(|| cards.remove(0))
}

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "only-upwards" breaks SEQUENCE, "a pile took a card one higher, but not one lower" {
        follows: |rest, top, card| card > top && rest.follows(top, card),
    }
    "only-downwards" breaks SEQUENCE, "a pile took a card one lower, but not one higher" {
        follows: |rest, top, card| card < top && rest.follows(top, card),
    }
    "king-out-of-range" breaks SEQUENCE, "the ranks ended at the queen, so no king could be played" {
        follows: |rest, top, card| card != Card::KING && rest.follows(top, card),
    }
    "play-replaces-top" breaks SEQUENCE, "a card replaced the top card instead of covering it" {
        accept: |_, pile, card| { pile.pop(); pile.push(card); },
    }
    "listed-top-first" breaks SEQUENCE, "a pile were listed from top to bottom" {
        listing: |_, pile| pile.iter().rev().copied().collect(),
    }

    "same-rank-accepted" breaks OUT_OF_SEQUENCE, "a card could be played on one of the same rank" {
        follows: |rest, top, card| card == top || rest.follows(top, card),
    }
    "difference-keeps-its-sign" breaks OUT_OF_SEQUENCE, "any lower card could be played" {
        follows: |rest, top, card| card < top || rest.follows(top, card),
    }
    "zero-takes-anything" breaks OUT_OF_SEQUENCE, "a 0 were an empty pile that takes any card" {
        follows: |rest, top, card| top.rank() == 0 || rest.follows(top, card),
    }
    "refused-card-stays" breaks OUT_OF_SEQUENCE, "a refused card went on the pile all the same" {
        refuse: |rest, pile, card| { pile.push(card); rest.refuse(pile, card) },
    }
    "refusal-not-reported" breaks OUT_OF_SEQUENCE, "a pile said yes to a card that it did not take" {
        refuse: |rest, pile, card| { rest.refuse(pile, card); true },
    }
    "refused-card-lost" breaks OUT_OF_SEQUENCE, "a card left the hand before the pile refused it" {
        after_refused_play: |rest, seat, card| rest.give_up(seat, card),
    }

    "new-spit-must-follow" breaks NEW_SPIT, "a new spit had to be in sequence, like a play" {
        new_spit: |rest, pile, card| {
            if pile.last().is_some_and(|&top| rest.follows(top, card)) { rest.new_spit(pile, card) }
        },
    }
    "new-spit-clears-pile" breaks NEW_SPIT, "a new spit threw away the cards beneath it" {
        new_spit: |rest, pile, card| {
            let beneath = pile.len();
            rest.new_spit(pile, card);
            if pile.len() > beneath { pile.drain(..beneath); }
        },
    }

    "first-card-first" breaks SOLO_ORDER, "the simple player went through the hand from the front" {
        pick: |_, hand, _| take_first(hand),
        keep_missed: |_, hand, card| hand.push(card),
    }
    "missed-card-stays-last" breaks SOLO_ORDER, "a missed card went back to the end of the hand" {
        keep_missed: |_, hand, card| hand.push(card),
    }
    "missed-card-dropped" breaks SOLO_ORDER, "a missed card were never put back in the hand" {
        keep_missed: |_, _, _| (),
    }
    "solo-loses-copies" breaks SOLO_ORDER, "the simple player took every card of that rank from the hand to try one" {
        pick: |rest, hand, tops| {
            rest.pick(hand, tops).inspect(|card| hand.retain(|held| held != card))
        },
    }
    "refusals-ignored" breaks SOLO_ORDER, "the simple player gave up each card without looking whether a pile took it" {
        is_taken: |_, _| true,
    }
    "searches-the-hand" breaks SOLO_ORDER, "the simple player searched the hand for a card that fits" {
        pick: |rest, hand, tops| {
            let fits = |&card: &Card| tops.iter().any(|&top| rest.follows(top, card));
            let found = hand.iter().rposition(fits).map(|place| hand.remove(place));
            found.or_else(|| rest.pick(hand, tops))
        },
    }

    "pile-one-only" breaks SOLO_EITHER_PILE, "the simple player never tried pile 2" {
        piles_to_try: |_, _| &[Side::One],
    }
    "pile-two-first" breaks SOLO_EITHER_PILE, "the simple player tried pile 2 before pile 1" {
        piles_to_try: |_, _| &[Side::Two, Side::One],
    }
    "plays-on-both-piles" breaks SOLO_EITHER_PILE, "a card that fits both piles went on both" {
        is_done_with_card: |_, _| false,
    }

    "solo-fills-the-hand" breaks SOLO_DRAW, "the simple player drew up to five cards in one round" {
        solo_draws: |rest, hand| rest.solo_full_hand().saturating_sub(hand.len()),
    }
    "solo-draws-a-sixth" breaks SOLO_DRAW, "the simple player drew with five cards in hand" {
        solo_full_hand: |_| FULL_HAND + 1,
    }
    "solo-stops-at-four" breaks SOLO_DRAW, "the simple player never drew a fifth card" {
        solo_full_hand: |_| FULL_HAND - 1,
    }
    "draws-after-playing" breaks SOLO_DRAW, "the simple player tried a card first and drew afterwards" {
        round: |_| [Phase::Flip, Phase::Try, Phase::Draw],
    }
    "drawn-card-goes-first" breaks SOLO_DRAW, "a drawn card went to the front of the hand" {
        keep_drawn: |_, hand, card| hand.insert(0, card),
    }
    "solo-draws-from-bottom" breaks SOLO_DRAW, "the simple player drew the first card listed in the stock" {
        solo_draw: |_, stock| take_first(stock),
    }

    "play-clears-misses" breaks SOLO_STUCK, "only five misses in a row made the simple player stuck" {
        misses_after_play: |_, _| 0,
    }
    "stuck-after-four" breaks SOLO_STUCK, "the simple player were stuck after four misses" {
        is_stuck: |_, misses, _| misses >= MISSES_TO_BE_STUCK - 1,
    }
    "stuck-after-six" breaks SOLO_STUCK, "the simple player were stuck only after six misses" {
        is_stuck: |_, misses, _| misses > MISSES_TO_BE_STUCK,
    }
    "stuck-after-one-pass" breaks SOLO_STUCK, "as many misses as cards in hand made the simple player stuck" {
        is_stuck: |rest, misses, hand| misses >= hand.len() || rest.is_stuck(misses, hand),
    }
    "misses-never-cleared" breaks SOLO_STUCK, "a new spit did not clear the count of misses" {
        misses_after_flip: |_, misses| misses,
    }
    "solo-flips-on-pile-two" breaks SOLO_STUCK, "the simple player's new spit went on pile 2" {
        solo_flip_pile: |_| Side::Two,
    }
    "solo-flips-from-bottom" breaks SOLO_STUCK, "the simple player flipped the first card listed in the reserve" {
        solo_flip: |_, reserve| take_first(reserve),
    }

    "plays-on-when-blocked" breaks SOLO_BLOCKED, "the simple player went on trying when stuck with no reserve" {
        stops_when_blocked: |_| false,
    }

    "hand-not-checked" breaks IN_HAND, "a player could play a card that they do not hold" {
        may_play: |_, _, _, _| true,
    }
    "own-pile-only" breaks IN_HAND, "a player could play only on their own pile" {
        may_play: |rest, seat, card, is_own| is_own && rest.may_play(seat, card, is_own),
    }
    "every-copy-leaves" breaks IN_HAND, "a play took every card of that rank from the hand" {
        give_up: |_, seat, card| seat.hand.retain(|&held| held != card),
    }
    "draws-by-itself" breaks IN_HAND, "a card were drawn automatically after each play" {
        give_up: |rest, seat, card| { rest.give_up(seat, card); rest.draw(seat); },
    }

    "draws-from-bottom" breaks DRAW, "a draw took the first card listed in the stock" {
        draw: |_, seat| seat.hand.extend(take_first(&mut seat.stock)),
    }
    "draw-fills-the-hand" breaks DRAW, "one draw filled the hand up to five cards" {
        draw: |rest, seat| while !seat.stock.is_empty() && rest.has_room(seat) { rest.draw(seat) },
    }

    "hand-of-six" breaks HAND_LIMIT, "a player could draw with five cards in hand" {
        has_room: |_, seat| seat.hand.len() <= FULL_HAND,
    }
    "hand-of-four" breaks HAND_LIMIT, "a hand were full with four cards" {
        has_room: |_, seat| seat.hand.len() < FULL_HAND - 1,
    }
    "refused-draw-loses-card" breaks HAND_LIMIT, "a draw refused for a full hand still took a card off the stock" {
        after_draw_without_room: |_, seat| { seat.stock.pop(); },
    }

    "flips-on-one-declaration" breaks FLIP, "one player's declaration were enough for a flip" {
        all_declared: |_, _, _| true,
    }
    "flips-crosswise" breaks FLIP, "each player flipped on to the other's pile" {
        flip_pile: |_, player| player.other(),
    }
    "only-one-flips" breaks FLIP, "only the player who declared last flipped a card" {
        takes_part_in_flip: |_, declared_last| declared_last,
    }
    "flips-from-bottom" breaks FLIP, "a flip took the first card listed in each reserve" {
        flip: |_, seat| take_first(&mut seat.reserve),
    }
    "declarations-outlive-flip" breaks FLIP, "both declarations still stood after a flip" {
        lapses_on_flip: |_, _| false,
    }
    "stock-prevents-declaring" breaks FLIP, "a player with a full hand could not be stuck while their stock had cards" {
        could_draw: |_, seat| !seat.stock.is_empty(),
    }
    "declarations-are-counted" breaks FLIP, "two declarations by one player were enough for a flip" {
        declare_again: |rest, seats, player| {
            seats[player.other().index()].declared = true;
            rest.declare_again(seats, player)
        },
    }
    "refused-declaration-stands" breaks FLIP, "a refused declaration still counted towards a flip" {
        declare_falsely: |_, seat| { seat.declared = true; false },
    }

    "empty-hand-wins" breaks WIN, "an empty hand won even with cards left in the stock" {
        has_won: |_, seat| seat.hand.is_empty(),
    }
    "reserve-must-be-empty" breaks WIN, "a player needed an empty reserve too in order to win" {
        has_won: |rest, seat| rest.has_won(seat) && seat.reserve.is_empty(),
    }
    "pile-owner-wins" breaks WIN, "the win went to the owner of the pile that took the last card" {
        winner: |_, _, pile| pile,
    }
};
