//! What the manual shows of the library, word for word. Programs that follow it must keep working.

use std::fs;
use std::path::Path;

use testfest::ingenious::{Administrator, GreedyPlayer, RandomPlayer};
use testfest::spit::ReferencePile as MyPile;
use testfest::{Conformance, eliminate, ingenious, spit};

use crate::expect;

pub fn each_rust_block_of_the_manual_is_compiled_here() {
    let code = |text: &str| -> String {
        let lines = text.lines().filter(|line| !line.trim().starts_with("//"));
        lines.flat_map(str::split_whitespace).collect()
    };
    let compiled = code(include_str!("manual.rs"));
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let pages = docs.map(|page| page.unwrap().path());
    let mut blocks = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = String::from_utf8_lossy(&fs::read(&page).unwrap()).into_owned();
        for rest in text.split("```rust\n").skip(1) {
            let (block, _) = rest.split_once("```").unwrap();
            let (page, here) = (page.display(), file!());
            assert!(
                compiled.contains(&code(block)),
                "{page} shows this, so {here} must run it:\n{block}"
            );
            blocks += 1;
        }
    }
    assert_ne!(blocks, 0);
}

pub fn main() -> std::process::ExitCode {
    testfest::Conformance::new()
        .with(testfest::spit::pile::<MyPile>())
        .run()
}

/// The table of roots, for any types that have the traits that it names.
fn with_roots<Engine, Entry, Dice, Turn, Pile, Player, Game>() -> Conformance
where
    Engine: eliminate::Engine,
    Entry: eliminate::Entry,
    Dice: eliminate::Dice + Default,
    Turn: ingenious::Turn,
    Pile: spit::Pile,
    Player: spit::Player,
    Game: spit::Game,
{
    Conformance::new()
        .with(eliminate::engine::<Engine>())
        .with(eliminate::entry::<Entry>())
        .with(eliminate::dice::<Dice>())
        .with(ingenious::turn::<Turn>())
        .with(spit::pile::<Pile>())
        .with(spit::solo::<Player>())
        .with(spit::game::<Game>())
}

pub fn with_every_root() -> Conformance {
    with_roots::<
        eliminate::ReferenceEngine,
        eliminate::ReferenceEntry,
        eliminate::ReferenceDice,
        ingenious::ReferenceTurn,
        spit::ReferencePile,
        spit::ReferencePlayer,
        spit::ReferenceGame,
    >()
    .core_only()
}

pub fn the_manuals_types_are_tested() {
    expect("manual-types", &["one-higher"], &[], 0, &["1 passed"]);
    let one_of_each = [
        "--exact",
        "eliminate/games/two-games",
        "eliminate/entry/set",
        "eliminate/dice/fewest-rolls",
        "ingenious/bonus/example",
        "spit/pile/one-higher",
        "spit/solo-order/one-card",
        "spit/flips/both-declare",
    ];
    expect("every-root", &one_of_each, &[], 0, &["7 passed"]);
}

#[cfg(feature = "cli")]
pub fn any_program() -> std::process::ExitCode {
    // This package has no such program.
    macro_rules! env {
        ("CARGO_BIN_EXE_xboard") => {
            "cat"
        };
    }
    testfest::Conformance::new().run_contract("course", [env!("CARGO_BIN_EXE_xboard")])
}

pub fn the_manuals_player_plays_a_whole_game() {
    use testfest::ingenious::{Placement, Player, PlayerTurn};

    struct Hasty;

    impl Player for Hasty {
        fn play(&mut self, turn: &mut PlayerTurn<'_>) {
            while turn.must_place() {
                let cells = turn.board().legal_places().next().expect("there is room");
                let tile = turn.hand()[0];
                turn.place(Placement { tile, cells }).expect("it is legal");
            }
        }
    }

    let seed = 1;
    let players: &mut [&mut dyn Player] =
        &mut [&mut Hasty, &mut RandomPlayer::new(seed), &mut GreedyPlayer];
    let outcome = Administrator::new(seed).play(players).unwrap();
    let faults = outcome.standings.iter().map(|standing| &standing.fault);
    assert_eq!(faults.collect::<Vec<_>>(), [&None; 3]);
    assert!(outcome.standings.iter().any(|it| it.rank == Some(1)));
}
