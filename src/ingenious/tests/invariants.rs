//! What holds for every turn.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::Level;
use crate::contract::Question;
use crate::ingenious::decisions::{Decisions, Overrides};
use crate::ingenious::driver::play;
use crate::ingenious::hex::Hex;
use crate::ingenious::pieces::Step;
use crate::ingenious::rules::OPENING;
use crate::ingenious::{ReferenceTurn, Turn, generator, mutants};
use crate::mutant::{Catalogue, Mutant, mutants};
use crate::rule::RulesInForce;
use crate::seeded::seeded;
use crate::xml::MAX_NUMBER;

fn inputs() -> impl Strategy<Value = Input> {
    generator::turns(&RulesInForce::default()).prop_map(|root| Input::read(&root).unwrap())
}

fn played(mut turn: ReferenceTurn, input: &Input) -> (Vec<Option<Option<Tile>>>, ReferenceTurn) {
    let steps = play(&mut turn, &input.actions);
    (steps.into_iter().map(Step::ok).collect(), turn)
}

fn by_the_reference(input: &Input) -> (Vec<Option<Option<Tile>>>, ReferenceTurn) {
    played(ReferenceTurn::new(input.setup.clone()), input)
}

fn next_colour(colour: Colour) -> Colour {
    Colour::ALL[(colour as usize + 1) % 6]
}

fn next_tile(tile: Tile) -> Tile {
    Tile(next_colour(tile.0), next_colour(tile.1))
}

fn next_score(score: Score) -> Score {
    Score::default().plus(Colour::ALL.map(|colour| (next_colour(colour), score[colour])))
}

/// The same turn, a sixth of a circle further round, with each colour as the next.
fn rotated(Input { setup, actions }: &Input) -> Input {
    let cell = |Cell { ring, position }| match (1..=10).contains(&ring) && position < 6 * ring {
        true => Cell::new(ring, (position + ring) % (6 * ring)),
        false => Cell::new(ring, position),
    };
    let turned = |placement: &Placement| Placement {
        tile: next_tile(placement.tile),
        cells: placement.cells.map(cell),
    };
    let mut board = Board::new(setup.board.players()).unwrap();
    for placement in setup.board.placements() {
        board.place(turned(placement)).unwrap();
    }
    let setup = Setup {
        board,
        score: next_score(setup.score),
        hand: setup.hand.iter().copied().map(next_tile).collect(),
        administrator: setup.administrator.iter().copied().map(next_tile).collect(),
    };
    let actions = actions.iter().map(turned).collect();
    Input { setup, actions }
}

static LACKING: LazyLock<Catalogue<Overrides>> = LazyLock::new(|| Catalogue::of(&[NO_RULINGS]));

static NO_RULINGS: &[Mutant<Overrides>] = mutants! {
    "no-rulings" breaks OPENING, "its author had been given the core rules and nothing else" {
        opening_allows: |_, _, _| true,
        holds: |_, now, tile| now.hand.contains(&tile),
        may_stop: |_, now| {
            let is_free = |hex: &Hex| now.board.contains(*hex) && now.board.at(*hex).is_none();
            let mut free = Hex::within(now.board.rim()).filter(is_free);
            let has_room = free.any(|hex| hex.neighbours().any(|next| is_free(&next)));
            now.scorings.is_empty() || now.owed == 0 || now.hand.is_empty() || !has_room
        },
    }
};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_turn_rotated_with_its_colours_plays_and_scores_the_same(input in inputs()) {
        let (steps, turn) = by_the_reference(&input);
        let (rotated_steps, rotated_turn) = by_the_reference(&rotated(&input));
        let shifted = steps.iter().map(|step| step.map(|drawn| drawn.map(next_tile)));
        prop_assert_eq!(rotated_steps, shifted.collect::<Vec<_>>());
        prop_assert_eq!(rotated_turn.score(), next_score(turn.score()));
    }

    #[test]
    fn no_tile_is_lost_or_made(input in inputs()) {
        let all = |turn: &ReferenceTurn| {
            let laid = turn.now.board.placements().iter().map(|placement| &placement.tile);
            let tiles = laid.chain(&turn.now.hand).chain(&turn.now.administrator);
            let mut tiles: Vec<_> = tiles.map(|&tile| tile.min(tile.flipped())).collect();
            tiles.sort();
            tiles
        };
        let before = ReferenceTurn::new(input.setup.clone());
        prop_assert_eq!(all(&by_the_reference(&input).1), all(&before));
    }

    #[test]
    fn what_is_written_is_read_back(input in inputs()) {
        prop_assert_eq!(Input::read(&input.write()).unwrap(), input.clone());
        let results = input.solve().results;
        prop_assert_eq!(input.read_answer(&results).unwrap(), results.children);
    }

    #[test]
    fn a_program_without_the_rulings_differs_only_where_one_is_cited(input in inputs()) {
        let without_rulings = Decisions(LACKING.making(&LACKING.mistakes()));
        let lacking = ReferenceTurn::deciding(without_rulings, input.setup.clone());
        let is_same = played(lacking, &input).0 == by_the_reference(&input).0;
        let cited = input.solve().cited();
        prop_assert!(is_same || cited.rules().iter().any(|rule| rule.level() == Level::Ruling));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_legal_places_are_those_that_the_board_accepts(input in inputs()) {
        let board = &input.setup.board;
        let tile = Tile(Colour::Red, Colour::Red);
        let mut accepted: Vec<_> = Hex::within(board.rim())
            .flat_map(|hex| hex.neighbours().map(move |next| [hex.cell(), next.cell()]))
            .filter(|&cells| board.points(Placement { tile, cells }).is_ok())
            .collect();
        let mut listed: Vec<_> = board.legal_places().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        accepted.sort();
        listed.sort();
        // An untouched start cell has room beside it, so the opening never excuses a player.
        prop_assert!(!board.is_opening() || !listed.is_empty());
        prop_assert_eq!(listed, accepted);
    }

    #[test]
    fn no_cell_makes_a_mutant_or_a_picture_panic(
        mut input in inputs(),
        numbers in proptest::array::uniform4(prop_oneof![0..12u32, 0..70u32, Just(MAX_NUMBER)]),
    ) {
        let [d0, a0, d1, a1] = numbers;
        let (tile, cells) = (input.setup.hand[0], [Cell::new(d0, a0), Cell::new(d1, a1)]);
        input.actions.insert(0, Placement { tile, cells });
        for mistake in mutants::mistakes() {
            prop_assert!(input.solve_with(&[mistake]).is_some());
        }
        prop_assert!(input.picture(0, false).lines().all(|line| line.chars().count() <= 76));
        prop_assert!(input.svg(usize::MAX).is_some());
    }
}
