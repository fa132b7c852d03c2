//! Whatever a program does, it gets the right verdict and leaves nothing behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::piles::{RIGHT, verdicts, with_suite};
use crate::support::{Ran, Scratch, eventually, has};

fn check(scratch: &Scratch, script: &str, options: &str) -> Ran {
    scratch.script("xrun", script);
    scratch.run(&format!(
        "check spit --suite suite --json report.json {options} -- ./xrun"
    ))
}

fn is_alive(scratch: &Scratch, file_with_id: &str) -> bool {
    let id = scratch.read(file_with_id).trim().parse().unwrap();
    test_kill_process(Pid::from_raw(id).unwrap()).is_ok()
}

#[rstest]
#[case::right(RIGHT, "pass", "1 passed")]
#[case::spelled_otherwise(
    "$TESTFEST reference | sed \"s/\\\"/'/g; s/'6'/' 06 '/; s/$/\\r/\"",
    "pass",
    "1 passed"
)]
#[case::right_but_fails(
    "$TESTFEST reference; exit 3",
    "pass",
    "right, but the program exited with status 3"
)]
#[case::chatty_on_stderr("yes | head -c 3000000 >&2; $TESTFEST reference", "pass", "1 passed")]
#[case::wrong(
    "$TESTFEST reference | sed 's/top=.6./top=\"5\"/'",
    "wrong",
    "breaks spit.sequence"
)]
#[case::too_short("echo '<results/>'", "wrong", "actual (the end of the answer)")]
#[case::silent("true", "malformed", "printed nothing")]
#[case::echoes("cat", "malformed", "<pile> is not allowed as the root")]
#[case::prints_around(
    "echo reading; $TESTFEST reference; echo done",
    "malformed",
    "debugging prints"
)]
#[case::prints_between(
    "$TESTFEST reference | sed '2a played'",
    "malformed",
    "debugging prints"
)]
#[case::not_utf8("printf '<results>\\377</results>'", "malformed", "not UTF-8")]
#[case::fails("echo no luck >&2; exit 1", "crash", "End of standard error no luck")]
#[case::wrong_and_fails("echo '<results/>'; exit 1", "crash", "exited with status 1")]
#[case::signalled("kill -SEGV $$", "crash", "killed by SIGSEGV")]
#[case::floods_stdout("exec yes", "output-limit", "8 MiB on standard output")]
#[case::floods_stderr("exec yes >&2", "output-limit", "64 MiB on standard error")]
fn each_behaviour_has_its_verdict(
    #[case] script: &str,
    #[case] verdict: &str,
    #[case] message: &str,
) {
    let scratch = with_suite(1);
    check(&scratch, script, "--timeout 100")
        .exits(i32::from(verdict != "pass"))
        .says(message);
    assert_eq!(verdicts(&scratch), [verdict]);
}

#[rstest]
#[case::ignores_sigterm("trap '' TERM; echo $$ >id; while :; do sleep 1; done")]
#[case::closes_its_outputs("echo $$ >id; exec sleep 600 >&- 2>&-")]
#[case::waits_for_a_child("sleep 600 & echo $! >id; wait")]
#[case::stops_itself("echo $$ >id; kill -STOP $$")]
fn a_program_that_hangs_is_killed(#[case] script: &str) {
    let scratch = with_suite(1);
    check(&scratch, script, "--timeout 1")
        .exits(1)
        .says("still running after 1 s");
    assert!(!is_alive(&scratch, "id"));
}

#[rstest]
#[case::in_its_group("sleep 600 & echo $! >id")]
#[case::in_a_new_session(
    "setsid sh -c 'echo $$ >id; exec sleep 600' & until [ -s id ]; do sleep 0.01; done"
)]
fn a_child_left_holding_the_pipe_does_no_harm_and_is_killed(#[case] leave: &str) {
    let scratch = with_suite(1);
    check(&scratch, &format!("{leave}\n{RIGHT}"), "--timeout 100").exits(0);
    assert!(!is_alive(&scratch, "id"));
}

#[test]
fn a_peak_of_memory_counts_however_brief() {
    let scratch = with_suite(3);
    // Its one buffer is full only just before it exits. The pages of a program's files are taken
    // off its peak, and those of a debug build are many.
    let burst = "dd if=/dev/zero of=/dev/null bs=180M count=1 2>/dev/null";
    let script = format!("{burst}\n{RIGHT}");
    check(&scratch, &script, "--memory 128").exits(1);
    assert_eq!(verdicts(&scratch), ["memory-limit"; 3]);
    check(&scratch, &script, "--memory 200").exits(0);
}

#[test]
fn memory_is_counted_over_the_whole_family() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = with_suite(1);
    let eat = "python3 -c 'import time; eaten = b\"x\" * (60 << 20); time.sleep(600)'";
    check(
        &scratch,
        &format!("({eat} &); {eat} & wait"),
        "--memory 100 --timeout 100",
    )
    .exits(1)
    .says("more than 100 MiB");
    assert_eq!(verdicts(&scratch), ["memory-limit"]);
}

#[rstest]
fn a_long_input_that_is_never_read_blocks_nothing(#[values("", "--stream")] options: &str) {
    let scratch = Scratch::new();
    scratch.write(
        "suite/in0.xml",
        format!(
            "<pile first='5'>{}</pile>",
            "<play card='5'/>".repeat(10_000)
        ),
    );
    let steps = "<step top='5' refused='true'/>".repeat(10_000);
    scratch.write(
        "suite/ex0.xml",
        format!("<results>{steps}<end pile='5'/></results>"),
    );
    check(&scratch, "cat suite/ex0.xml; echo", options).exits(0);
    check(
        &scratch,
        "exec sleep 600",
        &format!("{options} --timeout 0.2"),
    )
    .exits(1)
    .says("lines left out");
}

#[test]
fn a_program_gets_the_canonical_form_in_a_regular_file_or_with_raw_the_file_itself() {
    let scratch = with_suite(1);
    let script = "test -f /dev/stdin && tee got | $TESTFEST reference";
    check(&scratch, script, "").exits(0);
    assert_eq!(
        scratch.read("got"),
        "<pile first=\"5\">\n  <play card=\"6\"/>\n</pile>\n"
    );
    check(&scratch, script, "--raw").exits(0);
    assert_eq!(scratch.read("got"), scratch.read("suite/in0.xml"));
    check(&scratch, script, "--raw --stream").refuses("cannot be used with");
}

#[rstest]
fn timeouts_on_a_whole_sample_end_that_root(#[values(1, 4)] jobs: usize) {
    let scratch = with_suite(10);
    check(
        &scratch,
        "exec sleep 600",
        &format!("--timeout 0.1 --jobs {jobs}"),
    )
    .exits(1)
    .says("given up on");
    let mut verdicts = verdicts(&scratch);
    verdicts.sort();
    assert_eq!(verdicts, [&["not-run"; 2][..], &["timeout"; 8]].concat());
}

#[test]
fn two_timeouts_do_not() {
    let scratch = with_suite(4);
    let script = "input=$(cat); [ $(echo \"$input\" | wc -l) -le 4 ] && exec sleep 600; echo \"$input\" | $TESTFEST reference";
    check(&scratch, script, "--timeout 2 --jobs 1").exits(1);
    assert_eq!(verdicts(&scratch), ["timeout", "timeout", "pass", "pass"]);
}

#[test]
fn control_characters_in_output_reach_no_report() {
    let scratch = with_suite(1);
    let ran = check(
        &scratch,
        "printf '\\033[2Jout'; printf '\\033]0;err\\007' >&2",
        "--junit report.xml",
    );
    ran.exits(1)
        .says("\\u{1b}[2Jout")
        .says("\\u{1b}]0;err\\u{7}")
        .never_says("\x1b");
    assert!(!scratch.read("report.xml").contains(['\x1b', '\x07']));
}

#[test]
fn ctrl_c_stops_every_child() {
    let scratch = with_suite(1);
    scratch.script(
        "xrun",
        "setsid sh -c 'echo $$ >escaped; exec sleep 600' & echo $$ >leader; wait",
    );
    let mut command =
        scratch.command("check spit --suite suite --timeout 600 -- ./xrun".split(' '));
    let harness = command.stdout(Stdio::piped()).spawn().unwrap();
    let is_written =
        |file: &str| fs::read_to_string(scratch.path(file)).is_ok_and(|id| id.ends_with('\n'));
    eventually("the program runs", || {
        is_written("leader") && is_written("escaped")
    });
    kill_process(Pid::from_child(&harness), Signal::INT).unwrap();
    let output = harness.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stdout.len()), (Some(2), 0));
    assert!(!is_alive(&scratch, "leader") && !is_alive(&scratch, "escaped"));
}

#[rstest]
#[case("./missing", "no such file")]
#[case("./suite", "it is a directory")]
#[case("./plain", "run bit")]
#[case("./windows", "CRLF")]
#[case("./foreign", "names /no/python, which does not exist")]
#[case("windows", "write ./windows")]
fn a_program_that_cannot_start_is_one_message(#[case] program: &str, #[case] message: &str) {
    let scratch = with_suite(2);
    scratch.write("plain", "#!/bin/sh\n");
    scratch
        .script("windows", "")
        .write("windows", "#!/bin/sh\r\ntrue\r\n");
    scratch
        .script("foreign", "")
        .write("foreign", "#!/no/python\n");
    scratch
        .run(&format!("check spit --suite suite -- {program}"))
        .refuses(message)
        .never_says("FAIL");
}

#[test]
fn a_script_with_no_first_line_runs_as_a_shell_would_run_it() {
    let scratch = with_suite(1);
    scratch
        .script("xrun", "")
        .write("xrun", "cat suite/ex0.xml\n");
    scratch.run("check spit --suite suite -- ./xrun").exits(0);
}

mod streams {
    use super::*;

    const ONE_LINE: &str = "echo \"$line\" | $TESTFEST reference --stream";

    #[test]
    fn one_process_answers_every_case_but_for_a_sample() {
        let scratch = with_suite(12);
        check(
            &scratch,
            "echo >>starts; exec $TESTFEST reference --stream",
            "--stream --jobs 1",
        )
        .exits(0);
        assert_eq!(scratch.read("starts").len(), 1 + 3);
    }

    #[rstest]
    #[case::keeps_state("echo '<results/>'", "keeps state between cases")]
    #[case::dies("exit 1", "`crash` in the stream, but `pass` in a new process")]
    fn a_new_process_has_the_last_word(#[case] later: &str, #[case] note: &str) {
        let scratch = with_suite(3);
        let script = format!("read -r line; {ONE_LINE}; while read -r line; do {later}; done");
        check(&scratch, &script, "--stream --jobs 1")
            .exits(0)
            .says(note);
    }

    #[test]
    fn a_late_answer_is_not_taken_for_the_next_case() {
        let scratch = with_suite(1);
        scratch.write(
            "suite/in1.xml",
            "<pile first='5'><new-spit card='6'/></pile>",
        );
        scratch.write("suite/ex1.xml", scratch.read("suite/ex0.xml"));
        // Its answer to the first case, which is also right for the second, comes a line late.
        let script = "read -r line; echo thinking; read -r next && cat suite/ex0.xml && echo";
        check(&scratch, script, "--stream --jobs 1").exits(1);
        assert!(!verdicts(&scratch).contains(&"pass".to_owned()));
    }

    #[test]
    fn a_program_that_cannot_stream_is_told_so_and_waits_once() {
        let scratch = with_suite(4);
        let script = format!("echo >>starts; line=$(cat); {ONE_LINE}");
        check(&scratch, &script, "--stream --jobs 1 --timeout 2")
            .exits(0)
            .says("does not answer in a stream (does it read a line at a time");
        assert_eq!(scratch.read("starts").len(), 5);
    }
}
