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
    ran.says("Mean the same as a fixture")
        .never_says("Bugs that no test catches")
        .never_says("not reached");
}

#[test]
fn a_folder_with_no_tests_is_an_error() {
    Scratch::new()
        .write("suite/notes.txt", "")
        .run("audit spit suite")
        .refuses("has no tests")
        .never_says("not reached");
}
