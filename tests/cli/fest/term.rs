//! What a term brings: decisions by the staff, regrades, and a class that knows better.

use std::fs;

use rstest::rstest;

use super::class::{CROSS, Class, Outcome, right, wrong_if};
use crate::support::snapshot;

const DECIDED: &str = "--adjustments decisions.toml";

fn totals(class: &Class) -> [f64; 3] {
    let outcome = Outcome::of(class);
    ["anvil", "bolt", "cog"].map(|team| outcome.points(team)[3])
}

#[track_caller]
fn is_told(class: &Class, team: &str, text: &str) {
    let feedback = class.read(format!("out/feedback/{team}.md"));
    assert!(feedback.contains(text), "{feedback}");
}

/// Holds the fest in two shards, and merges them.
fn in_shards(class: &Class, options: &str) -> crate::support::Ran {
    for shard in 1..=2 {
        class.cross(&format!("{options} --shard {shard}/2"));
    }
    class.run("merge out").exits(0)
}

#[test]
fn each_decision_counts_and_its_reason_is_told() {
    let Some(class) = Class::of_three() else {
        return;
    };
    let decisions = r#"
        [team.Anvil]
        points = -10
        reason = "We added the <missing> Makefile."
        [team.cog]
        points = -99.5
        reason = "Copied."
        [test."anvil/in1"]
        drop = true
        reason = "Zero is ambiguous."
        [test."double/large/in0"]
        drop = true
        reason = "The handout allows both."
        [test."bolt/in0"]
        drop = false
        reason = "Upheld."
    "#;
    class.write("decisions.toml", decisions);
    in_shards(&class, DECIDED);
    // 70 + 20 + 2 - 10, and 70 + 20 + 1, and 46.67 - 99.5.
    assert_eq!(totals(&class), [82.0, 91.0, 0.0]);
    assert_eq!(class.sheets(), class.fresh_sheets(DECIDED));
    assert!(class.read("out/grades.csv").contains(",0,0.00,-10.00\n"));
    snapshot("feedback-decisions", &class.read("out/feedback/anvil.md"));
    is_told(&class, "bolt", "large/in0 is not counted. The handout");
    is_told(&class, "cog", "No total goes below 0");
    assert!(!class.read("out/feedback/bolt.md").contains("Makefile"));
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.team("cog")["adjustment"]["reason"], "Copied.");

    class.write("decisions.toml", decisions.replace("-10", "-5"));
    class.cross(&format!("{DECIDED} --shard 1/2"));
    class.run("merge out").refuses("shard 2/2 ran on other");
    class.cross("").says("anvil: 82.00 → 87.00");
}

#[rstest]
#[case("[team.anvl]\npoints = 1\nreason = 'a'", "1:7", "did you mean anvil?")]
#[case("[team._staff]\npoints = 1\nreason = 'a'", "1:7", "there is no team")]
#[case(
    "\n[test.'cog/in9']\ndrop = true\nreason = 'a'",
    "2:7",
    "there is no test"
)]
#[case("[team.cog]\npoints = 1", "1:7", "has no reason")]
#[case("[test.'cog/in0']\ndrop = true\nreason = ' '", "1:7", "has no reason")]
#[case("[team.cog]\nreason = 'a'", "1:7", "nothing is decided")]
#[case("[team.cog]\npoint = 1", "2:1", "did you mean `points`?")]
#[case(
    "[team.cog]\npoints = nan\nreason = 'a'",
    "2:10",
    "points are a number"
)]
#[case("[team.cog]\npoints = '-5'", "2:10", "without quotes")]
#[case("[team.cog]\npoints = –5", "2:10", "typographic dash (U+2013)")]
#[case("[team.cog]\nreason = “A b”", "2:10", "curly quotation mark")]
#[case(
    "[team.cog]\ndeadline = 2026-03-03T23:59:00",
    "2:12",
    "needs its zone or its offset"
)]
#[case(
    "team.cog = { points = 1, reason = 'a' }\nteam.COG = { points = 2, reason = 'b' }",
    "1:6",
    "given twice"
)]
fn a_bad_decision_is_refused_with_its_place(
    #[case] text: &str,
    #[case] place: &str,
    #[case] cause: &str,
) {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.write("decisions.toml", text);
    let ran = class.run(&format!("{CROSS} {DECIDED}"));
    ran.refuses(&format!("decisions.toml:{place}")).says(cause);
    assert!(!class.path("out/grades.csv").exists());
}

#[test]
fn each_day_begun_after_a_teams_own_deadline_costs_points() {
    let Some(class) = Class::empty() else { return };
    let program = right();
    for folder in [
        "1-9 - anvil - Mar 1, 2026 1159 PM",
        "2-9 - bolt - Mar 3, 2026 1205 AM",
        "3-9 - cog - Mar 3, 2026 1205 AM",
        "4-9 - drum - Apr 1, 2026 1205 AM",
    ] {
        class.script(format!("teams/{folder}/xrun"), &program);
    }
    let contract = class.read("course/contract.toml") + "[grading]\nlate-penalty = 7.5\n";
    class.write("course/contract.toml", contract);
    // The site's clock is that of the class's deadline, whatever offset an extension has.
    let extension = "[team.cog]\ndeadline = 2026-03-03T04:59:00Z\nreason = 'Extension.'";
    class.write("decisions.toml", extension);
    in_shards(
        &class,
        &format!("{DECIDED} --deadline 2026-03-01T23:59:00-05:00"),
    );
    assert_eq!(totals(&class), [100.0, 85.0, 92.5]);
    let grades = class.read("out/grades.csv");
    assert!(grades.contains("false,ok,100.00,0.00,100.00,"), "{grades}");
    assert!(grades.contains("true,ok,100.00,0.00,0.00,"), "{grades}");
    is_told(&class, "bolt", "| Lateness | -15.00 | 7.5 × 2 days begun |");
    is_told(&class, "cog", "2026-03-03 04:59:00 +00:00. Extension.");
    is_told(&class, "bolt", "at 2026-03-03 00:05:00, and");
    class.cross("").says("No grade moved");
    let ran = class.cross("--forget deadline");
    ran.says("a late penalty, but no deadline");
}

#[test]
fn canvass_mark_is_one_day_unless_the_team_has_longer_than_the_class() {
    let Some(class) = Class::empty() else { return };
    for (id, team) in ["anvil", "bolt", "cog"].iter().enumerate() {
        class.script(format!("teams/{team}_LATE_10{id}_90{id}_xrun"), &right());
    }
    let decisions = "team.bolt = { deadline = 2026-03-02T00:00:00Z, reason = 'Longer.' }\n\
                     team.cog = { deadline = 2026-02-01T00:00:00Z, reason = 'Shorter.' }";
    class.write("decisions.toml", decisions);
    let options = format!("{DECIDED} --deadline 2026-03-01T00:00:00Z --late-penalty 10");
    class.cross(&options).says("When was the work handed in?");
    assert_eq!(totals(&class), [90.0, 100.0, 90.0]);
}

#[test]
fn a_deadline_that_nothing_can_be_held_against_is_an_open_question() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[]);
    let ran = class.cross("--deadline 2001-03-01T00:00:00Z --late-penalty 10");
    ran.says("When was the work handed in?");
    assert_eq!(Outcome::of(&class).points("anvil")[3], 100.0);
}

#[test]
fn a_regrade_moves_one_grade_and_holds_the_rest() {
    let Some(class) = Class::of_three() else {
        return;
    };
    let regrade = format!("{CROSS} --regrade bolt");
    class.run(&regrade).refuses("no grades to hold");
    class.cross("");
    let anvil = class.read("out/feedback/anvil.md");
    let typo = format!("{CROSS} --regrade bold");
    class.run(&typo).refuses("did you mean bolt?");

    // That takes a bonus from anvil. And cog has changed its files without leave.
    class.team("bolt", &right(), &[]);
    class.team("cog", &right(), &[0]);
    in_shards(&class, "--regrade bolt").prints("fest-regrade");
    assert_eq!(totals(&class), [102.0, 91.0, 58.33]);
    assert_eq!(class.read("out/feedback/anvil.md"), anvil);
    let outcome = Outcome::of(&class);
    let held = ["anvil", "bolt"].map(|team| &outcome.team(team)["is_held"]);
    assert_eq!(held, [true, false]);
    assert_eq!(outcome.verdicts("cog"), ["wrong", "wrong"]);

    class.cross("--regrade cog");
    assert_eq!(totals(&class), [102.0, 91.0, 80.0]);
    class.cross("").says("No grade moved");
    class.cross("--forget regrade");
    assert_eq!(class.sheets(), class.fresh_sheets(""));
}

#[test]
fn a_regrade_needs_only_that_teams_files() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("");
    let [_, _, tests] = class.sheets();
    class.team("bolt", &right(), &[]);
    for team in ["anvil", "cog"] {
        fs::remove_dir_all(class.path("teams").join(team)).unwrap();
    }
    let decisions = "team.cog = { points = 1, reason = 'a' }\n\
                     test.'cog/in0' = { drop = true, reason = 'b' }";
    class.write("decisions.toml", decisions);
    class.cross(&format!("--regrade bolt {DECIDED}"));
    assert_eq!(totals(&class), [102.0, 91.0, 58.33]);
    assert_eq!(class.sheets()[2], tests);
    assert!(Outcome::of(&class).verdicts("_staff").is_empty());
}

#[test]
fn a_test_that_a_held_program_never_met_is_no_failure_of_it() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    class.team("anvil", &right(), &[5]);
    class.team("bolt", &right(), &[6]);
    class.cross("");
    fs::remove_dir_all(class.path("teams/anvil")).unwrap();
    class.team("bolt", &right(), &[7]);
    let ran = class.cross("--regrade BOLT");
    ran.says("could earn no bonus from 1 held program");
    for team in ["anvil", "bolt"] {
        is_told(&class, team, "It passed 5 of 5 distinct tests.");
    }
    let matrix = class.read("out/matrix.csv");
    assert!(matrix.contains("anvil,bolt,0,0\n"), "{matrix}");
}

#[test]
fn the_first_runs_weights_hold_unless_the_course_states_some() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&["zero"]);
    class.team("anvil", &right(), &[]);
    class.team("bolt", &wrong_if("$n = 0"), &[]);
    let total = || Outcome::of(&class).points("anvil")[3];
    class.cross("").says("Weights: 100 for the program");
    class.team("late", &right(), &[0]);
    fs::remove_dir_all(class.path("out/store")).unwrap();
    in_shards(&class, "");
    assert_eq!(total(), 100.0);
    class
        .cross("--suite-weight 30")
        .says("as the course states");
    assert_eq!(total(), 70.0);
    class.cross("--forget suite-weight");
    assert_eq!(total(), 100.0);

    fs::remove_dir_all(class.path("out")).unwrap();
    let ran = class.run(CROSS);
    ran.refuses("1 of 3 teams handed in a valid test of their own. Do tests count?");
    assert!(!class.path("out/grades.csv").exists());
    let contract = class.read("course/contract.toml") + "[grading]\nprogram = 70\n";
    class.write("course/contract.toml", contract);
    class.cross("").says("Runs: 0 made");
    assert_eq!(total(), 70.0);
}

#[rstest]
#[case("")]
#[case("--shard 1/2")]
fn a_folder_of_another_assignment_is_refused(#[case] first: &str) {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[]).cross(first);
    let contract = class.read("course/contract.toml");
    class.write("course/contract.toml", contract.replace("double", "twice"));
    for options in ["", "--shard 2/2"] {
        let ran = class.run(&format!("{CROSS} {options}"));
        ran.refuses("holds a fest of double, and this one is of twice");
    }
}

#[test]
fn a_class_that_agrees_against_the_staff_is_heard_before_the_grades() {
    let Some(class) = Class::empty() else { return };
    class.script("course/staff/xrun", &wrong_if("$n = 3"));
    class.write("course/tests/small/ex2.txt", "7\n");
    class.team("anvil", &right(), &[]);
    class.team("bolt", &right(), &[]);
    class.team("cog", &wrong_if("$n = 3"), &[]);
    // It does not work, and so has no say.
    class.team("drum", "echo 7", &[]);
    in_shards(&class, "").prints("fest-dispute");

    // Wrong at the same step, but not with the same answer.
    class.team("bolt", &format!("{}; [ $n != 3 ] || echo 1", right()), &[]);
    class.cross("").never_says("Check the staff's answers");
}
