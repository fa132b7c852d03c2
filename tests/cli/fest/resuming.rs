//! Nothing is lost, nothing is run twice, and nothing stale is reused.

use std::fs;
use std::process::Command;

use super::class::{CROSS, Class, Outcome, right};
use crate::support::{Ran, TESTFEST, eventually};

#[test]
fn an_unchanged_fest_starts_no_teams_program_at_all() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.script("teams/anvil/xbuild", "true");
    let scripts = ["teams/anvil/xbuild", "teams/bolt/xrun"];
    for script in scripts {
        let signed = format!("\necho {script} >> {}\n", class.path("ran").display());
        class.write(script, class.read(script).replacen('\n', &signed, 1));
    }
    class.tests("teams/drum/Tests", &[3]);
    class.cross("--no-sandbox");
    let (ran, sheets) = (class.read("ran"), class.sheets());
    assert!(scripts.iter().all(|script| ran.contains(script)), "{ran}");

    class
        .cross("--no-sandbox")
        .says("Runs: 0 made, 27 reused. Builds: 0 made, 4 reused.")
        .says("No grade moved");
    assert_eq!((class.read("ran"), class.sheets()), (ran, sheets));
}

#[test]
fn a_resubmission_runs_only_what_changed_and_the_grades_that_moved_are_listed() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("");
    let first = class.read("out/history/1.json");

    class.team("bolt", &right(), &[]);
    class
        .cross("")
        .says("anvil: 102.00 → 101.00")
        .says("bolt: 56.00 → 91.00")
        .never_says("cog: ");
    assert_eq!(Outcome::of(&class).work(), [9, 18, 1]);

    // A new test is run on each program, and is no new program.
    class.tests("teams/cog/Tests", &[3, 0, 77]);
    class
        .cross("--suite-weight 60")
        .says("suite-weight: 30 → 60");
    assert_eq!(Outcome::of(&class).work(), [3, 27, 0]);
    assert_eq!(class.sheets(), class.fresh_sheets("--suite-weight 60"));
    assert_eq!(class.read("out/history/1.json"), first);
    let third = class.json("out/history/3.json");
    assert_eq!(third["grades"]["cog"]["suite"], 20.0);
}

#[test]
fn no_verdict_is_reused_under_other_limits_or_another_sandbox() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[]);
    for options in [
        "",
        "--timeout 99",
        "--memory 999",
        "--no-sandbox",
        "--forget no-sandbox --bind /usr/share/misc",
    ] {
        class.cross(options).says("Runs: 4 made, 0 reused");
    }
    let ran = class.cross("--jobs 3 --forget bind --forget memory");
    ran.says("Runs: 0 made, 4 reused");
    class
        .cross("--redo anvil")
        .says("Runs: 4 made, 0 reused. Builds: 1 made");
}

#[test]
fn no_verdict_is_reused_once_the_toolchain_has_changed() {
    let Some(class) = Class::empty() else { return };
    let library = class.path("tools/lib/double");
    class.team("anvil", &format!(". {}", library.display()), &[]);
    class.write(&library, "exit 1");
    class.cross("--bind tools");
    class.cross("--bind tools").says("Runs: 0 made");
    class.write(&library, right());
    class.cross("--bind tools").says("anvil: 0.00 → 100.00");
}

#[test]
fn no_verdict_is_reused_once_answers_compare_differently() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &format!("echo\n{}", right()), &[]);
    class.cross("");
    assert_eq!(Outcome::of(&class).points("anvil")[3], 0.0);
    let contract = class.read("course/contract.toml");
    class.write(
        "course/contract.toml",
        contract + "ignore = ['blank-lines']\n",
    );
    class.cross("").says("anvil: 0.00 → 100.00");
}

#[test]
fn a_fest_that_is_killed_at_any_moment_resumes_to_the_same_grades() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.script("teams/anvil/xbuild", "sleep 0.2; mv later xrun");
    class.script("teams/anvil/later", &format!("sleep 0.02\n{}", right()));
    class.script("teams/anvil/xrun", "echo not built");
    let exists = |path: &str| class.path("out").join(path).exists();
    let moments: [&dyn Fn() -> bool; 8] = [
        &|| exists("fest.lock"),
        &|| exists("store/scratch"),
        &|| exists("store/answers"),
        &|| exists("store/builds"),
        &|| class.stored_runs() >= 1,
        &|| class.stored_runs() >= 14,
        &|| class.stored_runs() >= 27,
        &|| exists("grades.csv"),
    ];
    for has_come in moments {
        let mut fest = class.start("");
        eventually("the moment comes", || {
            has_come() || fest.0.try_wait().unwrap().is_some()
        });
    }
    class.cross("").says("Runs: 0 made, 27 reused");
    assert_eq!(class.sheets(), class.fresh_sheets(""));
    assert_eq!(Outcome::of(&class).points("anvil")[3], 102.0);
}

#[test]
fn a_torn_line_costs_one_run() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("");
    let sheets = class.sheets();
    // The right program's, which ends with a case. The others' end with probes.
    let logs = class
        .logs()
        .into_iter()
        .map(|log| (fs::read(&log).unwrap(), log));
    let (whole, log) = logs.min_by_key(|(whole, _)| whole.len()).unwrap();
    fs::write(log, &whole[..whole.len() - 20]).unwrap();
    class.cross("").says("Runs: 1 made, 26 reused");
    class.cross("").says("Runs: 0 made, 27 reused");
    assert_eq!(class.sheets(), sheets);
}

#[test]
fn a_program_that_is_killed_from_outside_is_run_again() {
    let Some(class) = Class::empty() else { return };
    let once = format!("mkdir {} && kill -9 $$", class.path("once").display());
    class.team("anvil", &format!("{once}\n{}", right()), &[]);
    class.cross("--no-sandbox");
    assert_eq!(Outcome::of(&class).points("anvil")[3], 100.0);
}

#[test]
fn a_second_fest_on_one_folder_is_refused() {
    let Some(class) = Class::empty() else { return };
    class.gatekeeper("anvil");
    let mut first = class.start("--no-sandbox --timeout 600");
    class.await_gate();
    for second in [CROSS, &format!("{CROSS} --shard 1/2"), "merge out"] {
        class.run(second).refuses("is already running in");
    }
    class.open_gate();
    assert!(first.0.wait().unwrap().success());
    assert_eq!(Outcome::of(&class).points("anvil")[3], 100.0);
}

/// Holds the fest again and again on a disk that starts full, with a little more room each time.
#[test]
fn a_full_disk_is_an_error_and_nobodys_verdict() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.script("teams/anvil/xbuild", "head -c 200000 /dev/zero > table");
    let script = format!(
        "cat /dev/zero > disk/filler 2> /dev/null
         until '{TESTFEST}' cross course teams --out disk/out --no-sandbox 2> error; do
             [ $? = 2 ] && grep -E 'No space left|is full' error && [ -s disk/filler ] || exec cat error
             truncate -s -32K disk/filler
         done
         cp -R disk/out out"
    );
    fs::create_dir(class.path("disk")).unwrap();
    let mut small_disk = Command::new("bwrap");
    small_disk
        .args(["--dev-bind", "/", "/", "--size", "4194304", "--tmpfs"])
        .arg(class.path("disk"))
        .args(["sh", "-c", &script])
        .current_dir(class.path(""));
    Ran::from(small_disk.output().unwrap())
        .exits(0)
        .says("No space left")
        .says("Report: disk/out/index.html");
    assert_eq!(class.sheets(), class.fresh_sheets("--no-sandbox"));
}
