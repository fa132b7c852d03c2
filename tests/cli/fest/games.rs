//! Fests on the built-in games.

use std::fs;

use serde_json::json;

use super::class::Outcome;
use crate::support::{Scratch, has, repository};

const SAMPLES: &str = "examples/class/submissions";

/// Copies a test whose two files differ only by `in` and `ex`, given with `*` in that place.
fn copy_test(scratch: &Scratch, from: &str, to: &str) {
    for role in ["in", "ex"] {
        let file = fs::read(repository(&from.replace('*', role))).unwrap();
        scratch.write(to.replace('*', role), file);
    }
}

/// The first fixture of a group, in the form that [`copy_test`] takes.
fn fixture(group: &str) -> String {
    let files = fs::read_dir(repository(&format!("fixtures/{group}"))).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let name = names
        .filter(|name| name.ends_with(".in.xml"))
        .min()
        .unwrap();
    format!("fixtures/{group}/{}", name.replace(".in.", ".*."))
}

/// 30 times the share of the mutants that `audit` says a team's tests catch.
fn suite_points(scratch: &Scratch, team: &str) -> f64 {
    let within = if team == "harbor" {
        "05/Tests"
    } else {
        "Tests"
    };
    scratch.run(&format!(
        "audit ingenious $REPO/{SAMPLES}/{team}/{within} --core-only --json audit.json"
    ));
    let audit = scratch.json("audit.json");
    let mutants = audit["mutants"].as_f64().unwrap();
    let survivors = audit["survivors"].as_array().unwrap().len() as f64;
    30.0 * (mutants - survivors) / mutants
}

/// The table in the class's README says which tests catch which team.
#[test]
fn the_sample_class_gets_the_grades_that_its_faults_deserve() {
    if !has(&["bwrap", "python3", "javac", "cc", "ruby"]) {
        return;
    }
    let scratch = Scratch::new();
    for (number, group) in ["lines", "lines", "ends", "ends", "ends"]
        .iter()
        .enumerate()
    {
        let from = format!("{SAMPLES}/abacus/Tests/*{number}.xml");
        copy_test(&scratch, &from, &format!("staff/{group}/*{number}.xml"));
    }
    scratch
        .run(&format!(
            "cross ingenious $REPO/{SAMPLES} --suite staff --out out --timeout 3"
        ))
        .exits(0)
        .says("funnel (build-failed)")
        .says("gimbal (given-up)")
        .never_says("fixtures, which are public");
    let outcome = Outcome::of(&scratch);
    let expected = [
        // One point each for compass, dynamo and easel.
        ("abacus", 70.0, 3.0),
        ("beacon", 70.0, 2.0),
        // 70 × (1/2 + 3/3) / 2.
        ("compass", 52.5, 0.0),
        ("dynamo", 52.5, 0.0),
        // 70 × (2/2 + 2/3) / 2.
        ("easel", 58.33, 0.0),
        ("funnel", 0.0, 2.0),
        ("gimbal", 0.0, 0.0),
        // Its tests 2 and 3 both catch easel alone.
        ("harbor", 70.0, 2.0),
        ("ingot", 70.0, 0.0),
    ];
    for (team, program, bonus) in expected {
        let suite = suite_points(&scratch, team);
        let points = [program, suite, bonus, program + suite + bonus];
        let got = outcome.points(team);
        let is_close = (0..4).all(|part| (got[part] - points[part]).abs() < 0.006);
        assert!(is_close, "{team} got {got:?}, not {points:?}");
    }
    // It depends on a ruling, and follows a fair reading.
    assert_eq!(outcome.tests("easel", "standing")[2], "valid");
    assert_eq!(outcome.tests("ingot", "standing")[1..], ["invalid"; 4]);
    let as_if = outcome.team("compass")["diagnosis"]["as_if"]
        .as_str()
        .unwrap();
    assert!(as_if.contains("rim"), "{as_if}");
}

#[test]
fn a_copy_of_a_fixture_earns_nothing_and_a_fest_asks_for_a_suite() {
    if !has(&["bwrap"]) {
        return;
    }
    let scratch = Scratch::new();
    for team in ["anvil", "bolt"] {
        let copy = format!("teams/{team}/Tests/*0.xml");
        copy_test(&scratch, &fixture("ingenious/bonus"), &copy);
    }
    let cross = "cross ingenious teams --out out";
    scratch.run(cross).refuses("give yours with --suite DIR");
    scratch
        .run(&format!("{cross} --suite $REPO/examples/class/staff"))
        .exits(0)
        .never_says("mean the same as those of");
    let outcome = Outcome::of(&scratch);
    assert_eq!(outcome.tests("anvil", "standing"), ["valid"]);
    assert_eq!(outcome.team("anvil")["grade"]["suite_earned"], 0);
    assert_eq!(outcome.team("anvil")["grade"]["program_weight"], 100.0);
    let case = outcome.tests("anvil", "case")[0].as_u64().unwrap() as usize;
    assert_ne!(outcome.0["cases"][case]["catches"], json!([]));
}

#[test]
fn a_valid_test_that_stumps_the_staffs_solution_is_not_called_invalid() {
    let scratch = Scratch::new();
    copy_test(&scratch, &fixture("spit/pile"), "staff/*0.xml");
    copy_test(
        &scratch,
        &fixture("spit/solo-draw"),
        "teams/anvil/Tests/*0.xml",
    );
    let piles_only = "input=$(grep -v '<solo') && echo \"$input\" | $TESTFEST reference";
    scratch.script("solution", piles_only);
    scratch
        .run("cross spit teams --out out --suite staff --reference ./solution --no-sandbox --all-rules")
        .exits(0)
        .says("the staff's solution gave no answer on 1 test");
    assert_eq!(
        Outcome::of(&scratch).tests("anvil", "standing"),
        ["skipped"]
    );
}

#[test]
fn classes_are_graded_on_their_own_kinds_whatever_others_hand_in() {
    if !has(&["bwrap", "ruby"]) {
        return;
    }
    let scratch = Scratch::new();
    copy_test(&scratch, &fixture("spit/pile"), "staff/pile/*0.xml");
    copy_test(&scratch, &fixture("spit/wins"), "staff/game/*0.xml");
    let classes = fs::read(repository("examples/spit-ruby/right/spit.rb")).unwrap();
    scratch.write("teams/anvil/spit.rb", classes);
    let cross = "cross spit teams --out out --suite staff --all-rules --timeout 60";
    scratch.run(cross).exits(0);
    let alone = Outcome::of(&scratch).team("anvil")["grade"].clone();
    assert_eq!(alone["total"], 100.0);
    assert!(
        scratch
            .read("out/feedback/anvil.md")
            .contains("not graded on")
    );

    scratch.script("teams/bolt/xrun", "echo '<results/>'");
    scratch.run(cross).exits(0);
    let outcome = Outcome::of(&scratch);
    assert_eq!(outcome.team("anvil")["grade"], alone);
    assert_eq!(outcome.verdicts("bolt"), ["wrong"; 2]);
    let mutants = |team| outcome.team(team)["grade"]["suite_possible"].as_u64();
    assert!(mutants("anvil") < mutants("bolt"));
}

#[test]
fn a_copy_of_the_sample_staff_suite_earns_nothing() {
    if !has(&["bwrap"]) {
        return;
    }
    let scratch = Scratch::new();
    copy_test(&scratch, &fixture("ingenious/bonus"), "suite/*0.xml");
    let sample = "examples/class/staff/*0.xml";
    copy_test(&scratch, sample, "teams/anvil/Tests/*0.xml");
    scratch
        .run("cross ingenious teams --suite suite --out out")
        .exits(0);
    let outcome = Outcome::of(&scratch);
    assert_eq!(outcome.tests("anvil", "standing"), ["valid"]);
    assert_eq!(outcome.team("anvil")["grade"]["suite_earned"], 0);
}
