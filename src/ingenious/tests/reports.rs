//! What a failure shows: the rule blamed, the working and the pictures.

use rstest::rstest;

use super::*;
use crate::contract::Question;
use crate::ingenious::mutants;
use crate::xml;

const BONUS_NOT_PLACED: &str = "B16|BB|GG|BB 4 0 5 1";

#[rstest]
#[case("ring-too-few", "|OY|GG|OY 5 1 5 2")]
#[case("rings-do-not-close", "|OY|GG|OY 4 0 4 23")]
#[case("first-half-touches", "|OY|GG|OY 1 3 2 6")]
#[case("short-of-the-rim", "B17|BR OY|GG|BR 4 0 3 0,OY 2 6 1 3")]
#[case("short-of-the-rim", BONUS_NOT_PLACED)]
#[case("neighbours-colour", "R17|OY|GG|OY 2 6 1 3")]
#[case("no-bonus", "B17|BB OY|GG|BB 4 0 5 1,OY 2 6 1 3")]
#[case("drawn-tile-waits", "B17|BB|OY|BB 4 0 5 1,OY 2 6 1 3")]
#[case("all-copies-leave", "B17|BB BB|GG|BB 4 0 5 1,BB 2 6 1 3")]
#[case("no-tile-is-a-fault", "|OY||OY 2 6 1 3")]
#[case("one-way-round", "B17|BR YO|GG|BR 4 0 3 0,OY 2 6 1 3")]
#[case("earlier-tiles-dropped", "B17|BR|GG|BR 4 0 3 0,GG 1 2 1 3")]
#[case("pays-for-itself", "B17|YY BR|GG|YY 4 8 3 6,BR 4 0 3 0")]
#[case("fault-gets-a-tile", "|BR|GG|OY 0 0 1 0")]
#[case("turned-tile-stays", "B17|RB|GG|BR 4 0 3 0,BR 2 0 1 0")]
#[case("short-of-the-rim", "B17|RB YO||BR 4 0 3 0,OY 2 6 1 3")]
#[case("bonus-is-optional", "B17|BB|GG|BB 4 0 5 1")]
#[case("bonus-again", "B18|BR|GG|BR 4 0 3 0")]
#[case("places-on-and-on", "|BR|OY|BR 4 0 3 0,OY 2 6 1 3")]
#[case("draws-from-the-end", "|BR|OY GG|BR 4 0 3 0")]
#[case("empty-hand-no-excuse", "B17|BR||BR 4 0 3 0")]
#[case("earlier-tiles-dropped", BONUS_NOT_PLACED)]
#[case("plays-on-after-a-fault", "|BR|GG|BR 0 0 1 0,BR 4 0 3 0")]
fn the_rule_blamed_is_the_one_that_the_mutant_breaks(#[case] mutant: &str, #[case] turn: &str) {
    let mistakes = mutants::mistakes();
    let mistake = mistakes.iter().find(|m| m.name == mutant).unwrap();
    let input = input(turn);
    let solution = input.solve();
    let expected = &solution.results.children;
    let actual = input.solve_with(&[mistake]).unwrap().children;
    let step = (0..9).find(|&i| expected.get(i) != actual.get(i)).unwrap();
    let blamed = input.blame(
        step,
        &solution.reasons[step],
        expected.get(step),
        actual.get(step),
    );
    assert_eq!(blamed, Some(mistake.rule));
}

#[rstest]
#[case("OY 1 3 2 6", "touching")]
#[case("OY 4 0 4 23", "joined")]
#[case("OY 5 1 5 2", "on-board")]
#[case("OY 4 0 3 0", "touching")]
#[case("YO 4 0 3 0", "either-way-round")]
fn a_refusal_without_a_reason_is_blamed_on_the_nearest_edge(
    #[case] tile: &str,
    #[case] rule: &str,
) {
    let input = input(&format!("|OY|GG|{tile}"));
    let bad = xml::Element::new("bad").with("reason", "no");
    let blamed = input.blame(0, &input.solve().reasons[0], None, Some(&bad));
    assert_eq!(blamed.map(short), Some(rule));
}

#[rstest]
#[case::no_reason("B17|BR|GG|BR 4 0 3 0,GG 1 1 1 2", "x")]
#[case::the_rule_rightly_applied("B17|BR|GG|BR 4 0 3 0,GG 1 1 1 2", "touches nothing")]
#[case::stopped_too_soon(BONUS_NOT_PLACED, "a tile is still in the hand")]
#[case::a_fault_of_its_own_finding("B17|BR|GG|BR 4 0 3 0,GG 2 0 1 0", "x")]
fn a_lone_bad_is_blamed_on_the_results_that_it_drops(#[case] turn: &str, #[case] reason: &str) {
    let input = input(turn);
    let bad = xml::Element::new("bad").with("reason", reason);
    let blamed = input.blame(0, &input.solve().reasons[0], None, Some(&bad));
    assert_eq!(blamed.map(short), Some("first-fault"));
}

#[rstest]
#[case(
    BONUS_NOT_PLACED,
    "placement 1: BLUE 16 + 2 = 18, a bonus: 1 north of (4, 0), 1 north-west of (5, 1)\n\
     1 placement is owed, and GREEN-GREEN fits on (5, 24) and (4, 20)"
)]
#[case(
    "R18 G3|RG|GG|RG 3 10 3 11,GG 4 0 3 0",
    "placement 1: RED 18 + 1 = 19, no second bonus: 1 south-east of (3, 10)\n\
     placement 1: GREEN 3 + 1 = 4, no bonus: 1 north-west of (3, 11)\n\
     nothing more is owed"
)]
#[case("|OY|GG|OY 4 0 3 0", "placement 1: no points\nnothing more is owed")]
fn the_step_after_a_placement_shows_its_points(#[case] turn: &str, #[case] working: &str) {
    assert_eq!(input(turn).solve().reasons[1].working, working);
}

#[test]
fn the_picture_marks_the_tile_its_lines_and_a_refusal() {
    let picture = input("B3|BR|GG|BR 4 0 3 0,GG 5 1 5 2").picture(1, false);
    let north = [
        "               (B)",
        "             ·    !G!",
        "          ·    [B]   !G!",
        "       ·     ·     ·     ·",
        "    ·     ·    [R]    ·     ·",
    ];
    assert_eq!(picture.lines().take(5).collect::<Vec<_>>(), north);
    assert!(picture.contains("[ ] placement 1: BLUE (4, 0) and RED (3, 0)"));
    assert!(picture.contains("score: B 4, O 0,"));
}

#[test]
fn colour_adds_nothing_but_escape_codes() {
    let input = input(BONUS_NOT_PLACED);
    let coloured = input.picture(0, true);
    let mut pieces = coloured.split('\x1b');
    let lead = pieces.next().unwrap().to_owned();
    let plain = pieces.fold(lead, |text, piece| text + piece.split_once('m').unwrap().1);
    assert_ne!(coloured, plain);
    let trimmed: Vec<_> = plain.lines().map(str::trim_end).collect();
    assert_eq!(trimmed, input.picture(0, false).lines().collect::<Vec<_>>());
}

#[test]
fn the_svg_is_small_and_can_stand_many_times_in_a_page() {
    let svg = input("B3|BR|GG|BR 4 0 3 0,GG 5 1 6 1").svg(1).unwrap();
    let root = xml::read(svg.as_bytes(), xml::MAX_INPUT, |it| Ok(it.root)).unwrap();
    assert_eq!((root.name(), root.children[0].name()), ("svg", "title"));
    assert!(svg.contains("refused: GREEN (5, 1) and GREEN (6, 1)"));
    assert!(svg.len() < 4000, "{}", svg.len());
    for shared in ["id=", "class=", "<style", "href", "url("] {
        assert!(!svg.contains(shared), "{shared}");
    }
}
