//! `hunt`, against real programs.

use rstest::rstest;

use crate::support::{Scratch, has};

/// Streams, and never admits that a pile's 7 refused a card.
const BUGGY: &str =
    "$TESTFEST reference --stream | sed -u 's/top=\"7\" refused=\"true\"/top=\"7\"/g'";

#[rstest]
fn a_right_program_is_not_faulted(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let scratch = Scratch::new();
    let ran = scratch.run(&format!(
        "hunt {game} --cases 30 --stream --json report.json -- $TESTFEST reference --stream"
    ));
    ran.exits(0)
        .says("no difference")
        .says("Cases that reached each rule");
    assert!(
        scratch.json("report.json")["hunt"]["tried"]
            .as_u64()
            .unwrap()
            >= 30
    );
}

#[test]
fn a_bug_is_shrunk_and_saved_as_a_test_that_fails_just_that_program() {
    let scratch = Scratch::new();
    scratch.script("xrun", BUGGY);
    let ran = scratch
        .run("hunt spit --cases 150 --core-only --stream --save found --json report.json -- ./xrun")
        .exits(1);
    ran.never_says("distinct input")
        .never_says("behaves as if")
        .prints("hunt-found");
    let finding = &scratch.json("report.json")["cases"][0];
    assert!(
        finding["input"].as_str().unwrap().matches("card=").count() <= 2,
        "{finding}"
    );

    scratch
        .run("check spit --suite found")
        .exits(0)
        .says("1 passed");
    let repeat = finding["repeat"]
        .as_str()
        .unwrap()
        .strip_prefix("testfest ")
        .unwrap();
    scratch
        .run(repeat)
        .exits(1)
        .says("breaks spit.out-of-sequence");
}

#[test]
fn a_seed_gives_the_same_hunt_whatever_the_jobs() {
    let scratch = Scratch::new();
    scratch.script("xrun", BUGGY);
    let hunt = |options: &str| {
        scratch
            .run(&format!(
                "hunt spit --cases 60 --stream {options} -- ./xrun"
            ))
            .stdout
    };
    let counts = |report: &str| {
        report
            .lines()
            .filter(|line| line.contains("  spit."))
            .collect::<String>()
    };
    let first = hunt("--seed 7 --jobs 1");
    assert_eq!(first, hunt("--seed 7 --jobs 3"));
    assert_ne!(counts(&first), counts(&hunt("--seed 8")));
}

#[test]
fn a_mistake_in_the_pile_alone_is_one_finding_though_it_shows_under_two_rules() {
    let scratch = Scratch::new();
    scratch.script(
        "xrun",
        "$TESTFEST reference --stream | sed -u '/<step top=/s/ refused=\"true\"//g'",
    );
    let ran = scratch
        .run("hunt spit --cases 100 --stream -- ./xrun")
        .exits(1);
    ran.says("breaks spit.out-of-sequence")
        .says("behaves as if a pile said yes")
        .never_says("breaks the ruling spit.no-wrap")
        .says("1 difference");
}

#[test]
fn under_core_rules_a_losing_roll_is_reached_and_no_ruling_is() {
    let scratch = Scratch::new();
    scratch
        .run("hunt eliminate --cases 50 --core-only --json report.json")
        .exits(0)
        .never_says("idle-select");
    assert!(
        scratch.json("report.json")["hunt"]["reached"]["eliminate.unplayable"]
            .as_u64()
            .unwrap()
            > 0
    );
}

#[test]
fn a_hunt_ends_by_the_clock_or_when_a_program_keeps_hanging() {
    let scratch = Scratch::new();
    scratch.run("hunt spit --time 0.2").exits(0);
    scratch.script("xrun", "exec sleep 600");
    scratch
        .run("hunt ingenious --timeout 0.05 --jobs 1 -- ./xrun")
        .exits(1)
        .says("timeout")
        .says("3 runs had to be stopped");
}

#[test]
fn only_a_small_game_can_be_exhausted() {
    Scratch::new()
        .run("hunt spit --exhaustive")
        .refuses("too large");
}

#[test]
fn one_known_mistake_is_named_once_under_whatever_rules_it_shows() {
    if !has(&["cc"]) {
        return;
    }
    let scratch = Scratch::new();
    let compass = "--submission $REPO/examples/class/submissions/compass";
    let options = "--cases 200 --stream --timeout 120 --save found --json report.json";
    scratch
        .run(&format!("hunt ingenious {options} {compass}"))
        .exits(1)
        .says("The program behaves as if")
        .says("1 difference");
    let report = scratch.json("report.json");
    assert_eq!(report["diagnoses"][0]["rule"], "ingenious.score");
    assert_eq!(report["cases"][0]["rules"][0], "ingenious.score");
}

#[test]
fn a_step_that_no_rule_decides_is_put_down_to_the_format() {
    let scratch = Scratch::new();
    let extra = r#"s,</results>,<step top="1"/>&,"#;
    scratch.script("xrun", &format!("$TESTFEST reference | sed '{extra}'"));
    scratch
        .run("hunt spit --cases 1 -- ./xrun")
        .exits(1)
        .prints("hunt-format");
}

#[test]
fn a_signal_and_an_exit_status_are_two_bugs_in_a_check_a_hunt_and_a_fest() {
    let scratch = Scratch::new();
    let contract =
        "name = 'echo'\ncompare = 'text'\nreference = 'right'\ngenerator = 'draw'\nsuite = 'suite'";
    scratch
        .write("contract.toml", contract)
        .script("right", "cat")
        .script("draw", "echo $(($1 % 4))")
        .script(
            "class/oak/xrun",
            "read n; case $n in 0|1) kill -SEGV $$;; esac; exit 3",
        );
    for number in 0..3 {
        let line = format!("{number}\n");
        scratch.write(format!("suite/in{number}.txt"), &line);
        scratch.write(format!("suite/ex{number}.txt"), &line);
    }
    let checked = scratch.run("check . -- class/oak/xrun").exits(1);
    checked
        .says("2 × crash: the program was killed by")
        .says("1 × crash: the program exited with status 3");
    let hunted = scratch.run("hunt . --cases 20 -- class/oak/xrun").exits(1);
    hunted
        .says("2 differences")
        .says("SIGSEGV")
        .says("status 3");
    scratch.run("cross . class --out out --no-sandbox").exits(0);
    let feedback = scratch.read("out/feedback/oak.md");
    let headings: Vec<_> = feedback
        .lines()
        .filter(|line| line.starts_with("### "))
        .collect();
    assert_eq!(
        headings,
        [
            "### Verdict: crash (2 tests)",
            "### Verdict: crash (1 test)"
        ]
    );
}
