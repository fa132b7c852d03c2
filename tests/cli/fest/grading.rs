//! Grades, each worked out by arithmetic.

use std::fs;

use super::class::{Class, Outcome, right, wrong_if};
use crate::submission::zip;
use crate::support::{has, snapshot};

#[test]
fn a_grade_is_the_program_the_suite_and_a_bonus() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("").prints("fest");
    let outcome = Outcome::of(&class);
    // All three mutants. -1 fails cog and 1000 fails bolt; 500 fails just bolt again.
    assert_eq!(outcome.points("anvil"), [70.0, 30.0, 2.0, 102.0]);
    let bonuses = outcome.tests("anvil", "earns_bonus");
    assert_eq!(bonuses, [true, false, true, false]);
    // 70 × (3/3 + 0/1) / 2, and two mutants. Only bolt itself fails 2000.
    assert_eq!(outcome.points("bolt"), [35.0, 20.0, 1.0, 56.0]);
    // 70 × (2/3 + 1/1) / 2, and no mutant.
    assert_eq!(outcome.points("cog"), [58.33, 0.0, 0.0, 58.33]);
    assert!(outcome.verdicts("_staff").is_empty());
    snapshot(
        "fest-sheets",
        &class.sheets().join(
            "
",
        ),
    );
    snapshot("feedback", &class.read("out/feedback/bolt.md"));
}

#[test]
fn weights_the_cap_and_the_number_of_tests_are_options() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("--program-weight 10 --suite-weight 90 --bonus-cap 0.5 --max-tests 2");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil"), [10.0, 60.0, 0.5, 70.5]);
    let standings = outcome.tests("anvil", "standing");
    assert_eq!(standings, ["valid", "valid", "extra", "extra"]);
}

#[test]
fn with_no_tests_handed_in_the_program_is_the_whole_grade() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[]);
    class.team("bolt", &wrong_if("$n -ge 100"), &[]);
    // An invalid test hurts only its author, so it cannot make tests count for everybody.
    class.write("teams/bolt/Tests/in0.txt", "5\n");
    class.cross("");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil"), [100.0, 0.0, 0.0, 100.0]);
    assert_eq!(outcome.points("bolt"), [50.0, 0.0, 0.0, 50.0]);
}

#[test]
fn with_no_mutants_a_suite_earns_the_share_of_ten_that_is_valid_and_distinct() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    class.team("anvil", &right(), &[5, 6, 7, 7, 8]);
    class.write("teams/anvil/Tests/ex4.txt", "15\n");
    class.cross("");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil"), [70.0, 9.0, 0.0, 79.0]);
    assert_eq!(outcome.tests("anvil", "reason")[3], "means the same as in2");
    assert_eq!(outcome.tests("anvil", "standing")[4], "invalid");
}

#[test]
fn a_friend_who_hands_in_nothing_that_works_gives_no_bonus() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&["zero"]);
    class.team("anvil", &right(), &[11, 12, 13]);
    class.team("bolt", &wrong_if("$n != 11"), &[]);
    class.team("cog", &wrong_if("$n != 12 -a $n != 1"), &[]);
    class.tests("teams/drum/Tests", &[0]);
    class.cross("--suite-weight 30");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil"), [70.0, 0.0, 0.0, 70.0]);
    assert_eq!(outcome.team("drum")["status"], "no-program");
    assert_eq!(outcome.points("drum"), [0.0, 30.0, 0.0, 30.0]);
}

#[test]
fn a_dropped_test_counts_for_nobody() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.write("course/tests/large/ex0.txt", "wrong\n");
    class
        .cross("--drop-test double/large/in0 --drop-test anvil/in1 --drop-test bolt/in0")
        .says("bolt/in0 is dropped, but a test that means the same is not");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil"), [70.0, 20.0, 2.0, 92.0]);
    assert_eq!(outcome.points("bolt"), [70.0, 10.0, 0.0, 80.0]);
    assert_eq!(outcome.tests("bolt", "standing"), ["dropped", "valid"]);
}

#[test]
fn copies_are_flagged_and_graded_like_any_other() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.tests("teams/drum/Tests", &[2000, -1]);
    fs::copy(class.path("teams/cog/xrun"), class.path("teams/drum/xrun")).unwrap();
    class.cross("").prints("fest-copies");
    assert_eq!(Outcome::of(&class).points("drum")[0], 58.33);
    assert!(!class.read("out/feedback/drum.md").contains("bolt"));
}

#[test]
fn a_test_that_stumps_the_staffs_solution_is_named() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.write("teams/cog/Tests/in0.txt", "many\n");
    class
        .cross("")
        .says("the staff's solution gave no answer on 1 test, which took no part: cog/in0");
}

#[test]
fn results_do_not_depend_on_the_number_of_jobs() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("--jobs 1");
    let alone = Outcome::of(&class).findings();
    fs::remove_dir_all(class.path("out")).unwrap();
    class.cross("--jobs 7").says("Runs: 27 made, 0 reused");
    assert_eq!(Outcome::of(&class).findings(), alone);
}

#[test]
fn a_makefile_builds_a_team_that_has_no_program_without_it() {
    let Some(class) = Class::empty().filter(|_| has(&["make"])) else {
        return;
    };
    class.script("teams/anvil/5/source", &right());
    class.write("teams/anvil/5/Makefile", "xrun:\n\tcp source xrun\n");
    class.team("bolt", &right(), &[]);
    class.write("teams/bolt/Makefile", "clean:\n\trm xrun\n");
    class.cross("");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil")[0], 100.0);
    assert_eq!(outcome.points("bolt")[0], 100.0);
    let feedback = class.read("out/feedback/bolt.md");
    assert!(feedback.contains("Makefile was not run"), "{feedback}");
}

#[test]
fn a_program_that_passes_none_of_the_staffs_tests_needs_attention() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", "exec ./never-built", &[]);
    class.team("bolt", &wrong_if("$n != 1"), &[]);
    class
        .cross("")
        .says("anvil (ok) it passes none of the staff's tests; on the smallest, crash")
        .never_says("bolt (ok)");
}

#[test]
fn a_teams_tests_are_out_of_its_programs_reach() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    class.team("anvil", &wrong_if("-e Tests/in0.txt"), &[5]);
    class.cross("");
    assert_eq!(Outcome::of(&class).points("anvil")[0], 70.0);
}

#[test]
fn a_zip_of_the_folder_of_teams_may_have_any_name() {
    let Some(class) = Class::empty() else { return };
    let program = right();
    let paths = ["week/anvil/xrun", "week/bolt/xrun", "week/cog/xrun"];
    let files = paths.map(|path| (path, program.as_bytes()));
    zip(&class.path("all.zip"), &files);
    class.run("cross course all.zip --out out").exits(0);
    assert_eq!(Outcome::of(&class).points("cog")[0], 100.0);
}
