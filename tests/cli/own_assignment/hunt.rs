//! Hunting in an assignment of one's own: shrinking, and cases with no generator.

use super::rules::{shouting, team};
use crate::support::Scratch;

/// A count, and then that many numbers on a line.
const VALIDATOR: &str = "awk 'NR == 1 { n = $1; ok = NF == 1 } NR == 2 { ok = ok && NF == n } END { exit !(ok && NR == 2) }'";

/// The sum of the numbers. The solution does not even look at the count.
fn summing(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let head = "name = 'sum'\ncompare = 'text'\nsuite = 'tests'\nreference = 'solve'";
    scratch.write("course/contract.toml", format!("{head}\n{keys}"));
    scratch.script("course/solve", &program("0"));
    scratch.script("course/valid", VALIDATOR);
    scratch.write("course/tests/1-in.txt", "3\n4 5 6\n");
    scratch.write("course/tests/1-out.txt", "15\n");
    scratch
}

/// Leaves a number out of the sum if this holds of it.
fn program(forgets: &str) -> String {
    format!(
        "exec awk 'NR == 2 {{ for (i = 1; i <= NF; i++) if (!({forgets})) s += $i }} END {{ print s + 0 }}'"
    )
}

#[test]
fn two_items_of_200_are_found_in_few_runs() {
    let scratch = summing("generator = 'generate'");
    let items = "seq 1001 1199 | sed '150i 1040' | xargs";
    scratch.script("course/generate", &format!("echo 200; {items}"));
    let forgets_repeats = program("seen[$i]++");
    scratch.script("team", &format!("echo >> runs; {forgets_repeats}"));
    scratch
        .run("hunt course --cases 5 --json out.json -- ./team")
        .exits(1);
    assert_eq!(scratch.json("out.json")["cases"][0]["input"], "2\n1 1\n");
    let runs = scratch.read("runs").len();
    assert!(runs < 200, "{runs} runs");
}

#[test]
fn with_only_a_validator_the_suite_is_varied_but_not_its_hidden_tests() {
    let scratch = summing("validator = 'valid'\n[groups.secret]\nvisibility = 'hidden'");
    scratch.write("course/tests/secret/1-in.txt", "2\n424242 424242\n");
    scratch.write("course/tests/secret/1-out.txt", "848484\n");
    let forgets_negatives = program("$i < 0");
    scratch.script("team", &format!("tee -a seen | {forgets_negatives}"));
    scratch
        .run("hunt course --cases 60 --save found --json out.json -- ./team")
        .exits(1);
    assert_eq!(scratch.json("out.json")["cases"][0]["input"], "1\n-1\n");
    assert!(!scratch.read("seen").contains("424242"));
    scratch.run("check course --suite found").exits(0);
}

#[test]
fn with_no_validator_either_the_suites_shape_is_kept() {
    let scratch = summing("");
    scratch.write("course/tests/2-in.txt", "2\n9 7\n");
    scratch.write("course/tests/2-out.txt", "16\n");
    // It is wrong on what is not positive too, of which the suite has nothing.
    scratch.script("team", &program("$i < 1 || $i > 11"));
    scratch
        .run("hunt course --cases 30 --json out.json -- ./team")
        .exits(1)
        .says("no validator has vouched for this input");
    assert_eq!(scratch.json("out.json")["cases"][0]["input"], "1\n12\n");
}

#[test]
fn a_hunt_tells_when_the_solution_refuses_what_the_validator_takes() {
    let scratch = summing("validator = 'valid'");
    let only_the_test = "[ \"$(cat | xargs)\" = '3 4 5 6' ] || { echo unforeseen >&2; exit 3; }";
    scratch.script("course/solve", &format!("{only_the_test}; echo 15"));
    scratch
        .run("hunt course --cases 20 -- echo 15")
        .exits(0)
        .says("cases had only 1 distinct input")
        .says("left out though the validator takes them")
        .says("exited with status 3: unforeseen");
    let ran = summing("validator = 'valid'").run("hunt course --cases 20");
    ran.exits(0).never_says("note:");
}

#[test]
fn a_finding_is_saved_on_the_terms_of_the_test_that_it_came_of() {
    let scratch = summing("validator = 'valid'\n[groups.loud]\nargs = ['--loud']");
    scratch.write("course/tests/loud/1-in.txt", "1\n4\n");
    scratch.write("course/tests/loud/1-in.txt.args", "'a b'");
    scratch.write("course/tests/loud/1-out.txt", "4\n");
    scratch.script("team", &program("'$#' == 2"));
    scratch
        .run("hunt course --cases 10 --save found -- ./team")
        .exits(1);
    scratch
        .run("check course --suite found -- ./team")
        .exits(1)
        .says("FAIL sum/loud/")
        .says("--loud 'a b'");
}

#[test]
fn each_of_two_bugs_gets_a_small_finding_of_its_own() {
    let scratch = shouting("generator = 'generate'\nvalidator = 'true'");
    let lines = "case $(($1 % 3)) in 0) echo ab12c ;; 1) echo 'ab c a' ;; *) echo 'a 77b' ;; esac";
    scratch.script("course/generate", &format!("echo abc; {lines}; echo cba"));
    team(&scratch, "team", "DIGITS=digits SPACES=spaces");
    scratch
        .run("hunt course --cases 12 --json out.json -- team/xrun")
        .exits(1)
        .prints("own-hunt");
    for finding in scratch.json("out.json")["cases"].as_array().unwrap() {
        assert!(finding["input"].as_str().unwrap().len() <= 4, "{finding}");
    }
}
