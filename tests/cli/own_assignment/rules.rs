//! `[[rule]]` and `[[mutant]]` in a `contract.toml`.

use rstest::rstest;
use serde_json::json;

use crate::support::Scratch;

/// Shouts each line, and hides digits, spaces and dots unless a switch is set. It logs its switches.
const SOLUTION: &str = r#"echo "run$DIGITS$SPACES$DOTS$BUG" >> "${LOG:-/dev/null}"
script='y/abc/ABC/'
case "$DIGITS$BUG" in *digits*) ;; *) script="$script;s/[0-9]/#/g" ;; esac
case "$SPACES$BUG" in *spaces*) ;; *) script="$script;s/ /_/g" ;; esac
[ -n "$DOTS" ] || script="$script;s/[.]/!/g"
exec sed "$script""#;

const RULES: &str = r#"
[[rule]]
name = "digits"
text = "A digit becomes #."
[[rule]]
name = "spaces"
text = "A space becomes _."
[[rule]]
name = "dots"
text = "A dot becomes !."
level = "ruling"
[[mutant]]
name = "keeps-digits"
rule = "digits"
as-if = "digits were kept"
env = { DIGITS = "-digits" }
[[mutant]]
name = "keeps-spaces"
rule = "shout.spaces"
as-if = "spaces were kept"
env = { SPACES = "-spaces" }
[[mutant]]
name = "keeps-dots"
rule = "dots"
as-if = "dots were kept"
env = { DOTS = "-dots" }
"#;

/// The folder `course`, with its tests in the group `all`. `keys` go above the rules.
pub fn shouting(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let head = "name = 'shout'\ncompare = 'text'\nsuite = 'tests'\nreference = 'staff/solve'";
    scratch.write("course/contract.toml", format!("{head}\n{keys}\n{RULES}"));
    let log = format!("LOG='{}'", scratch.path("log").display());
    scratch.script("course/staff/solve", &format!("{log}\n{SOLUTION}"));
    for (name, input, answer) in [
        ("plain", "abc", "ABC"),
        ("digit", "a1", "A#"),
        ("digits", "b23", "B##"),
        ("space", "a b", "A_B"),
        ("spaces", "c b a", "C_B_A"),
        ("both", "a 1", "A_#"),
        ("dot", "a.", "A!"),
        ("dot-digit", ".\n1", "!\n#"),
    ] {
        scratch.write(format!("course/tests/all/{name}.in.txt"), input);
        scratch.write(format!("course/tests/all/{name}.ex.txt"), answer);
    }
    scratch
}

/// Writes a submission with these switches set.
pub fn team(scratch: &Scratch, folder: &str, switches: &str) {
    scratch.script(format!("{folder}/xrun"), &format!("{switches}\n{SOLUTION}"));
}

fn edit(scratch: &Scratch, file: &str, from: &str, to: &str) {
    let text = scratch.read(file);
    assert!(text.contains(from), "no {from:?} in {file}");
    scratch.write(file, text.replace(from, to));
}

#[test]
fn a_failure_names_its_rule_and_the_mutant_that_it_is_like() {
    let scratch = shouting("");
    team(&scratch, "team", "DIGITS=digits");
    scratch
        .run("check course --json out.json -- team/xrun")
        .exits(1)
        .says("breaks shout.digits")
        .says("A digit becomes #.")
        .says("behaves as if digits were kept")
        .never_says("spaces were kept");
    let report = scratch.json("out.json");
    assert_eq!(report["diagnoses"][0]["mutant"], "keeps-digits");
    let mut cases = report["cases"].as_array().unwrap().iter();
    let passed = cases.find(|case| case["name"] == "shout/all/space");
    assert_eq!(passed.unwrap()["rules"], json!(["shout.spaces"]));
}

#[rstest]
#[case::switches_that_combine(false)]
#[case::switches_in_one_variable(true)]
fn two_bugs_at_once_are_both_named(#[case] shares_a_variable: bool) {
    let scratch = shouting("");
    if shares_a_variable {
        edit(&scratch, "course/contract.toml", "DIGITS =", "BUG =");
        edit(&scratch, "course/contract.toml", "SPACES =", "BUG =");
    }
    team(&scratch, "team", "DIGITS=digits SPACES=spaces");
    scratch
        .run("check course -- team/xrun")
        .exits(1)
        .says("as if digits were kept")
        .says("as if spaces were kept")
        .never_says("dots were kept");
    let is_combined = scratch.read("log").contains("run-digits-spaces");
    assert_eq!(is_combined, !shares_a_variable);
}

#[test]
fn a_bug_that_no_mutant_has_still_gets_its_rule() {
    let scratch = shouting("");
    scratch.script("team", "tr 'abc .0-9' 'ABC_!?'");
    scratch
        .run("check course -- ./team")
        .exits(1)
        .says("breaks shout.digits")
        .never_says("behaves as if");
}

#[test]
fn no_mutant_is_run_for_a_program_that_passes() {
    let scratch = shouting("generator = 'echo a.'");
    team(&scratch, "team", "");
    scratch.run("check course -- team/xrun").exits(0);
    scratch.run("hunt course --cases 5 -- team/xrun").exits(0);
    assert_eq!(scratch.read("log"), "run\n".repeat(8 + 5));
}

#[test]
fn a_rule_left_out_skips_the_cases_that_show_it() {
    let scratch = shouting("");
    team(&scratch, "team", "DIGITS=digits");
    let skips = "4 passed, 0 failed, 4 skipped";
    scratch
        .run("check course --skip-rule digits -- team/xrun")
        .exits(0)
        .says(skips);
    let scratch = shouting("skip-rules = ['shout.digits']");
    scratch.run("check course").exits(0).says(skips);
}

#[test]
fn the_readings_of_a_ruling_left_out_are_right_too() {
    let scratch = shouting("");
    team(&scratch, "reads", "DOTS=1");
    team(&scratch, "errs", "DOTS=1 DIGITS=digits");
    scratch
        .run("check course --submission reads")
        .exits(0)
        .says("8 passed");
    scratch
        .run("check course --submission reads --all-rules")
        .exits(1)
        .says("breaks the ruling shout.dots");
    scratch
        .run("check course --submission errs")
        .exits(1)
        .says("as if digits were kept")
        .says("4 passed, 4 failed");
}

#[test]
fn a_reading_that_gives_no_answer_fails_nobody() {
    let scratch = shouting("rules = 'core'");
    let refuses = "command = \"sh -c '! grep -qF . && echo ABC'\"";
    edit(
        &scratch,
        "course/contract.toml",
        "env = { DOTS = \"-dots\" }",
        refuses,
    );
    team(&scratch, "team", "DOTS=1");
    scratch
        .run("check course -- team/xrun")
        .exits(0)
        .says("6 passed, 0 failed, 2 skipped");
}

#[rstest]
#[case("no-such-command", "exited with status 127")]
#[case("echo 'Traceback (most recent call last):' >&2; exit 1", "status 1")]
#[case("kill -SEGV $$", "was killed by SIGSEGV")]
fn a_reading_that_breaks_down_takes_no_test_out_unseen(#[case] slip: &str, #[case] told: &str) {
    let scratch = shouting("");
    let broken = format!("[ -z \"$DOTS\" ] || {{ {slip} || exit; }}\nexec sed");
    edit(&scratch, "course/staff/solve", "exec sed", &broken);
    team(&scratch, "class/oak", "DIGITS=digits");
    for command in [
        "check course --submission class/oak",
        "cross course class --out out --no-sandbox",
    ] {
        let ran = scratch.run(command);
        ran.refuses("the reading keeps-dots").says(told);
    }
}

#[test]
fn a_fest_tells_of_skipped_tests_and_stops_for_a_mutant_that_never_runs() {
    let scratch = shouting("skip-rules = ['digits']");
    let broken = "command = \"sh -c 'echo no such module >&2; exit 1'\"";
    let switch = "env = { SPACES = \"-spaces\" }";
    team(&scratch, "class/oak", "");
    let cross = "cross course class --out out --no-sandbox";
    let ran = scratch.run(cross).exits(0);
    ran.says("the staff's suite has 4 skipped tests that no program is graded on");
    edit(&scratch, "course/contract.toml", switch, broken);
    let warning = "the mutant keeps-spaces runs to its end on none of the tests";
    scratch.run(cross).refuses(warning).says("no such module");
    for command in ["rules course", "audit course course/tests"] {
        let ran = scratch.run(command).exits(0);
        ran.says(warning).never_says("keeps-dots runs to its end");
    }
}

#[test]
fn a_wrong_exit_status_and_a_checkers_objection_are_diagnosed() {
    let scratch = shouting("checker = 'same'\n[groups.bad]\nstatus = 'failure'");
    let more = "[[rule]]\nname = 'x'\ntext = 'An x is refused.'\n\
        [[mutant]]\nname = 'takes-x'\nrule = 'x'\nas-if = 'x were allowed'\nenv = { X = 1 }";
    let contract = scratch.read("course/contract.toml");
    scratch.write("course/contract.toml", contract + more);
    scratch.script("course/same", r#"[ "$(cat "$2")" = "$(cat "$3")" ]"#);
    let refuses = "input=$(cat); [ \"$input$X\" = x ] && exit 1; echo \"$input\" | sed";
    edit(&scratch, "course/staff/solve", "exec sed", refuses);
    scratch.write("course/tests/bad/x.in.txt", "x");
    team(&scratch, "team", "DIGITS=digits");
    scratch
        .run("check course -- team/xrun")
        .exits(1)
        .says("as if x were allowed (shout.x)")
        .says("as if digits were kept");
}

#[test]
fn the_author_is_told_what_the_tests_cannot_show() {
    let scratch = shouting("mutants = 'wrong'\n[[rule]]\nname = 'idle'\ntext = 'Nothing.'");
    scratch.script("course/wrong/echoes", "cat");
    edit(&scratch, "course/contract.toml", "SPACES =", "SPACE =");
    scratch.run("rules course").exits(0).prints("own-rules");
    scratch
        .run("audit course course/tests --json audit.json")
        .exits(0)
        .prints("own-audit-gaps");
    let audit = scratch.json("audit.json");
    assert_eq!(audit["survivors"], json!(["keeps-spaces"]));
    assert_eq!(audit["rules_without_mutants"], json!(["shout.idle"]));
}

#[test]
fn a_test_or_a_file_is_explained_by_the_mutants_that_it_catches() {
    let scratch = shouting("");
    scratch.write("mine.txt", "abc\na b");
    for arguments in ["course all/space", "course/tests/all/space.in.txt"] {
        scratch
            .run(&format!("explain {arguments}"))
            .exits(0)
            .says("Step 1 A_B by shout.spaces If spaces were kept, this would be A B.")
            .never_says("digits");
    }
    scratch
        .run("explain course mine.txt")
        .exits(0)
        .prints("own-explain");
    scratch
        .run("explain course spaec")
        .refuses("did you mean space?");
}

#[test]
fn a_fest_diagnoses_and_meets_no_stale_verdict_of_a_reading() {
    let scratch = shouting("");
    team(&scratch, "class/errs", "DIGITS=digits SPACES=spaces");
    team(&scratch, "class/reads", "DOTS=1");
    let cross = || {
        scratch
            .run("cross course class --out out --no-sandbox")
            .exits(0)
    };
    cross().says("100.00 ok reads");
    let feedback = scratch.read("out/feedback/errs.md");
    for text in ["digits were kept", "spaces were kept", "A digit becomes"] {
        assert!(feedback.contains(text), "no {text:?} in:\n{feedback}");
    }
    edit(&scratch, "course/staff/solve", "[ -n \"$DOTS\" ] || ", "");
    cross().says("75.00 ok reads");
}

#[rstest]
#[case(
    "rule = \"digits\"",
    "rule = \"digist\"",
    ":19:8: no rule is named",
    "\"digits\"?"
)]
#[case("name = \"spaces\"", "name = \"digits\"", ":11:8: another rule", "")]
#[case("keeps-spaces", "keeps-digits", ":23:8: another mutant", "")]
#[case("name = \"dots\"", "name = \"a/b\"", ":14:8: a name has", "")]
#[case("as-if = \"dots", "as_if = \"dots", ":30:1: unknown key", "`as-if`?")]
#[case("\"ruling\"", "\"rulign\"", ":16:9:", "`ruling`?")]
#[case(
    "env = { DOTS = \"-dots\" }",
    "",
    ":28:8: nothing says how",
    "`command`"
)]
#[case(
    "env = { DOTS = \"-dots\" }",
    "command = './no'",
    ":31:11: cannot run",
    ""
)]
#[case("compare = 'text'", "extends = 'spit'", ":8:8: a built-in game", "")]
fn a_mistake_in_the_file_has_its_place(
    #[case] from: &str,
    #[case] to: &str,
    #[case] error: &str,
    #[case] hint: &str,
) {
    let scratch = shouting("");
    edit(&scratch, "course/contract.toml", from, to);
    scratch.run("check course").refuses(error).says(hint);
}
