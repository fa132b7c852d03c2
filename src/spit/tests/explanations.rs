//! The working, the blame and the pictures.

use rstest::rstest;

use super::{fixtures, game, read, solo};
use crate::Rule;
use crate::contract::{Game as _, Question};
use crate::mutant::Mistake;
use crate::spit::Spit;
use crate::spit::rules::{NEW_SPIT, OUT_OF_SEQUENCE, SEQUENCE};
use crate::xml::Element;

/// The rule blamed for the first step at which `actual` is wrong, if there is one.
fn blamed(question: &dyn Question, actual: &Element) -> Option<&'static Rule> {
    let solution = question.solve();
    let steps = solution.results.children.iter().zip(&actual.children);
    let mut explained = steps.zip(&solution.reasons).enumerate();
    let (step, ((expected, actual), reason)) =
        explained.find(|(_, ((expected, actual), _))| expected != actual)?;
    question.blame(step, reason, Some(expected), Some(actual))
}

fn mistake(name: &str) -> &'static Mistake {
    let mut mistakes = Spit.mistakes().into_iter();
    mistakes.find(|mistake| mistake.name == name).unwrap()
}

#[test]
fn a_mutant_that_never_stops_has_no_answer() {
    let mistake = mistake("plays-on-when-blocked");
    assert_eq!(solo("2///7 9").solve_with(&[mistake]), None);
    let goes_out = solo("6///7 9");
    assert_eq!(
        goes_out.solve_with(&[mistake]),
        Some(goes_out.solve().results)
    );
}

#[test]
fn the_play_is_retold() {
    assert_eq!(
        solo("2 5/6/3/7 4").solve().reasons[0].working,
        "The player draws 6, plays 6 5 on pile 1, misses 2 2 2 2 2, flips 3,\n\
         plays 2 on pile 1, and is out."
    );
}

#[test]
fn a_long_play_is_cut_short() {
    let working = &solo(&format!("2//{}/7 11", "9 ".repeat(52)))
        .solve()
        .reasons[0]
        .working;
    let ending = "makes 245 more moves, and is blocked by five misses with no reserve.";
    assert_eq!(working.lines().last(), Some(ending));
}

#[test]
fn a_declaration_is_explained_by_the_game_before_it() {
    let input = game(["2//3 5/7", "4 4 4 4 2/6 1/9 8/11"], "stuck 1, stuck 2");
    assert_eq!(
        input.solve().reasons[1].working,
        "Player 2 held 4 4 4 4 2, and had a stock of 2 with 1 on top.\n\
         The piles showed 7 and 11. Player 1's declaration stood.\n\
         The reserves had 5 and 8 on top."
    );
}

#[rstest]
#[case("declaration-outlives-play", "stuck 1, play 2 10 2, stuck 2")]
#[case("declaration-toggles", "play 2 10 2, stuck 1, stuck 1, stuck 2")]
#[case("refused-declaration-stands", "stuck 2, stuck 1")]
#[case("flips-crosswise", "stuck 1, play 2 10 2, stuck 2, stuck 1")]
fn a_flip_out_of_time_blames_the_ruling_behind_it(#[case] name: &str, #[case] actions: &str) {
    let input = game(["2//3 5/7", "10 4//9 8/11"], actions);
    let actual = input.solve_with(&[mistake(name)]).unwrap();
    assert_eq!(blamed(&input, &actual), Some(mistake(name).rule));
}

/// None of these ends is a mutant's.
#[rstest]
#[case(
    "hand='2' stock='' reserve='' pile1='7 6 3' pile2='4 5'",
    "spit.solo-stuck"
)]
#[case(
    "hand='2' stock='' reserve='3' pile1='7 6' pile2='4 5'",
    "spit.solo-either-pile"
)]
#[case(
    "hand='5' stock='' reserve='3' pile1='7 6 2' pile2='4'",
    "spit.out-of-sequence"
)]
#[case(
    "hand='2 5' stock='6' reserve='3' pile1='7' pile2='4'",
    "spit.solo-draw"
)]
fn the_first_stray_card_tells_the_rule(#[case] end: &str, #[case] rule: &str) {
    let text = format!("<results><end outcome='out' {end}/></results>");
    let actual = crate::xml::read(text.as_bytes(), text.len(), |document| Ok(document.root));
    let blamed = blamed(&solo("2 5/6/3/7 4"), &actual.unwrap());
    assert_eq!(blamed.map(Rule::name), Some(rule));
}

#[test]
fn a_player_who_ignores_refusals_is_not_taken_for_a_faulty_pile() {
    let input = solo("3///7 4");
    let actual = input.solve_with(&[mistake("refusals-ignored")]).unwrap();
    assert_eq!(
        input
            .solve_with(&[mistake("refusal-not-reported")])
            .as_ref(),
        Some(&actual)
    );
    assert_eq!(
        blamed(&input, &actual).map(Rule::name),
        Some("spit.solo-order")
    );
}

#[test]
fn most_failures_of_mutants_blame_the_rule_that_they_break() {
    let questions = fixtures()
        .into_iter()
        .map(|(_, root)| (root.name() == "solo", Spit.read(&root).unwrap()));
    let questions: Vec<_> = questions.collect();
    let (mut right, mut all) = (0, 0);
    for mistake in Spit.mistakes() {
        // Where a player's mistake would end a `<solo>` alike, a pile's is not blamed there.
        let is_the_piles = [&SEQUENCE, &OUT_OF_SEQUENCE, &NEW_SPIT].contains(&mistake.rule);
        let blames = questions
            .iter()
            .filter(|(is_solo, _)| !(*is_solo && is_the_piles))
            .filter_map(|(_, question)| {
                blamed(question.as_ref(), &question.solve_with(&[mistake])?)
            });
        let blames: Vec<_> = blames.collect();
        let hits = blames.iter().filter(|&&rule| rule == mistake.rule).count();
        (right, all) = (right + hits, all + blames.len());
    }
    assert!(right * 4 >= all * 3, "{right} of {all}");
}

#[test]
fn the_picture_of_a_game_marks_the_card_just_played() {
    let input = game(["6 2/9 1/3/7", "4//9/11"], "play 1 6 1, stuck 2");
    let picture = "\
player 1  hand     2
          stock    9 1 (top)
          reserve  3 (top)
          ┌───┏━━━━┓
pile 1    │ 7 ┃  6 ┃
          └───┗━━━━┛
          ┌────┐
pile 2    │ 11 │
          └────┘
player 2  hand     4
          stock    none
          reserve  9 (top)
";
    assert_eq!(input.picture(0, false), picture);
    assert!(input.picture(0, true).contains("\x1b[32m"));
    assert!(input.picture(1, false).contains("is stuck"));
}

#[test]
fn the_longest_lists_fit_a_terminal() {
    let many = "10 11 ".repeat(26);
    let input = format!("<solo hand='2' stock='{many}' reserve='{many}' pile1='10' pile2='0'/>");
    let picture = read(&input).unwrap().picture(0, false);
    assert!(picture.contains("pile 1  … │"), "{picture}");
    assert!(
        picture.lines().all(|line| line.chars().count() <= 76),
        "{picture}"
    );
}
