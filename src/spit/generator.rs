//! Valid inputs, aimed at the edges of the rules in force.
//!
//! Proptest draws small numbers and intents, which shrink well. They become cards and actions by
//! way of a [`Deck`], and of the reference as it plays.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::decisions::{FULL_HAND, RIGHT};
use super::input::{Action, GameInput, MOST_CARDS, PileAction, PileInput, SoloInput};
use super::rules::SOLO_BLOCKED;
use super::{Card, Deal, Game, Pile, ReferenceGame, ReferencePile, Side, Status};
use crate::contract::Question;
use crate::rule::RulesInForce;

/// How many actions may follow the end of a game.
const AFTER_THE_END: usize = 2;

/// A card to be, counted along the ranks of a deck.
type Pick = usize;

fn pick() -> impl Strategy<Value = Pick> + Clone {
    0..60_usize
}

/// The ranks of one input. With few of them most cards can be played; with many, few can.
#[derive(Clone, Debug)]
struct Deck {
    ranks: Vec<Card>,
    /// What a pile may start with.
    starts: Vec<Card>,
}

impl Deck {
    fn card(&self, pick: Pick) -> Card {
        self.ranks[pick % self.ranks.len()]
    }

    fn cards(&self, picks: &[Pick]) -> Vec<Card> {
        picks.iter().map(|&pick| self.card(pick)).collect()
    }

    fn start(&self, pick: Pick) -> Card {
        self.starts[pick % self.starts.len()]
    }

    /// One of the ranks that can be played on `top`.
    fn neighbour(&self, top: Card, pick: Pick) -> Card {
        let fits = self.ranks.iter().filter(|&&card| RIGHT.follows(top, card));
        let fitting = fits.cycle().nth(pick % 2).copied();
        fitting.unwrap_or(self.card(pick))
    }
}

/// The ranks of each deck, and whether its piles may start with a 0. Every rank has a neighbour.
const DECKS: &[(&[u8], bool)] = &[
    (&[4, 5, 6], false),
    (&[3, 4, 5, 6, 7], false),
    (&[2, 3, 6, 7, 10, 11], false),
    (&[1, 2, 3, 4], true),
    (&[10, 11, 12, 13], false),
    (&[4, 5, 8, 9, 12, 13], false),
    (&[1, 2, 4, 5, 8, 9], true),
    (&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], true),
    (&[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], false),
    (&[1, 2, 12, 13], false),
    (&[0, 1, 12, 13], false),
    (&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], true),
];

fn deck() -> impl Strategy<Value = Deck> {
    let decks = DECKS.iter().map(|&(ranks, has_zero)| {
        let zeros = if has_zero { &[0, 0][..] } else { &[] };
        let cards = |ranks: &[u8]| ranks.iter().copied().filter_map(Card::new).collect();
        Deck {
            ranks: cards(ranks),
            starts: cards(&[ranks, zeros].concat()),
        }
    });
    select(decks.collect::<Vec<_>>())
}

#[derive(Clone, Copy, Debug)]
enum PileIntent {
    Follow,
    PlayAny,
    NewSpit,
}

pub(super) fn pile(rules: &RulesInForce) -> impl Strategy<Value = PileInput> + use<> {
    use PileIntent::{Follow, NewSpit, PlayAny};
    let intent = select(&[Follow, Follow, PlayAny, PlayAny, NewSpit][..]);
    let rules = rules.clone();
    (deck(), pick(), vec((intent, pick()), 0..16)).prop_map(move |(deck, first, intents)| {
        let first = deck.start(first);
        let mut pile = ReferencePile::new(first);
        let mut actions = Vec::new();
        for (intent, pick) in intents {
            let action = match intent {
                Follow => PileAction::Play(deck.neighbour(pile.top_card(), pick)),
                PlayAny => PileAction::Play(deck.card(pick)),
                NewSpit => PileAction::NewSpit(deck.start(pick)),
            };
            let mut next = pile.clone();
            action.apply(&mut next);
            if rules.can_judge_all(next.decided_by()) {
                actions.push(action);
                pile = next;
            }
        }
        PileInput { first, actions }
    })
}

pub(super) fn solo(rules: &RulesInForce) -> impl Strategy<Value = SoloInput> + use<> {
    let stock = prop_oneof![1 => Just(Vec::new()), 8 => vec(pick(), 0..8), 1 => vec(pick(), 0..20)];
    let cards = (vec(pick(), 1..=FULL_HAND), stock, vec(pick(), 0..3));
    let parts = (deck(), cards, [pick(), pick()], any::<bool>());
    let rules = rules.clone();
    parts.prop_map(move |(deck, (hand, stock, reserve), piles, goes_out)| {
        let mut input = SoloInput {
            hand: deck.cards(&hand),
            stock: deck.cards(&stock),
            reserve: deck.cards(&reserve),
            piles: piles.map(|pick| deck.start(pick)),
        };
        if goes_out || !rules.includes(&SOLO_BLOCKED) {
            unblock(&mut input, &deck);
        }
        keep_to(&rules, &mut input);
        input
    })
}

/// Adds cards to the bottom of the reserve, each a help to the player, until the play goes out.
fn unblock(input: &mut SoloInput, deck: &Deck) {
    while input.reserve.len() < MOST_CARDS {
        let (_, end) = input.play();
        let Some(&held) = end.hand.first() else {
            return;
        };
        let help = deck.neighbour(held, input.reserve.len());
        input.reserve.insert(0, help);
    }
}

/// Takes cards from the stock, and then from the hand, while the play needs a rule that cannot be judged.
fn keep_to(rules: &RulesInForce, input: &mut SoloInput) {
    while !rules.can_judge_all(input.solve().cited().rules()) {
        let has_spare = input.hand.len() > 1;
        if (input
            .stock
            .pop()
            .or_else(|| input.hand.pop_if(|_| has_spare)))
        .is_none()
        {
            return;
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Intent {
    /// Plays if it can, or else draws, or else declares.
    Advance,
    Draw,
    /// Draws until a draw is refused.
    Overdraw,
    Declare,
    /// Plays a card from the hand, fitting or not.
    PlayHeld,
    /// Plays a card that fits, held or not.
    PlayFitting,
    /// Advances until it has declared.
    GetStuck,
    /// Both players get stuck.
    BothGetStuck,
}

/// The picks for a player's hand, stock, reserve and pile.
type DealPicks = (Vec<Pick>, Vec<Pick>, Vec<Pick>, Pick);

fn deal_picks() -> impl Strategy<Value = DealPicks> {
    let hand = prop_oneof![
        vec(pick(), 0..3),
        vec(pick(), 0..=FULL_HAND),
        vec(pick(), 4..=FULL_HAND)
    ];
    let stock = prop_oneof![vec(pick(), 0..2), vec(pick(), 0..6)];
    (hand, stock, vec(pick(), 0..6), pick())
}

fn deal(deck: &Deck, (hand, stock, reserve, pile): &DealPicks, reserves: usize) -> Deal {
    let mut hand = deck.cards(hand);
    if hand.is_empty() && stock.is_empty() {
        hand.push(deck.card(0));
    }
    Deal {
        hand,
        stock: deck.cards(stock),
        reserve: deck.cards(&reserve[..reserves]),
        pile: deck.start(*pile),
    }
}

pub(super) fn game(rules: &RulesInForce) -> impl Strategy<Value = GameInput> + use<> {
    use Intent::{Advance, BothGetStuck, Declare, Draw, GetStuck, Overdraw, PlayFitting, PlayHeld};
    let intents = [
        Advance,
        Advance,
        Draw,
        Overdraw,
        Declare,
        Declare,
        PlayHeld,
        PlayFitting,
        GetStuck,
        BothGetStuck,
    ];
    let intent = (select(intents.to_vec()), select(&Side::BOTH[..]), pick());
    let parts = (deck(), deal_picks(), deal_picks(), vec(intent, 1..16));
    let rules = rules.clone();
    parts.prop_map(move |(deck, one, two, intents)| {
        let reserves = one.2.len().min(two.2.len());
        let deals = [one, two].map(|picks| deal(&deck, &picks, reserves));
        let mut script = Script {
            game: ReferenceGame::new(deals.clone()),
            actions: Vec::new(),
            after_the_end: 0,
            rules: &rules,
        };
        for (intent, player, pick) in intents {
            script.follow(intent, player, pick, &deck);
        }
        let actions = script.actions;
        GameInput { deals, actions }
    })
}

/// The actions so far, and the game after them.
struct Script<'a> {
    game: ReferenceGame,
    actions: Vec<Action>,
    after_the_end: usize,
    rules: &'a RulesInForce,
}

impl Script<'_> {
    fn follow(&mut self, intent: Intent, player: Side, pick: Pick, deck: &Deck) {
        let pile = Side::BOTH[pick / 2 % 2];
        let play = |card| Action::Play { player, card, pile };
        let action = match intent {
            Intent::Advance => self.advance(player, pick),
            Intent::Draw => Action::Draw(player),
            Intent::Overdraw => {
                while RIGHT.could_draw(self.game.seat(player)) && self.add(Action::Draw(player)) {}
                Action::Draw(player)
            }
            Intent::Declare => Action::Stuck(player),
            Intent::PlayHeld => {
                let held = self.game.seat(player).hand.iter().cycle().nth(pick);
                play(held.copied().unwrap_or(deck.card(pick)))
            }
            Intent::PlayFitting => play(deck.neighbour(self.game.top_card(pile), pick)),
            Intent::GetStuck => return self.get_stuck(player, pick),
            Intent::BothGetStuck => {
                self.get_stuck(player, pick);
                return self.get_stuck(player.other(), pick);
            }
        };
        self.add(action);
    }

    fn advance(&self, player: Side, pick: Pick) -> Action {
        let seat = self.game.seat(player);
        let plays = Side::BOTH.into_iter().flat_map(|pile| {
            let top = self.game.top_card(pile);
            let fitting = seat
                .hand
                .iter()
                .filter(move |&&card| RIGHT.follows(top, card));
            fitting.map(move |&card| Action::Play { player, card, pile })
        });
        match plays.cycle().nth(pick % 4) {
            Some(play) => play,
            None if RIGHT.could_draw(seat) => Action::Draw(player),
            None => Action::Stuck(player),
        }
    }

    fn get_stuck(&mut self, player: Side, pick: Pick) {
        while self.game.status() == Status::Playing {
            let action = self.advance(player, pick);
            if !self.add(action) || action == Action::Stuck(player) {
                return;
            }
        }
    }

    /// Adds the action unless it cannot be judged or comes long after the end.
    fn add(&mut self, action: Action) -> bool {
        self.after_the_end += usize::from(self.game.status() != Status::Playing);
        let mut next = self.game.clone();
        action.apply(&mut next);
        let is_fair = self.rules.can_judge_all(next.decided_by());
        let is_wanted = is_fair && self.after_the_end <= AFTER_THE_END;
        if is_wanted {
            self.actions.push(action);
            self.game = next;
        }
        is_wanted
    }
}
