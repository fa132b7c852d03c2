//! `contract.toml`.

mod holes;
mod hunt;
mod inputs_and_answers;
mod publish;
mod rules;

use rstest::rstest;

use crate::piles::with_suite;
use crate::support::{Scratch, has};

const SAMPLE: &str = "$REPO/examples/own-assignment";

/// An assignment in text: shout each line.
fn shouting(more: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "course/contract.toml",
        format!("name = 'shout'\ncompare = 'text'\nsuite = 'tests'\n{more}"),
    );
    scratch
        .write("course/tests/1-in.txt", "a\r\nb")
        .write("course/tests/1-out.txt", "A \r\nB\r\n");
    scratch.script("course/staff", "tr a-z A-Z");
    scratch
}

#[test]
fn the_sample_assignment_is_checked_audited_and_hunted() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let birch = format!("-- python3 {SAMPLE}/submissions/birch/5/judge.py");
    scratch
        .run(&format!(
            "check {SAMPLE} -- python3 {SAMPLE}/submissions/acorn/5/board.py"
        ))
        .exits(0)
        .says("8 passed");
    scratch
        .run(&format!("check {SAMPLE} {birch}"))
        .exits(1)
        .prints("own-check");
    scratch
        .run(&format!("audit {SAMPLE} {SAMPLE}/staff/Tests"))
        .exits(0)
        .says("4 of 4 mutants caught");
    let ran = scratch
        .run(&format!(
            "audit {SAMPLE} {SAMPLE}/submissions/birch/5/Tests"
        ))
        .exits(1);
    ran.prints("own-audit");
}

#[test]
fn a_generator_is_given_a_seed_and_its_findings_are_saved_under_the_courses_names() {
    let scratch = shouting(
        "reference = 'staff'\ngenerator = 'echo z'\n[submission]\ninput = '*.ask'\nexpected = '*.ans'",
    );
    scratch
        .run("hunt course --cases 5 -- course/staff")
        .exits(0)
        .says("no difference in 5 cases");
    scratch
        .run("hunt course --cases 5 --save found -- tr a-y A-Y")
        .exits(1)
        .says("expected Z ")
        .says("5 cases failed");
    scratch
        .run("check course --suite found")
        .exits(0)
        .says("1 passed");
}

#[test]
fn with_no_solution_the_expected_files_decide_and_nothing_else_is_claimed() {
    let scratch = shouting("");
    scratch.run("check course -- course/staff").exits(0);
    scratch
        .run("check course -- cat")
        .exits(1)
        .says("expected A actual a");
    scratch
        .run("check course")
        .refuses("name what to check, with --submission DIR")
        .never_says("staff's solution");
    for command in ["audit course course/tests", "hunt course -- cat"] {
        scratch.run(command).refuses("needs the staff's solution");
    }
}

#[test]
fn a_crash_is_not_the_empty_answer() {
    let scratch = shouting("");
    scratch.write("course/tests/1-out.txt", "");
    scratch.run("check course -- true").exits(0);
    scratch.run("check course -- false").exits(1).says("crash");
}

#[test]
fn an_input_that_the_solution_refuses_is_invalid() {
    let scratch = shouting("reference = 'staff'");
    scratch.script("course/staff", "echo too quiet >&2; exit 1");
    scratch
        .run("check course -- cat")
        .refuses("1-in.txt: the staff's solution exited with status 1: too quiet");
}

#[test]
fn a_course_extends_a_game_with_its_own_suite_and_rules() {
    let scratch = with_suite(2);
    scratch.write(
        "contract.toml",
        "extends = 'spit'\nsuite = 'suite'\nskip-rules = ['spit.new-spit']",
    );
    scratch
        .run("check .")
        .exits(0)
        .says("spit: 1 passed, 0 failed, 1 skipped");
    scratch
        .run("rules contract.toml")
        .exits(0)
        .says("spit.new-spit (core, left out)")
        .says("spit.no-wrap (ruling, left out)");
    scratch.write("contract.toml", "extends = 'spit'\nrules = 'all'");
    scratch.run("check .").exits(0).never_says("skipped");
    scratch.run("check . --core-only").exits(0).says("skipped");
}

#[rstest]
#[case("refrence = 'staff'", "4:1: unknown key `refrence`")]
#[case("refrence = 'staff'", "did you mean `reference`?")]
#[case(
    "reference = './nothing'",
    "4:13: cannot run ./nothing: there is no such file"
)]
#[case("mutants = 'nowhere'", "4:11: there is no folder")]
#[case("timeout = -1", "4:11: a time limit")]
#[case("memory = 'lots'", "4:10: this must be a number")]
#[case(
    "ignore = ['case', 'colour']",
    "4:19: for text, this must be case, spacing or blank-lines"
)]
#[case("rules = 'core'", "4:9: there are no named rules")]
#[case("extends = 'spit'", "2:11: a built-in game compares")]
#[case("format = 2\nnew-key = 1", "4:10: this testfest reads format 1 only")]
#[case("[submission]\nrun = '../xrun'", "5:7: this must be a plain name")]
#[case("[submission]\ninput = 'in'\nexpected = '*.out'", "5:9: a pattern is")]
#[case("[grading]\nprogram = nan", "5:11: points are")]
#[case("name = 'again'", "4:1: duplicate key")]
fn a_slip_in_the_file_has_its_place(#[case] more: &str, #[case] message: &str) {
    shouting(more)
        .run("check course -- cat")
        .refuses("course/contract.toml:")
        .says(message);
}

#[rstest]
fn files_of_format_1_still_open(#[values("own", "extends")] sample: &str) {
    let ran = Scratch::new().run(&format!(
        "check $REPO/tests/samples/contract-1/{sample}.toml"
    ));
    ran.exits(0).says("1 passed");
}
