//! `Conformance`, as the author of a faulty Rust type meets it.
//!
//! This binary is both: with `SUBJECT` set it is that author's test target, and without, it runs
//! itself in that way and checks what is printed.

#[path = "../harness/trials/arguments.rs"]
mod arguments;
#[cfg(feature = "cli")]
#[path = "trials/contract.rs"]
mod contract;
#[path = "trials/fixtures.rs"]
mod fixtures;
#[path = "trials/manual.rs"]
mod manual;

use std::env;
use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::Duration;

use libtest_mimic::Trial;
use testfest::Conformance;
use testfest::spit::{self, Card, Pile, ReferencePile};

use self::arguments::Arguments;
use self::fixtures::*;
use self::manual::*;

/// Prints all the time, and goes wrong as `SUBJECT` says when a card is played on its own rank.
struct Faulty(ReferencePile);

impl Pile for Faulty {
    fn new(first: Card) -> Self {
        Self(ReferencePile::new(first))
    }

    fn play(&mut self, card: Card) -> bool {
        println!("playing {card}");
        match env::var("SUBJECT").unwrap().as_str() {
            _ if card != self.top_card() => self.0.play(card),
            "panics" => panic!("the same rank"),
            "overflows" => recurse(),
            "loops" => loop {
                std::thread::park();
            },
            "wrong" | "known" | "snapshots" => true,
            "takes-it" => {
                self.0.new_spit(card);
                true
            }
            _ => false,
        }
    }

    fn new_spit(&mut self, card: Card) {
        self.0.new_spit(card);
    }

    fn top_card(&self) -> Card {
        self.0.top_card()
    }

    fn cards(&self) -> Vec<Card> {
        self.0.cards()
    }
}

fn recurse() -> bool {
    black_box(true) && black_box(recurse())
}

const BAD: &str = "spit/pile/same-rank";

fn as_the_author(subject: &str) -> ExitCode {
    let conformance = Conformance::new().with(spit::pile::<Faulty>());
    match subject {
        #[cfg(feature = "cli")]
        "contract" => return contract::as_the_author(),
        #[cfg(feature = "cli")]
        "manual-contract" => return manual::any_program(),
        "manual-types" => return manual::main(),
        "references" => return fixtures::main(),
        "every-root" => manual::with_every_root(),
        "loops" => conformance.timeout(Duration::from_secs(1)),
        "known" | "fixed" => conformance.known_failure(BAD),
        "misspelt" => conformance.known_failure("spit/pile/same-rnak"),
        "skips" => conformance.skip_rule("spit.out-of-sequence"),
        "snapshots" => conformance.snapshots(env::var("SNAPSHOTS").unwrap()),
        "program" => Conformance::new(),
        _ => conformance,
    }
    .run()
}

/// Runs the author's target, checks its status and that it prints each of `texts`, and gives all that it printed.
#[track_caller]
fn expect(
    subject: &str,
    arguments: &[&str],
    variables: &[(&str, &str)],
    status: i32,
    texts: &[&str],
) -> String {
    assert!(status != 2 || !texts.is_empty(), "say why it is refused");
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .env("SUBJECT", subject)
        .env_remove("TESTFEST_PROGRAM")
        .envs(variables.iter().copied());
    let output = command.args(arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    for text in texts {
        assert!(printed.contains(text), "no {text:?} in:\n{printed}");
    }
    printed
}

fn a_fault_fails_that_case_only() {
    let faults = [
        ("wrong", "breaks spit.out-of-sequence"),
        ("panics", "the same rank"),
        ("overflows", "overflowed its stack"),
        ("loops", "still running after 1 s"),
    ];
    for (subject, cause) in faults {
        // `same-rank`, `new-spit-of-any-rank` and nothing else.
        expect(subject, &["rank"], &[], 101, &[cause, "1 passed; 1 failed"]);
    }
}

fn a_right_type_passes_its_own_kind_and_may_print() {
    expect(
        "right",
        &[],
        &[],
        0,
        &["spit/hunt/pile", " 0 failed; 0 ignored"],
    );
    expect("right", &["solo"], &[], 0, &["running 0 tests"]);
}

fn several_filters_select_what_any_of_them_does() {
    let [higher, lower] = ["spit/pile/one-higher", "spit/pile/one-lower"];
    let listed = |words: &str| {
        let words: Vec<_> = ["--list"].into_iter().chain(words.split(' ')).collect();
        let names = expect("right", &words, &[], 0, &[]);
        names.replace(": test\n", " ").trim().to_owned()
    };
    let both = format!("{higher} {lower}");
    assert_eq!(listed("one-lower one-higher"), both);
    assert_eq!(
        listed("one-lower --test-threads 1 one-higher e-higher"),
        both
    );
    assert_eq!(listed("--no-capture one-lower -- one-higher --exact"), both);
    assert_eq!(listed("one-lower --skip lower one-higher"), higher);
    assert_eq!(listed("--skip=lower one-lower one-higher"), higher);
    assert_eq!(listed(&format!("one-higher --exact {lower}")), lower);

    let others = listed("spit").split(' ').count() - 2;
    let summary = format!("1 passed; 1 failed; 0 ignored; 0 measured; {others} filtered out");
    expect("wrong", &[higher, BAD], &[], 101, &[&summary]);
}

fn the_hunt_finds_a_bug_with_no_fixture() {
    expect(
        "wrong",
        &["hunt"],
        &[],
        101,
        &["FAIL spit/hunt/pile-out-of-sequence"],
    );
    expect("takes-it", &["hunt"], &[], 101, &["behaves as if"]);
}

fn a_known_failure_must_exist_and_fail() {
    expect("known", &[BAD], &[], 0, &["1 passed"]);
    expect("fixed", &[BAD], &[], 101, &["take it off the list"]);
    expect("misspelt", &[BAD], &[], 2, &["is the name of no test"]);
}

fn a_skipped_rule_is_ignored_in_the_way_nextest_asks() {
    expect("skips", &[BAD], &[], 0, &["1 ignored"]);
    expect(
        "skips",
        &["--list", "--format", "terse", "--ignored"],
        &[],
        0,
        &["spit/pile/same-rank: test"],
    );
    expect(
        "skips",
        &["spit/pile/one-higher", "--exact", "--nocapture"],
        &[],
        0,
        &["1 passed"],
    );
}

fn no_setting_of_instas_passes_a_wrong_answer_and_a_stale_snapshot_fails() {
    let folder = tempfile::tempdir().unwrap();
    let settings = [
        ("SNAPSHOTS", folder.path().to_str().unwrap()),
        ("INSTA_UPDATE", "always"),
        ("INSTA_FORCE_PASS", "1"),
    ];
    expect(
        "snapshots",
        &["rank"],
        &settings,
        101,
        &["1 passed; 1 failed"],
    );
    assert!(
        folder
            .path()
            .join("spit/pile/new-spit-of-any-rank.snap")
            .exists()
    );
    expect("snapshots", &["snapshots"], &settings, 0, &["1 passed"]);
    std::fs::write(folder.path().join("spit/pile/gone.snap"), "").unwrap();
    expect("snapshots", &["snapshots"], &settings, 101, &["gone.snap"]);
}

fn a_program_takes_the_place_of_types() {
    let program = |command| [("TESTFEST_PROGRAM", command)];
    let answer = r#"echo '<results><step top="7" refused="true"/><end pile="7"/></results>'"#;
    expect("program", &[BAD], &program(answer), 0, &["1 passed"]);
    expect(
        "program",
        &[BAD],
        &program("echo <results/>"),
        101,
        &["breaks spit.out-of-sequence"],
    );
    expect(
        "program",
        &[BAD],
        &program("./missing"),
        2,
        &["TESTFEST_PROGRAM: cannot run ./missing"],
    );
    expect("program", &[BAD], &[], 2, &["nothing to test"]);
}

macro_rules! trials {
    ($($test:ident),+ $(,)?) => {
        vec![$(Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })),+]
    };
}

fn main() -> ExitCode {
    if let Ok(subject) = env::var("SUBJECT") {
        return as_the_author(&subject);
    }
    let trials = trials![
        a_fault_fails_that_case_only,
        a_right_type_passes_its_own_kind_and_may_print,
        several_filters_select_what_any_of_them_does,
        the_hunt_finds_a_bug_with_no_fixture,
        a_known_failure_must_exist_and_fail,
        a_skipped_rule_is_ignored_in_the_way_nextest_asks,
        no_setting_of_instas_passes_a_wrong_answer_and_a_stale_snapshot_fails,
        a_program_takes_the_place_of_types,
        every_file_under_fixtures_is_in_a_trial_that_is_not_ignored,
        each_rust_block_of_the_manual_is_compiled_here,
        the_manuals_types_are_tested,
        the_manuals_player_plays_a_whole_game,
    ];
    #[cfg(feature = "cli")]
    let trials = {
        use contract::*;
        let more = trials![
            any_contract_gives_a_trial_for_each_case,
            calls_are_tried_on_a_source_file_or_folder,
            the_manuals_contract_is_found_from_the_root_of_the_package,
            a_changed_answer_is_left_for_review_and_fails_even_once_accepted,
        ];
        trials.into_iter().chain(more).collect()
    };
    Arguments::from_args().run(trials)
}
