//! The keys of `contract.toml` that say how a program is run, and which answers are right.

use rstest::rstest;

use crate::support::{Scratch, has};

/// A course with these keys, whose one test has the input `1 2` and the answer `3`.
fn course(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let names = "[submission]\ninput = '*.in'\nexpected = '*.out'";
    scratch
        .write(
            "contract.toml",
            format!("name = 'sum'\nsuite = 'tests'\n{keys}\n{names}"),
        )
        .write("tests/a/1.in", "1 2\n")
        .write("tests/a/1.out", "3\n")
        .script("solve", "read a b; echo $((a + b))");
    scratch
}

#[test]
fn a_text_is_sent_as_it_was_written_whatever_editor_saved_it() {
    let scratch = course("compare = 'text'\nreference = 'wc -c'");
    scratch
        .write("tests/a/1.in", "1 2")
        .write("tests/a/2.in", "\u{feff}1\r\n2")
        .write("tests/a/2.out", "3\n");
    scratch.run("check . -- wc -c").exits(0).says("2 passed");
}

#[test]
fn a_group_with_no_expected_files_takes_the_solutions_answers() {
    let scratch =
        course("compare = 'text'\nreference = 'solve'\ngroups.bare.visibility = 'public'");
    scratch.write("tests/bare/1.in", "2 2\n");
    let elsewhere = Scratch::new();
    let copy = elsewhere.path("copy").display().to_string();
    scratch.run(&format!("publish . --out {copy}")).exits(0);
    elsewhere
        .run("check copy -- echo 4")
        .exits(0)
        .says("1 passed");
    elsewhere.run("check copy -- echo 3").exits(1);
    let ran = scratch.run("check . -- echo 3").exits(1);
    ran.says("1 passed, 1 failed").never_says("partner");
}

#[test]
fn the_sample_has_many_right_answers() {
    if !has(&["python3"]) {
        return;
    }
    let (scratch, sample) = (Scratch::new(), "$REPO/examples/many-answers");
    let check = |case, team| {
        scratch.run(&format!(
            "check {sample} {case} --submission {sample}/submissions/{team}"
        ))
    };
    check("square", "alder").exits(0);
    check("detour", "beech")
        .exits(1)
        .says("there is a shorter route");
    let audit = scratch.run(&format!("audit {sample} {sample}/submissions/alder/Tests"));
    audit.exits(0).says("1 of 1 test valid");
}

#[rstest]
#[case("", "echo 3; exit 4", 0, "1 passed")]
#[case(
    "status = 0",
    "echo 3; exit 4",
    1,
    "crash: the program exited with status 4, but should"
)]
#[case("status = 4", "echo 3; exit 4", 0, "1 passed")]
#[case(
    "status = 4",
    "echo 3",
    1,
    "wrong: the program exited with status 0, but should"
)]
#[case("status = 'failure'", "echo 5; exit 4", 1, "expected 3")]
#[case("status = 0\n[groups.a]\nstatus = 4", "echo 3; exit 4", 0, "1 passed")]
#[case("[groups.a]\ntimeout = 0.05", "sleep 5", 1, "after 0.05 s")]
#[case("args = ['x']\n[groups.a]\nargs = ['3']", "echo $@", 0, "1 passed")]
#[case("env = { N = 3 }", "echo $N", 0, "1 passed")]
#[case(
    "args = ['-f{input}']",
    "case $1 in *.in) tr -d '12 ' <${1#-f} | wc -l | tr 1 3; esac",
    0,
    "1 passed"
)]
#[case("raw = true", "tr -d '\\n' | wc -c", 0, "1 passed")]
#[case("tolerance = 0.01", "echo 3.02", 0, "1 passed")]
#[case("tolerance = 0.01", "echo nan", 1, "actual nan")]
#[case(
    "max-input = 2",
    "echo 3; head -c 9000000 /dev/zero | tr '\\0' ' '",
    0,
    "1 passed"
)]
fn a_program_is_run_and_judged_on_the_terms_of_its_test(
    #[case] keys: &str,
    #[case] program: &str,
    #[case] status: i32,
    #[case] message: &str,
) {
    let scratch = course(&format!("compare = 'tokens'\n{keys}"));
    scratch.script("program", program);
    scratch.run("check . -- ./program").ends(status, message);
}

#[rstest]
#[case("echo no; exit 9", 0, "1 passed")]
#[case("true", 1, "should refuse this input")]
#[case("kill -SEGV $$", 1, "killed by SIGSEGV")]
#[case("sh -c 'kill -SEGV $$'; exit $?", 1, "killed by SIGSEGV")]
fn an_input_that_is_to_be_refused_needs_no_expected_file(
    #[case] program: &str,
    #[case] status: i32,
    #[case] message: &str,
    #[values("", "reference = 'false'")] reference: &str,
) {
    let scratch = course(&format!(
        "compare = 'json'\ninput-format = 'bytes'\n{reference}\n[groups.bad]\nstatus = 'failure'"
    ));
    scratch
        .write("tests/bad/deep/1.in", b"\xff")
        .script("program", program);
    scratch
        .run("check . bad -- ./program")
        .ends(status, message);
}

#[test]
fn bytes_go_untouched_to_the_program_and_into_a_saved_finding() {
    let scratch = course("compare = 'bytes'\nreference = 'cat'\ngenerator = 'draw'");
    scratch.script("draw", "printf '\\377'");
    let bytes = b"\xef\xbb\xbf\xff\r\n\0";
    scratch
        .write("tests/a/1.in", bytes)
        .write("tests/a/1.out", bytes);
    scratch.write("tests/2.in", "").write("tests/2.out", "");
    scratch.run("check . -- cat").exits(0).says("2 passed");
    scratch
        .run("check . -- tr -d '\\r'")
        .exits(1)
        .says("\\xff\\r\\n");
    scratch
        .run("hunt . --cases 1 --save found -- tr -d '\\377'")
        .exits(1);
    scratch.run("check . --suite found -- cat").exits(0);
    scratch
        .run("check . --suite found -- tr -d '\\377'")
        .exits(1);
}

#[test]
fn a_test_with_its_own_arguments_is_another_case_and_is_not_streamed() {
    let scratch = course("compare = 'text'\nreference = 'solve'\nargs = ['0']");
    scratch
        .script(
            "solve",
            "while read a b; do echo $((a + b + $1 + ${2:-0})); done",
        )
        .write("tests/a/2.in", "1 2\n")
        .write("tests/a/2.in.args", "\u{feff}'4 * 2'\r\n")
        .write("tests/a/2.out", "11")
        .write("tests/a/2.args", "");
    let ran = scratch.run("check . --stream -- ./solve").exits(0);
    ran.says("2 passed")
        .says("2.args: holds the arguments of no test");
    scratch.run("audit . tests").never_says("means the same");
    scratch
        .run("check . 2 -- true")
        .says("with the arguments: 0 '4 * 2'");
    scratch.write("tests/a/2.in.args", "'open");
    scratch.run("check .").refuses("2.in.args: cannot be split");
}

#[rstest]
#[case("exit 0", 0, "1 passed")]
#[case(
    "echo \"$(cat \"$1\") is not $(cat \"$3\")\"; exit 1",
    1,
    "1 2 is not 4"
)]
#[case("echo odd >&2; exit 1", 1, "odd")]
#[case("echo lost >&2; exit 3", 2, "exited with status 3")]
#[case("kill -ABRT $$", 2, "the checker failed on sum/a/1")]
#[case(
    "echo 'Traceback (most recent call last):' >&2; exit 1",
    2,
    "it crashed"
)]
#[case(
    "{ echo 'Traceback (most recent call last):'; seq 9000; } >&2; exit 1",
    2,
    "it crashed"
)]
fn a_checker_says_yes_or_no_or_stops_the_command(
    #[case] checker: &str,
    #[case] status: i32,
    #[case] message: &str,
) {
    let scratch = course("checker = 'check'");
    scratch.script("check", checker);
    scratch.run("check . -- echo 4").ends(status, message);
}

#[rstest]
#[case(
    "checker",
    "echo never; exit 1",
    "solution is refused by the checker: never"
)]
#[case(
    "checker",
    "echo not so; cmp -s \"$2\" \"$3\"",
    "1.out: the checker refuses it: not so"
)]
#[case(
    "validator",
    "echo \"$(cat) ${TESTFEST_ARGS}\"; exit 1",
    "1.in: the validator refuses it: 1 2 -v"
)]
#[case("validator", "exit 5", "the validator failed on")]
fn nobody_is_judged_on_a_test_that_the_staff_refuse(
    #[case] key: &str,
    #[case] body: &str,
    #[case] message: &str,
) {
    let scratch = course(&format!(
        "compare = 'text'\nreference = 'solve'\nargs = ['-v']\n{key} = 'judge'"
    ));
    scratch.script("judge", body).write("tests/a/1.out", "4");
    scratch.run("check . -- cat").refuses(message);
}

#[rstest]
#[case("compare = 'text'\ntolerance = 1", "4:13: `tolerance` is for")]
#[case("compare = 'json'\ntolerance = nan", "4:13: `tolerance` is a number")]
#[case("compare = 'bytes'\nraw = false", "4:7: bytes are always")]
#[case("compare = 'text'\nmax-input = 0", "4:13: `max-input` is in MiB")]
#[case("compare = 'text'\nstatus = 'fail'", "4:10: `status` is a number")]
#[case("compare = 'text'\nstatus = 139", "4:10: a shell gives")]
#[case("compare = 'text'\nenv = { 'A=B' = 'c' }", "4:9: a variable's name")]
#[case(
    "compare = 'text'\nstream = true\nstatus = 0",
    "4:10: a stream has no exit status"
)]
#[case(
    "compare = 'text'\n[groups.b]",
    "4:9: the suite has no tests in a folder `b`"
)]
#[case("checker = 'solve'\nignore = ['case']", "4:10: the checker alone")]
#[case(
    "extends = 'spit'\nchecker = 'solve'",
    "4:11: a built-in game compares"
)]
#[case(
    "extends = 'spit'\ninput-format = 'xml'",
    "4:16: a built-in game reads"
)]
#[case("extends = 'spit'\nstatus = 1", "4:10: every input of a built-in game")]
fn a_slip_has_its_place(#[case] keys: &str, #[case] message: &str) {
    course(keys).run("check . -- cat").refuses(message);
}

#[test]
fn a_games_programs_take_terms_too() {
    let scratch = Scratch::new();
    let keys = "args = ['reference']\nenv = { A = 'b' }\nstatus = 0\nraw = true\nvalidator = 'grep -q <!--'";
    scratch.write("contract.toml", format!("extends = 'spit'\n{keys}"));
    scratch.script("program", "test $A = b && $TESTFEST \"$@\"");
    scratch.run("check . pile/one-higher -- ./program").exits(0);
    scratch
        .run("check . --stream -- ./program")
        .refuses("cannot be streamed");
}
