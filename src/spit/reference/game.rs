//! The reference for the game of two.

use crate::Rule;
use crate::rule::Trace;
use crate::spit::decisions::{Decisions, FULL_HAND, RIGHT, Seat};
use crate::spit::rules::{
    DRAW, FLIP, HAND_LIMIT, IN_HAND, NEW_SPIT, NO_WRAP, OUT_OF_SEQUENCE, OVER, REALLY_STUCK,
    SEQUENCE, STALEMATE, STUCK_LAPSES, STUCK_TWICE, WIN,
};
use crate::spit::table::is_wrap;
use crate::spit::{Card, Deal, Game, Pile, ReferencePile, Side, Status};

/// The [`Game`] that keeps every rule.
///
/// It takes any deal. If the reserves differ in length, a player whose reserve is empty flips
/// nothing, and it is a stalemate only when both are.
#[derive(Clone, Debug)]
pub struct ReferenceGame {
    seats: [Seat; 2],
    piles: [ReferencePile; 2],
    status: Status,
    trace: Trace,
    decisions: Decisions,
}

impl ReferenceGame {
    pub(in crate::spit) fn deciding(decisions: Decisions, deals: [Deal; 2]) -> Self {
        let pile = |deal: &Deal| ReferencePile::deciding(decisions, deal.pile);
        Self {
            piles: deals.each_ref().map(pile),
            seats: deals.map(|deal| Seat {
                hand: deal.hand,
                stock: deal.stock,
                reserve: deal.reserve,
                declared: false,
            }),
            status: Status::Playing,
            trace: Trace::default(),
            decisions,
        }
    }

    /// The rules that decided the last action, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.trace.rules()
    }

    pub(in crate::spit) fn seat(&self, player: Side) -> &Seat {
        &self.seats[player.index()]
    }

    pub(in crate::spit) fn pile(&self, pile: Side) -> &ReferencePile {
        &self.piles[pile.index()]
    }

    /// Begins an action, and says whether the game still takes any.
    fn begin(&mut self) -> bool {
        self.trace.clear();
        let is_over = self.decisions.is_over(self.status);
        if is_over {
            self.trace.cite(&OVER);
        }
        !is_over
    }

    /// Settles the other player's declaration after an accepted play or draw.
    fn settle_declaration(&mut self, player: Side, lapses: bool) {
        let other = &mut self.seats[player.other().index()];
        if other.declared {
            self.trace.cite(&STUCK_LAPSES);
            other.declared = !lapses;
        }
    }

    /// The rule by which the player could act, if there is one.
    fn way_out(&self, player: Side) -> Option<&'static Rule> {
        let seat = self.seat(player);
        let (own, other) = (self.top_card(player), self.top_card(player.other()));
        if self.decisions.could_play(seat, own, other) {
            Some(&SEQUENCE)
        } else {
            self.decisions.could_draw(seat).then_some(&DRAW)
        }
    }

    /// Cites the rules that kept a stuck player from playing on `tops` and from drawing.
    fn cite_why_stuck(&mut self, player: Side, tops: [Card; 2]) {
        let seat = &self.seats[player.index()];
        let wraps = |&card| tops.iter().any(|&top| is_wrap(top, card));
        if seat.hand.iter().any(wraps) {
            self.trace.cite(&NO_WRAP);
        }
        self.trace.cite(&OUT_OF_SEQUENCE);
        if !seat.stock.is_empty() {
            self.trace.cite(&HAND_LIMIT);
        }
    }

    /// Takes the declaration of a player who is stuck, and gives its answer.
    fn declare(&mut self, player: Side) -> bool {
        if self.seat(player).declared {
            self.trace.cite(&STUCK_TWICE);
            return self.decisions.declare_again(&mut self.seats, player);
        }
        self.seats[player.index()].declared = true;
        true
    }

    fn flip(&mut self, declared_last: Side) {
        if self.seats.iter().all(|seat| seat.reserve.is_empty()) {
            self.trace.cite(&STALEMATE);
            self.status = self.decisions.without_reserves(&self.seats);
            return;
        }
        self.trace.extend([&FLIP, &NEW_SPIT]);
        for (player, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            if self.decisions.takes_part_in_flip(player == declared_last)
                && let Some(card) = self.decisions.flip(seat)
            {
                self.piles[self.decisions.flip_pile(player).index()].new_spit(card);
            }
            seat.declared = !self.decisions.lapses_on_flip();
        }
    }
}

impl Game for ReferenceGame {
    fn new(deals: [Deal; 2]) -> Self {
        Self::deciding(RIGHT, deals)
    }

    fn play(&mut self, player: Side, card: Card, pile: Side) -> bool {
        if !self.begin() {
            return false;
        }
        let seat = &mut self.seats[player.index()];
        if !self.decisions.may_play(seat, card, pile == player) {
            self.trace.cite(&IN_HAND);
            return false;
        }
        let target = &mut self.piles[pile.index()];
        let accepted = target.play(card);
        self.trace.extend(target.decided_by().iter().copied());
        if !accepted {
            self.decisions.after_refused_play(seat, card);
            return false;
        }
        self.trace.cite(&IN_HAND);
        self.decisions.give_up(seat, card);
        if seat.hand.is_empty() {
            self.trace.cite(&WIN);
        }
        if self.decisions.has_won(seat) {
            self.status = Status::Won(self.decisions.winner(player, pile));
        }
        self.settle_declaration(player, self.decisions.lapses_on_play());
        true
    }

    fn draw(&mut self, player: Side) -> bool {
        if !self.begin() {
            return false;
        }
        let seat = &mut self.seats[player.index()];
        if seat.stock.is_empty() {
            self.trace.cite(&DRAW);
            return self.decisions.draw_from_nothing();
        }
        if !self.decisions.has_room(seat) {
            self.trace.cite(&HAND_LIMIT);
            self.decisions.after_draw_without_room(seat);
            return false;
        }
        self.trace.cite(&DRAW);
        self.decisions.draw(seat);
        if seat.hand.len() == FULL_HAND {
            self.trace.cite(&HAND_LIMIT);
        }
        self.settle_declaration(player, self.decisions.lapses_on_draw());
        true
    }

    fn stuck(&mut self, player: Side) -> bool {
        if !self.begin() {
            return false;
        }
        if let Some(rule) = self.way_out(player) {
            self.trace.extend([&REALLY_STUCK, rule]);
            let seat = &mut self.seats[player.index()];
            return self.decisions.declare_falsely(seat);
        }
        let tops_before = Side::BOTH.map(|pile| self.top_card(pile));
        let accepted = self.declare(player);
        if self.decisions.all_declared(&self.seats) {
            self.flip(player);
        }
        self.trace.cite(&FLIP);
        self.cite_why_stuck(player, tops_before);
        accepted
    }

    fn status(&self) -> Status {
        self.status
    }

    fn top_card(&self, pile: Side) -> Card {
        self.pile(pile).top_card()
    }

    fn hand(&self, player: Side) -> Vec<Card> {
        self.seat(player).hand.clone()
    }
}
