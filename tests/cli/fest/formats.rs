//! A folder that an earlier version wrote must still open. `tests/samples/fest-*` never change.

use rstest::rstest;

use super::class::Outcome;
use crate::support::Scratch;

fn sample() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("tests/samples/fest-1", "out");
    scratch
}

#[test]
fn stored_shards_still_merge_to_the_grades_in_their_history() {
    let scratch = sample();
    scratch.run("merge out").exits(0).says("No grade moved");
    let outcome = Outcome::of(&scratch);
    assert_eq!(outcome.points("anvil"), [70.0, 30.0, 1.0, 101.0]);
    assert_eq!(outcome.points("bolt"), [35.0, 0.0, 0.0, 35.0]);
}

#[rstest]
#[case("store/format.json", "\"format\":1", "\"format\":2", "is in format 2")]
#[case("history/1.json", "\"format\": 1", "\"format\": 2", "is in format 2")]
#[case("history/1.json", "\"grades\"", "", "history/1.json is damaged")]
#[case(
    "store/shards/2-of-2.part.json",
    "\"failure\":0",
    "\"failure\":9",
    "run shard 2/2 again"
)]
fn a_later_or_damaged_file_is_refused(
    #[case] file: &str,
    #[case] from: &str,
    #[case] to: &str,
    #[case] cause: &str,
) {
    let scratch = sample();
    let file = format!("out/{file}");
    scratch.write(&file, scratch.read(&file).replace(from, to));
    scratch.run("merge out").refuses(cause);
}

/// The command with which version 0.1.1 wrote `out` in [`term`], as one shard.
const CROSS: &str = "cross course teams --out out --roster roster.csv --column HW \
    --deadline 2026-03-01T23:59:00-05:00 --adjustments decisions.toml";

/// A course with a roster, a late team, a missing student and each kind of decision.
fn term() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("tests/samples/fest-0.1.1", "");
    for sheet in ["grades.csv", "gradebook.csv"] {
        std::fs::remove_file(scratch.path("out").join(sheet)).unwrap();
    }
    scratch
}

#[track_caller]
fn assert_grades_of_the_term(scratch: &Scratch) {
    let outcome = Outcome::of(scratch);
    // Its test of 0 is dropped, so it catches one mutant of two.
    assert_eq!(outcome.points("anvil"), [70.0, 15.0, 1.0, 86.0]);
    // Two days late, and 5 points off.
    assert_eq!(outcome.points("bolt"), [35.0, 15.0, 1.0, 26.0]);
    // As late, but with an extension.
    assert_eq!(outcome.points("cog"), [70.0, 0.0, 0.0, 70.0]);
    assert_eq!(outcome.team("Bay Box")["status"], "missing");
    assert_eq!(
        scratch.read("out/gradebook.csv"),
        include_str!("../../samples/fest-0.1.1/out/gradebook.csv")
    );
    let feedback = scratch.read("out/feedback/bolt.md");
    for part in ["We added the missing Makefile.", "2 days begun", "200"] {
        assert!(feedback.contains(part), "{feedback}");
    }
}

#[test]
fn a_stored_term_merges_to_its_grades() {
    let scratch = term();
    scratch.run("merge out").exits(0).says("No grade moved");
    assert_grades_of_the_term(&scratch);
}

#[test]
fn a_regrade_holds_a_stored_terms_grades_without_the_teams_files() {
    let scratch = term();
    let bolt = scratch.path("teams/2-9 - bolt - Mar 3, 2026 1205 AM");
    std::fs::remove_dir_all(bolt).unwrap();
    let ran = scratch.run(&format!("{CROSS} --no-sandbox --regrade cog"));
    ran.exits(0).says("held 3 grades").says("No grade moved");
    assert_grades_of_the_term(&scratch);
}

#[test]
fn stored_decisions_give_the_same_grades_when_all_is_run_again() {
    let scratch = term();
    let ran = scratch.run(&format!("{CROSS} --no-sandbox"));
    ran.exits(0).says("No grade moved");
    assert_grades_of_the_term(&scratch);
}

#[test]
fn a_folder_that_remembers_nothing_asks_for_the_options_of_its_last_run() {
    let scratch = term();
    let ran = scratch.run("cross course teams --out out --no-sandbox --roster roster.csv");
    ran.refuses("had --deadline and --column and --adjustments, which the folder does not");
}

#[test]
fn stored_options_still_open() {
    let scratch = term();
    let sample = include_str!("../../samples/options-1.json");
    let here = scratch.path("").display().to_string();
    scratch.write("out/options.json", sample.replace("/course/week-5", &here));
    let ran = scratch.run("cross course teams --out out --no-sandbox");
    ran.exits(0).says("No grade moved");
    assert_grades_of_the_term(&scratch);
}
