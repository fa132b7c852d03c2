//! An answer that follows the fair readings of rulings that are left out is right.

use std::sync::Arc;

use rstest::rstest;

use crate::Level;
use crate::harness::assignment::Assignment;
use crate::harness::assignment::oracle::Reply;
use crate::harness::model::{Case, Difference};
use crate::harness::suite::Suite;
use crate::mutant::Mistake;

fn core_only(game: &str) -> Assignment {
    Assignment::of_game(game, true)
}

fn fixtures(assignment: &Assignment) -> Vec<Arc<Case>> {
    let mut cases = super::fixtures(assignment);
    cases.retain(|case| !case.input.is_random);
    cases
}

/// Judges with nothing remembered of earlier answers.
fn difference(game: &str, case: &Case, mistakes: &[&'static Mistake]) -> Option<Difference> {
    let assignment = core_only(game);
    match assignment.reply(&case.input, mistakes).unwrap() {
        Reply::Answer(answer) => assignment.compare(case, &answer).unwrap(),
        _ => panic!("{mistakes:?} give no answer to {}", case.name),
    }
}

fn named(assignment: &Assignment, names: &str) -> Vec<&'static Mistake> {
    let all = [assignment.readings(), assignment.mistakes()].concat();
    let named = |name| *all.iter().find(|it| it.name == name).expect(name);
    names.split(' ').map(named).collect()
}

#[rstest]
fn a_ruling_has_readings_or_says_why_not(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = core_only(game);
    for rule in assignment.all_rules() {
        let is_unlisted = rule.level() == Level::Ruling && rule.why_unlisted().is_some();
        assert_ne!(assignment.can_judge(rule), is_unlisted, "{rule:?}");
    }
}

#[test]
fn no_fixture_of_eliminate_is_skipped() {
    let assignment = core_only("eliminate");
    let tests = assignment.suite().unwrap().tests;
    assert_eq!(super::fixtures(&assignment).len(), tests.len());
}

#[rstest]
fn a_mutant_of_a_ruling_passes_once_that_is_left_out(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = core_only(game);
    let mut mistakes = Assignment::of_game(game, false).mistakes();
    mistakes.retain(|mistake| mistake.rule.level() == Level::Ruling);
    for case in fixtures(&assignment) {
        for &mistake in &mistakes {
            let difference = difference(game, &case, &[mistake]);
            assert!(difference.is_none(), "{} fails {}", mistake.name, case.name);
        }
    }
}

#[rstest]
fn any_readings_together_pass(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = core_only(game);
    let (readings, cases) = (assignment.readings(), fixtures(&assignment));
    let mut random = fastrand::Rng::with_seed(10);
    for one_in in [2, 3, 5].repeat(4) {
        let mut followed = readings.clone();
        followed.retain(|_| random.u32(..one_in) == 0);
        for case in &cases {
            if let Some(difference) = difference(game, case, &followed) {
                panic!("{}: {difference:?}\n{followed:?}", case.name);
            }
        }
    }
}

#[test]
fn a_long_game_may_follow_many_readings() {
    let assignment = core_only("eliminate");
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..4 {
        let actions = (0..400).map(|_| match random.u8(..20) {
            0 | 1 => "<reset/>".to_owned(),
            2..8 => {
                let [one, other] = [(); 2].map(|()| random.u8(1..=4));
                format!("<roll die1='{one}' die2='{other}'/>")
            }
            _ => format!("<select value='{}'/>", random.u8(..9)),
        });
        let input = format!("<eliminate>{}</eliminate>", String::from_iter(actions));
        let followed = random.choose_multiple(assignment.readings(), 30);
        let difference = difference("eliminate", &assignment.case("", &input), &followed);
        assert!(difference.is_none(), "{followed:?}");
    }
}

#[rstest]
#[case::after_a_reading("rolled-half-ignored sum-wants-more", 4, "sum", &["rolled-half-ignored"])]
#[case::in_the_step_of_one("sum-clears-dice score-before-marking", 4, "score", &["sum-clears-dice"])]
#[case::under_every_reading("half-is-a-face", 3, "no-half", &[])]
fn a_wrong_answer_is_held_against_the_readings_that_it_follows(
    #[case] made: &str,
    #[case] step: usize,
    #[case] rule: &str,
    #[case] followed: &[&str],
) {
    let assignment = core_only("eliminate");
    let input = "<eliminate><reset/><roll die1='2' die2='2'/><select value='2'/><select value='4'/></eliminate>";
    let case = assignment.case("", input);
    let difference = difference("eliminate", &case, &named(&assignment, made)).unwrap();
    assert_eq!(difference.step, step);
    let is_followed = |name: &&str| difference.readings.contains(&name.to_string());
    assert!(followed.iter().all(is_followed));
    let grounds = assignment.grounds(&case, &difference).unwrap();
    let cited = grounds.rules.rules();
    assert_eq!(cited[0].name(), format!("eliminate.{rule}"));
    assert!(cited.iter().all(|rule| rule.level() == Level::Core));
}

#[rstest]
#[case::about_it("<eliminate/>", false)]
#[case::passing_through("<eliminate><reset/></eliminate>", true)]
fn a_slip_in_the_new_engine_costs_only_a_case_about_it(#[case] input: &str, #[case] passes: bool) {
    let assignment = core_only("eliminate");
    let made = named(&assignment, "starts-ready");
    let difference = difference("eliminate", &assignment.case("", input), &made);
    assert_eq!(difference.is_none(), passes);
}

#[rstest]
#[case::ignored("NOT_READY", "state='READY' score='78' dice='0 0' eliminated=''", true)]
#[case::loses("NOT_READY", "state='LOST' score='78' dice='0 0' eliminated=''", true)]
#[case::carried_out(
    "NOT_READY",
    "state='READY' score='73' dice='0 0' eliminated='5'",
    false
)]
#[case::wrong_from_the_start("READY", "state='READY' score='78' dice='0 0' eliminated=''", false)]
fn a_test_counts_if_its_expected_file_follows_a_reading(
    #[case] new: &str,
    #[case] last: &str,
    #[case] counts: bool,
) {
    let folder = tempfile::tempdir().unwrap();
    let fresh = |state| format!("<step state='{state}' score='78' dice='0 0' eliminated=''/>");
    let [new, reset] = [new, "READY"].map(fresh);
    let expected = format!("<results>{new}{reset}<step {last}/></results>");
    let input = "<eliminate><reset/><select value='5'/></eliminate>";
    std::fs::write(folder.path().join("in0.xml"), input).unwrap();
    std::fs::write(folder.path().join("ex0.xml"), expected).unwrap();
    let assignment = core_only("eliminate");
    let suite = Suite::in_folder(folder.path(), &assignment.course.naming).unwrap();
    let validity = assignment.validate(&suite.tests[0], String::new()).unwrap();
    assert_eq!(validity.as_case().is_some(), counts);
}
