//! Programs with several bugs, in every kind of report.

use serde_json::Value;

use crate::support::{Scratch, has, snapshot};

/// Ingenious, where a bonus needs 19 points and a faulty turn is answered with `<bad>` alone.
const TWO_BUGS: &str = r#"
perl -pe '$| = 1; s/\b(?:orange|red|green|yellow|purple|blue)="\K\d+/$& && $& - 1/ge' |
  $TESTFEST reference --stream | sed -u '/<bad/s,.*,<results><bad reason="x"/></results>,'"#;

/// The distinct values at a place in each item of a list, in order.
fn distinct<'a>(list: impl IntoIterator<Item = &'a Value>, place: &str) -> Vec<&'a str> {
    let values = list
        .into_iter()
        .filter_map(|item| item.pointer(place)?.as_str());
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn diagnosed(report: &Value) -> Vec<&str> {
    distinct(report["diagnoses"].as_array().unwrap(), "/mutant")
}

fn blamed(report: &Value) -> Vec<&str> {
    let cases = report["cases"].as_array().unwrap().iter();
    distinct(cases.filter(|case| case["verdict"] == "wrong"), "/rules/0")
}

#[test]
fn two_bugs_give_two_diagnoses_and_no_other_rule() {
    if !has(&["perl"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.script("two", TWO_BUGS);
    for command in [
        "check ingenious --gradescope graded.json",
        "hunt ingenious --cases 60",
    ] {
        let ran = scratch
            .run(&format!("{command} --json report.json --stream -- ./two"))
            .exits(1);
        assert_eq!(ran.stdout.matches("FAIL").count(), 2, "{}", ran.stdout);
        assert_eq!(ran.stdout.matches("behaves as if").count(), 2);
        let report = scratch.json("report.json");
        assert_eq!(
            diagnosed(&report),
            ["bonus-above-18", "earlier-tiles-dropped"]
        );
        assert_eq!(
            blamed(&report),
            ["ingenious.bonus", "ingenious.first-fault"]
        );
    }
    let graded = scratch.json("graded.json")["output"].to_string();
    assert_eq!(graded.matches("behaves as if").count(), 2, "{graded}");
}

/// Says of a number which of 2, 3 and 5 divide it. `BUG` lists those that it forgets.
const DIVISORS: &str = r#"read n; for d in 2 3 5; do
  case "$BUG" in *$d*) ;; *) [ $((n % d)) = 0 ] && printf '%s ' $d;; esac
done; echo "divide $n""#;

/// An assignment of one's own, whose mutants cannot be made together.
fn divisors() -> Scratch {
    let scratch = Scratch::new();
    let mut contract =
        "name = 'div'\ncompare = 'text'\nsuite = 'tests'\nreference = 'staff'\n".to_owned();
    for d in [2, 3, 5] {
        contract += &format!(
            "[[rule]]\nname = 'by-{d}'\ntext = 'Look for {d}.'\n\
             [[mutant]]\nname = 'no-{d}'\nrule = 'by-{d}'\nas-if = '{d} divided nothing'\n\
             env = {{ BUG = '{d}' }}\n"
        );
    }
    scratch
        .write("course/contract.toml", contract)
        .script("course/staff", DIVISORS);
    for n in [2, 3, 4, 5, 6, 7, 9, 10, 15, 25, 30] {
        let divisors = [2, 3, 5].into_iter().filter(|d| n % d == 0);
        let answer: String = divisors.map(|d| format!("{d} ")).collect();
        scratch
            .write(format!("course/tests/{n}-in.txt"), format!("{n}\n"))
            .write(
                format!("course/tests/{n}-out.txt"),
                format!("{answer}divide {n}\n"),
            );
    }
    scratch
}

#[test]
fn mutants_that_cannot_be_combined_are_each_told_by_cases_of_their_own() {
    let scratch = divisors();
    scratch.script("mine", "BUG=23 course/staff");
    scratch
        .run("check course --json report.json -- ./mine")
        .exits(1);
    let report = scratch.json("report.json");
    assert_eq!(diagnosed(&report), ["no-2", "no-3"]);
    assert_eq!(blamed(&report), ["div.by-2", "div.by-3"]);
}

#[test]
fn beside_a_known_mistake_an_unknown_one_is_blamed_on_the_rule_that_its_cases_show() {
    let scratch = divisors();
    scratch.script("mine", "BUG=2 course/staff | sed 's/5 divide/five divide/'");
    scratch
        .run("check course --json report.json -- ./mine")
        .exits(1)
        .prints("diagnosis-known-and-unknown");
    let report = scratch.json("report.json");
    assert_eq!(diagnosed(&report), ["no-2"]);
    assert_eq!(blamed(&report), ["div.by-2", "div.by-5"]);
}

#[test]
fn rules_that_fit_equally_are_only_candidates() {
    let scratch = divisors();
    scratch.script("mine", "course/staff | sed 's/2 3 divide 6/divide 6/'");
    scratch
        .run("check course 6-in --json report.json -- ./mine")
        .exits(1)
        .never_says("behaves as if")
        .prints("diagnosis-candidates");
    let case = &scratch.json("report.json")["cases"][0];
    assert_eq!(case["candidates"][1], "div.by-3");
    assert!(case["rules"][0].is_null(), "{case}");
}

#[test]
fn a_fest_gives_each_team_all_its_diagnoses() {
    let scratch = divisors();
    for (team, bugs) in [("one", "5"), ("two", "23")] {
        scratch.script(
            format!("class/{team}/xrun"),
            &format!("BUG={bugs}\n{DIVISORS}"),
        );
    }
    scratch
        .run("cross course class --out out --no-sandbox")
        .exits(0);
    let results = scratch.json("out/results.json");
    let [one, two] = [1, 2].map(|place| &results["teams"][place]);
    assert_eq!(one["diagnosis"]["name"], "no-5");
    assert!(two["diagnosis"].is_null());
    assert_eq!(
        distinct(two["diagnoses"].as_array().unwrap(), "/name"),
        ["no-2", "no-3"]
    );
    snapshot(
        "feedback-two-diagnoses",
        &scratch.read("out/feedback/two.md"),
    );
}
