//! The downloads of course sites.

use std::fs;

use rstest::rstest;

use crate::fest::class::{Class, Outcome};
use crate::handed_in::shell;
use crate::submission::zip;
use crate::support::{Scratch, has, repository};

const RIGHT: &[u8] = b"read n; echo $((n * 2))";
const WRONG: &[u8] = b"echo 7";

#[derive(Clone, Copy)]
enum Given {
    AsItIs,
    Unpacked,
    AloneInAFolder,
    ZippedAgain,
}

/// Holds a fest on a download, and gives each team as `team,id,late,program`.
fn grades(class: &Class, given: Given, files: &[(&str, &[u8])]) -> Vec<String> {
    let submissions = match given {
        Given::AsItIs | Given::ZippedAgain => "site/download.zip",
        Given::Unpacked | Given::AloneInAFolder => "site",
    };
    match given {
        Given::AsItIs | Given::AloneInAFolder => zip(&class.path("site/download.zip"), files),
        Given::Unpacked => {
            for (name, content) in files {
                class.write(format!("site/{name}"), content);
            }
        }
        Given::ZippedAgain => {
            let names: Vec<_> = files
                .iter()
                .map(|(name, _)| format!("week 5/{name}"))
                .collect();
            let files = names
                .iter()
                .zip(files)
                .map(|(name, file)| (&**name, file.1));
            zip(&class.path(submissions), &files.collect::<Vec<_>>());
        }
    }
    let weights = "--program-weight 100 --suite-weight 0";
    class
        .run(&format!("cross course {submissions} --out out {weights}"))
        .exits(0);
    let outcome = Outcome::of(class);
    let teams = outcome.0["teams"].as_array().unwrap()[1..].iter();
    let line = |team: &serde_json::Value| {
        let [name, id] = ["name", "id"].map(|field| team[field].as_str().unwrap_or_default());
        format!("{name},{id},{},{}", team["late"], outcome.points(name)[0])
    };
    teams.map(line).collect()
}

/// A student's own zip, with a program and a test.
fn own_zip(class: &Class) -> Vec<u8> {
    let files: [(&str, &[u8]); 3] = [
        ("hw/05/xrun", RIGHT),
        ("hw/05/Tests/in0.txt", b"4"),
        ("hw/05/Tests/ex0.txt", b"8"),
    ];
    zip(&class.path("own.zip"), &files);
    fs::read(class.path("own.zip")).unwrap()
}

#[rstest]
#[case::as_it_is(Given::AsItIs)]
#[case::unpacked(Given::Unpacked)]
#[case::alone_in_a_folder(Given::AloneInAFolder)]
#[case::zipped_again(Given::ZippedAgain)]
fn a_canvas_download_is_grouped_by_student(#[case] given: Given) {
    let Some(class) = Class::empty() else { return };
    let files: [(&str, &[u8]); 8] = [
        ("ash_11_901_xrun", WRONG),
        ("ash_11_950_xrun-1", RIGHT),
        ("ash_11_951_in0-1.txt", b"5"),
        ("ash_11_952_ex0-1.txt", b"10"),
        ("elm_LATE_12_903_hw-2.zip", &own_zip(&class)),
        ("oak_13_904_xrun", WRONG),
        ("oak_14_905_torn.zip", b"PK"),
        ("rubric.pdf", b""),
    ];
    let expected = [
        "ash,11,false,100",
        "elm,12,true,100",
        "oak (13),13,false,0",
        "oak (14),14,false,0",
    ];
    assert_eq!(grades(&class, given, &files), expected);
    let outcome = Outcome::of(&class);
    for team in ["ash", "elm"] {
        assert_eq!(outcome.tests(team, "standing"), ["valid"]);
    }
    assert!(outcome.0["warnings"].to_string().contains("rubric.pdf"));
    assert_eq!(outcome.0["questions"][0]["waiting"][0], "oak (14)");
}

#[rstest]
#[case::as_it_is(Given::AsItIs)]
#[case::unpacked(Given::Unpacked)]
fn of_a_blackboard_download_the_last_attempts_are_taken(#[case] given: Given) {
    let Some(class) = Class::empty() else { return };
    let files: [(&str, &[u8]); 8] = [
        ("HW_5_ash_attempt_2019-08-27-10-52-33.txt", b"receipt"),
        ("HW_5_ash_attempt_2019-08-27-10-52-33_xbuild", b"exit 1"),
        ("HW_5_ash_attempt_2019-08-27-10-52-33_xrun", WRONG),
        ("HW_5_ash_attempt_2019-09-01-08-00-00.txt", b"receipt"),
        ("HW_5_ash_attempt_2019-09-01-08-00-00_xrun", RIGHT),
        (
            "HW_5_red_elm_attempt_2019-08-27-11-00-00_hw.zip",
            &own_zip(&class),
        ),
        (
            "HW_5_red_elm_attempt_2019-08-27-11-05-00.txt",
            b"only a comment",
        ),
        (
            "HW_5_oak_attempt_2019-08-27-12-00-00.txt",
            b"only a comment",
        ),
    ];
    let expected = [
        "ash,ash,false,100",
        "oak,oak,false,0",
        "red_elm,red_elm,false,100",
    ];
    assert_eq!(grades(&class, given, &files), expected);
    assert_eq!(Outcome::of(&class).team("oak")["status"], "no-program");
}

#[rstest]
#[case::as_it_is(Given::AsItIs)]
#[case::unpacked(Given::Unpacked)]
fn a_moodle_download_has_a_folder_for_each_student(#[case] given: Given) {
    let Some(class) = Class::empty() else { return };
    zip(
        &class.path("tests.zip"),
        &[("in0.txt", b"5"), ("ex0.txt", b"10")],
    );
    let tests = fs::read(class.path("tests.zip")).unwrap();
    let files: [(&str, &[u8]); 5] = [
        ("Épicéa Bleu_21_assignsubmission_file_/xrun", RIGHT),
        ("Épicéa Bleu_21_assignsubmission_file_/Tests.zip", &tests),
        (
            "Épicéa Bleu_21_assignsubmission_onlinetext_/onlinetext.html",
            b"",
        ),
        ("Red Elm_22_assignsubmission_file/hw.zip", &own_zip(&class)),
        ("Red Oak_23_assignsubmission_file_xrun", WRONG),
    ];
    let mut grades = grades(&class, given, &files);
    grades.sort();
    assert_eq!(
        grades,
        [
            "Red Elm,22,false,100",
            "Red Oak,23,false,0",
            "Épicéa Bleu,21,false,100"
        ]
    );
    assert_eq!(
        Outcome::of(&class).tests("Épicéa Bleu", "standing"),
        ["valid"]
    );
}

#[test]
fn java_files_are_named_after_their_public_class_and_run_in_the_sandbox() {
    if !has(&["bwrap", "javac"]) {
        return;
    }
    let scratch = Scratch::new();
    let sources = fs::read_dir(repository("examples/eliminate-java/right/src/week12")).unwrap();
    for (number, source) in sources.enumerate() {
        let code = fs::read(source.unwrap().path()).unwrap();
        let decoy = b"/* public class Old { */ ";
        scratch.write(
            format!("site/ash_11_90{number}_final ({number}).java"),
            [decoy, &code[..]].concat(),
        );
    }
    scratch
        .run("cross eliminate site --suite $REPO/fixtures/eliminate/entry --out out --timeout 120")
        .exits(0);
    let outcome = Outcome::of(&scratch);
    assert_eq!(outcome.points("ash")[3], 100.0);
    let notes = outcome.team("ash")["notes"].to_string();
    assert!(
        notes.contains("to GameEntry.java, after its public class"),
        "{notes}"
    );
}

#[test]
fn a_deadline_cuts_a_clone_and_makes_a_dated_download_late() {
    let Some(class) = Class::empty().filter(|_| has(&["git"])) else {
        return;
    };
    class.write("teams/1-9 - Elm - Mar 3, 2026 1205 AM/xrun", RIGHT);
    class.write("teams/oak/xrun", RIGHT);
    shell(
        &class,
        "cd teams/oak; git init -q; git config user.name a; git config user.email a@b; git add .
         GIT_COMMITTER_DATE=2026-03-01T00:00:00Z git commit -qm right
         echo false > xrun; GIT_COMMITTER_DATE=2026-03-09T00:00:00Z git commit -qam wrong",
    );
    class.cross("--deadline 2026-03-01T23:59:00-05:00 --late-penalty 10");
    let outcome = Outcome::of(&class);
    let totals = ["Elm", "oak"].map(|team| outcome.points(team)[3]);
    assert_eq!(totals, [80.0, 100.0]);
    let feedback = class.read("out/feedback/oak.md");
    assert!(feedback.contains("left out 1 later commit"), "{feedback}");
}

#[test]
fn of_attempts_that_differ_in_lateness_the_best_counts() {
    let Some(class) = Class::empty() else { return };
    class
        .write("teams/HW_oak_attempt_2026-03-01-23-59-30_xrun", RIGHT)
        .write("teams/HW_oak_attempt_2026-03-03-10-00-00_xrun", WRONG)
        .write("teams/HW_oak_attempt_2026-03-03-10-00-00_in0.txt", "77")
        .write("teams/HW_oak_attempt_2026-03-03-10-00-00_ex0.txt", "154")
        .write("teams/HW_elm_attempt_2026-03-01-10-00-00_xrun", WRONG)
        .write("teams/HW_elm_attempt_2026-03-02-10-00-00_xrun", RIGHT);
    class.cross(
        "--deadline 2026-03-01T23:59-05:00 --late-penalty 10 --program-weight 100 --suite-weight 0",
    );
    let outcome = Outcome::of(&class);
    assert_eq!(
        ["oak", "elm"].map(|it| outcome.points(it)[3]),
        [100.0, 90.0]
    );
    assert_eq!(outcome.0["cases"].as_array().unwrap().len(), 4);
}

#[test]
fn an_attempt_on_time_counts_after_a_worse_one_has_replaced_it_in_the_download() {
    let Some(class) = Class::empty() else { return };
    let total = || Outcome::of(&class).points("oak")[3];
    class.write("teams/oak_11_901_xrun", RIGHT);
    class.cross("--late-penalty 10");
    class.write("teams/oak_LATE_11_950_xrun-1", WRONG);
    class.cross("");
    assert_eq!(total(), 100.0);
    fs::remove_file(class.path("teams/oak_11_901_xrun")).unwrap();
    for _ in 0..2 {
        class.cross("").says("No grade moved");
    }
    let feedback = class.read("out/feedback/oak.md");
    assert_eq!(
        feedback.matches("that came late would earn 0.00").count(),
        1
    );
}
