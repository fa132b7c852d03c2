//! `--submission`: one team's folder or zip, as a fest would take it.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};

use crate::fest::class::{Class, Outcome, Running, right};
use crate::support::{Ran, Scratch, eventually, has};

/// Writes a zip as Windows does, with no run bits.
pub fn zip(path: &Path, files: &[(&str, &[u8])]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut zip = zip::ZipWriter::new(File::create(path).unwrap());
    for (name, content) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(name, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap();
}

/// An assignment whose right answer is its input.
pub fn echoing() -> Scratch {
    let scratch = Scratch::new();
    let contract = "name = 'echo'\ncompare = 'text'\nsuite = 'tests'\nreference = 'cat -'\n";
    scratch.write("course/contract.toml", contract);
    for number in 0..8 {
        scratch.write(format!("course/tests/in{number}.txt"), number.to_string());
        scratch.write(format!("course/tests/ex{number}.txt"), number.to_string());
    }
    scratch
}

#[test]
fn scripts_from_windows_are_repaired_in_the_copy_only() {
    let scratch = echoing();
    let xrun = "\u{feff}#!/bin/sh\r\nexec ../04/echo\r\n";
    scratch
        .write("team/05/xrun", xrun)
        .write("team/04/echo", "#!/bin/sh\r\ncat\r\n");
    scratch
        .run("check course --submission team")
        .exits(0)
        .says("8 passed")
        .prints("check-repaired");
    assert_eq!(scratch.read("team/05/xrun"), xrun);
    let original = scratch.path("team/05/xrun").metadata().unwrap();
    assert_eq!(original.permissions().mode() & 0o111, 0);
}

#[test]
fn a_zip_with_an_awkward_name_is_built_and_run() {
    let scratch = echoing();
    let files: [(&str, &[u8]); 2] = [
        ("é =<b>/xbuild", b"cp Source/echo xrun"),
        ("é =<b>/Source/echo", b"cat"),
    ];
    zip(&scratch.path("a=b c.zip"), &files);
    let ran = scratch.run("check course --submission 'a=b c.zip'");
    ran.exits(0).says("8 passed");
}

#[test]
fn a_failed_build_is_shown_once_with_its_log() {
    let scratch = echoing();
    scratch.script(
        "team/xbuild",
        "printf 'a.c:1: \\033[1mno such type\\n' >&2; exit 1",
    );
    let ran = scratch
        .run("check course --submission team --json out.json")
        .exits(1)
        .never_says("\x1b")
        .prints("check-build-failed");
    assert_eq!(ran.stdout.matches("no such type").count(), 1);
    assert_eq!(scratch.json("out.json")["cases"][7]["verdict"], "not-run");
}

#[test]
fn of_two_folders_subdir_chooses_one() {
    let scratch = echoing();
    scratch
        .script("team/04/xrun", "echo old")
        .script("team/05/xrun", "cat");
    let check = |more: &str| scratch.run(&format!("check course --submission team {more}"));
    check("").refuses("(04, 05); --subdir says which");
    check("--subdir 05").exits(0);
    check("--subdir 04")
        .exits(1)
        .says("--subdir 04 --submission team");
}

#[test]
fn cases_that_run_at_once_do_not_share_a_scratch_file() {
    let scratch = echoing();
    scratch.script("team/xrun", "cat >> input; sleep 0.05; cat input");
    scratch
        .run("check course --submission team --jobs 4")
        .exits(0);
}

#[rstest]
#[case("course --submission nowhere", 2, "cannot read nowhere")]
#[case(
    "course --submission team/xrun.sh",
    2,
    "no folder, archive or source file"
)]
#[case("course --submission team -- cat", 2, "cannot be used with")]
#[case("course --subdir 05 -- cat", 2, "are for a --submission")]
#[case("--submission team", 2, "name the contract")]
#[case(
    "course --submission team",
    1,
    "there is no xrun in the top folder, only xrun.sh"
)]
#[case(
    "course --submission team",
    1,
    "holds code.rar, but only .zip, .tar and .tar.gz are unpacked"
)]
#[case(
    "course --submission slow --build-timeout 0.1",
    1,
    "still running after 0.1 s"
)]
fn a_slip_is_named(#[case] arguments: &str, #[case] status: i32, #[case] cause: &str) {
    let scratch = echoing();
    scratch
        .script("team/xrun.sh", "cat")
        .write("team/code.rar", "");
    scratch.script("slow/xbuild", "sleep 100");
    scratch
        .run(&format!("check {arguments}"))
        .ends(status, cause);
}

#[test]
fn a_submission_is_checked_and_hunted_under_the_core_rules() {
    let scratch = Scratch::new();
    scratch.script("team/xrun", "exec $TESTFEST reference --stream");
    let skipped = |more: &str| {
        let line =
            format!("check spit --submission team --stream --no-sandbox --json out.json {more}");
        scratch.run(&line).exits(0);
        scratch.read("out.json").contains("which is left out")
    };
    assert!(skipped(""));
    assert!(!skipped("--all-rules"));
    scratch
        .run("hunt spit --cases 5 --stream --no-sandbox --submission team")
        .exits(0);
}

#[test]
fn a_makefile_builds_the_entry_point() {
    if !has(&["make"]) {
        return;
    }
    let scratch = echoing();
    let layout = "[submission]\nrun = 'xboard'\nbuild = 'Makefile'\n";
    scratch
        .write(
            "course/contract.toml",
            scratch.read("course/contract.toml") + layout,
        )
        .write("team/5/makefile", "xboard:\n\techo cat > xboard\n");
    scratch.run("check course --submission team").exits(0);
}

#[test]
fn no_copy_is_left_behind_even_after_ctrl_c() {
    let scratch = echoing();
    fs::create_dir(scratch.path("tmp")).unwrap();
    let check = || {
        let mut command = scratch.command(["check", "course", "--submission", "team"]);
        command
            .env("TMPDIR", scratch.path("tmp"))
            .stdout(Stdio::null());
        command
    };
    let left = || fs::read_dir(scratch.path("tmp")).unwrap().count();
    let lock = "mkdir -p a/b; chmod 0 a/b a";
    scratch.script("team/xrun", &format!("{lock}; cat"));
    Ran::from(check().output().unwrap()).exits(0);
    assert_eq!(left(), 0);

    // The sandbox would not let it say that it has started.
    let started = scratch.path("started");
    let wait = format!("{lock}; touch '{}'; sleep 100", started.display());
    scratch.script("team/xbuild", &wait);
    let mut running = Running(check().arg("--no-sandbox").spawn().unwrap());
    eventually("the build starts", || started.exists());
    kill_process(Pid::from_child(&running.0), Signal::INT).unwrap();
    assert!(!running.0.wait().unwrap().success());
    assert_eq!(left(), 0);
}

#[test]
fn in_a_fest_a_bad_hand_in_hurts_only_its_team() {
    let Some(class) = Class::empty() else { return };
    class
        .team("_staff", &right(), &[])
        .team("é =<b>", &right(), &[]);
    let program = right();
    let climbing = [("xrun", program.as_bytes()), ("../../../../loose", b"")];
    zip(&class.path("teams/climber.zip"), &climbing);
    zip(&class.path("teams/swollen.zip"), &[("xrun", b"cat")]);
    let mut swollen = fs::read(class.path("teams/swollen.zip")).unwrap();
    // The size that the zip's index gives for the unpacked file.
    let index = swollen
        .windows(4)
        .rposition(|it| it == b"PK\x01\x02")
        .unwrap();
    swollen[index + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    class
        .write("teams/swollen.zip", swollen)
        .write("teams/torn.zip", "PK");
    class.cross("");
    let outcome = Outcome::of(&class);
    for team in ["_staff (2)", "é =<b>", "climber"] {
        assert_eq!(outcome.points(team)[3], 100.0, "{team}");
    }
    for (team, cause) in [("swollen", "more than 256 MiB"), ("torn", "torn.zip")] {
        let team = outcome.team(team);
        assert_eq!(team["status"], "not-collected");
        assert!(team["cause"].as_str().unwrap().contains(cause), "{team}");
    }
    assert!(
        outcome.team("climber")["notes"]
            .to_string()
            .contains("left out ../")
    );
}

#[test]
fn a_lone_file_of_classes_is_a_submission() {
    let scratch = Scratch::new();
    scratch.write("notes.rb", "puts 1\n");
    scratch
        .run("check spit --submission notes.rb")
        .exits(1)
        .says("no .rb file has one of the assignment's classes");
    if has(&["ruby"]) {
        let right = "check spit --submission $REPO/examples/spit-ruby/right/spit.rb";
        scratch.run(right).exits(0);
    }
}
