//! The reference for the simple player.

use std::ops::ControlFlow;

use crate::Rule;
use crate::rule::Trace;
use crate::spit::decisions::{Decisions, Phase, RIGHT};
use crate::spit::rules::{
    NEW_SPIT, SOLO_BLOCKED, SOLO_DRAW, SOLO_EITHER_PILE, SOLO_ORDER, SOLO_STUCK,
};
use crate::spit::{Card, Pile, Player, Side, Table};

/// One thing that the simple player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::spit) enum Move {
    Flip(Card),
    Draw(Card),
    Play(Card, Side),
    Miss(Card),
}

/// The [`Player`] that keeps every rule.
#[derive(Clone, Debug)]
pub struct ReferencePlayer {
    hand: Vec<Card>,
    misses: usize,
    /// What the second player of a case with company has counted.
    pub(in crate::spit) rivals_misses: usize,
    /// The pile that took the last card played.
    last_pile: Side,
    moves: Vec<Move>,
    /// Only a mutant, which may never stop, has a limit.
    most_rounds: usize,
    stopped: bool,
    trace: Trace,
    decisions: Decisions,
}

impl ReferencePlayer {
    pub(in crate::spit) fn deciding(
        decisions: Decisions,
        hand: Vec<Card>,
        most_rounds: usize,
    ) -> Self {
        Self {
            hand,
            misses: 0,
            rivals_misses: 0,
            last_pile: Side::One,
            moves: Vec::new(),
            most_rounds,
            stopped: false,
            trace: Trace::default(),
            decisions,
        }
    }

    /// The rules that decided the last call of [`Player::play`], in the order they first did.
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.trace.rules()
    }

    pub(in crate::spit) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the play came to an end within the limit on rounds.
    pub(in crate::spit) fn has_stopped(&self) -> bool {
        self.stopped
    }

    fn play_round(&mut self, table: &mut Table) -> ControlFlow<()> {
        if self.hand.is_empty() {
            return ControlFlow::Break(());
        }
        self.trace.cite(&SOLO_ORDER);
        for phase in self.decisions.round() {
            match phase {
                Phase::Flip => self.flip_if_stuck(table)?,
                Phase::Draw => self.draw(table),
                Phase::Try => self.try_a_card(table),
            }
        }
        ControlFlow::Continue(())
    }

    fn flip_if_stuck(&mut self, table: &mut Table) -> ControlFlow<()> {
        if !self.decisions.is_stuck(self.misses, &self.hand) {
            return ControlFlow::Continue(());
        }
        self.misses = self.decisions.misses_after_flip(self.misses);
        if table.stuck() {
            self.trace.cite(&NEW_SPIT);
            let card = table.pile(Side::One).top_card();
            self.moves.push(Move::Flip(card));
            self.decisions.after_solo_flip(&mut self.hand);
        } else if self.decisions.stops_when_blocked() {
            self.trace.cite(&SOLO_BLOCKED);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn draw(&mut self, table: &mut Table) {
        if !table.stock().is_empty() {
            self.trace.cite(&SOLO_DRAW);
        }
        if matches!(self.moves.last(), Some(Move::Miss(_))) && !self.decisions.draws_after_a_miss()
        {
            return;
        }
        for card in (0..self.decisions.solo_draws(&self.hand)).map_while(|_| table.draw()) {
            self.decisions.keep_drawn(&mut self.hand, card);
            self.moves.push(Move::Draw(card));
            self.misses = self.decisions.misses_after_draw(self.misses);
        }
    }

    fn try_a_card(&mut self, table: &mut Table) {
        let tops = Side::BOTH.map(|pile| table.pile(pile).top_card());
        let Some(card) = self.decisions.pick(&mut self.hand, tops) else {
            return;
        };
        // Pile 2 is beside the point only for a card that fits pile 1 alone.
        if tops.map(|top| self.decisions.follows(top, card)) != [true, false] {
            self.trace.cite(&SOLO_EITHER_PILE);
        }
        if self.offer(card, table) {
            self.misses = self.decisions.misses_after_play(self.misses);
        } else {
            self.trace.cite(&SOLO_STUCK);
            self.decisions.keep_missed(&mut self.hand, card);
            self.moves.push(Move::Miss(card));
            self.misses += 1;
        }
    }

    /// Whether a pile took the card.
    fn offer(&mut self, card: Card, table: &mut Table) -> bool {
        let mut played = false;
        for &pile in self.decisions.piles_to_try(self.last_pile) {
            if self.decisions.is_taken(table.spit_on(pile, card)) {
                self.moves.push(Move::Play(card, pile));
                self.last_pile = pile;
                played = true;
            } else {
                self.misses = self.decisions.misses_after_refusal(self.misses, pile);
            }
            let rules = table.pile(pile).decided_by();
            self.trace.extend(rules.iter().copied());
            if self.decisions.is_done_with_card(played) {
                break;
            }
        }
        played
    }
}

impl Player for ReferencePlayer {
    fn new(hand: Vec<Card>) -> Self {
        Self::deciding(RIGHT, hand, usize::MAX)
    }

    fn play(&mut self, table: &mut Table) {
        self.misses = self.decisions.first_misses(self.rivals_misses);
        self.moves.clear();
        self.trace.clear();
        self.stopped = (0..self.most_rounds).any(|_| self.play_round(table).is_break());
    }

    fn hand(&self) -> Vec<Card> {
        self.hand.clone()
    }
}
