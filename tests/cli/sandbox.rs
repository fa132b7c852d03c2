//! What a submission can and cannot reach in a fest.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use rstest::rstest;

use crate::fest::class::{CROSS, Class, Outcome, right};
use crate::support::{Ran, TESTFEST, has};

/// Adds a team that answers only if a shell command succeeds, and so tells whether it does.
fn probe(class: &Class, name: &str, command: &str) {
    let program = format!("{{ {command}\n}} </dev/null >&2 || exit 9\n{}", right());
    class.team(name, &program, &[1]);
}

/// The teams that passed every case.
fn passing(class: &Class) -> Vec<String> {
    let outcome = Outcome::of(class);
    let teams = outcome.0["teams"].as_array().unwrap()[1..].iter();
    let names = teams.map(|team| team["name"].as_str().unwrap().to_owned());
    let has_passed =
        |name: &String| outcome.team(name)["status"] == "ok" && outcome.verdicts(name).is_empty();
    names.filter(has_passed).collect()
}

/// Probes for what must stay hidden, the kit being at `kit`.
fn probe_secrets(class: &Class, kit: &Path) {
    let contract = class.read("course/contract.toml");
    let contract = format!("generator = 'staff/generate'\n{contract}");
    class.script("course/staff/generate", "echo 1");
    class.write("course/contract.toml", contract);
    for (name, path) in [
        ("kit", kit.to_owned()),
        ("neighbour", class.path("teams/plain/xrun")),
        ("solution", class.path("course/staff/xrun")),
        ("generator", class.path("course/staff/generate")),
        ("suite", class.path("course/tests/small/ex0.txt")),
    ] {
        probe(class, name, &format!("test -s '{}'", path.display()));
    }
    let results = format!("test -d '{}'", class.path("out/store").display());
    probe(class, "results", &results);
    probe(class, "plain", "true");
}

#[test]
fn what_is_within_reach_without_the_sandbox_is_out_of_reach_in_it() {
    let Some(class) = Class::empty().filter(|_| has(&["bash"])) else {
        return;
    };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    probe(
        &class,
        "listener",
        &format!("bash -c ': </dev/tcp/127.0.0.1/{port}'"),
    );
    probe(
        &class,
        "process",
        &format!("test -d /proc/{}/fd", std::process::id()),
    );
    probe(
        &class,
        "variable",
        "grep -qs MARKER_OF_THE_[T]EST /proc/$$/environ /proc/$PPID/environ",
    );
    probe_secrets(&class, TESTFEST.as_ref());
    let cross = |more: &str| {
        let mut command = class.command(format!("{CROSS} {more}").split_whitespace());
        Ran::from(command.env("MARKER_OF_THE_TEST", "1").output().unwrap()).exits(0);
        passing(&class)
    };
    assert_eq!(cross(""), ["plain"]);
    assert_eq!(cross("--no-sandbox").len(), 10);
}

#[test]
fn a_bind_shows_a_toolchain_but_not_what_is_hidden_in_it() {
    let Some(class) = Class::empty() else { return };
    let kit = class.path("bin/kit");
    class.script("bin/lathe", "true");
    // By another process, so that no child of this one holds the file open when it is run.
    assert!(
        Command::new("cp")
            .arg(TESTFEST)
            .arg(&kit)
            .status()
            .unwrap()
            .success()
    );
    probe_secrets(&class, &kit);
    probe(&class, "toolchain", "lathe");
    probe(
        &class,
        "writer",
        &format!("touch '{}'", class.path("bin/new").display()),
    );
    let mut command = Command::new(&kit);
    command.args(CROSS.split(' ')).args(["--bind", "."]);
    Ran::from(command.current_dir(class.path("")).output().unwrap()).exits(0);
    assert_eq!(passing(&class), ["plain", "toolchain"]);
}

#[test]
fn a_program_has_a_little_room_and_none_of_its_own_expected_files() {
    let Some(class) = Class::empty() else { return };
    let fresh =
        "for f in new ../submission/newer ~/home /tmp/tmp /dev/shm/shm; do mkdir $f || exit; done";
    probe(&class, "scratch", fresh);
    probe(&class, "locale", "[ $(printf é | wc -m) = 1 ]");
    probe(
        &class,
        "devices",
        "head -c 1 /dev/urandom /dev/random /dev/zero /dev/stdin >/dev/null",
    );
    probe(
        &class,
        "expected",
        "find /submission /.original -name 'ex*' | grep .",
    );
    probe(
        &class,
        "disk",
        "fallocate -l 70M big || fallocate -l 70M /tmp/big",
    );
    probe(
        &class,
        "system",
        "test -w /usr -o -w /etc -o -w /dev -o -w / -o -w /.original",
    );
    class.cross("");
    assert_eq!(passing(&class), ["devices", "locale", "scratch"]);
}

#[test]
fn a_child_that_leaves_its_session_dies_with_the_sandbox() {
    let Some(class) = Class::empty().filter(|_| has(&["setsid"])) else {
        return;
    };
    let seconds = format!("100.{}", std::process::id());
    probe(
        &class,
        "parent",
        &format!("setsid sleep {seconds} >/dev/null 2>&1 & sleep 0.05"),
    );
    class.cross("");
    assert_eq!(passing(&class), ["parent"]);
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut commands = processes.flat_map(|it| fs::read_to_string(it.path().join("cmdline")));
    assert!(!commands.any(|command| command.contains(&seconds)));
}

#[test]
fn a_python_program_may_write_its_caches_and_share_memory() {
    let Some(class) = Class::empty().filter(|_| has(&["python3"])) else {
        return;
    };
    let main = "#!/usr/bin/env python3\nimport multiprocessing, os, tempfile, twice\n\
                multiprocessing.Lock(), tempfile.TemporaryFile(), os.listdir('__pycache__')\n\
                print(twice.of(int(input())))\n";
    class
        .write("teams/snake/xrun", main)
        .write("teams/snake/twice.py", "def of(n): return 2 * n\n");
    class.cross("");
    assert_eq!(passing(&class), ["snake"]);
}

#[rstest]
#[case::missing(None, "bubblewrap is not installed")]
#[case::refused(
    Some("echo 'bwrap: No permissions' >&2; exit 1"),
    "bwrap: No permissions"
)]
fn without_a_working_bubblewrap_no_fest_is_held(#[case] bwrap: Option<&str>, #[case] cause: &str) {
    let Some(class) = Class::of_three() else {
        return;
    };
    if let Some(script) = bwrap {
        class.script("bin/bwrap", script);
    }
    let mut command = class.command(CROSS.split(' '));
    Ran::from(command.env("PATH", class.path("bin")).output().unwrap())
        .refuses(cause)
        .says("apt install bubblewrap")
        .says("--no-sandbox");
    assert!(!class.path("out/grades.csv").exists());
}

#[rstest]
#[case("/", "a program must not share")]
#[case("nowhere", "--bind nowhere")]
fn a_bad_bind_is_refused(#[case] path: &str, #[case] cause: &str) {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.run(&format!("{CROSS} --bind {path}")).refuses(cause);
}

#[test]
fn the_staffs_solution_is_confined_unless_that_breaks_it() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[7]);
    let trace = class.path("trace");
    let write = format!("echo $n >> '{}'", trace.display());
    let traces = |on_failure: &str| {
        let solution = format!("read n; {write} || {on_failure}; echo $((n * 2))");
        class.script("course/staff/xrun", &solution);
        let warnings = class.cross("").stderr;
        assert_eq!(Outcome::of(&class).tests("anvil", "standing"), ["valid"]);
        let is_traced = class.read("trace").lines().any(|line| line == "7");
        let warned = warnings.matches("reads the teams' inputs unconfined");
        assert_eq!(warned.count(), usize::from(is_traced), "{warnings}");
        let stated = Outcome::of(&class).0["warnings"].to_string();
        assert_eq!(stated.contains("unconfined"), is_traced, "{stated}");
        is_traced
    };
    assert!(!traces("true"));
    assert!(traces("exit 1"));

    let said = class.cross("--unconfined-reference").never_says("warning");
    said.says("unconfined-reference: none → yes");
}

#[test]
fn a_hiccup_does_not_let_the_staffs_solution_out() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[7]);
    let [once, trace] = ["once", "trace"].map(|file| class.path(file).display().to_string());
    let solution =
        format!("mkdir {once} && echo oops\nread n; echo $n >> {trace}; echo $((n * 2))");
    class.script("course/staff/xrun", &solution);
    class.cross("").never_says("unconfined");
    assert!(!class.read("trace").lines().any(|line| line == "7"));
}
