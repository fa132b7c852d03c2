//! Gradescope's results file, and what GitHub Actions is told.

use serde_json::Value;

use crate::support::{Ran, Scratch, snapshot};

const ROLL: &str = "<eliminate><reset/></eliminate>";

/// A suite whose group `big` has three cases and `small` one, and a program that fails two of `big`.
fn half_right() -> Scratch {
    let scratch = Scratch::new();
    for (name, mark) in [
        ("big/a", ""),
        ("big/b", "FAIL"),
        ("big/c", "FAIL"),
        ("small/a", ""),
    ] {
        let input = format!("suite/{name}.in.xml");
        scratch.write(&input, format!("<!-- {mark} -->{ROLL}"));
        let mut reference = scratch.command(["reference"]);
        reference.stdin(std::fs::File::open(scratch.path(input)).unwrap());
        let answer = Ran::from(reference.output().unwrap()).exits(0).stdout;
        scratch.write(format!("suite/{name}.ex.xml"), answer);
    }
    scratch.script(
        "xrun",
        r#"input=$(cat)
case $input in *FAIL*) cat noise; cat noise >&2; exit 3;; esac
echo "$input" | $TESTFEST reference"#,
    );
    scratch.write("noise", "oops\n");
    scratch
}

const CHECK: &str = "check eliminate --suite suite --raw";

fn on_actions(scratch: &Scratch, arguments: &str) -> Ran {
    let mut command = scratch.command(arguments.split(' '));
    command.env("GITHUB_ACTIONS", "true");
    command.env("GITHUB_STEP_SUMMARY", scratch.path("summary.md"));
    command.output().unwrap().into()
}

/// The lines that GitHub's runner would obey.
fn commands(ran: &Ran) -> Vec<&str> {
    let lines = ran.stdout.lines().chain(ran.stderr.lines());
    let is_obeyed = |line: &&str| line.trim_start().starts_with("::") || line.contains("##[");
    lines.filter(is_obeyed).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn each_group_counts_equally_on_gradescope() {
    let scratch = half_right();
    let arguments = format!("{CHECK} --gradescope out/results.json --points 30 -- ./xrun");
    scratch.run(&arguments).exits(1);
    let results = scratch.json("out/results.json");
    assert_eq!(results["score"], 20.0);
    snapshot("gradescope", &scratch.read("out/results.json"));
}

#[test]
fn skipped_cases_cost_no_points() {
    let scratch = Scratch::new();
    let ran = scratch.run("check spit --core-only --gradescope results.json");
    ran.exits(0).says("skipped");
    assert_eq!(scratch.json("results.json")["score"], 100.0);
}

#[test]
fn a_program_that_cannot_be_started_scores_nothing_and_is_told_why() {
    let scratch = Scratch::new();
    let ran = scratch.run("check spit --gradescope results.json -- ./absent");
    ran.refuses("cannot run ./absent");
    let results = scratch.json("results.json");
    assert_eq!(results["score"], 0.0);
    assert!(text(&results["output"]).contains("absent"));
}

#[test]
fn a_submission_that_does_not_build_scores_nothing_and_is_shown_the_log() {
    let scratch = half_right();
    scratch.script("team/xrun", "exec $TESTFEST reference");
    scratch.script("team/xbuild", "echo 'turn.c:7: no such type'; exit 1");
    let ran = scratch.run(&format!(
        "{CHECK} --gradescope results.json --submission team"
    ));
    ran.exits(1);
    let results = scratch.json("results.json");
    assert_eq!(results["score"], 0.0);
    assert!(text(&results["output"]).contains("turn.c:7: no such type"));
}

#[test]
fn a_bad_suite_gives_nobody_a_score() {
    let scratch = half_right();
    scratch.write("suite/small/a.ex.xml", "<results/>");
    let ran = scratch.run(&format!("{CHECK} --gradescope results.json -- ./xrun"));
    ran.refuses("1 bad test");
    assert!(!scratch.path("results.json").exists());
}

#[test]
fn actions_gets_one_annotation_for_like_failures_and_a_summary() {
    let scratch = half_right();
    scratch.write("noise", "100%\n```\n# no heading\n");
    scratch.write("summary.md", "earlier\n");
    let ran = on_actions(&scratch, &format!("{CHECK} -- ./xrun")).exits(1);
    let [annotation] = commands(&ran)[..] else {
        panic!("{ran:?}");
    };
    snapshot("github-annotation", annotation);
    snapshot("github-summary", &scratch.read("summary.md"));
}

#[test]
fn a_hunt_is_annotated_too() {
    let scratch = Scratch::new();
    scratch.script("xrun", "exit 1");
    let ran = on_actions(&scratch, "hunt ingenious --cases 2 -- ./xrun").exits(1);
    assert!(commands(&ran)[0].starts_with("::error title=ingenious/"));
    assert!(scratch.read("summary.md").contains("### crash"));
}

#[test]
fn a_program_cannot_give_workflow_commands() {
    let scratch = half_right();
    let noise = "::notice::a\n \u{a0}::notice::b\nc ##[notice]d\re\r::notice::f\n";
    scratch.write("noise", noise);
    let arguments = format!("{CHECK} --verbose -- ./xrun");
    let elsewhere = scratch.run(&arguments).exits(1).says(r":\:notice::a");
    assert_eq!(commands(&elsewhere), [""; 0]);
    let ran = on_actions(&scratch, &arguments).exits(1);
    let commands = commands(&ran);
    assert!(
        matches!(commands[..], [ours] if ours.starts_with("::error ") && !ours.contains("##["))
    );
}

#[test]
fn a_summary_that_cannot_be_written_fails_no_step() {
    let scratch = Scratch::new();
    scratch.write("summary.md/in-the-way", "");
    let ran = on_actions(&scratch, "check spit pile").exits(0);
    assert_eq!(commands(&ran), [""; 0]);
    ran.says("cannot write the step summary");
}
