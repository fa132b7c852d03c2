//! The small decisions that the references are made of. Each is right until overridden.

use macro_rules_attribute::apply;

use super::{Card, Side, Status};
use crate::mutant::decisions;

/// The most cards in a hand.
pub(super) const FULL_HAND: usize = 5;
/// How many misses make the simple player stuck.
pub(super) const MISSES_TO_BE_STUCK: usize = 5;

/// One of the three steps of the simple player's round.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Flip,
    Draw,
    Try,
}

/// What one player of the game for two has.
#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub hand: Vec<Card>,
    /// The hand that they began with.
    pub dealt: Vec<Card>,
    pub stock: Vec<Card>,
    pub reserve: Vec<Card>,
    /// Whether their declaration of being stuck stands.
    pub declared: bool,
    /// How many cards they have played.
    pub played: usize,
}

/// What a pile was offered before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Past {
    /// The last card that it accepted as a play, or else its first.
    pub played: Card,
    /// The card of the last action, if that was refused.
    pub refused: Option<Card>,
}

#[apply(decisions)]
impl Decisions {
    // A pile, on its own or in either game.

    /// Which pile is used for the one on this side.
    pub fn pile_at(self, side: Side) -> Side {
        side
    }

    /// Deals with the making of a second pile, which comes to hold these cards.
    pub fn meet_another_pile(self, _pile: &mut Vec<Card>, _other: [Card; 2]) {}

    pub fn card_to_follow(self, pile: &[Card], _past: Past) -> Card {
        pile[pile.len() - 1]
    }

    pub fn follows(self, top: Card, card: Card) -> bool {
        top.rank().abs_diff(card.rank()) == 1
    }

    pub fn accept(self, pile: &mut Vec<Card>, card: Card) {
        pile.push(card);
    }

    /// Deals with a card that does not follow, and gives the play's answer.
    pub fn refuse(self, _pile: &mut Vec<Card>, _card: Card) -> bool {
        false
    }

    pub fn new_spit(self, pile: &mut Vec<Card>, card: Card) {
        pile.push(card);
    }

    pub fn listing(self, pile: &[Card]) -> Vec<Card> {
        pile.to_vec()
    }

    // The simple player and the table.

    /// The count that a play begins with, given what another player has counted.
    pub fn first_misses(self, _another_players: usize) -> usize {
        0
    }

    pub fn round(self) -> [Phase; 3] {
        [Phase::Flip, Phase::Draw, Phase::Try]
    }

    pub fn is_stuck(self, misses: usize, _hand: &[Card]) -> bool {
        misses >= MISSES_TO_BE_STUCK
    }

    pub fn solo_flip(self, reserve: &mut Vec<Card>) -> Option<Card> {
        reserve.pop()
    }

    pub fn solo_flip_pile(self) -> Side {
        Side::One
    }

    pub fn misses_after_flip(self, _misses: usize) -> usize {
        0
    }

    pub fn after_solo_flip(self, _hand: &mut [Card]) {}

    pub fn stops_when_blocked(self) -> bool {
        true
    }

    /// How many cards the simple player draws this round, if the stock has them.
    pub fn solo_draws(self, hand: &[Card]) -> usize {
        usize::from(hand.len() < self.solo_full_hand())
    }

    pub fn draws_after_a_miss(self) -> bool {
        true
    }

    pub fn misses_after_draw(self, misses: usize) -> usize {
        misses
    }

    pub fn solo_full_hand(self) -> usize {
        FULL_HAND
    }

    pub fn solo_draw(self, stock: &mut Vec<Card>) -> Option<Card> {
        stock.pop()
    }

    pub fn keep_drawn(self, hand: &mut Vec<Card>, card: Card) {
        hand.push(card);
    }

    pub fn pick(self, hand: &mut Vec<Card>, _tops: [Card; 2]) -> Option<Card> {
        hand.pop()
    }

    /// `last` is the pile that took the last card played.
    pub fn piles_to_try(self, _last: Side) -> &'static [Side] {
        &Side::BOTH
    }

    /// What the simple player makes of a pile's answer.
    pub fn is_taken(self, answer: bool) -> bool {
        answer
    }

    pub fn misses_after_refusal(self, misses: usize, _pile: Side) -> usize {
        misses
    }

    pub fn is_done_with_card(self, played: bool) -> bool {
        played
    }

    pub fn misses_after_play(self, misses: usize) -> usize {
        misses
    }

    pub fn keep_missed(self, hand: &mut Vec<Card>, card: Card) {
        hand.insert(0, card);
    }

    // The game for two.

    pub fn status_before_action(self, status: Status, _seats: &[Seat; 2]) -> Status {
        status
    }

    pub fn is_over(self, status: Status) -> bool {
        status != Status::Playing
    }

    pub fn is_too_late_to_play(self, status: Status, _seat: &Seat) -> bool {
        self.is_over(status)
    }

    /// The answer to an action after the end.
    pub fn answer_too_late(self) -> bool {
        false
    }

    pub fn reaches_pile_unheld(self) -> bool {
        false
    }

    pub fn may_play(self, seat: &Seat, card: Card, _on_own_pile: bool) -> bool {
        seat.hand.contains(&card)
    }

    pub fn give_up(self, seat: &mut Seat, card: Card) {
        if let Some(place) = seat.hand.iter().position(|&held| held == card) {
            seat.hand.remove(place);
        }
    }

    pub fn after_refused_play(self, _seat: &mut Seat, _card: Card) {}

    pub fn lapses_on_refused_play(self) -> bool {
        false
    }

    /// Whether a play ends a declaration, given whose it is and whether its maker can now move.
    pub fn lapses_on_play(self, _is_own: bool, _can_move: bool) -> bool {
        true
    }

    pub fn has_won(self, seat: &Seat) -> bool {
        seat.hand.is_empty() && seat.stock.is_empty()
    }

    pub fn winner(self, player: Side, _pile: Side) -> Side {
        player
    }

    pub fn status_after_last_card(self, status: Status, winner: Side) -> Status {
        match status {
            Status::Won(_) => status,
            _ => Status::Won(winner),
        }
    }

    /// The answer to a draw from an empty stock.
    pub fn draw_from_nothing(self) -> bool {
        false
    }

    pub fn has_room(self, seat: &Seat) -> bool {
        seat.hand.len() < FULL_HAND
    }

    pub fn after_draw_without_room(self, _seat: &mut Seat) {}

    pub fn draw(self, seat: &mut Seat) {
        seat.hand.extend(seat.stock.pop());
    }

    pub fn lapses_on_draw(self, _is_own: bool) -> bool {
        false
    }

    /// Whether a player could play or draw, however declarations are checked.
    pub fn can_move(self, seat: &Seat, tops: [Card; 2]) -> bool {
        let fits = |&card| tops.iter().any(|&top| self.follows(top, card));
        seat.hand.iter().any(fits) || !seat.stock.is_empty() && self.has_room(seat)
    }

    pub fn top_for_declaring(self, pile: &[Card]) -> Card {
        pile[pile.len() - 1]
    }

    pub fn could_play(self, seat: &Seat, own_top: Card, other_top: Card) -> bool {
        let fits = |&card| self.follows(own_top, card) || self.follows(other_top, card);
        seat.hand.iter().any(fits)
    }

    pub fn could_draw(self, seat: &Seat) -> bool {
        !seat.stock.is_empty() && self.has_room(seat)
    }

    /// Deals with the declaration of a player who is not stuck, and gives its answer.
    pub fn declare_falsely(self, _seat: &mut Seat) -> bool {
        false
    }

    /// Deals with a declaration that already stands, and gives its answer.
    pub fn declare_again(self, _seats: &mut [Seat; 2], _player: Side) -> bool {
        true
    }

    pub fn all_declared(self, seats: &[Seat; 2], _tops: [Card; 2]) -> bool {
        seats.iter().all(|seat| seat.declared)
    }

    pub fn without_reserves(self, _seats: &[Seat; 2]) -> Status {
        Status::Stalemate
    }

    /// Whether the game ends with no declarations when nobody can move or flip.
    pub fn ends_at_a_dead_end(self, _after_accepted_action: bool) -> bool {
        false
    }

    pub fn takes_part_in_flip(self, _declared_last: bool) -> bool {
        true
    }

    pub fn flip(self, seat: &mut Seat) -> Option<Card> {
        seat.reserve.pop()
    }

    pub fn flip_pile(self, player: Side) -> Side {
        player
    }

    pub fn lapses_on_flip(self, _declared_last: bool) -> bool {
        true
    }

    pub fn status_after_flip(self, status: Status, _seats: &[Seat; 2]) -> Status {
        status
    }
}
