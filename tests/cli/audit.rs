//! `audit`.

use crate::piles::with_suite;
use crate::support::{Scratch, snapshot};

#[test]
fn each_test_is_accounted_for() {
    let scratch = with_suite(2);
    scratch
        .write(
            "suite/in2.xml",
            "<pile first='05'>\n<play card='6'/></pile>",
        )
        .write("suite/ex2.xml", scratch.read("suite/ex0.xml"));
    scratch
        .write("suite/in3.xml", "<pile first='5'><play></pile>")
        .write("suite/ex3.xml", "");
    scratch.write("suite/in4.xml", "<pile first='K'><play card='A'/></pile>");
    scratch.write(
        "suite/ex4.xml",
        "<results><step top='13' refused='true'/><end pile='13'/></results>",
    );
    let ran = scratch.run("audit spit suite --json audit.json").exits(1);
    ran
        // A ruling that has fair readings keeps no test out of a fest.
        .never_says("a fest skips these")
        .prints("audit");
    snapshot("audit-json", &scratch.read("audit.json"));
    scratch
        .run("audit spit suite --core-only")
        .says("4 of 5 tests valid");
}

#[test]
fn the_fixtures_let_no_mutant_through_and_are_known_for_what_they_are() {
    let ran = Scratch::new().run("audit spit $REPO/fixtures").exits(0);
    ran.says("it means the same as a test that testfest ships")
        .says("In a fest they would earn 0.00 of 30 points")
        .never_says("Bugs that no test catches")
        .never_says("not reached");
}

#[test]
fn an_audit_gives_the_points_that_a_fest_does() {
    let scratch = Scratch::new();
    scratch.copy("examples/own-assignment", "course");
    let audit = |team: &str| {
        scratch
            .run(&format!(
                "audit course course/submissions/{team}/5/Tests --json {team}.json"
            ))
            .exits(0)
    };
    std::fs::remove_dir_all(scratch.path("course/submissions/birch/5/Tests")).unwrap();
    scratch.copy(
        "examples/own-assignment/staff/Tests/examples",
        "course/submissions/birch/5/Tests",
    );
    audit("acorn").says("In a fest they would earn 30.00 of 30 points, for 4 of 4 mutants.");
    audit("birch")
        .says("3 of 3 tests valid; 4 of 4 mutants caught")
        .says("column-in.json: it means the same as the public test examples/column-in")
        .says("In a fest they would earn 0.00 of 30 points, for 0 of 4 mutants.");
    scratch
        .run("cross course course/submissions --out out --no-sandbox --suite-weight 30")
        .exits(0);
    let teams = &scratch.json("out/results.json")["teams"];
    for (place, team, points) in [(1, "acorn", 30.0), (2, "birch", 0.0)] {
        assert_eq!(teams[place]["grade"]["suite"], points);
        assert_eq!(
            scratch.json(format!("{team}.json"))["in_a_fest"]["points"],
            points
        );
    }
    // The staff's own suite is no team's.
    let ran = scratch.run("audit course course/staff/Tests").exits(0);
    assert!(
        ran.stdout
            .ends_with("8 of 8 tests valid; 4 of 4 mutants caught\n")
    );
}

#[test]
fn a_folder_with_no_tests_is_an_error() {
    Scratch::new()
        .write("suite/notes.txt", "")
        .run("audit spit suite")
        .refuses("has no tests")
        .never_says("not reached");
}
