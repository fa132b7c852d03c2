//! A warm start changes no verdict. The staff's solution always starts cold, so a program that is
//! its own solution is run both ways.

use rstest::rstest;

use crate::support::{Ran, Scratch, has, repository};

const CONTRACT: &str = "name = 'same'\ncompare = 'text'\nsuite = 'tests'\ntimeout = 120\n";
const WARM: &str = "a case ran warm";

/// Checks `team` against `solution`, on a test for each word.
fn check(scratch: &Scratch, solution: &str, words: &[&str], more: &str) -> Ran {
    scratch.write(
        "course/contract.toml",
        format!("{CONTRACT}reference = '{solution}'\n{more}"),
    );
    for (number, word) in words.iter().enumerate() {
        scratch.write(
            format!("course/tests/{number:02}-in.txt"),
            format!("{word} {number}\n"),
        );
    }
    let mut check = scratch.command("check course --submission team --jobs 1".split(' '));
    check.env("TESTFEST_LOG", "debug").output().unwrap().into()
}

#[rstest]
#[case::python(
    "python3",
    "awkward.py",
    "context unflushed closes swaps exits hook finalizer unloaded",
    "file process"
)]
#[case::java(
    "javac",
    "Awkward.java",
    "unflushed closes swaps exits values looks",
    "byte identity property locale thread hook file descriptor"
)]
#[case::c(
    "cc",
    "awkward.c",
    "hook unflushed closes rewinds limit limit kit",
    "file folder shared shared process thread"
)]
fn awkward_programs_go_the_same_both_ways(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] tame: &str,
    #[case] wild: &str,
) {
    if !has(&[tool, "bwrap"]) {
        return;
    }
    let scratch = Scratch::new();
    let code = std::fs::read(repository("tests/samples/awkward").join(file)).unwrap();
    for folder in ["course", "team"] {
        scratch.write(format!("{folder}/{file}"), &code);
    }
    let mut rng = fastrand::Rng::with_seed(24);
    let [mut tame, mut wild] = [tame, wild].map(|words| Vec::from_iter(words.split(' ')));
    rng.shuffle(&mut tame);
    rng.shuffle(&mut wild);
    // Were more than a quarter of the cases to go cold, some would not even be tried warm.
    let mut words = [&["plain"; 8][..], &tame].concat();
    for &word in &wild {
        words.extend([word, tame[rng.usize(..tame.len())], "plain", "plain"]);
    }
    let ran = check(&scratch, file, &words, "args = ['a b']").exits(0);
    let ran = ran.never_says("otherwise warm than cold");
    let warm = ran.stderr.matches(WARM).count();
    assert!(
        (words.len() / 2..words.len() - wild.len()).contains(&warm),
        "{warm}"
    );
}

#[rstest]
#[case::right("print(input())", "", 0, 6)]
#[case::each_failure_is_confirmed("print(input()[0])", "", 1, 6)]
#[case::no_two_failures_alike("print(input() * 2)", "", 1, 0)]
#[case::an_exception("print(input()[9])", "", 1, 0)]
#[case::threads("import threading; print(input())", "", 0, 0)]
#[case::little_memory("print(input())", "memory = 128", 0, 0)]
#[case::much_memory("print(input()); a = b'x' * (80 << 20)", "", 0, 0)]
fn only_what_is_sure_counts_warm(
    #[case] program: &str,
    #[case] more: &str,
    #[case] status: i32,
    #[case] warm: usize,
) {
    if !has(&["python3", "bwrap"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .script("course/cat", "cat")
        .write("team/a.py", program);
    let ran = check(&scratch, "cat", &["a"; 10], more).exits(status);
    assert_eq!(ran.stderr.matches(WARM).count(), warm, "{}", ran.stdout);
}
