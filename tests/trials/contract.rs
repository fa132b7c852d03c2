//! `Conformance::run_contract`, on an assignment to shout each line.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use tempfile::TempDir;
use testfest::Conformance;

use crate::expect;

pub fn as_the_author() -> ExitCode {
    let course = env::var("COURSE").unwrap();
    let mut conformance = Conformance::new();
    if let Ok(name) = env::var("KNOWN") {
        conformance = conformance.known_failure(name);
    }
    if env::var_os("INSTA_UPDATE").is_some_and(|it| !it.is_empty()) {
        conformance = conformance.snapshots(Path::new(&course).join("snapshots"));
    }
    if let Ok(source) = env::var("SOURCE") {
        return conformance.run_contract(course, [source]);
    }
    conformance.run_contract(course, ["tr", &env::var("LETTERS").unwrap(), "A-Z"])
}

fn course() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("tests")).unwrap();
    let contract = "name = 'shout'\ncompare = 'text'\nsuite = 'tests'\n\
        [[rule]]\nname = 'zed'\ntext = 'Z is a letter too.'\n\
        [[mutant]]\nname = 'no-z'\nrule = 'zed'\nas-if = 'z were none'\ncommand = 'tr a-y A-Y'";
    for (path, content) in [
        ("contract.toml", contract),
        ("tests/early.in.txt", "abc"),
        ("tests/early.ex.txt", "ABC"),
        ("tests/late.in.txt", "xyz"),
        ("tests/late.ex.txt", "XYZ"),
    ] {
        fs::write(folder.path().join(path), content).unwrap();
    }
    folder
}

pub fn any_contract_gives_a_trial_for_each_case() {
    let folder = course();
    let course = ("COURSE", folder.path().to_str().unwrap());
    let plain = ("INSTA_UPDATE", "");
    let [right, wrong] = ["a-z", "a-y"].map(|letters| [course, plain, ("LETTERS", letters)]);
    expect("contract", &[], &right, 0, &["2 passed"]);
    let failure = ["breaks shout.zed", "1 passed; 1 failed"];
    expect("contract", &[], &wrong, 101, &failure);
    let list = ["--list", "--format", "terse"];
    expect("contract", &list, &wrong, 0, &["shout/late: test"]);
    let one = ["shout/early", "--exact", "--nocapture"];
    expect("contract", &one, &wrong, 0, &["1 passed"]);
    let known = |variables: [_; 3]| [&variables[..], &[("KNOWN", "shout/late")]].concat();
    expect("contract", &[], &known(wrong), 0, &["2 passed"]);
    expect("contract", &[], &known(right), 101, &["off the list"]);
    fs::write(folder.path().join("contract.toml"), "name = 1").unwrap();
    expect("contract", &[], &right, 2, &["contract.toml:1:8"]);
}

pub fn calls_are_tried_on_a_source_file_or_folder() {
    let run = |source: &str, status, texts: &[&str]| {
        let source = format!("examples/functions/{source}");
        let variables = [
            ("COURSE", "examples/functions"),
            ("SOURCE", &source),
            ("INSTA_UPDATE", ""),
        ];
        expect("contract", &[], &variables, status, texts);
    };
    run("solution.py", 0, &["6 passed; 0 failed"]);
    run(
        "submissions/elm",
        101,
        &["ZeroDivisionError", "sort_inplace", "4 passed; 2 failed"],
    );
}

pub fn the_manuals_contract_is_found_from_the_root_of_the_package() {
    let package = TempDir::new().unwrap();
    fs::rename(course().keep(), package.path().join("course")).unwrap();
    let mut target = Command::new(env::current_exe().unwrap());
    target
        .current_dir(&package)
        .env("SUBJECT", "manual-contract");
    let printed = String::from_utf8(target.output().unwrap().stdout).unwrap();
    // Its program shouts nothing.
    assert!(printed.contains("0 passed; 2 failed"), "{printed}");
}

pub fn a_changed_answer_is_left_for_review_and_fails_even_once_accepted() {
    let folder = course();
    let course = ("COURSE", folder.path().to_str().unwrap());
    let run = |letters, update, status, text| {
        let variables = [course, ("LETTERS", letters), ("INSTA_UPDATE", update)];
        expect("contract", &["late"], &variables, status, &[text]);
    };
    let [accepted, pending] =
        ["late.snap", "late.snap.new"].map(|it| folder.path().join("snapshots/shout").join(it));
    run("a-z", "always", 0, "1 passed");
    run("a-y", "new", 101, "breaks shout.zed");
    assert!(fs::read_to_string(&accepted).unwrap().ends_with("XYZ\n"));
    assert!(fs::read_to_string(&pending).unwrap().ends_with("XYz\n"));
    // This is what `cargo insta accept` does.
    fs::rename(&pending, &accepted).unwrap();
    run("a-y", "new", 101, "breaks shout.zed");
    assert!(!pending.exists());
    run("a-z", "new", 101, "cargo insta review");
    assert!(pending.exists());
}
