//! Groups of a suite: what each is worth, and what students are told of a hidden one.

use std::fs;

use rstest::rstest;
use walkdir::WalkDir;

use crate::support::{Ran, Scratch, snapshot};

/// In the name, the input and the answer of each hidden test.
const MARKER: &str = "xylophone";

/// The assignment is to shout a line. `examples` weighs 0, `plain` 1, and the hidden `large` 3.
fn course() -> Scratch {
    let scratch = Scratch::new();
    let contract = r#"
        name = "shout"
        compare = "text"
        reference = "staff/solve"
        suite = "suite"
        timeout = 60
        groups.examples = { visibility = "public", weight = 0 }
        groups.large = { visibility = "hidden", weight = 3, all-or-nothing = true }
        [[rule]]
        name = "loud"
        text = "Every letter is a capital."
        [[mutant]]
        name = "quiet-x"
        rule = "loud"
        as-if = "x had no capital"
        env = { KEEP = "x" }
    "#;
    scratch.write("contract.toml", contract);
    scratch.script(
        "staff/solve",
        r#"tr a-z A-Z | if [ "$KEEP" ]; then tr X x; else cat; fi"#,
    );
    let tests = [
        ("suite/examples/1", "hello"),
        ("suite/plain/1", "one"),
        ("suite/plain/2", "two"),
        ("suite/large/xylophone", "a xylophone"),
        ("suite/large/xylophones/1", "two xylophones"),
        ("suite/large/3", "three"),
    ];
    for (name, line) in tests {
        add_test(&scratch, name, line);
    }
    scratch
}

fn add_test(scratch: &Scratch, name: &str, line: &str) {
    scratch.write(format!("{name}-in.txt"), line);
    scratch.write(format!("{name}-out.txt"), line.to_uppercase());
}

#[track_caller]
fn assert_no_marker(what: &str, text: &str) {
    assert!(!text.to_lowercase().contains(MARKER), "{what}:\n{text}");
}

#[rstest]
#[case::wrong(r#"read -r line; echo "$line"; echo "$line" >&2"#, "wrong")]
#[case::crash(r#"read -r line; echo "$line"; echo "$line" >&2; exit 3"#, "crash")]
#[case::malformed(
    r#"read -r line; printf '%s\377' "$line"; echo "$line" >&2"#,
    "malformed"
)]
#[case::diagnosed("tr a-wyz A-WYZ | tee /dev/stderr", "shout.loud")]
fn nothing_of_a_hidden_test_reaches_a_student(#[case] program: &str, #[case] told: &str) {
    let scratch = course();
    scratch
        .script("class/oak/xrun", program)
        .script("class/elm/xrun", "tr a-z A-Z");
    // A classmate who has guessed a hidden test must not give it away either.
    add_test(&scratch, "class/elm/Tests/1", "a xylophone");
    scratch
        .run("check . --submission class/oak")
        .exits(1)
        .says(MARKER);

    let reports = "check . -v --submission class/oak --json for/json --junit for/junit --snapshots for/snapshots";
    let on_gradescope = scratch.run(&format!("{reports} --gradescope for/gradescope"));
    let mut on_github = scratch.command(reports.split(' '));
    on_github
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "for/summary");
    for ran in [on_gradescope, Ran::from(on_github.output().unwrap())] {
        let ran = ran.exits(1).says("large/hidden-").says(told);
        assert_no_marker("the log", &(ran.stdout + &ran.stderr));
    }
    scratch
        .run("cross . class --out out --no-sandbox --suite-weight 30")
        .exits(0);
    let feedback = scratch.read("out/feedback/oak.md");
    assert!(
        feedback.contains(" hidden tests ") && feedback.contains(told),
        "{feedback}"
    );
    scratch.write("for/feedback", feedback);

    let files: Vec<_> = WalkDir::new(scratch.path("for"))
        .into_iter()
        .flatten()
        .collect();
    assert!(files.len() > 8);
    for file in files {
        let name = file.path().display().to_string();
        assert_no_marker(
            &name,
            &(fs::read_to_string(&name).unwrap_or_default() + &name),
        );
    }
}

#[test]
fn a_bad_hidden_test_is_not_quoted_to_students() {
    let scratch = course();
    scratch
        .write("suite/large/xylophone-out.txt", "quiet")
        .write("suite/large/xylophones/2-in.txt", "");
    scratch.run("check . -- cat").refuses(MARKER);
    let ran = scratch
        .run("check . --gradescope results -- cat")
        .refuses("no valid test");
    assert_no_marker("the log", &(ran.stdout + &ran.stderr));
}

#[test]
fn gradescope_and_a_fest_weigh_groups_alike() {
    let scratch = course();
    scratch
        .script("class/ash/xrun", "tr a-wyz A-WYZ")
        .script("class/elm/xrun", "tr a-z A-Z | sed 's/HELLO//; s/^TWO$//'");
    scratch.run("cross . class --out out --no-sandbox").exits(0);
    let results = scratch.json("out/results.json");
    for (place, team, score) in [(1, "ash", 25.0), (2, "elm", 87.5)] {
        scratch
            .run(&format!(
                "check . --submission class/{team} --gradescope results"
            ))
            .exits(1);
        assert_eq!(scratch.json("results")["score"], score);
        assert_eq!(results["teams"][place]["grade"]["total"], score);
    }
    let row = "| large | 1 of 3, all or nothing | 0.0000 | 0.00 of 75.00 |";
    assert!(scratch.read("out/feedback/ash.md").contains(row));
}

#[test]
fn a_copy_of_a_public_test_earns_nothing() {
    let scratch = course();
    add_test(&scratch, "suite/examples/2", "box");
    for (team, line) in [("ash", "box"), ("elm", "fox")] {
        scratch.script(format!("class/{team}/xrun"), "tr a-z A-Z");
        add_test(&scratch, &format!("class/{team}/Tests/1"), line);
    }
    scratch
        .run("cross . class --out out --no-sandbox --suite-weight 30")
        .exits(0);
    let results = scratch.json("out/results.json");
    let suite = |place: usize| &results["teams"][place]["grade"]["suite"];
    assert_eq!([suite(1), suite(2)], [0.0, 30.0]);
    assert!(
        scratch
            .read("out/feedback/ash.md")
            .contains("the public test examples/2")
    );
}

#[rstest]
#[case(
    "weight = 3",
    "weight = -1",
    "contract.toml:8:58: a weight is a number"
)]
#[case("\"hidden\"", "\"hiden\"", "did you mean `hidden`?")]
#[case("groups.large", "groups.larg", "did you mean `large`?")]
fn a_slip_in_a_group_is_named(#[case] from: &str, #[case] to: &str, #[case] message: &str) {
    let scratch = course();
    scratch.write(
        "contract.toml",
        scratch.read("contract.toml").replace(from, to),
    );
    scratch.run("check .").refuses(message);
}

#[test]
fn the_exit_status_after_a_right_answer_to_a_hidden_test_is_withheld() {
    let scratch = course();
    let program = r#"line=$(cat); echo "$line" | tr a-z A-Z; [ "$line" != three ] || exit 77"#;
    scratch.script("class/oak/xrun", program);
    let ran = scratch.run("check . --submission class/oak --gradescope results");
    let ran = ran.exits(0).says("did not run cleanly");
    scratch.run("cross . class --out out --no-sandbox").exits(0);
    let feedback = scratch.read("out/feedback/oak.md");
    assert!(feedback.contains("did not run cleanly"), "{feedback}");
    for text in [ran.stdout, scratch.read("results"), feedback] {
        assert!(!text.contains("status 77"), "{text}");
    }
}

#[test]
fn a_hidden_failure_is_not_said_to_show_another_mistake() {
    let scratch = course();
    scratch.script("oak/xrun", "tr a-wyz A-WYZ");
    let ran = scratch.run("check . --submission oak --gradescope results");
    ran.never_says("another of the").prints("check-hidden");
    snapshot("gradescope-hidden", &scratch.read("results"));
}

#[test]
fn a_suite_that_is_worth_nothing_grades_nobody() {
    let scratch = course();
    let contract = scratch.read("contract.toml");
    let weightless = "weight = 0 }\ngroups.plain = { weight = 0";
    let contract = contract.replace("weight = 3", weightless);
    scratch.write("contract.toml", contract);
    scratch.script("class/oak/xrun", "tr a-z A-Z");
    let ran = scratch.run("cross . class --out out --no-sandbox");
    ran.refuses("no program could earn a point");
}
