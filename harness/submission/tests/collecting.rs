use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rstest::rstest;

use super::{Desk, assert_says};
use crate::harness::submission::Roster;
use crate::harness::suite::Naming;
use crate::harness::workdir::refusable;
use crate::harness::workdir::tree::{Size, Stamp, Tree};

#[rstest]
#[case::at_the_top(&["xrun"], None, Ok(""))]
#[case::nested(&["a/05/xbuild", "a/04/board.py"], None, Ok("a/05"))]
#[case::with_a_spare(&["05/xbuild", "05/Source/xrun"], None, Ok("05"))]
#[case::only_tests(&["05/tests/in0.xml", "04/notes"], None, Ok("05"))]
#[case::two(&["04/xrun", "05/xrun"], None, Err("(04, 05); --subdir"))]
#[case::one_in_another(&["xrun", "05/xrun", "05/Tests/in0.xml"], None, Err("(., 05)"))]
#[case::settled(&["a/04/xrun", "a/05/xrun"], Some("05/"), Ok("a/05"))]
#[case::below_the_subdir(&["04/xrun", "05/code/xrun"], Some("05"), Ok("05/code"))]
#[case::not_last_weeks(&["04/xrun", "05/notes"], Some("05"), Ok("05"))]
#[case::misnamed(&["5/xrun"], Some("05"), Ok("5"))]
#[case::another_kind_of_name(&["4/xrun", "hw5/xrun"], Some("5"), Ok("hw5"))]
#[case::in_a_years_folder(&["2025/xrun"], Some("5"), Ok("2025"))]
#[case::in_a_teams_folder(&["12/hw5/xrun"], Some("5"), Ok("12/hw5"))]
#[case::only_last_weeks(&["4/xrun", "README"], Some("5"), Err("no folder 5, only 4,"))]
#[case::two_past_weeks(&["hw3/xrun", "HW-4/a.rb"], Some("hw5"), Err("only HW-4, hw3,"))]
fn the_working_directory_is_found(
    #[case] files: &[&str],
    #[case] subdir: Option<&str>,
    #[case] expected: Result<&str, &str>,
) {
    let mut desk = Desk::with(&files.iter().map(|&file| (file, "")).collect::<Vec<_>>());
    desk.contract.course.layout.subdir = subdir.map(str::to_owned);
    let collected = desk.collect("team");
    match expected {
        Ok(directory) => assert_eq!(collected.files.unwrap().directory, Path::new(directory)),
        Err(cause) => assert_says(collected.files.err().as_slice(), cause),
    }
}

#[rstest]
#[case::asked_for("Makefile", &[("lib/Makefile", "all:"), ("5/makefile", "xrun:")], Some("5"))]
#[case::alone("xbuild", &[("5/Makefile", "xrun:"), ("lib/Makefile", "all:")], Some("5"))]
#[case::above_the_program("xbuild", &[("Makefile", "5/xrun:"), ("5/xrun", "")], Some("5"))]
#[case::beside_last_weeks("xbuild", &[("4/xrun", ""), ("5/Makefile", "xrun:")], None)]
fn a_makefile_that_makes_the_entry_point_is_a_candidate(
    #[case] build: &str,
    #[case] files: &[(&str, &str)],
    #[case] expected: Option<&str>,
) {
    let mut desk = Desk::with(files);
    desk.contract.course.layout.build = build.to_owned();
    let found = desk.collect("team").files.ok().map(|it| it.directory);
    assert_eq!(found.as_deref(), expected.map(Path::new));
}

#[test]
fn expected_files_go_to_the_suite_and_nowhere_else() {
    let desk = Desk::with(&[
        ("05/xrun", ""),
        ("05/Tests/in0.xml", ""),
        ("05/Tests/ex0.xml", "-> ../../04/Tests/EX3.xml"),
        ("04/Tests/EX3.xml", "answer"),
        ("05/.svn/pristine", "answer"),
        (".git/packed", "answer"),
    ]);
    let suite = desk.collect("team").suite(&desk.contract).unwrap().unwrap();
    assert_eq!(desk.files("copy/program"), ["05/xrun"]);
    let expected = suite.tests[0].expected.as_ref().unwrap();
    assert_eq!(expected.shown, "05/Tests/ex0.xml");
    assert_eq!(*expected.read(99).unwrap(), *b"answer");
}

#[rstest]
fn the_overlays_unit_tests_are_not_the_teams(#[values("", "hw/")] folder: &str) {
    let mut desk = Desk::with(&[]);
    desk.contract.course.layout.overlay = Some(desk.path("overlay"));
    let [given, own] = ["given", "own"].map(|name| format!("{folder}test_{name}.py"));
    for file in [
        "overlay/test_given.py",
        &format!("team/{given}"),
        &format!("team/{own}"),
    ] {
        desk.write(file, "def test_it():\n    assert True\n");
    }
    let note = format!("the unit tests in {own}, so they earn nothing");
    assert_says(&desk.collect("team").notes, &note);
}

#[test]
fn a_file_that_only_fits_a_courses_pattern_stays() {
    let mut desk = Desk::with(&[("xrun", ""), ("a.out", ""), ("Tests/1.out", "")]);
    desk.contract.course.naming = Naming::from_patterns("*.in", "*.out").unwrap();
    desk.collect("team");
    assert_eq!(desk.files("copy/program"), ["a.out", "xrun"]);
}

#[test]
fn the_hash_follows_the_program_but_not_its_tests() {
    let hash = |files: &[(&str, &str)]| Desk::with(files).collect("team").hash;
    let plain = hash(&[("xrun", "a"), ("Tests/in5.xml", "")]);
    assert_eq!(
        plain,
        hash(&[("xrun", "a"), ("Tests/in0.xml", "b"), ("Tests/ex0.xml", "")])
    );
    assert_ne!(plain, hash(&[("xrun", "b"), ("Tests/in5.xml", "")]));
    assert_ne!(plain, hash(&[("05/xrun", "a"), ("05/Tests/in5.xml", "")]));
    assert_ne!(plain, hash(&[("xrun", "a"), ("Tests/helper.py", "")]));
}

#[test]
fn a_build_that_names_the_tests_keeps_their_inputs_and_the_hash_covers_them() {
    let hash = |input| {
        let script = "./xrun < Tests/in0.xml";
        let tests = [("Tests/in0.xml", input), ("Tests/ex0.xml", "")];
        let desk = Desk::with(&[("xbuild", script), tests[0], tests[1]]);
        let hash = desk.collect("team").hash;
        assert_eq!(desk.files("copy/program"), ["Tests/in0.xml", "xbuild"]);
        hash
    };
    assert_ne!(hash("a"), hash("b"));
}

#[test]
fn only_plain_files_and_links_that_stay_inside_are_copied() {
    let desk = Desk::with(&[
        ("xrun", "-> Source/run"),
        ("Source/run", ""),
        ("Source/top", "-> .."),
        ("sly", "-> Source/top/../secret"),
        ("Tests/in0.xml", "-> ../../secret"),
    ]);
    desk.sh(r#"touch secret; ln -s "$PWD/secret" team/far"#);
    desk.sh(r#"cd team; ln -s "$PWD/Source/run" near; mkfifo pipe"#);
    let _socket = UnixListener::bind(desk.path("team/socket")).unwrap();
    let notes = desk.collect("team").notes;
    assert_eq!(
        desk.files("copy/program"),
        ["Source/run", "Source/top", "near", "xrun"]
    );
    let near = desk.path("copy/program/near").canonicalize().unwrap();
    assert_eq!(near, desk.path("copy/program/Source/run"));
    assert_says(
        &notes,
        "left out Tests/in0.xml, far, sly: a symbolic link that leads outside",
    );
    assert_says(&notes, "left out pipe, socket: not a regular file");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_kept() {
    let desk = Desk::with(&[("notes", "")]);
    let folder = OsStr::from_bytes(b"caf\xe9\x1b");
    fs::create_dir(desk.path("team").join(folder)).unwrap();
    fs::write(desk.path("team").join(folder).join("xrun"), "").unwrap();
    let collected = desk.collect("team");
    assert_eq!(collected.files.unwrap().directory, Path::new(folder));
    assert!(
        !collected.notes[0].contains('\x1b'),
        "{:?}",
        collected.notes
    );
}

#[test]
fn nothing_in_a_zip_lands_outside_the_copy() {
    let desk = Desk::with(&[]);
    let absolute = desk.path("absolute").display().to_string();
    let (deep, long) = ("a/".repeat(40) + "deep", "n".repeat(300));
    let outside = format!("-> {}", desk.path("").display());
    desk.zip(
        "team.zip",
        &[
            ("05\\xrun", ""),
            ("../up", ""),
            ("05\\..\\..\\..\\up", ""),
            (&absolute, ""),
            ("door", &outside),
            ("door/through", ""),
            ("05/xrun/under-a-file", ""),
            ("__MACOSX/05/._xrun", ""),
            (&deep, ""),
            (&long, ""),
        ],
    );
    let notes = desk.collect("team.zip").notes;
    let files = [
        "copy/program/05/xrun",
        "copy/program/door/through",
        "team.zip",
    ];
    assert_eq!(desk.files(""), files);
    assert_says(&notes, "left out ../up, 05/../../../up, /");
    assert_says(&notes, "nested too deeply");
    assert_says(&notes, "not a usable file name");
}

#[test]
fn a_zip_is_unpacked_only_if_it_holds_the_program() {
    let desk = Desk::with(&[("README", "")]);
    desk.zip("team/code.ZIP", &[("xrun", "")]);
    desk.collect("team");
    assert_eq!(desk.files("copy/program"), ["README", "xrun"]);
    let unpacked = desk.path("copy/program/xrun").metadata().unwrap();
    let new_year_1980 = SystemTime::UNIX_EPOCH + Duration::from_secs(315_532_800);
    assert_eq!(unpacked.modified().unwrap(), new_year_1980);

    desk.write("team/xrun", "");
    desk.collect("team");
    assert_eq!(desk.files("copy/program"), ["README", "code.ZIP", "xrun"]);
}

#[test]
fn every_truncation_of_a_zip_is_refused_and_no_damage_is_an_error() {
    let desk = Desk::with(&[]);
    desk.zip("whole.zip", &[("xrun", "#!/bin/sh\n")]);
    let whole = fs::read(desk.path("whole.zip")).unwrap();
    for at in 0..whole.len() {
        fs::write(desk.path("team.zip"), &whole[..at]).unwrap();
        assert_says(desk.collect("team.zip").files.err().as_slice(), "team.zip");
        let mut damaged = whole.clone();
        damaged[at] ^= 0xff;
        fs::write(desk.path("team.zip"), damaged).unwrap();
        desk.collect("team.zip");
    }
}

#[test]
fn a_sparse_file_counts_in_full() {
    let desk = Desk::with(&[("xrun", "")]);
    let file = fs::File::create(desk.path("team/holes")).unwrap();
    file.set_len(300 << 20).unwrap();
    assert_says(
        desk.collect("team").files.err().as_slice(),
        "more than 256 MiB",
    );
    assert!(!desk.path("copy").exists());
}

#[test]
fn real_bytes_are_counted_whatever_is_claimed_and_so_are_folders() {
    let desk = Desk::with(&[]);
    let allowance = Size {
        bytes: 1 << 20,
        files: 3,
    };
    let add = |path: &str, length: u64| {
        let mut tree = Tree::new(&desk.path("tree"), allowance).unwrap();
        let content = io::repeat(0).take(length);
        refusable(tree.add_file(path.as_ref(), content, 1, Stamp::default())).unwrap()
    };
    assert_eq!(add("a/b/c", 1 << 20), Ok(()));
    assert_eq!(add("a/b/c/d", 1).unwrap_err(), "it holds more than 3 files");
    assert_eq!(add("a", 8 << 20).unwrap_err(), "it holds more than 1 MiB");
    assert!(desk.path("tree/a").metadata().unwrap().len() <= 1 << 20);
}

#[test]
fn the_kit_is_flagged_under_any_name() {
    let manifest = include_str!("../../../Cargo.toml");
    let across_two_reads = " ".repeat(65_530) + env!("CARGO_PKG_DESCRIPTION");
    let desk = Desk::with(&[
        ("Cargo.toml", manifest),
        ("engine", &across_two_reads),
        ("README", "passes testfest"),
    ]);
    assert_eq!(
        desk.collect("team").flags,
        ["holds a copy of testfest: Cargo.toml, engine"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn every_team_gets_a_name_of_its_own() {
    let folders = [
        "_Staff/a",
        "Oak/a",
        "oak/a",
        "oak (2)/a",
        "elm/a",
        "a\nb/a",
        "#1/a",
        ".git/a",
        "roll.csv",
    ];
    let desk = Desk::with(&folders.map(|path| (path, "")));
    desk.zip("team/elm.zip", &[]);
    let roster = Roster::read(&desk.path("team"), &Default::default()).unwrap();
    let teams = roster.hand_ins.iter();
    let mut teams: Vec<_> = teams
        .map(|one| (&*one.team, !one.flags.is_empty()))
        .collect();
    teams.sort_unstable();
    let expected = [
        ("#1", false),
        ("Oak", false),
        ("_Staff (2)", true),
        ("a\\nb", false),
        ("elm", false),
        ("elm.zip", true),
        ("oak (2)", false),
        ("oak (3)", true),
    ];
    assert_eq!(teams, expected);
    assert_eq!(roster.strays, ["roll.csv"]);
}
