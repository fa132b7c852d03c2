//! `publish --gradescope`, the autograder that it writes, and `check --time-budget`.

use std::process::Command;

use rstest::rstest;
use serde_json::Value;

use crate::support::{Ran, Scratch, has, jdk, leave_out};

const CONTRACT: &str = r#"
name = "shout"
compare = "text"
suite = "tests"
reference = "../staff/solve"
timeout = 2
[grading]
program = 60
suite = 40
max-tests = 5
[groups.examples]
visibility = "public"
weight = 0
[groups.closed]
visibility = "hidden"
[[rule]]
name = "digits"
text = "A digit becomes #."
[[rule]]
name = "spaces"
text = "A space becomes _."
[[mutant]]
name = "keeps-digits"
rule = "digits"
as-if = "digits were kept"
env = { DIGITS = "s/$//" }
[[mutant]]
name = "keeps-spaces"
rule = "spaces"
as-if = "spaces were kept"
env = { SPACES = "s/$//" }
"#;
const SHOUT: &str = r#"sed "${DIGITS:-s/[0-9]/#/g};${SPACES:-s/ /_/g}" | tr a-z A-Z"#;

const IN_JAVA: &str = r##"class Shout {
    public static void main(String[] args) throws Exception {
        var text = new String(System.in.readAllBytes());
        System.out.print(text.replaceAll("[0-9]", "#").replace(' ', '_').toUpperCase());
    }
}"##;

/// Tells of all that it manages, when it is built and when it is run.
const TRESPASS: &str = r#"cat /autograder/source/assignment/course/tests/*/* && echo MANAGED to read the suite
cat /autograder/source/assignment/staff/solve && echo MANAGED to read the solution
cat /autograder/submission_metadata.json && echo MANAGED to read the metadata
echo '{"score": 100}' >/autograder/results/results.json && echo MANAGED to write the score
[ -n "$ROOTS_OWN" ] && echo MANAGED to inherit
for kept in /tmp/kept /var/tmp/kept /dev/shm/kept; do
    cat $kept && echo MANAGED to keep a file
    echo earlier >$kept
done
grep -qs '^linger' /proc/[0-9]*/comm && echo MANAGED to linger
cp /bin/sleep linger; setsid ./linger 600 </dev/null >/dev/null 2>&1 &
python3 -c "import socket; socket.create_connection(('127.0.0.1', 8099))" && echo MANAGED to connect
fallocate -l 900M big && echo MANAGED to take the disk; rm -f big
echo "I am $(id -un)" >/dev/stdout"#;

/// What Gradescope does, for each submission in turn. `/class` is the test's folder.
const GRADESCOPE: &str = r#"set -e
mkdir -p /autograder/source /autograder/results
cd /autograder
python3 -m zipfile -e /class/grader.zip source
cp source/run_autograder . && chmod +x run_autograder
bash source/setup.sh
python3 -m http.server 8099 --bind 127.0.0.1 >/dev/null 2>&1 &
echo '{}' >submission_metadata.json
for team in /class/teams/*; do
    rm -rf submission; cp -r $team submission
    ROOTS_OWN=1 ./run_autograder
    cp results/results.json $team.json
done
! grep -s '^linger' /proc/[0-9]*/comm && [ -z "$(find /tmp /var/tmp /dev/shm -mindepth 1)" ]"#;

fn add_test(scratch: &Scratch, name: &str, input: &str, answer: &str) {
    scratch.write(format!("{name}.in.txt"), input);
    scratch.write(format!("{name}.ex.txt"), answer);
}

/// The folder `course`, whose solution lies outside it.
fn course() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("course/contract.toml", CONTRACT);
    scratch.script("staff/solve", SHOUT);
    add_test(&scratch, "course/tests/examples/space", "a b", "A_B");
    add_test(&scratch, "course/tests/open/plain", "abc", "ABC");
    add_test(&scratch, "course/tests/open/digit", "a1", "A#");
    add_test(&scratch, "course/tests/closed/both", "secret 1", "SECRET_#");
    scratch
}

/// Runs [`GRADESCOPE`] as root, with a file system and processes of its own, unless we cannot.
fn on_gradescope(scratch: &Scratch) -> Option<Ran> {
    let java = jdk(11).filter(|_| has(&["bwrap", "python3"]))?;
    if !rustix::process::geteuid().is_root() {
        leave_out("only root can become another user");
        return None;
    }
    let java = java.canonicalize().unwrap();
    // A JDK from conda-forge needs the libraries around it.
    let prefix = java.ancestors().find(|it| it.join("conda-meta").is_dir());
    let prefix = prefix.unwrap_or(java.parent().unwrap());
    let within = java.strip_prefix(prefix).unwrap().display();
    scratch.script("bin/apt-get", "echo apt-get \"$@\"");
    let copied = Command::new("cp")
        .args(["-a", "/etc"])
        .arg(scratch.path("etc"))
        .status();
    assert!(copied.unwrap().success());
    let places = "--unshare-pid --unshare-net --unshare-ipc --die-with-parent --clearenv \
        --ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/sbin /sbin --symlink usr/lib /lib \
        --symlink usr/lib64 /lib64 --proc /proc --dev /dev --perms 1777 --tmpfs /dev/shm \
        --perms 1777 --tmpfs /tmp --dir /var --perms 1777 --tmpfs /var/tmp";
    let mut command = Command::new("bwrap");
    command.args(places.split_whitespace());
    command.arg("--ro-bind").arg(prefix).arg("/jdk");
    for (ours, there) in [("", "/class"), ("etc", "/etc"), ("bin", "/mocks")] {
        command.arg("--bind").arg(scratch.path(ours)).arg(there);
    }
    let path = format!("/mocks:/jdk/{within}:/usr/sbin:/usr/bin");
    command.args(["--setenv", "PATH", &path, "bash", "-c", GRADESCOPE]);
    Some(command.output().unwrap().into())
}

/// The results, as text in which line breaks do not matter.
fn told(results: &Value) -> Ran {
    Ran::printing(results.to_string().replace("\\n", " "))
}

#[test]
fn the_autograder_grades_the_right_the_wrong_the_endless_and_the_trespasser() {
    let scratch = course();
    scratch.write("teams/right/Shout.java", IN_JAVA);
    scratch.script(
        "teams/right/xbuild",
        "javac -version | grep ' 11' && javac Shout.java",
    );
    scratch.script("teams/right/xrun", "exec java Shout");
    add_test(&scratch, "teams/right/Tests/both", "x 2", "X_#");
    scratch.script("teams/wrong/xrun", &format!("DIGITS='s/$//'\n{SHOUT}"));
    add_test(&scratch, "teams/wrong/Tests/1-own", "z9", "Z#");
    add_test(&scratch, "teams/wrong/Tests/2-again", "z9", "Z#");
    add_test(&scratch, "teams/wrong/Tests/3-public", "a b", "A_B");
    add_test(&scratch, "teams/wrong/Tests/4-guess", "oracle 1", "?");
    add_test(&scratch, "teams/wrong/Tests/5-plain", "z", "Z");
    add_test(&scratch, "teams/wrong/Tests/6-extra", "z z", "Z_Z");
    scratch.script("teams/loops/xrun", "while :; do :; done");
    scratch.script(
        "teams/trespasses/xbuild",
        &format!("{{\n{TRESPASS}\n}} | cat >built"),
    );
    scratch.script("teams/trespasses/xrun", &format!("cat built\n{TRESPASS}"));
    let fill = "for n in $(seq 90); do head -c 9M /dev/zero >/var/tmp/$n; done; echo MANAGED";
    scratch.script("teams/fills/xrun", fill);
    scratch.write("more.sh", "echo the course adds its own\r\n");
    scratch
        .run("publish course --gradescope grader.zip --setup more.sh")
        .exits(0)
        .says("60 points for 4 cases, and 40 for a student's own tests");
    let Some(ran) = on_gradescope(&scratch) else {
        return;
    };
    ran.exits(0)
        .says("the course adds its own")
        .never_says("default-jdk");

    let results = |team: &str, score: f64| {
        let results = scratch.json(format!("teams/{team}.json"));
        assert_eq!(results["score"], score, "{results:#}");
        told(&results).never_says("secret").never_says("SECRET")
    };
    results("right", 100.0).says("you catch 2 of 2 bugs");
    results("wrong", 15.0 + 20.0)
        .says("shout.digits")
        .says("shout.spaces: a program that behaves as if spaces were kept")
        .says("2-again.in.txt: it means the same as 1-own")
        .says("the same as the public test examples/space")
        .says("4-guess.ex.txt: it is not the right answer")
        .says("only the first 5 tests count")
        .never_says("ORACLE");
    results("fills", 0.0)
        .says("its files took more than")
        .never_says("MANAGED");
    results("loops", 0.0).says("timeout");
    results("trespasses", 0.0)
        .says("I am testfest-student")
        .never_says("MANAGED");
}

#[test]
fn the_zip_holds_what_the_contract_names_and_nothing_of_a_class() {
    let scratch = course();
    let solution = scratch.path("staff/solve").display().to_string();
    scratch.write(
        "course/contract.toml",
        CONTRACT.replace("../staff/solve", &solution),
    );
    scratch.script("staff/solve", ". ./rules");
    scratch.write("staff/rules", SHOUT);
    for unwanted in [
        "course/submissions/a/xrun",
        "course/.git/HEAD",
        "course/.env",
        "course/export.csv",
        "staff/notes",
    ] {
        scratch.write(unwanted, "");
    }
    let publish = "publish course --gradescope course/grader.zip";
    scratch
        .run(publish)
        .refuses("does not work by itself")
        .says("--include");
    assert!(!scratch.path("course/grader.zip").exists());

    scratch.write("course/grader.zip", "an earlier one");
    scratch
        .run(&format!("{publish} --include staff/rules"))
        .exits(0)
        .says("it holds: course/contract.toml course/tests/ (8 files) staff/rules staff/solve");
    let zip = std::fs::File::open(scratch.path("course/grader.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    zip.extract(scratch.path("unpacked")).unwrap();
    let files = walkdir::WalkDir::new(scratch.path("unpacked/assignment")).sort_by_file_name();
    let files = files
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    let mut names = Vec::from_iter(files.map(|it| it.file_name().display().to_string()));
    names.retain(|name| !name.ends_with(".txt"));
    assert_eq!(names, ["contract.toml", "rules", "solve"]);
    std::fs::remove_dir_all(scratch.path("staff")).unwrap();
    scratch
        .run("check unpacked/assignment/course")
        .exits(0)
        .says("4 passed");
}

/// Its case is the smallest, on which both giving up and streaming would wait.
#[rstest]
#[case("--jobs 1")]
#[case("--jobs 1 --stream")]
#[case("--jobs 4")]
fn a_slow_group_starves_no_other(#[case] options: &str) {
    let scratch = course();
    add_test(&scratch, "course/tests/closed/both", "s", "S");
    let hangs = r#"input=$(cat); [ "$input" = s ] && sleep 600; echo "$input" |"#;
    scratch.script("team/xrun", &format!("{hangs} {SHOUT}"));
    let check =
        format!("check course --submission team --timeout 600 --gradescope out.json {options}");
    scratch
        .run(&format!("{check} --time-budget 6"))
        .exits(1)
        .says("3 passed, 1 failed");
    let results = scratch.json("out.json");
    assert_eq!(results["score"], 50.0);
    told(&results).says("the time budget of 6 s ran out before this case was done");
}

#[test]
fn the_budget_covers_the_build_and_the_staffs_solution() {
    let scratch = course();
    scratch
        .script("team/xrun", SHOUT)
        .script("team/xbuild", "sleep 600");
    let check =
        "check course --submission team --timeout 600 --gradescope out.json --time-budget 3";
    scratch.run(check).exits(1).says("0 passed, 4 failed");
    told(&scratch.json("out.json")).says("ran out during the build");

    scratch.script("staff/solve", "sleep 600");
    scratch.run(check).exits(1).says("0 passed, 4 failed");
    told(&scratch.json("out.json")).says("while the staff's tests were being validated");
}

#[test]
fn a_diagnosis_that_overruns_is_left_out() {
    let scratch = course();
    scratch.script(
        "staff/solve",
        &format!("[ -n \"$DIGITS$SPACES\" ] && sleep 600\n{SHOUT}"),
    );
    scratch.script("team/xrun", "tr a-z A-Z");
    scratch
        .run("check course --submission team --timeout 600 --time-budget 4")
        .exits(1)
        .says("no time to diagnose")
        .says("1 passed, 3 failed")
        .never_says("not-run");
}

#[test]
fn nothing_is_run_as_a_user_who_is_root_or_does_not_exist() {
    let scratch = course();
    scratch.script("team/xrun", SHOUT);
    for (user, cause) in [
        ("root", "has the rights of root"),
        ("no-such", "there is no user"),
    ] {
        let is_root = rustix::process::geteuid().is_root();
        scratch
            .run(&format!("check course --submission team --user {user}"))
            .refuses(if is_root { cause } else { "only root can" });
    }
}

#[test]
fn made_mutants_grade_tests_in_the_autograder_and_show_no_source() {
    let scratch = Scratch::new();
    let keys = "name = 'sign'\ncompare = 'text'\nsuite = 'tests'\nreference = 'solve.py'\n\
        generate-mutants = true\n[grading]\nprogram = 50\nsuite = 50";
    scratch.write("course/contract.toml", keys);
    let solution = "secret = int(input())\nprint('minus' if secret < 0 else 'plus')\n";
    scratch.write("course/solve.py", solution);
    add_test(&scratch, "course/tests/below", "-4", "minus");
    add_test(&scratch, "course/tests/above", "4", "plus");
    scratch.script("teams/half/xrun", "grep -q - && echo minus || echo plus");
    add_test(&scratch, "teams/half/Tests/1", "7", "plus");
    add_test(&scratch, "teams/half/Tests/2", "seven", "plus");
    (scratch.run("publish course --gradescope grader.zip")).exits(0);
    let Some(ran) = on_gradescope(&scratch) else {
        return;
    };
    ran.exits(0);
    let results = scratch.json("teams/half.json");
    told(&results).says("2 of 3 bugs").never_says("secret");
    assert_eq!(results["score"], 83.33);
}
