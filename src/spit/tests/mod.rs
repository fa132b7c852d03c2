//! Tests of the rules, the wire format, the explanations and the fairness of the cases.

mod explanations;
mod fairness;
mod format;
mod invariants;
mod rules;

use std::sync::Arc;

use super::{Card, Deal, Side};
use crate::contract::Question;
use crate::spit::input::{Action, GameInput, SoloInput};
use crate::xml::{self, Element, Invalid, MAX_INPUT};

fn card(rank: u8) -> Card {
    Card::new(rank).unwrap()
}

fn cards(ranks: &str) -> Vec<Card> {
    let ranks = ranks.split_whitespace();
    ranks.map(|rank| card(rank.parse().unwrap())).collect()
}

/// From `hand/stock/reserve/pile`.
fn deal(text: &str) -> Deal {
    let lists: Vec<_> = text.split('/').map(cards).collect();
    let [hand, stock, reserve, pile] = lists.try_into().unwrap();
    Deal {
        hand,
        stock,
        reserve,
        pile: pile[0],
    }
}

/// From `hand/stock/reserve/pile1 pile2`.
fn solo(text: &str) -> SoloInput {
    let lists: Vec<_> = text.split('/').map(cards).collect();
    let [hand, stock, reserve, piles] = lists.try_into().unwrap();
    SoloInput {
        hand,
        stock,
        reserve,
        piles: piles.try_into().unwrap(),
    }
}

/// From two deals, and actions such as `play 1 6 2, draw 1, stuck 2`, each with its player first.
fn game(deals: [&str; 2], actions: &str) -> GameInput {
    let side = |word: &str| Side::BOTH[usize::from(word == "2")];
    let action = |text: &str| match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["play", player, card, pile] => Action::Play {
            player: side(player),
            card: cards(card)[0],
            pile: side(pile),
        },
        ["draw", player] => Action::Draw(side(player)),
        ["stuck", player] => Action::Stuck(side(player)),
        _ => panic!("no action: {text}"),
    };
    GameInput {
        deals: deals.map(deal),
        actions: actions.split(',').map(action).collect(),
    }
}

fn read(text: &str) -> Result<Arc<dyn Question>, Invalid> {
    xml::read(text.as_bytes(), MAX_INPUT, |document| {
        crate::games::of(&document.root)?.read(&document.root)
    })
}

/// The root element of every fixture's input, with its path.
fn fixtures() -> Vec<(String, Element)> {
    let list = |folder| {
        std::fs::read_dir(folder)
            .unwrap()
            .map(|e| e.unwrap().path())
    };
    let groups = list(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/spit").into());
    let paths = groups
        .flat_map(list)
        .map(|path: std::path::PathBuf| path.display().to_string());
    let inputs = paths.filter(|path| path.ends_with(".in.xml")).map(|path| {
        let bytes = std::fs::read(&path).unwrap();
        let root = xml::read(&bytes, MAX_INPUT, |document| Ok(document.root));
        (path, root.unwrap())
    });
    let inputs: Vec<_> = inputs.collect();
    assert!(!inputs.is_empty());
    inputs
}
