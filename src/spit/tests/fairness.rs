//! A case that cites no ruling must not fail a program that only decides a ruling its own way.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::fixtures;
use crate::contract::Game as _;
use crate::mutant::{Catalogue, Mutant, mutants};
use crate::rule::RulesInForce;
use crate::seeded::seeded;
use crate::spit::decisions::{Decisions, Overrides};
use crate::spit::generator::is_dead_end;
use crate::spit::input::{GameInput, PileInput, SoloInput};
use crate::spit::rules::{NO_WRAP, STALEMATE};
use crate::spit::{Card, Game, ReferenceGame, ReferencePile, Spit};
use crate::xml::Element;

/// Piles that wrap, each with its own idea of a 0.
static WAYS_TO_WRAP: LazyLock<Catalogue<Overrides>> = LazyLock::new(|| Catalogue::of(&[WRAPPING]));

static WRAPPING: &[Mutant<Overrides>] = mutants! {
    "twelve-apart" breaks NO_WRAP, "ranks twelve apart were neighbours" {
        follows: |_, top, card| matches!(rise(top, card).abs(), 1 | 12),
    }
    "modulo-13" breaks NO_WRAP, "a 0 were a king" {
        follows: |_, top, card| matches!(rise(top, card).rem_euclid(13), 1 | 12),
    }
    "next-and-last" breaks NO_WRAP, "each rank had a next one and a last one" {
        follows: |_, top, card| {
            let (top, card) = (i32::from(top.rank()), i32::from(card.rank()));
            card == top % 13 + 1 || card == if top == 1 { 13 } else { top - 1 }
        },
    }
    "modulo-14" breaks NO_WRAP, "a 0 came after the king" {
        follows: |_, top, card| matches!(rise(top, card).rem_euclid(14), 1 | 13),
    }
};

fn rise(top: Card, card: Card) -> i32 {
    i32::from(card.rank()) - i32::from(top.rank())
}

fn results(root: &Element, decisions: Decisions) -> Element {
    match root.name() {
        "pile" => {
            let input = PileInput::read(root).unwrap();
            input.drive(ReferencePile::deciding(decisions, input.first), |_, _| ())
        }
        "solo" => {
            let end = SoloInput::read(root).unwrap().end_deciding(decisions);
            end.unwrap().results()
        }
        _ => {
            let input = GameInput::read(root).unwrap();
            let game = ReferenceGame::deciding(decisions, input.deals.clone());
            input.drive(game, |_, _| ())
        }
    }
}

fn meets_a_dead_end(input: &GameInput) -> bool {
    let game = ReferenceGame::new(input.deals.clone());
    let mut met = is_dead_end(&game);
    input.drive(game, |_, game| met |= is_dead_end(game));
    met
}

fn assert_fair(name: &str, root: &Element) {
    let solution = Spit.read(root).unwrap().solve();
    if !solution.cited().cites(&NO_WRAP) {
        for way in WAYS_TO_WRAP.mistakes() {
            let way = Decisions(WAYS_TO_WRAP.making(&[way]));
            assert_eq!(results(root, way), solution.results, "{name}");
        }
    }
    if root.name() == "spit" && !solution.cited().cites(&STALEMATE) {
        assert!(!meets_a_dead_end(&GameInput::read(root).unwrap()), "{name}");
    }
}

#[test]
fn a_fixture_shows_no_ruling_that_it_does_not_cite() {
    for (path, root) in fixtures() {
        assert_fair(&path, &root);
    }
}

fn core_only_input() -> impl Strategy<Value = Element> {
    let rules = RulesInForce {
        core_only: true,
        skipped: Vec::new(),
    };
    let generators = Spit.roots().iter().map(|root| Spit.generator(root, &rules));
    proptest::strategy::Union::new(generators)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn nor_does_a_hunt_under_the_core_rules(root in core_only_input()) {
        assert_fair("a generated input", &root);
    }
}
