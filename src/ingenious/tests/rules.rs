//! The board and the reference turn, as a library.

use rstest::rstest;

use super::*;
use crate::contract::Question;
use crate::ingenious::hex::Hex;
use crate::ingenious::{ReferenceTurn, Turn};
use crate::text::joined;

#[rstest]
#[case(0, 0, 0, 0)]
#[case(1, 0, 0, -1)]
#[case(1, 5, -1, 0)]
#[case(4, 1, 1, -4)]
#[case(4, 6, 4, -2)]
#[case(5, 15, 0, 5)]
#[case(9, 53, -1, -8)]
fn cells_run_clockwise_from_north(#[case] d: u32, #[case] a: u32, #[case] q: i32, #[case] r: i32) {
    assert_eq!(Hex::of(Cell::new(d, a), 9), Some(Hex { q, r }));
}

#[test]
fn every_point_has_one_address() {
    assert_eq!(Hex::within(9).count(), 271);
    for hex in Hex::within(9) {
        assert_eq!(Hex::of(hex.cell(), 9), Some(hex));
    }
}

#[rstest]
fn there_is_no_board_for(#[values(0, 1, 7, usize::MAX)] players: usize) {
    let error = Board::new(players).unwrap_err().to_string();
    assert!(error.ends_with(&format!("2 to 6 players, not {players}")));
}

#[rstest]
#[case(OPENED, "BR 5 1 6 1", "the board has no cell (6, 1)")]
#[case(OPENED, "BR 4 24 3 0", "the board has no cell (4, 24)")]
#[case(OPENED, "BR 0 1 1 0", "the board has no cell (0, 1)")]
#[case(OPENED, "BR 4294967295 0 4 0", "the board has no cell (4294967295, 0)")]
#[case(OPENED, "BR 4 0 2 0", "the two cells are not neighbours")]
#[case(OPENED, "BR 4 0 5 0", "cell (5, 0) is coloured already")]
#[case(OPENED, "BR 0 0 1 0", "the tile touches no coloured cell")]
#[case("BR 4 0 3 0", "BR 5 1 5 2", "an opening tile must touch a start cell")]
fn a_board_refuses_and_stays_as_it_was(#[case] laid: &str, #[case] tile: &str, #[case] why: &str) {
    let mut after = board(2, laid);
    let fault = after.place(placement(tile)).unwrap_err();
    assert!(fault.to_string().starts_with(why), "{fault}");
    assert_eq!(after.points(placement(tile)), Err(fault));
    assert_eq!(after, board(2, laid));
}

#[rstest]
#[case(OPENED, "BR 4 0 3 0", "B1")]
#[case(OPENED, "RB 4 0 3 0", "")]
#[case(OPENED, "BB 4 0 5 1", "B2")]
#[case(OPENED, "RG 3 10 3 11", "R1 G1")]
#[case("BB 4 0 3 0, GR 4 12 3 9", "BY 2 0 1 0", "B3")]
fn points_are_those_of_the_lines(#[case] laid: &str, #[case] tile: &str, #[case] points: &str) {
    assert_eq!(board(2, laid).points(placement(tile)), Ok(score(points)));
}

#[test]
fn a_board_tells_its_colours() {
    let board = board(2, OPENED);
    let at = |d, a| board.colour(Cell::new(d, a));
    assert_eq!(at(5, 10), Some(Colour::Yellow));
    assert_eq!(at(3, 9), Some(Colour::Red));
    assert_eq!([at(0, 0), at(5, 30), at(6, 0)], [None; 3]);
    assert_eq!(board.placements(), placements(OPENED));
}

/// A corner has 3 neighbours, with 2 pairs among them and 7 that lead away. Inland it is 6, 6, 18.
#[rstest]
#[case(2, 6 * 9)]
#[case(4, 6 * 24)]
fn the_first_tile_goes_beside_a_start_cell(#[case] players: usize, #[case] places: usize) {
    assert_eq!(board(players, "").legal_places().count(), places);
}

/// Semicolons part the steps, and the last part is the end of the answer.
#[rstest]
#[case::plain("|OY|GG|OY 2 6 1 3", "draw;")]
#[case::turned("|YO||OY 2 6 1 3", "either-way-round no-tiles-left;")]
#[case::turned_but_refused("|YO||OY 0 0 1 0", "touching;")]
#[case::far_from_18("B13|BR|GG|BR 4 0 3 0", "draw;")]
#[case::near_18("B14|BR|GG|BR 4 0 3 0", "draw;score bonus")]
#[case::past_18("B18|BR|GG|BR 4 0 3 0", "draw;bonus-once")]
#[case::bonus(
    "B17|BR|OY|BR 4 0 3 0,OY 2 6 1 3",
    "draw;bonus score no-tiles-left;bonus score"
)]
#[case::excused("B17|BR||BR 4 0 3 0", "no-tiles-left;excused bonus score")]
#[case::unplaced("B17|BR|GG|BR 4 0 3 0", "draw first-fault;must-place bonus score;")]
#[case::no_actions("|BR|GG|", "no-actions must-place;")]
#[case::owed_before_hand("|BR|GG|BR 4 0 3 0,YY 9 9 9 9", "draw first-fault;owed first-fault;")]
#[case::hand_before_board("|BR|GG|YY 9 9 9 9", "in-hand;")]
#[case::on_board_before_joined("|BR||BR 5 0 9 9", "on-board;")]
#[case::joined_before_free("|BR||BR 5 0 0 0", "joined;")]
#[case::later_actions("|BR||BR 5 0 4 0,BR 4 0 3 0", "free first-fault;first-fault")]
#[case::placing_excused(
    "B17|BR||BR 4 0 3 0,BR 2 0 1 0",
    "no-tiles-left first-fault;in-hand excused first-fault;"
)]
fn each_step_cites_what_decides_it(#[case] turn: &str, #[case] cited: &str) {
    let reasons = input(turn).solve().reasons;
    let names = reasons.iter().map(|reason| reason.rules.rules().iter());
    let steps = names.map(|rules| joined(rules.map(|rule| short(rule)), " "));
    assert_eq!(joined(steps, ";"), cited);
}

#[rstest]
#[case("OY 2 0 1 0", "opening first-fault")]
#[case("OY 0 0 1 3", "touching")]
#[case("OY 3 0 2 0", "free")]
fn the_opening_is_cited_only_when_nothing_else_refuses(#[case] tile: &str, #[case] rule: &str) {
    let mut setup = input("|OY||").setup;
    setup.board = board(2, "BR 4 0 3 0");
    let mut turn = ReferenceTurn::new(setup);
    assert!(turn.place(placement(tile)).is_err());
    assert_eq!(
        joined(turn.decided_by().iter().map(|r| short(r)), " "),
        rule
    );
}

#[test]
fn a_turn_shows_its_state_and_gives_up_the_copy_in_the_same_order() {
    let mut turn = ReferenceTurn::new(input("B17|RB BR|GG|").setup);
    assert_eq!(turn.owed(), 1);
    turn.place(placement("BR 4 0 3 0")).unwrap();
    assert_eq!(turn.hand(), tiles("RB GG"));
    assert_eq!((turn.score(), turn.owed()), (score("B18"), 1));
    assert_eq!(turn.board().placements().len(), 3);
    turn.place(placement("GG 2 0 1 0")).unwrap();
    assert_eq!(turn.owed(), 0);
    assert!(format!("{turn:?}").contains("owed: 0"));
}

#[test]
fn after_a_fault_a_turn_refuses_everything() {
    let setup = input("|BR|GG|").setup;
    let mut turn = ReferenceTurn::new(setup.clone());
    assert!(turn.place(placement("BR 0 0 1 0")).is_err());
    assert!(turn.place(placement("BR 4 0 3 0")).is_err());
    assert!(turn.end().is_err());
    assert_eq!(short(turn.decided_by()[0]), "first-fault");
    assert_eq!((turn.board(), turn.hand()), (&setup.board, &*setup.hand));
}

#[test]
fn a_turn_that_has_ended_in_a_fault_excuses_nothing() {
    let mut turn = ReferenceTurn::new(input("|||").setup);
    assert!(turn.place(placement("BR 4 0 3 0")).is_err());
    assert!(turn.end().is_err());
    assert_eq!(turn.decided_by().len(), 1);
}

#[rstest]
#[case("B999999999", "B1000000001")]
#[case("B4294967295", "B4294967295")]
fn scores_do_not_overflow(#[case] before: &str, #[case] after: &str) {
    let mut turn = ReferenceTurn::new(input(&format!("{before}|BB||")).setup);
    turn.place(placement("BB 4 0 5 1")).unwrap();
    assert_eq!((turn.score(), turn.owed()), (score(after), 0));
}
