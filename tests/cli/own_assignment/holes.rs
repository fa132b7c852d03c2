//! A suite that finds its own holes: by mutants made from the solution, and in a class.

use rstest::rstest;
use walkdir::WalkDir;

use crate::support::{Scratch, has, snapshot};

const LARGEST: &str = "def largest(xs):\n    best = xs[0]\n    for x in xs:\n        if x > best:\n            best = x\n    return best\n";

/// In its suite, the largest number is always the first.
fn largest(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let head = "name = 'max'\ncompare = 'calls'\nreference = 'solution.py'\nsuite = 'tests'";
    scratch.write("c/contract.toml", format!("{head}\n{keys}"));
    scratch.write("c/solution.py", LARGEST);
    let tests = "# a\n>>> largest([7, -2, 3])\n7\n\n# b\n>>> largest([4, 4])\n4\n";
    scratch.write("c/tests/all.calls", tests);
    scratch
}

#[test]
fn an_audit_proposes_a_test_that_closes_the_hole() {
    if !has(&["python3", "bwrap"]) {
        return;
    }
    let scratch = largest("");
    scratch
        .run("audit c --cases 20 --save c/tests --json out.json")
        .exits(1)
        .prints("holes-audit");
    let survivors = &scratch.json("out.json")["made"]["survivors"];
    assert!(
        survivors
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["caught_by"] == 0)
    );
    scratch
        .run("audit c --cases 1")
        .exits(0)
        .says("4 of 4 tests valid");
}

#[rstest]
#[case::c(
    "cc",
    "s.c",
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); puts(n < 5 ? \"low\" : \"high\"); }\n"
)]
#[case::ruby("ruby", "s.rb", "puts(gets.to_i < 5 ? 'low' : 'high')\n")]
#[case::java(
    "javac",
    "S.java",
    "class S { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() < 5 ? \"low\" : \"high\"); } }\n"
)]
#[case::script(
    "python3",
    "s",
    "#!/usr/bin/env python3\nprint('low' if int(input()) < 5 else 'high')\n"
)]
fn a_bound_is_found_in_each_language(#[case] tool: &str, #[case] file: &str, #[case] code: &str) {
    if !has(&[tool, "bwrap"]) {
        return;
    }
    let scratch = Scratch::new();
    let keys = format!("name = 'n'\ncompare = 'text'\nreference = '{file}'\nsuite = 'tests'");
    scratch.write("c/contract.toml", keys);
    if code.starts_with("#!") {
        scratch.script("c/s", "");
    }
    scratch.write(format!("c/{file}"), code);
    scratch.write("c/tests/1-in.txt", "4\n");
    scratch.write("c/tests/2-in.txt", "6\n");
    scratch
        .run("audit c --cases 12 --save found")
        .exits(1)
        .says("<= 5")
        .says("1 more test would catch the rest");
}

#[rstest]
fn a_sample_suite_has_no_hole(#[values("functions", "tcp-store")] sample: &str) {
    if has(&["python3", "bwrap"]) {
        let ran = Scratch::new().run(&format!("audit $REPO/examples/{sample}"));
        ran.exits(0).says("made from the solution");
    }
}

#[test]
fn what_survives_unit_tests_is_shown_with_no_hunt() {
    if !has(&["python3", "bwrap"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.copy("examples/unit-tests", "c");
    scratch.write("c/stack.py", scratch.read("c/stack.py") + "LIMIT = 9\n");
    let ran = scratch.run("audit c").exits(0);
    ran.says("no other case could be made").says("+ LIMIT = 8");
}

#[test]
fn a_solution_with_no_source_cannot_be_mutated() {
    let scratch = Scratch::new();
    let keys = "name = 'n'\ncompare = 'text'\nreference = 'cat'\nsuite = 'tests'";
    scratch.write("c/contract.toml", keys);
    scratch.write("c/tests/1-in.txt", "4\n");
    scratch
        .run("audit c --no-sandbox")
        .refuses("has to name or run its source");
    scratch
        .run("audit spit")
        .refuses("name the folder of tests");
}

#[test]
fn a_class_is_hunted_for_few_tests_that_fail_its_wrong_programs() {
    if !has(&["python3", "bwrap"]) {
        return;
    }
    let scratch = largest("");
    for (team, body) in [
        ("right", "max(xs)"),
        ("first", "xs[0]"),
        ("first-too", "xs[0]"),
        ("from-zero", "max([0] + xs)"),
        ("pair", "max(xs[0], xs[1], *xs)"),
        ("failing", "min(xs)"),
    ] {
        scratch.write(
            format!("class/{team}/a.py"),
            format!("def largest(xs):\n    return {body}\n"),
        );
    }
    scratch
        .run("hunt c --class class --cases 60 --save c/tests")
        .exits(1)
        .prints("holes-class");
    scratch
        .run("hunt c --class class --cases 5")
        .exits(0)
        .says("1 of 6 teams pass the suite; of those, none fails");
}

#[test]
fn made_mutants_grade_tests_and_show_no_source() {
    if !has(&["python3", "bwrap"]) {
        return;
    }
    let grading = "[grading]\nprogram = 50\nsuite = 50\n[groups.all]\nvisibility = 'public'";
    let scratch = largest(&format!("generate-mutants = true\n{grading}"));
    scratch.write("c/tests/more.calls", ">>> largest([1, 9, 2])\n9\n");
    for (team, test) in [("sharp", "[2, 8, 5])\n8"), ("blunt", "[3, 3])\n3")] {
        scratch.write(format!("class/{team}/a.py"), "largest = max\n");
        scratch.write(
            format!("class/{team}/Tests/t.calls"),
            format!(">>> largest({test}\n"),
        );
    }
    scratch.write("class/blunt/Tests/stumps.calls", ">>> largest([])\n0\n");
    scratch.run("cross c class --out out").exits(0);
    for shard in ["2/2", "1/2 --jobs 1"] {
        let shard = format!("cross c class --out shards --shard {shard}");
        scratch.run(&shard).exits(0);
    }
    scratch.run("merge shards").exits(0);
    assert_eq!(
        scratch.read("shards/grades.csv"),
        scratch.read("out/grades.csv")
    );
    let results = scratch.json("out/results.json");
    snapshot(
        "holes-made",
        &format!(
            "{:#}\n{}",
            results["mutants"],
            scratch.read("out/grades.csv")
        ),
    );
    assert_eq!(
        scratch.json("shards/results.json")["mutants"],
        results["mutants"]
    );
    scratch.run("publish c --out copy").exits(0);
    scratch.run("check copy --submission class/sharp").exits(0);
    let files = ["out", "copy"].map(|it| WalkDir::new(scratch.path(it)));
    for file in files.into_iter().flatten().flatten() {
        let text = std::fs::read_to_string(file.path()).unwrap_or_default();
        assert!(
            !text.contains("> best") && !text.contains("best ="),
            "{file:?}"
        );
    }
    scratch
        .run("audit c class/blunt/Tests")
        .exits(1)
        .says("made-2");
}

#[test]
fn a_validator_that_raises_on_a_shrunk_input_has_refused_it() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let keys = "name = 'n'\ncompare = 'text'\nreference = 'cat'\ngenerator = 'echo 3 4'\nvalidator = 'python3 v.py'";
    scratch.write("c/contract.toml", keys);
    scratch.write("c/v.py", "a, b, *_ = input().split()\n");
    for program in ["echo x", "false"] {
        scratch
            .run(&format!(
                "hunt c --cases 1 --save found --json out.json -- {program}"
            ))
            .exits(1)
            .never_says("vouched");
        assert_eq!(scratch.json("out.json")["cases"][0]["input"], "0 0\n");
    }
    scratch
        .run("check c --suite found --no-sandbox")
        .exits(0)
        .says("n: 1 passed");
}
