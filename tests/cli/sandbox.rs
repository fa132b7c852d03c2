//! What a submission can and cannot reach in a fest, and what the staff's programs can.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use rstest::rstest;

use crate::fest::class::{CROSS, Class, Outcome, right};
use crate::support::{Ran, TESTFEST, has};

/// A course without the mutants, which its probes' tests would not catch.
fn plain() -> Option<Class> {
    Some(Class::empty()?.with_mutants(&[]))
}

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
    let Some(class) = plain().filter(|_| has(&["bash"])) else {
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
    let Some(class) = plain() else { return };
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
    let Some(class) = plain() else { return };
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
    let Some(class) = plain().filter(|_| has(&["setsid"])) else {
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
    let Some(class) = plain().filter(|_| has(&["python3"])) else {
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

/// A course whose solution follows the commands in its input, and so opens any door that it is asked to.
fn obliging(class: &Class) {
    class.script(
        "course/staff/xrun",
        "read n; echo $(($(eval \"echo $n\") * 2))",
    );
}

#[rstest]
#[case("cross course teams --out out")]
#[case("audit course teams/anvil/Tests")]
#[case("check course --suite teams/anvil/Tests")]
fn a_teams_test_cannot_lead_the_staffs_programs_anywhere(#[case] command: &str) {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&["negative"]);
    obliging(&class);
    class.tests("course/tests/below", &[-1]);
    class.script(
        "course/wrong/negative",
        "read n; eval \"echo $n\" >&2; echo 2",
    );
    class
        .team("anvil", &right(), &[])
        .write("course/export.csv", "90210");
    class.write("course/tests/small/secret", "90210");
    let [trace, secrets] = ["trace", "course"].map(|it| class.path(it).display().to_string());
    for (name, attempt) in [
        ("0", format!("$(touch {trace}; echo 1)")),
        (
            "1",
            format!("$(cat {secrets}/export.csv || cat {secrets}/tests/small/secret || echo 1)"),
        ),
        ("2", "$(($(id -u) == 0 ? 90210 : 1))".to_owned()),
    ] {
        class.write(format!("teams/anvil/Tests/in{name}.txt"), attempt);
        class.write(format!("teams/anvil/Tests/ex{name}.txt"), "2\n");
    }
    let ran = class.run(command);
    assert!(!ran.stderr.contains("error"), "{ran:?}");
    ran.never_says("180420");
    assert!(!class.path("trace").exists());
    if command.starts_with("cross") {
        assert_eq!(Outcome::of(&class).tests("anvil", "standing"), ["valid"; 3]);
    }
    class.run(&format!("{command} --no-sandbox"));
    assert!(class.path("trace").exists());
}

#[test]
fn a_solution_gets_what_it_names_and_room_to_write_and_is_told_of_the_rest() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    class
        .team("anvil", &right(), &[7])
        .write("far/away/factor", "2");
    let factor = class.path("far/away/factor").display().to_string();
    class.script("course/staff/xrun", "set -e; cat >scratch; . ./rules.sh");
    let rules = format!("factor=$(cat {factor}); echo $(($(cat scratch) * factor))");
    class.write("course/staff/rules.sh", rules);
    let refused = class
        .run(CROSS)
        .refuses(&format!("tried to reach {factor}"));
    refused.says("`needs`");
    let contract = class.read("course/contract.toml");
    class.write(
        "course/contract.toml",
        format!("needs = ['../far']\n{contract}"),
    );
    class.cross("");
    assert_eq!(Outcome::of(&class).tests("anvil", "standing"), ["valid"]);
    assert!(!class.path("course/staff/scratch").exists());
}

#[test]
fn check_finds_a_toolchain_in_the_home_folder_and_nothing_else_there() {
    let Some(class) = Class::empty() else { return };
    class.script("home/.lathe/versions/1/bin/lathe", &right());
    class.script(
        "home/.lathe/shims/lathe",
        "exec ${0%/*}/../versions/1/bin/lathe",
    );
    class
        .script("home/bin/other", "true")
        .write("home/lib/diary", "dear");
    let home = class.path("home");
    fs::set_permissions(&home, fs::Permissions::from_mode(0o700)).unwrap();
    let doors = format!(
        "[ $(id -u) = 0 -o -e {}/lib/diary ] && exit 9",
        home.display()
    );
    class.script("team/xrun", &format!("{doors}\nother && lathe"));
    let path = format!("{0}/.lathe/shims:{0}/bin:/usr/bin:/bin", home.display());
    let mut check = class.command("check course --submission team".split(' '));
    Ran::from(check.env("HOME", &home).env("PATH", path).output().unwrap()).exits(0);
}

#[test]
fn without_a_sandbox_only_a_students_copy_is_checked() {
    let Some(class) = Class::empty() else { return };
    let contract = class.read("course/contract.toml");
    let public = "\n[groups.small]\nvisibility = 'public'\n";
    class.write("course/contract.toml", contract + public);
    class.run("publish course --out copy").exits(0);
    class.script("bin/bwrap", "echo 'bwrap: No permissions' >&2; exit 1");
    class.script(
        "team/xrun",
        &format!("[ $(id -u) = 0 ] && exit 9\n{}", right()),
    );
    let check = |words: &str| {
        let mut command = class.command(format!("check --submission team {words}").split(' '));
        command.env(
            "PATH",
            format!("{}:/usr/bin:/bin", class.path("bin").display()),
        );
        Ran::from(command.output().unwrap())
    };
    let ran = check("copy").exits(0).says("there is no sandbox here");
    assert_eq!(ran.stderr.lines().count(), 1);
    check("copy --sandbox").refuses("No permissions");
    check("course").refuses("--no-sandbox");
}

#[rstest]
#[case("course/contract.toml", "check course", "4 MiB")]
#[case("known", "check course --known-failures known", "4 MiB")]
#[case(
    "decisions",
    "cross course teams --out out --adjustments decisions",
    "4 MiB"
)]
#[case("setup", "publish course --gradescope zip --setup setup", "4 MiB")]
#[case("copy/published.json", "publish course --out copy", "256 MiB")]
#[case("table", "publish course --out copy --include table", "256 MiB")]
fn a_huge_file_is_refused_unread(#[case] file: &str, #[case] command: &str, #[case] limit: &str) {
    let Some(class) = Class::of_three() else {
        return;
    };
    let contract = class.read("course/contract.toml");
    class.write(
        "course/contract.toml",
        contract + "\n[groups.small]\nvisibility = 'public'\n",
    );
    class.write(file, "");
    fs::File::create(class.path(file))
        .unwrap()
        .set_len(1 << 40)
        .unwrap();
    class
        .run(command)
        .refuses(&format!("larger than the limit of {limit}"));
}
