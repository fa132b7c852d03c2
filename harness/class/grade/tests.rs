//! Grades of made-up classes. Cases 0 to 3 are the staff's, and the rest are free for teams' tests.

use rstest::rstest;

use super::points::award;
use super::weights::settle;
use crate::harness::class::results::{Case, Failed, Failure, Results, STAFF, Team, Test};
use crate::harness::course::Grading;
use crate::harness::model::Verdict;
use crate::harness::record::Mutant;

fn team(name: &str, tests: &[usize], fails: &[usize]) -> Team {
    let test = |&case: &usize| Test {
        name: format!("{}/{case}", if case == 0 { "small" } else { "large" }),
        case: Some(case),
        ..Test::default()
    };
    Team {
        name: name.to_owned(),
        tests: tests.iter().map(test).collect(),
        failed: fails.iter().map(|&case| Failed::new(case, 0)).collect(),
        ..Team::default()
    }
}

/// A class in which every failure has this verdict.
fn class(verdict: Verdict, teams: &[Team]) -> Results {
    Results {
        teams: [&[team(STAFF, &[0, 1, 2, 3], &[])], teams].concat(),
        cases: vec![Case::default(); 8],
        failures: vec![Failure {
            verdict,
            ..Failure::default()
        }],
        ..Results::default()
    }
}

/// The first team's points for the program, the suite and the bonus, and its total.
fn points(mut results: Results, grading: Grading) -> [f64; 4] {
    let has_tests = results.teams[1]
        .tests
        .iter()
        .any(|test| !test.earns_nothing);
    let grading = settle(&mut results, grading, Some(has_tests)).unwrap();
    award(&mut results, grading);
    assert!(results.teams[0].grade.is_none());
    let grade = results.teams[1].grade.as_ref().unwrap();
    [grade.program, grade.suite, grade.bonus, grade.total]
}

fn usual_points(teams: &[Team]) -> [f64; 4] {
    points(class(Verdict::Wrong, teams), Grading::default())
}

#[test]
fn a_program_is_graded_on_the_staffs_groups_alone() {
    // 70 × (1/1 + 2/3) / 2, and 30 × 2/10.
    assert_eq!(
        usual_points(&[team("a", &[4, 5], &[1, 4])]),
        [58.33, 6.0, 0.0, 64.33]
    );
    assert_eq!(usual_points(&[team("a", &[4], &[0])])[0], 35.0);
}

#[test]
fn the_program_gets_all_points_if_no_team_has_a_test_of_its_own() {
    let mut copier = team("a", &[4], &[0]);
    copier.tests[0].earns_nothing = true;
    assert_eq!(
        usual_points(&[copier, team("b", &[], &[4])]),
        [50.0, 0.0, 0.0, 50.0]
    );
}

#[test]
fn a_mutant_counts_once_however_many_tests_catch_it() {
    let mut results = class(Verdict::Wrong, &[team("a", &[4, 5], &[])]);
    results.mutants = vec![Mutant::default(); 3];
    results.cases[4].catches = vec![0, 1];
    results.cases[5].catches = vec![1];
    results.cases[6].catches = vec![2];
    assert_eq!(points(results, Grading::default())[1], 20.0);
}

#[test]
fn each_new_set_of_failing_programs_earns_a_point_up_to_the_cap() {
    let teams = [
        team("a", &[4, 5, 6, 7], &[]),
        team("b", &[], &[4, 5, 6]),
        team("c", &[], &[6]),
    ];
    assert_eq!(usual_points(&teams), [70.0, 12.0, 2.0, 84.0]);
    let capped = Grading {
        bonus_cap: 1.5,
        ..Grading::default()
    };
    assert_eq!(points(class(Verdict::Wrong, &teams), capped)[2], 1.5);
}

#[test]
fn only_another_teams_working_program_that_was_run_earns_a_bonus() {
    let against = |fails| [team("a", &[4], &[4]), team("b", &[], fails)];
    assert_eq!(usual_points(&against(&[]))[2], 0.0);
    assert_eq!(usual_points(&against(&[0, 4]))[2], 1.0, "half is working");
    assert_eq!(usual_points(&against(&[0, 1, 4]))[2], 0.0);
    let not_run = class(Verdict::NotRun, &against(&[4]));
    assert_eq!(points(not_run, Grading::default())[2], 0.0);
}

#[test]
fn a_copy_of_a_teams_own_program_earns_it_no_bonus() {
    let mut teams = [team("a", &[4], &[4]), team("b", &[], &[4])];
    teams[0].program = Some("one".to_owned());
    assert_eq!(usual_points(&teams)[2], 1.0);
    teams[1].program = Some("one".to_owned());
    assert_eq!(usual_points(&teams)[2], 0.0);
}

#[rstest]
#[case(0, None, Some(0.0))]
#[case(1, None, None)]
#[case(2, None, None)]
#[case(3, None, Some(30.0))]
#[case(1, Some(false), Some(0.0))]
#[case(1, Some(true), Some(30.0))]
#[case(3, Some(false), None)]
#[case(0, Some(true), None)]
fn unstated_weights_follow_a_plain_class_or_are_asked_for(
    #[case] with_tests: usize,
    #[case] earlier: Option<bool>,
    #[case] suite_weight: Option<f64>,
) {
    let teams = [(0, "a"), (1, "b"), (2, "c"), (3, "d")];
    let teams = teams.map(|(n, name)| team(name, if n < with_tests { &[4] } else { &[] }, &[]));
    let settled = settle(
        &mut class(Verdict::Wrong, &teams),
        Grading::default(),
        earlier,
    );
    assert_eq!(settled.ok().map(|it| it.suite_weight), suite_weight);
}
