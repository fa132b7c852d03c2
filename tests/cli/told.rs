//! Whatever happened, the reports say so.

use std::process::Command;

use crate::support::{Ran, Scratch};

/// An assignment whose one test wants this answer.
fn wanting(answer: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("contract.toml", "name = 't'\ncompare = 'text'\nsuite = 's'")
        .write("s/kept-in.txt", "1\n")
        .write("s/kept-out.txt", answer);
    scratch
}

fn run_with(mut command: Command, variables: &[(&str, &str)]) -> Ran {
    command
        .envs(variables.iter().copied())
        .output()
        .unwrap()
        .into()
}

#[test]
fn a_crash_after_a_right_answer_is_in_every_report() {
    let scratch = wanting("4");
    scratch.script("program", "echo 4; kill -SEGV $$");
    let arguments = "check . --json a --junit b --gradescope c -- ./program".split(' ');
    let on_github = [("GITHUB_ACTIONS", "true"), ("GITHUB_STEP_SUMMARY", "d")];
    let warning = "the answer is right, but the program was killed by SIGSEGV";
    run_with(scratch.command(arguments), &on_github)
        .exits(0)
        .says(&format!("warning: {warning}"))
        .says(&format!("::warning title=1 case::{warning}"));
    for report in ["a", "b", "c", "d"] {
        assert!(scratch.read(report).contains(warning), "{report}");
    }
}

#[test]
fn what_the_eye_would_miss_is_pointed_out() {
    let scratch = wanting("total: 5\nend\n");
    scratch
        .write("spaced", "total:\u{a0}5\nend\n")
        .write("short", "end\n");
    scratch
        .run("check . -- cat spaced")
        .exits(1)
        .says(r"actual total:\u{a0}5");
    scratch
        .run("check . -- cat short")
        .exits(1)
        .says("step 1 is missing from the answer");

    let line = format!("{} 17 {}", "a".repeat(500), "b".repeat(500));
    scratch
        .write("s/kept-out.txt", &line)
        .write("long", line.replace("17", "71"));
    scratch
        .run("check . -- cat long")
        .exits(1)
        .says("Where it differs")
        .says("^^ actual");
}

#[test]
fn a_snapshot_with_no_test_is_named_but_one_that_is_filtered_out_is_not() {
    let scratch = wanting("1");
    for name in ["gone", "other"] {
        scratch
            .write(format!("s/{name}-in.txt"), "1")
            .write(format!("s/{name}-out.txt"), "1");
    }
    scratch
        .run("check . --snapshots snaps -- cat")
        .exits(0)
        .never_says("has no test");
    for file in ["s/gone-in.txt", "s/gone-out.txt"] {
        std::fs::remove_file(scratch.path(file)).unwrap();
    }
    let ran = scratch
        .run("check . kept --snapshots snaps -- cat")
        .exits(0);
    ran.says("has no test: snaps/t/gone-in.snap")
        .never_says("other");
}

#[test]
fn long_answers_are_compared_in_full() {
    let lines = |last: u32| (1..=last).map(|n| format!("{n}\n")).collect::<String>();
    let scratch = wanting(&lines(5000));
    scratch.run("check . -- seq 5000").exits(0);
    scratch
        .run("check . -- seq 4999")
        .exits(1)
        .says("Step 5000 expected 5000");
}

#[test]
fn the_debug_log_shows_commands_and_reuse() {
    let scratch = wanting("1");
    scratch.script("teams/oak/xrun", "cat");
    let fest =
        || scratch.command("cross . teams --out out --no-sandbox --reference cat".split(' '));
    run_with(fest(), &[("TESTFEST_LOG", "debug")])
        .exits(0)
        .says("xrun")
        .never_says("reusing a verdict");
    run_with(fest(), &[("TESTFEST_LOG", "debug")])
        .exits(0)
        .says("reusing a verdict");
    run_with(fest(), &[]).exits(0).never_says("DEBUG");
    run_with(fest(), &[("TESTFEST_LOG", "loud")]).refuses("TESTFEST_LOG is \"loud\"");
}

#[test]
fn an_annotation_fits_githubs_limit_and_keeps_both_its_ends() {
    let scratch = wanting("1");
    scratch.write(
        "s/kept-in.txt",
        format!("{}\n", "😀".repeat(200)).repeat(30),
    );
    let command = scratch.command("check . -- echo 2".split(' '));
    let ran = run_with(command, &[("GITHUB_ACTIONS", "true")]).exits(1);
    let line = ran.stdout.lines().find(|line| line.starts_with("::error"));
    let (_, message) = line.unwrap()[2..].split_once("::").unwrap();
    let message = message.replace("%0A", "\n");
    assert!((4000..=4096).contains(&message.encode_utf16().count()));
    assert!(message.contains("expected  1") && message.ends_with("-- echo 2"));
}
