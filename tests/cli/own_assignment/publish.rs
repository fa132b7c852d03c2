//! `testfest publish`.

use std::fs;
use std::process::Command;

use walkdir::WalkDir;

use super::rules::{shouting, team};
use crate::support::{Ran, Scratch, TESTFEST, has};

const PUBLIC: &str = "[groups.all]\nvisibility = 'public'\nweight = 0";

/// An assignment that has a private test too.
fn course(keys: &str) -> Scratch {
    let scratch = shouting(&format!("{keys}\n{PUBLIC}"));
    scratch.write("course/tests/private/1-in.txt", "MARKER");
    scratch.write("course/tests/private/1-out.txt", "MARKER");
    scratch
}

/// The name and the content of everything in a folder.
fn all_in(scratch: &Scratch, folder: &str) -> String {
    let entries = WalkDir::new(scratch.path(folder))
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let shown = entries.map(|entry| {
        let content = fs::read_to_string(entry.path()).unwrap_or_default();
        format!("{}\n{content}", entry.file_name().display())
    });
    shown.collect()
}

#[test]
fn the_copy_diagnoses_with_nothing_of_the_staffs() {
    let keys = "# MARKER\ngenerator = 'echo MARKER'\nvalidator = 'true MARKER'\n[groups.private]";
    let scratch = course(keys);
    scratch
        .run("publish course --out copy")
        .exits(0)
        .prints("publish");
    let all = all_in(&scratch, "copy");
    for secret in ["MARKER", "private", "solve", "DIGITS", "sed "] {
        assert!(!all.contains(secret), "{secret} in:\n{all}");
    }
    fs::remove_dir_all(scratch.path("course")).unwrap();
    team(&scratch, "errs", "DIGITS=digits SPACES=spaces");
    team(&scratch, "reads", "DOTS=1");
    scratch
        .run("check copy --submission errs")
        .exits(1)
        .says("breaks shout.digits")
        .says("as if digits were kept")
        .says("as if spaces were kept");
    let ran = scratch.run("check copy --submission reads");
    ran.exits(0).says("8 passed");
    scratch.run("rules copy").exits(0).says("shown by");
    let ran = scratch.run("explain copy digit");
    ran.exits(0).says("If digits were kept");
}

#[test]
fn a_program_that_follows_two_readings_passes_in_the_copy() {
    let scratch = course("");
    let contract = scratch.read("course/contract.toml");
    let ruling = contract.replace("becomes #.\"", "becomes #.\"\nlevel = 'ruling'");
    scratch.write("course/contract.toml", ruling);
    // An expected file may follow a reading too.
    scratch.write("course/tests/all/dot.ex.txt", "A.");
    scratch.run("publish course --out copy").exits(0);
    for switches in ["", "DOTS=1 DIGITS=digits"] {
        team(&scratch, "team", switches);
        let ran = scratch.run("check copy --submission team");
        ran.exits(0).says("8 passed");
    }
}

#[test]
fn only_an_earlier_copy_is_replaced_and_only_what_it_wrote() {
    let scratch = course("");
    scratch.write("notes/todo.txt", "mine");
    for folder in ["notes", "course"] {
        let ran = scratch.run(&format!("publish course --out {folder}"));
        ran.refuses("is no published copy");
    }
    let ran = scratch.run("publish course --out course/tests/copy");
    ran.refuses("cannot be written inside it");
    assert_eq!(all_in(&scratch, "notes"), "notes\ntodo.txt\nmine");

    scratch.run("publish course --out copy").exits(0);
    scratch.write("copy/README.md", "mine");
    for file in ["dot.in.txt", "dot.ex.txt"] {
        let [from, to] = ["all", "private"].map(|it| format!("course/tests/{it}/{file}"));
        fs::rename(scratch.path(from), scratch.path(to)).unwrap();
    }
    scratch.run("publish course --out copy").exits(0);
    assert!(!scratch.path("copy/tests/all/dot.in.txt").exists());
    assert_eq!(scratch.read("copy/README.md"), "mine");

    scratch.write("copy/contract.toml", "edited");
    let ran = scratch.run("publish course --out copy");
    ran.refuses("contract.toml is not as `publish` wrote it");
    assert_eq!(scratch.read("copy/contract.toml"), "edited");
}

#[test]
fn a_checker_and_an_overlay_are_included_and_named() {
    let scratch = course("checker = 'sh ../shared/check.sh'\n[submission]\noverlay = 'given'");
    scratch.write("shared/check.sh", "set -e; . ./same.sh");
    scratch.write("course/same.sh", r#"[ "$(cat "$2")" = "$(cat "$3")" ]"#);
    scratch.script("course/given/xrun", "exec sh mine.sh");
    scratch.write("course/given/.env.local", "TOKEN=secret");
    let ran = scratch.run("publish course --out copy");
    ran.refuses("--include");
    assert!(!scratch.path("copy").exists());
    scratch
        .run("publish course --out copy --include course/same.sh")
        .exits(0)
        .says("included/check.sh (checker) given (overlay) same.sh (--include)");
    assert!(!scratch.path("copy/given/.env.local").exists());
    fs::remove_dir_all(scratch.path("course")).unwrap();
    scratch.write("team/mine.sh", "tr 'abc .' 'ABC_!'");
    let ran = scratch.run("check copy --submission team");
    ran.exits(1).says("as if digits were kept");
}

#[test]
fn nothing_is_published_that_would_give_away_the_solution_or_has_no_test() {
    let scratch = course("[submission]\noverlay = 'staff'");
    let ran = scratch.run("publish course --out copy");
    ran.refuses("solve is part of the solution");
    for (secret, what) in [
        ("staff/solve", "the solution"),
        ("tests/private/1-in.txt", "the hidden test private/1-in"),
    ] {
        let scratch =
            course("submission.overlay = 'given'\n[groups.private]\nvisibility = 'hidden'");
        scratch.write(
            "course/given/sample",
            scratch.read(format!("course/{secret}")),
        );
        let ran = scratch.run("publish course --out copy");
        ran.refuses(&format!("sample is a copy of {what}"));
    }

    let ran = shouting("").run("publish course --out copy");
    ran.refuses("no test is public");
    let scratch = course("");
    scratch.write("course/tests/all/dot.ex.txt", "wrong");
    let ran = scratch.run("publish course --out copy");
    ran.refuses("1 bad public test");
}

#[test]
fn the_solution_is_refused_by_every_route() {
    let refused = |scratch: &Scratch, more: &str| {
        let ran = scratch.run(&format!("publish course --out copy {more}"));
        assert!(!scratch.path("copy").exists());
        ran
    };
    let scratch = course("");
    let text = scratch.read("course/staff/solve").replace('\n', "\r\n");
    scratch.write("course/notes.md", format!("# Ours\n{text}"));
    scratch.write("course/staff/solve.old", "an earlier one");
    for file in ["staff/solve", "notes.md", "staff/solve.old"] {
        refused(&scratch, &format!("--include course/{file}")).refuses(" the solution, so");
    }
    refused(&scratch, "--gradescope copy/grader.zip").refuses("inside the students' copy");

    // As on a class path, the commands name the folder and the stems.
    let scratch = Scratch::new();
    let contract = "name = 'echo'\nsuite = 'tests'\nreference = 'sh run staff Solve'\n\
                    checker = 'sh check staff Check'";
    scratch.write("course/contract.toml", format!("{contract}\n{PUBLIC}"));
    for (file, text) in [
        ("run", "cat"),
        ("check", "true"),
        ("staff/Solve.class", "compiled"),
        ("tests/all/1.in.txt", "a"),
        ("tests/all/1.ex.txt", "a"),
    ] {
        scratch.write(format!("course/{file}"), text);
    }
    refused(&scratch, "").refuses("Solve.class is part of the solution");
}

#[test]
fn a_copy_that_cannot_be_finished_leaves_the_old_one() {
    if !has(&["bwrap"]) {
        return;
    }
    let scratch = course("");
    scratch.run("publish course --out copy").exits(0);
    let before = all_in(&scratch, "copy");
    scratch.write("course/extra/a", "MARKER 1");
    scratch.write("course/extra/b", "x".repeat(500_000));
    let on_a_small_disk = format!(
        "cp -r copy disk/ && ! '{TESTFEST}' publish course --out disk/copy --include course/extra \
         && rm -r copy && cp -r disk/. ."
    );
    let mut bwrap = Command::new("bwrap");
    bwrap.args("--dev-bind / / --size 400000 --tmpfs".split(' '));
    bwrap
        .arg(scratch.path("disk"))
        .args(["sh", "-c", &on_a_small_disk]);
    let ran = Ran::from(bwrap.current_dir(scratch.path("")).output().unwrap());
    ran.exits(0).says("No space left");
    // What a kill would leave.
    scratch.write(".copy.testfest-draft/tests/hidden", "MARKER 2");
    assert_eq!(all_in(&scratch, "copy"), before);
    scratch.run("publish course --out copy").exits(0);
    assert!(!all_in(&scratch, "copy").contains("MARKER"));
    assert!(!scratch.path(".copy.testfest-draft").exists());
}

#[test]
fn a_games_copy_keeps_what_the_staffs_solution_overrules() {
    let scratch = Scratch::new();
    let keys = "extends = 'spit'\nsuite = 'tests'\nreference = 'solve'";
    scratch.write("course/contract.toml", format!("{keys}\n{PUBLIC}"));
    let variant = "$TESTFEST reference | sed 's/ refused=\"true\"//'";
    scratch
        .script("course/solve", variant)
        .script("team", variant);
    for name in ["same-rank", "one-higher"] {
        let fixture =
            |role| crate::support::repository(&format!("fixtures/spit/pile/{name}.{role}.xml"));
        let [input, answer] = ["in", "ex"].map(|it| fs::read_to_string(fixture(it)).unwrap());
        scratch.write(format!("course/tests/all/{name}.in.xml"), input);
        let answer = answer.replace(" refused=\"true\"", "");
        scratch.write(format!("course/tests/all/{name}.ex.xml"), answer);
    }
    let ran = scratch.run("publish course --out copy");
    ran.exits(0)
        .says("overrules the built-in reference on 1 public test");
    fs::remove_dir_all(scratch.path("course")).unwrap();
    scratch
        .run("check copy -- ./team")
        .exits(0)
        .says("2 passed");
    let ran = scratch.run("check copy -- $TESTFEST reference");
    ran.exits(1).says("1 passed, 1 failed");
}

#[test]
fn a_copy_of_format_1_still_diagnoses_and_can_be_replaced() {
    let scratch = course("");
    let sample = crate::support::repository("tests/samples/published-1");
    for file in WalkDir::new(&sample).into_iter().flatten() {
        if let Ok(content) = fs::read(file.path()) {
            let within = file.path().strip_prefix(&sample).unwrap();
            scratch.write(std::path::Path::new("copy").join(within), content);
        }
    }
    let ran = scratch.run("explain copy rising-in");
    ran.exits(0)
        .says("If only the diagonal from the top left counted");
    let recorded = scratch.read("copy/recorded.json");
    scratch.write(
        "copy/recorded.json",
        recorded.replace("\"format\": 1", "\"format\": 2"),
    );
    scratch.run("rules copy").refuses("needs a newer testfest");
    scratch.write("copy/recorded.json", recorded);
    scratch.run("publish course --out copy").exits(0);
    assert!(!scratch.path("copy/tests/examples").exists());
}
