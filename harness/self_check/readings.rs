//! The kit's claims about fair readings, tested for each game.

use std::sync::Arc;

use rstest::rstest;

use crate::harness::assignment::oracle::Reply;
use crate::harness::assignment::{Assignment, Contract, Validity};
use crate::harness::model::{Answer, Case, Difference};
use crate::harness::suite::Suite;
use crate::mutant::Mistake;
use crate::{Level, games};

fn core_only(game: &str) -> Assignment {
    let mut contract = Contract::of(games::named(game).unwrap());
    contract.rules.core_only = true;
    Assignment::new(contract).unwrap()
}

fn validities(assignment: &Assignment, suite: &Suite) -> Vec<Validity> {
    let validate = |test| {
        assignment
            .validate(test, assignment.case_name(test))
            .unwrap()
    };
    suite.tests.iter().map(validate).collect()
}

fn fixtures(assignment: &Assignment) -> Vec<Arc<Case>> {
    let all = validities(assignment, &assignment.suite().unwrap());
    let cases = all.iter().filter_map(Validity::as_case);
    cases
        .filter(|case| !case.input.is_random)
        .cloned()
        .collect()
}

fn case(assignment: &Assignment, input: &str) -> Arc<Case> {
    let validity = assignment
        .case_in(input.as_bytes(), String::new(), "")
        .unwrap();
    validity.as_case().unwrap().clone()
}

fn answer(assignment: &Assignment, case: &Case, mistakes: &[&'static Mistake]) -> Answer {
    match assignment.reply(&case.input, mistakes).unwrap() {
        Reply::Answer(answer) => answer,
        _ => panic!("{mistakes:?} give no answer to {}", case.name),
    }
}

/// Judges with nothing remembered of earlier answers.
fn difference(game: &str, case: &Case, mistakes: &[&'static Mistake]) -> Option<Difference> {
    let assignment = core_only(game);
    let answer = answer(&assignment, case, mistakes);
    assignment.compare(case, &answer).unwrap()
}

fn named(assignment: &Assignment, names: &str) -> Vec<&'static Mistake> {
    let all = [assignment.readings(), assignment.mistakes()].concat();
    let named = |name| *all.iter().find(|it| it.name == name).expect(name);
    names.split(' ').map(named).collect()
}

#[rstest]
fn a_ruling_has_readings_or_says_why_not(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = core_only(game);
    for rule in assignment
        .all_rules()
        .iter()
        .filter(|it| it.level() == Level::Ruling)
    {
        assert_ne!(
            assignment.can_judge(rule),
            rule.why_unlisted().is_some(),
            "{rule:?}"
        );
    }
}

#[test]
fn no_fixture_of_eliminate_is_skipped() {
    let assignment = core_only("eliminate");
    let all = validities(&assignment, &assignment.suite().unwrap());
    assert!(all.iter().all(|validity| validity.as_case().is_some()));
}

#[rstest]
fn a_mutant_of_a_ruling_passes_once_that_is_left_out(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = core_only(game);
    let mut mistakes = assignment.rule_set.mistakes.clone();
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
            let difference = difference(game, case, &followed);
            assert!(
                difference.is_none(),
                "{}: {difference:?}\n{followed:?}",
                case.name
            );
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
            2..8 => format!(
                "<roll die1='{}' die2='{}'/>",
                random.u8(1..=4),
                random.u8(1..=4)
            ),
            _ => format!("<select value='{}'/>", random.u8(..9)),
        });
        let case = case(
            &assignment,
            &format!("<eliminate>{}</eliminate>", String::from_iter(actions)),
        );
        let followed = random.choose_multiple(assignment.readings(), 30);
        assert!(
            difference("eliminate", &case, &followed).is_none(),
            "{followed:?}"
        );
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
    let case = case(&assignment, input);
    let difference = difference("eliminate", &case, &named(&assignment, made)).unwrap();
    assert_eq!(difference.step, step);
    assert!(
        followed
            .iter()
            .all(|name| difference.readings.contains(&name.to_string()))
    );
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
    let difference = difference("eliminate", &case(&assignment, input), &made);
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
    let expected = format!(
        "<results>{}{}<step {last}/></results>",
        fresh(new),
        fresh("READY")
    );
    let input = "<eliminate><reset/><select value='5'/></eliminate>";
    std::fs::write(folder.path().join("in0.xml"), input).unwrap();
    std::fs::write(folder.path().join("ex0.xml"), expected).unwrap();
    let assignment = core_only("eliminate");
    let suite = Suite::in_folder(folder.path(), &assignment.course.naming).unwrap();
    assert_eq!(
        validities(&assignment, &suite)[0].as_case().is_some(),
        counts
    );
}
