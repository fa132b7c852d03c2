//! What a reader needs, besides the rules' texts, to see why a step is right.

use super::decisions::Seat;
use super::input::{Action, PileAction};
use super::reference::Move;
use super::{Card, Game, ReferenceGame, Side, Status};
use crate::text::{counted, joined};

/// How many runs of like moves of the simple player are retold.
const MOST_PHRASES: usize = 24;
const PHRASES_A_LINE: usize = 4;

pub(super) const WHOLE_PILE: &str =
    "The pile is listed bottom to top: its first card, then every card that it took.";

pub(super) const SECOND_PLAYER: &str =
    "\nFor classes, a second player was made and played a hand of its own first.";

pub(super) fn second_pile([first, next]: [Card; 2]) -> String {
    format!("\nFor classes, a second pile was made of a {first}, and a {next} was played on it.")
}

/// `top` is the top card before the action.
pub(super) fn pile(top: Card, action: PileAction) -> String {
    match action {
        PileAction::Play(card) => format!("The top card was {top}: {}.", distance(top, card)),
        PileAction::NewSpit(_) => String::new(),
    }
}

fn distance(top: Card, card: Card) -> String {
    match top.rank().abs_diff(card.rank()) {
        0 => format!("{card} is the same rank"),
        gap if card > top => format!("{card} is {gap} higher"),
        gap => format!("{card} is {gap} lower"),
    }
}

/// The simple player's moves, in brief.
pub(super) fn solo(moves: &[Move], blocked: bool) -> String {
    let runs: Vec<_> = moves.chunk_by(|a, b| deed(*a).0 == deed(*b).0).collect();
    let (told, untold) = runs.split_at(runs.len().min(MOST_PHRASES));
    let mut phrases: Vec<_> = told.iter().map(|run| phrase(run)).collect();
    if !untold.is_empty() {
        let count = untold.iter().map(|run| run.len()).sum();
        phrases.push(format!("makes {}", counted(count, "more move")));
    }
    phrases.push(String::from(if blocked {
        "and is blocked by five misses with no reserve."
    } else {
        "and is out."
    }));
    let lines = phrases.chunks(PHRASES_A_LINE).map(|line| line.join(", "));
    format!("The player {}", joined(lines, ",\n"))
}

/// The words before and after a move's card, and the card.
fn deed(made: Move) -> ((&'static str, &'static str), Card) {
    match made {
        Move::Flip(card) => (("flips", ""), card),
        Move::Draw(card) => (("draws", ""), card),
        Move::Miss(card) => (("misses", ""), card),
        Move::Play(card, Side::One) => (("plays", " on pile 1"), card),
        Move::Play(card, Side::Two) => (("plays", " on pile 2"), card),
    }
}

fn phrase(run: &[Move]) -> String {
    let ((verb, place), _) = deed(run[0]);
    let cards = run.iter().map(|&made| deed(made).1);
    format!("{verb} {}{place}", joined(cards, " "))
}

/// `game` is the game before the action.
pub(super) fn game(game: &ReferenceGame, action: Action) -> String {
    match (game.status(), action) {
        (Status::Won(player), _) => format!("Player {player} had already won."),
        (Status::Stalemate, _) => "The game had already ended in a stalemate.".to_owned(),
        (Status::Playing, Action::Play { player, card, pile }) => {
            let (holding, top) = (holding(player, game.seat(player)), game.top_card(pile));
            let distance = distance(top, card);
            format!("{holding}\nPile {pile} showed {top}: {distance}.")
        }
        (Status::Playing, Action::Draw(player)) => holding(player, game.seat(player)),
        (Status::Playing, Action::Stuck(player)) => {
            let holding = holding(player, game.seat(player));
            let [one, two] = Side::BOTH.map(|pile| game.top_card(pile));
            let (standing, reserves) = (standing(game), reserves(game));
            format!("{holding}\nThe piles showed {one} and {two}. {standing}\n{reserves}")
        }
    }
}

fn holding(player: Side, seat: &Seat) -> String {
    let hand = match seat.hand.as_slice() {
        [] => "no card".to_owned(),
        cards => joined(cards, " "),
    };
    let stock = match seat.stock.last() {
        None => "an empty stock".to_owned(),
        Some(top) => format!("a stock of {} with {top} on top", seat.stock.len()),
    };
    format!("Player {player} held {hand}, and had {stock}.")
}

fn standing(game: &ReferenceGame) -> String {
    match Side::BOTH.iter().find(|&&side| game.seat(side).declared) {
        Some(player) => format!("Player {player}'s declaration stood."),
        None => "No declaration stood.".to_owned(),
    }
}

fn reserves(game: &ReferenceGame) -> String {
    match Side::BOTH.map(|player| game.seat(player).reserve.last()) {
        [Some(one), Some(two)] => format!("The reserves had {one} and {two} on top."),
        _ => "The reserves were empty.".to_owned(),
    }
}
