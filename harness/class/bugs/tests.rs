use rstest::rstest;

use super::describe::describe;
use super::find::Class;
use super::survey::{Exhibit, Observed};
use crate::harness::record::{Miss, MissKind, Seen};

/// A word for each case: `.` is right, `!E` raises `E`, and any other is a wrong answer.
fn program(answers: &str) -> Observed {
    let mut program = Observed::default();
    for (case, word) in answers.split(' ').enumerate() {
        let (kind, manner) = match word.strip_prefix('!') {
            Some(class) => (MissKind::Complaint, format!("raises {class}")),
            None => (MissKind::Answer, format!("gives {word}")),
        };
        let right = match word {
            "yes" => "no".to_owned(),
            "no" => "yes".to_owned(),
            _ => format!("r{case}"),
        };
        let miss = Miss {
            kind,
            text: manner.clone(),
            manner,
            right,
            ..Miss::default()
        };
        program.note(
            case,
            if word == "." {
                Seen::Right
            } else {
                Seen::Missed(miss)
            },
        );
    }
    program
}

/// The teams of each bug, after seeing that its evidence tells just them.
fn bugs(class: &[&str], tests: usize) -> Vec<Vec<usize>> {
    let programs = Vec::from_iter(class.iter().map(|answers| program(answers)));
    let exhibits = Vec::from_iter((0..class[0].split(' ').count()).map(|case| Exhibit {
        id: case.to_string(),
        input: (case % 2 == 0).then(|| format!("input {case}")),
        is_test: case < tests,
        is_public: false,
        hidden: None,
        is_unvouched: case >= tests,
    }));
    let class = Class::new(programs.iter().collect());
    let mut all = Vec::new();
    for found in class.bugs(tests) {
        let bug = describe(&found, &class, &exhibits, &[]);
        for (team, program) in programs.iter().enumerate() {
            let has = bug.evidence.iter().all(|sign| {
                let miss = program.misses.get(&sign.case.parse().unwrap()).cloned();
                sign.fits(&miss.map_or(Seen::Right, Seen::Missed)).unwrap()
            });
            assert_eq!(has, found.teams.contains(&team), "{}: {team}", bug.title);
        }
        all.push(found.teams);
    }
    all.sort();
    all
}

#[rstest]
#[case::a_team_has_two(&["1 2 . .", "1 2 . .", ". . 3 4", ". . 3 4", "1 2 3 4"], &[&[0, 1, 4][..], &[2, 3, 4]])]
#[case::none_has_it_alone(&["1 2 5 .", "1 2 . 6", "1 2 !E 7"], &[&[0, 1, 2][..]])]
#[case::one_answer_is_too_little(&["None 1 . . .", "None . 2 . ."], &[])]
#[case::unless_it_is_all(&["7 . . .", "7 . . .", "7 8 . ."], &[&[0, 1][..]])]
#[case::or_all_but_other_bugs(&["7 . . . .", "7 !E . . .", ". !E . . ."], &[&[0, 1][..], &[1, 2]])]
#[case::none_everywhere_is_another(&["None None . .", "None None 5 .", "None None None None"], &[&[0, 1][..]])]
#[case::and_has_any_cause(&["None None", "None None", "0 0", "0 0"], &[&[2, 3][..]])]
#[case::a_crash_elsewhere_is_another(&["!E . . .", "!E 4 . .", "!E !E . .", "!F . . ."], &[&[0, 1][..]])]
#[case::a_crash_on_most_is_one(&["!E !E !E .", "!E !E !E .", "!E !E !E !E"], &[&[0, 1, 2][..]])]
#[case::yes_and_no_tell_little(&["yes no . . .", "yes no . . .", "yes no yes . no"], &[&[0, 1][..]])]
fn teams_share_a_bug_only_on_enough_evidence(#[case] class: &[&str], #[case] teams: &[&[usize]]) {
    assert_eq!(bugs(class, class[0].split(' ').count()), teams);
}

#[test]
fn more_inputs_tell_causes_apart_but_show_no_bug_by_themselves() {
    let class = [
        "0 0 . 0 .",
        "0 0 . 0 .",
        "0 0 . . 0",
        "0 0 . . 0",
        ". . 1 5 6",
        ". . 2 5 6",
    ];
    assert_eq!(bugs(&class, 3), [[0, 1], [2, 3]]);
}

#[test]
fn a_probe_does_not_make_one_answer_to_the_tests_into_several() {
    let class = ["6 . . 3", "6 . . 3", "6 . . 3", "6 6 6 3"];
    assert_eq!(bugs(&class, 3), [[0, 1, 2]]);
}

#[test]
fn the_evidence_tells_just_the_teams_of_a_bug_in_any_class() {
    let mut rng = fastrand::Rng::with_seed(1);
    let words = [".", ".", ".", ".", "None", "1", "2", "!E"];
    let mut found = 0;
    for _ in 0..20 {
        let mut answers = || Vec::from_iter((0..14).map(|_| words[rng.usize(..8)])).join(" ");
        let kinds = Vec::from_iter((0..20).map(|_| answers()));
        let class = Vec::from_iter((0..40).map(|_| &*kinds[rng.usize(..20)]));
        found += bugs(&class, 12).len();
    }
    assert!(found > 100);
}
