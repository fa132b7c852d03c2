//! The outputs of a small fest whose results are written out here.

use std::fs;

use tempfile::TempDir;

use super::{closing_table, folder, write_all};
use crate::harness::class::results::*;
use crate::harness::class::store::upgrade::upgrade;
use crate::harness::model::Verdict;
use crate::harness::record::scheme::{Declared, Visibility};
use crate::harness::record::{Blame, Citation, Mutant};
use crate::harness::report::{Paint, SCREEN};

fn test(name: &str, case: usize) -> Test {
    Test {
        name: name.to_owned(),
        case: Some(case),
        ..Test::default()
    }
}

fn uncounted(name: &str, standing: Standing, reason: &str) -> Test {
    Test {
        name: name.to_owned(),
        standing,
        reason: reason.to_owned(),
        ..Test::default()
    }
}

fn failure(verdict: Verdict, rule: Option<&str>) -> Failure {
    Failure {
        verdict,
        headline: format!("{verdict}: <oops>"),
        blame: rule.map_or(Blame::of(verdict, "<oops>"), |rule| {
            Blame::Rule(rule.to_owned())
        }),
        rules: rule.map(str::to_owned).into_iter().collect(),
        scene: rule.map(|_| 0),
        actual: Some("<false/>".to_owned()),
        ..Failure::default()
    }
}

/// A team that passed this many of the staff's two tests.
fn team(name: &str, passed: usize, failed: &[(usize, usize)]) -> Team {
    let program = 35.0 * passed as f64;
    let grade = Grade {
        program,
        program_weight: 70.0,
        groups: vec![Group {
            name: "basics".to_owned(),
            passed,
            total: 2,
            ..Group::default()
        }],
        suite: 10.0,
        suite_weight: 30.0,
        suite_earned: 1,
        suite_possible: 3,
        bonus: 0.0,
        bonus_cap: 5.0,
        total: program + 10.0,
        ..Grade::default()
    };
    let failed = failed.iter();
    Team {
        name: name.to_owned(),
        grade: Some(grade),
        failed: failed
            .map(|&(case, failure)| Failed::new(case, failure))
            .collect(),
        ..Team::default()
    }
}

/// `anvil` breaks two rules, `=quill` is right, and the third team does not build.
fn fest() -> Results {
    let staff = Team {
        name: STAFF.to_owned(),
        tests: vec![test("basics/one", 1), test("basics/two", 3)],
        ..Team::default()
    };
    let anvil = Team {
        tests: vec![
            test("in0", 1),
            uncounted("in1", Standing::Invalid, "line 2: <tile> is \"open\""),
            uncounted("in2", Standing::Skipped, "it depends on a ruling"),
        ],
        flags: vec!["has the same suite as =quill".to_owned()],
        ..team("anvil", 1, &[(0, 1), (2, 0), (3, 1)])
    };
    let quill = Team {
        tests: vec![test("quill-best", 0), test("quill-next", 2)],
        id: Some("17".to_owned()),
        late: true,
        days_late: 1,
        ..team("=quill", 2, &[])
    };
    let broken = Team {
        status: Status::BuildFailed,
        cause: "xbuild exited with status 1".to_owned(),
        build_log: "```\nturn.c:1: no such type\n".to_owned(),
        ..team("café, \"<b>\"", 0, &[(0, 2), (1, 2), (2, 2), (3, 2)])
    };
    let case = |number| Case {
        input: format!("<input-{number}/>"),
        ..Case::default()
    };
    let rule = |name: &str| Citation {
        name: name.to_owned(),
        is_ruling: false,
        text: format!("The text of {name}."),
    };
    Results {
        contract: "game".to_owned(),
        rules: vec![rule("game.a"), rule("game.z")],
        teams: vec![staff, anvil, quill, broken],
        cases: (0..4).map(case).collect(),
        scenes: vec![Scene {
            step: 2,
            expected: Some("<true/>".to_owned()),
            ..Scene::default()
        }],
        failures: vec![
            failure(Verdict::Wrong, Some("game.a")),
            failure(Verdict::Wrong, Some("game.z")),
            failure(Verdict::NotRun, None),
        ],
        ..Results::default()
    }
}

fn output(results: &Results, file: &str) -> String {
    let out = TempDir::new().unwrap();
    write_all(results, out.path()).unwrap();
    fs::read_to_string(out.path().join(file)).unwrap()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("no {part:?} at its place in:\n{text}"))
            .1;
    }
}

#[test]
fn grades_are_one_row_a_team() {
    let expected = r#"team,id,late,status,program,suite,total,note,days_late,late_penalty,adjustment
anvil,,false,ok,35.00,10.00,45.00,has the same suite as =quill; 1 invalid test,0,0.00,0.00
'=quill,17,true,ok,70.00,10.00,80.00,,1,0.00,0.00
"café, ""<b>""",,false,build-failed,0.00,10.00,10.00,xbuild exited with status 1,0,0.00,0.00
"#;
    assert_eq!(output(&fest(), "grades.csv"), expected);
}

#[test]
fn the_matrix_counts_valid_tests_only() {
    let matrix = output(&fest(), "matrix.csv");
    assert!(matrix.starts_with("implementation,suite,passed,total\n_staff,_staff,2,2\n"));
    assert!(matrix.contains("\nanvil,_staff,1,2\nanvil,anvil,1,1\nanvil,'=quill,0,2\n"));
    assert_eq!(matrix.lines().count(), 1 + 4 * 3);
}

#[test]
fn a_skipped_test_is_never_called_invalid() {
    let rows = r#"anvil,in0,true,
anvil,in1,false,"line 2: <tile> is ""open"""
anvil,in2,true,not counted: it depends on a ruling
"#;
    assert_in_order(
        &output(&fest(), "tests.csv"),
        &["suite,test,valid,reason\n", rows],
    );
}

#[test]
fn feedback_gives_the_arithmetic_and_then_each_rule_from_the_smallest_failure() {
    let parts = [
        "45.00 out of 100",
        "| 35.00 | 70 × 1/2,",
        "| 10.00 | 30 × 1/3",
        "It breaks game.z (2 tests)",
        "The text of game.z.",
        "On a classmate's test",
        "expected  <true/>\nactual    <false/>",
        "<input-0/>",
        "On the staff's basics/two",
        "<input-3/>",
        "It breaks game.a (1 test)",
        r"| in1 | **invalid** | line 2: \<tile\>",
        "| in2 | not counted |",
    ];
    assert_in_order(&output(&fest(), "feedback/anvil.md"), &parts);
}

#[test]
fn several_groups_are_listed_with_the_mean_of_their_shares() {
    let mut results = fest();
    let groups = &mut results.teams[1].grade.as_mut().unwrap().groups;
    groups.push(Group {
        name: "edges".to_owned(),
        passed: 9,
        total: 9,
        ..Group::default()
    });
    let parts = [
        "70 × 0.7500,",
        "| basics | 1 of 2 | 0.5000 |",
        "| edges | 9 of 9 | 1.0000 |",
    ];
    assert_in_order(&output(&results, "feedback/anvil.md"), &parts);
}

#[test]
fn the_one_diagnosis_of_old_results_is_given_once_in_place_of_the_rules() {
    let mut results = fest();
    results.teams[1].diagnosis = Some(Mutant {
        name: "upside-down".to_owned(),
        rule: Some("game.a".to_owned()),
        as_if: Some("down were up".to_owned()),
    });
    results
        .failures
        .iter_mut()
        .for_each(|failure| failure.blame = Blame::default());
    upgrade(&mut results);
    let feedback = output(&results, "feedback/anvil.md");
    assert_eq!(feedback.matches("behaves as if down were up").count(), 1);
    assert_in_order(
        &feedback,
        &["The text of game.a.", "1 more test in this way."],
    );
    assert!(!feedback.contains("It breaks"));
}

#[test]
fn crashes_are_told_apart_unless_that_would_tell_of_a_hidden_test() {
    let mut results = fest();
    let crash = |how| Failure::unrun(Verdict::Crash, how);
    results.failures[..2].clone_from_slice(&[crash("SIGSEGV"), crash("status 3")]);
    let headings = |results: &Results| {
        let feedback = output(results, "feedback/anvil.md");
        let headings = feedback
            .lines()
            .filter_map(|line| line.strip_prefix("### Verdict: "));
        Vec::from_iter(headings.map(str::to_owned))
    };
    assert_eq!(headings(&results), ["crash (2 tests)", "crash (1 test)"]);
    results.scheme.0.push(Declared {
        folder: "basics".to_owned(),
        visibility: Some(Visibility::Hidden),
        ..Declared::default()
    });
    assert_eq!(headings(&results), ["crash (1 test)"; 3]);
}

#[test]
fn feedback_names_no_other_team() {
    let mut results = fest();
    results.rules.clear();
    results.cases[0].kind = "input".to_owned();
    results.cases[0].input = "# By =Quill".to_owned();
    let feedback = output(&results, "feedback/anvil.md").to_lowercase();
    assert!(feedback.contains("<input-2/>"));
    for secret in ["quill", "café", "80.00"] {
        assert!(!feedback.contains(secret), "{secret} in:\n{feedback}");
    }
}

#[test]
fn a_failed_build_is_shown_with_its_log_as_text() {
    let feedback = output(&fest(), "feedback/café, \"<b>\".md");
    let log = "````text\n```\nturn.c:1: no such type\n````\n";
    assert_in_order(&feedback, &[r#"café, "\<b\>""#, "did not build", log]);
    assert!(!feedback.contains("## Your program"));
}

#[test]
fn a_program_that_could_run_in_part_is_told_once_what_stopped_the_rest() {
    let mut results = fest();
    results.failures[1] = Failure {
        detail: "Engine.java:3: error: ';' expected".to_owned(),
        ..failure(Verdict::NotRun, None)
    };
    let feedback = output(&results, "feedback/anvil.md");
    assert_in_order(
        &feedback,
        &["counts as failing (2 tests)", "It breaks game.a"],
    );
    assert_eq!(feedback.matches("Engine.java:3").count(), 1);
}

#[test]
fn any_name_gets_a_file_of_its_own() {
    let long = "é".repeat(300);
    let longer = format!("{long}x");
    let teams = [
        "a_b", "A_b", "a/b", "a\0b", "..", "../up", "", &long, &longer,
    ];
    let names = folder::file_names(teams.into_iter());
    assert_eq!(names[0], "a_b.md");
    let folder = TempDir::new().unwrap();
    for name in names {
        fs::File::create_new(folder.path().join(name.to_lowercase())).unwrap();
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), teams.len());
}

#[test]
fn feedback_of_a_team_that_is_gone_is_removed_but_no_other_file() {
    let (mut results, out) = (fest(), TempDir::new().unwrap());
    let file = |name| out.path().join("feedback").join(name);
    write_all(&results, out.path()).unwrap();
    fs::write(file("notes.md"), "Ask anvil about its tests.").unwrap();
    results.teams.remove(1);
    write_all(&results, out.path()).unwrap();
    let exist = ["anvil.md", "=quill.md", "notes.md"].map(|name| file(name).exists());
    assert_eq!(exist, [false, true, true]);
}

#[test]
fn the_closing_table_of_a_large_class_is_short_but_names_all_who_need_attention() {
    let mut results = fest();
    results
        .teams
        .extend((0..97).map(|number| team(&format!("right{number}"), 2, &[])));
    let grades = vec![Change {
        name: "anvil".to_owned(),
        before: Some(80.0),
        after: Some(45.0),
    }];
    results.changes = Some(Changes {
        grades,
        options: Vec::new(),
    });
    let table = closing_table(&results, Paint::PLAIN);
    let parts = [
        "100 teams",
        "from 10.00 to 80.00, median 80.00",
        "anvil: 80.00 → 45.00",
        "anvil (ok)\n    has the same suite",
        "café, \"<b>\" (build-failed)\n    xbuild exited",
    ];
    assert_in_order(&table, &parts);
    assert!(table.lines().count() < 15, "{table}");

    for team in &mut results.teams[4..] {
        team.flags
            .push("its program is the same as that of ash".to_owned());
    }
    let table = closing_table(&results, Paint::PLAIN);
    let parts = [
        "could be run: 1 team",
        "a look: 1 team\n    anvil",
        "another's: 97 teams",
    ];
    assert_in_order(&table, &parts);
    assert!(table.lines().count() < 20, "{table}");
}

#[test]
fn a_bug_takes_one_screen_and_its_long_inputs_are_whole_in_the_appendix() {
    let mut results = fest();
    for case in &mut results.cases {
        case.input += &"\nline".repeat(60);
    }
    let feedback = output(&results, "feedback/anvil.md");
    let (body, appendix) = feedback.split_once("## Appendix").unwrap();
    assert!(body.split("\n### ").all(|it| it.lines().count() <= SCREEN));
    for case in [0, 2, 3] {
        assert!(appendix.contains(&results.cases[case].input), "{appendix}");
    }
}

#[test]
fn a_program_that_fails_most_tests_is_told_what_to_build_first() {
    let mut results = fest();
    results.cases.resize(24, Case::default());
    let failed = (0..24).map(|case| Failed::new(case, usize::from(case < 20)));
    results.teams[1].failed = failed.collect();
    let feedback = output(&results, "feedback/anvil.md");
    let parts = [
        "Build game.z first",
        "After that",
        "- It breaks game.a (4 tests)",
    ];
    assert_in_order(&feedback, &parts);
    assert!(!feedback.contains("The text of game.a"));
}
