//! The reference for the game of two.

use crate::Rule;
use crate::rule::Trace;
use crate::spit::decisions::{Decisions, FULL_HAND, RIGHT, Seat};
use crate::spit::rules::*;
use crate::spit::table::{is_about_zero, is_wrap};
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
                dealt: deal.hand.clone(),
                hand: deal.hand,
                stock: deal.stock,
                reserve: deal.reserve,
                declared: false,
                played: 0,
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
        &self.piles[self.decisions.pile_at(pile).index()]
    }

    fn tops(&self) -> [Card; 2] {
        Side::BOTH.map(|pile| self.top_card(pile))
    }

    /// Whether the game goes on, though nobody can move and there is nothing to flip.
    fn is_at_a_dead_end(&self) -> bool {
        let is_helpless =
            |seat: &Seat| seat.reserve.is_empty() && !self.decisions.can_move(seat, self.tops());
        self.status == Status::Playing && self.seats.iter().all(is_helpless)
    }

    /// Takes an action unless it comes too late, and gives its answer.
    fn act(
        &mut self,
        is_too_late: impl FnOnce(&Self) -> bool,
        action: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        self.trace.clear();
        self.status = self
            .decisions
            .status_before_action(self.status, &self.seats);
        if self.decisions.ends_at_a_dead_end(false) && self.is_at_a_dead_end() {
            self.status = self.decisions.without_reserves(&self.seats);
        }
        if is_too_late(self) {
            let has_winner = matches!(self.status, Status::Won(_));
            self.trace
                .extend([&OVER, if has_winner { &WIN } else { &FLIP }]);
            return self.decisions.answer_too_late();
        }
        let accepted = action(self);
        if self.is_at_a_dead_end() {
            self.trace.cite(&STALEMATE);
            if self.decisions.ends_at_a_dead_end(accepted) {
                self.status = self.decisions.without_reserves(&self.seats);
            }
        }
        accepted
    }

    fn is_over(&self) -> bool {
        self.decisions.is_over(self.status)
    }

    fn try_to_play(&mut self, player: Side, card: Card, pile: Side) -> bool {
        let decide = self.decisions;
        let seat = &mut self.seats[player.index()];
        let target = &mut self.piles[decide.pile_at(pile).index()];
        if !decide.may_play(seat, card, pile == player) {
            self.trace.cite(&IN_HAND);
            if decide.reaches_pile_unheld() {
                target.play(card);
            }
            return false;
        }
        let accepted = target.play(card);
        self.trace.extend(target.decided_by().iter().copied());
        if !accepted {
            decide.after_refused_play(seat, card);
            return false;
        }
        self.trace.cite(&IN_HAND);
        decide.give_up(seat, card);
        seat.played += 1;
        if seat.hand.is_empty() {
            self.trace.cite(&WIN);
        }
        if decide.has_won(seat) {
            self.status = decide.status_after_last_card(self.status, decide.winner(player, pile));
        }
        let tops = self.tops();
        self.settle_declarations(player, |is_own, seat| {
            decide.lapses_on_play(is_own, decide.can_move(seat, tops))
        });
        true
    }

    fn try_to_draw(&mut self, player: Side) -> bool {
        let decide = self.decisions;
        let seat = &mut self.seats[player.index()];
        if seat.stock.is_empty() {
            self.trace.extend([&EMPTY_STOCK, &DRAW]);
            return decide.draw_from_nothing();
        }
        if !decide.has_room(seat) {
            self.trace.cite(&HAND_LIMIT);
            decide.after_draw_without_room(seat);
            return false;
        }
        self.trace.cite(&DRAW);
        decide.draw(seat);
        if seat.hand.len() == FULL_HAND {
            self.trace.cite(&HAND_LIMIT);
        }
        self.settle_declarations(player, |is_own, _| decide.lapses_on_draw(is_own));
        true
    }

    /// Settles the declarations that stand after an accepted play or draw.
    fn settle_declarations(&mut self, player: Side, lapses: impl Fn(bool, &Seat) -> bool) {
        for (side, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            if seat.declared {
                self.trace.cite(&STUCK_LAPSES);
                seat.declared = !lapses(side == player, seat);
            }
        }
    }

    fn try_to_declare(&mut self, player: Side) -> bool {
        let tops = self.tops();
        if let Some(rule) = self.way_out(player) {
            self.trace.extend([&REALLY_STUCK, &FLIP, rule]);
            let is_open = |top, card| is_about_zero(top, card) && RIGHT.follows(top, card);
            self.cite_if_held(&ZERO, player, tops, is_open);
            return self
                .decisions
                .declare_falsely(&mut self.seats[player.index()]);
        }
        let accepted = self.declare(player);
        let other = self.seat(player.other());
        let is_silently_stuck = !other.declared && !self.decisions.can_move(other, tops);
        if self.decisions.all_declared(&self.seats, tops) {
            self.flip(player);
        }
        self.trace.cite(&FLIP);
        if is_silently_stuck {
            self.trace.cite(&BOTH_DECLARE);
        }
        self.cite_why_stuck(player, tops);
        accepted
    }

    /// The rule by which the player could act, if there is one.
    fn way_out(&self, player: Side) -> Option<&'static Rule> {
        let seat = self.seat(player);
        let top = |pile| self.decisions.top_for_declaring(self.pile(pile).stack());
        if self
            .decisions
            .could_play(seat, top(player), top(player.other()))
        {
            Some(&SEQUENCE)
        } else {
            self.decisions.could_draw(seat).then_some(&DRAW)
        }
    }

    /// Cites the rules that kept a stuck player from playing on `tops` and from drawing.
    fn cite_why_stuck(&mut self, player: Side, tops: [Card; 2]) {
        self.cite_if_held(&NO_WRAP, player, tops, is_wrap);
        self.cite_if_held(&ZERO, player, tops, is_about_zero);
        self.trace.cite(&OUT_OF_SEQUENCE);
        if !self.seat(player).stock.is_empty() {
            self.trace.cite(&HAND_LIMIT);
        }
    }

    /// Cites a ruling if it decides whether one of the player's cards fits on `tops`.
    fn cite_if_held(
        &mut self,
        ruling: &'static Rule,
        player: Side,
        tops: [Card; 2],
        decides: impl Fn(Card, Card) -> bool,
    ) {
        let is_decided = |&card: &Card| tops.iter().any(|&top| decides(top, card));
        if self.seat(player).hand.iter().any(is_decided) {
            self.trace.cite(ruling);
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
            if self.status == Status::Playing {
                self.status = self.decisions.without_reserves(&self.seats);
            }
            return;
        }
        self.trace.extend([&FLIP, &NEW_SPIT]);
        for (player, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            if self.decisions.takes_part_in_flip(player == declared_last)
                && let Some(card) = self.decisions.flip(seat)
            {
                let side = self.decisions.pile_at(self.decisions.flip_pile(player));
                self.piles[side.index()].new_spit(card);
            }
            seat.declared = !self.decisions.lapses_on_flip(player == declared_last);
        }
        self.status = self.decisions.status_after_flip(self.status, &self.seats);
    }
}

impl Game for ReferenceGame {
    fn new(deals: [Deal; 2]) -> Self {
        Self::deciding(RIGHT, deals)
    }

    fn play(&mut self, player: Side, card: Card, pile: Side) -> bool {
        let decide = self.decisions;
        let is_too_late = |game: &Self| decide.is_too_late_to_play(game.status, game.seat(player));
        let accepted = self.act(is_too_late, |game| game.try_to_play(player, card, pile));
        if !accepted && decide.lapses_on_refused_play() {
            self.seats.iter_mut().for_each(|seat| seat.declared = false);
        }
        accepted
    }

    fn draw(&mut self, player: Side) -> bool {
        self.act(Self::is_over, |game| game.try_to_draw(player))
    }

    fn stuck(&mut self, player: Side) -> bool {
        self.act(Self::is_over, |game| game.try_to_declare(player))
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
