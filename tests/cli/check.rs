//! `check`: suites, whose rules, and reports.

mod diagnosis;
mod plain;

use rstest::rstest;
use walkdir::WalkDir;

use crate::piles::{RIGHT, verdicts, with_suite};
use crate::support::{Scratch, TESTFEST, repository, snapshot};

/// Gives `in1.xml` of the pile suite a wrong answer.
const WRONG_ON_ONE: &str = "$TESTFEST reference | sed 's/pile=\"5 6 9\"/pile=\"9\"/'";
const ACE_ON_KING: &str = "<pile first='K'><play card='A'/></pile>";
const WRAPPED: &str = "<results><step top='1'/><end pile='13 1'/></results>";

#[test]
fn with_no_arguments_every_fixture_passes_in_an_empty_folder() {
    let scratch = Scratch::new();
    scratch
        .run("check --json report.json")
        .exits(0)
        .says("eliminate:")
        .says("ingenious:")
        .says("spit:");
    let files = WalkDir::new(repository("fixtures")).into_iter().flatten();
    let inputs = files.filter(|file| file.path().to_string_lossy().ends_with(".in.xml"));
    assert_eq!(verdicts(&scratch), vec!["pass"; inputs.count()]);
}

#[rstest]
fn the_reference_command_is_a_right_program(#[values("", "--stream")] stream: &str) {
    Scratch::new()
        .run(&format!("check {stream} -- $TESTFEST reference {stream}"))
        .exits(0)
        .never_says("warning");
}

#[test]
fn a_failure_gives_the_step_the_rule_the_input_and_a_command_that_repeats_it() {
    let scratch = with_suite(12);
    scratch.script(
        "my program",
        "echo oops >&2; $TESTFEST reference | sed '2s/6/7/'",
    );
    let ran = scratch
        .run("check spit --suite suite --json report.json -- './my program'")
        .exits(1);
    ran.prints("check-wrong");
    let case = &scratch.json("report.json")["cases"][1];
    assert_eq!(case["rules"][0], "spit.sequence");
    let repeat = case["repeat"]
        .as_str()
        .unwrap()
        .strip_prefix("testfest ")
        .unwrap();
    scratch
        .run(repeat)
        .exits(1)
        .says("FAIL spit/in1 ")
        .says("0 passed, 1 failed");
}

#[test]
fn tests_are_found_under_every_naming_and_in_natural_order() {
    let scratch = with_suite(1);
    let (input, expected) = (scratch.read("suite/in0.xml"), scratch.read("suite/ex0.xml"));
    for (a, b) in [
        ("IN10.XML", "Ex10.xml"),
        ("in2.xml", "ex2.xml"),
        ("1-in.xml", "1-OUT.xml"),
        ("g/a.in.xml", "g/a.ex.xml"),
    ] {
        scratch
            .write(format!("suite/{a}"), &input)
            .write(format!("suite/{b}"), &expected);
    }
    for litter in [
        ".DS_Store",
        "__MACOSX/in5.xml",
        "._in0.xml",
        "in0.xml~",
        ".svn/in6.xml",
        "notes.txt",
    ] {
        scratch.write(format!("suite/{litter}"), "litter");
    }
    std::os::unix::fs::symlink("..", scratch.path("suite/g/loop")).unwrap();
    let ran = scratch
        .run("check --suite suite --verbose")
        .exits(0)
        .never_says("warning");
    ran.says(
        "pass spit/1-in pass spit/g/a pass spit/in0 pass spit/in2 pass spit/IN10 spit: 5 passed",
    );
}

#[test]
fn files_that_belong_to_no_test_are_reported() {
    let scratch = with_suite(1);
    scratch
        .write("suite/in7.xml", ACE_ON_KING)
        .write("suite/ex8.xml", "")
        .write("suite/in9.xml.txt", "");
    scratch
        .run("check spit --suite suite")
        .exits(0)
        .prints("check-strays");
}

#[test]
fn a_bad_suite_fails_nobody_and_names_every_bad_file() {
    let scratch = with_suite(4);
    scratch.write(
        "suite/in1.xml",
        "<pile first='5'>\n  <play card='14'/>\n</pile>",
    );
    scratch.write(
        "suite/ex2.xml",
        "<results><step top='5' refused='true'/></results>",
    );
    scratch
        .write("suite/ex3.xml", "<results>\n</true></results>")
        .script("xrun", "touch ran");
    let ran = scratch
        .run("check spit --suite suite -- ./xrun")
        .refuses("3 bad tests");
    ran.prints("check-bad-suite");
    assert!(!scratch.path("ran").exists());
}

#[rstest]
#[case("check spit --suite empty", "no cases")]
#[case("check spit --suite nowhere", "nowhere")]
#[case("check spit ./xrun", "goes after `--`")]
#[case("check spit blocked/no-reserve --core-only", "all were skipped")]
#[case("check ingenius", "did you mean ingenious?")]
#[case("check spit --skip-rule spit.nowrap", "did you mean spit.no-wrap?")]
#[case("check eliminate --suite suite", "this is an input for spit")]
#[case("check spit --timeout 0", "at least")]
#[case("check spit --timeout NaN", "at least")]
#[case("check spit --json suite", "cannot write suite")]
fn a_job_that_cannot_be_done_exits_with_2(#[case] arguments: &str, #[case] message: &str) {
    with_suite(1)
        .write("empty/README", "")
        .run(arguments)
        .refuses(message);
}

#[rstest]
fn a_test_that_follows_a_fair_reading_counts_once_the_ruling_is_left_out(
    #[values("--core-only", "--skip-rule spit.no-wrap")] option: &str,
) {
    let scratch = with_suite(1);
    scratch
        .write("suite/in1.xml", ACE_ON_KING)
        .write("suite/ex1.xml", WRAPPED);
    scratch
        .run("check spit --suite suite")
        .refuses("ex1.xml: step 1");
    scratch
        .run(&format!(
            "check spit --suite suite --json report.json {option}"
        ))
        .exits(0);
    assert_eq!(verdicts(&scratch), ["pass", "pass"]);
}

#[test]
fn a_board_that_breaks_only_the_opening_is_skipped_where_that_is_left_out() {
    let scratch = Scratch::new();
    let placement = |ring| {
        format!(
            "<placement c0='RED' d0='{ring}' a0='0' c1='RED' d1='{}' a1='0'/>",
            ring - 1
        )
    };
    let score = "<score orange='0' red='0' green='0' yellow='0' purple='0' blue='0'/>";
    let rest =
        format!("<player>{score}<tile c0='RED' c1='RED'/></player><administrator/><actions/>");
    scratch.write(
        "suite/in0.xml",
        format!(
            "<turn><board players='2'>{}{}</board>{rest}</turn>",
            placement(4),
            placement(2)
        ),
    );
    scratch.write("suite/ex0.xml", "<results/>");
    scratch
        .run("check ingenious --suite suite")
        .refuses("1 bad test");
    scratch
        .run("check ingenious --suite suite --core-only")
        .says("1 skipped")
        .never_says("bad test");
}

#[test]
fn a_failure_on_a_ruling_says_that_it_is_one() {
    let scratch = Scratch::new();
    scratch.script("xrun", &format!("echo \"{WRAPPED}\""));
    scratch
        .run("check spit spit/wrap/ace-on-king -- ./xrun")
        .exits(1)
        .prints("check-ruling");
}

#[test]
fn where_the_staff_overrule_the_reference_our_rules_are_not_shown() {
    let scratch = Scratch::new();
    scratch
        .write("suite/in0.xml", ACE_ON_KING)
        .write("suite/ex0.xml", WRAPPED)
        .script("staff", "cat suite/ex0.xml");
    let options = "check spit --suite suite --reference ./staff --no-sandbox";
    scratch.run(&format!("{options} -- ./staff")).exits(0);
    scratch
        .run(&format!("{options} -- $TESTFEST reference"))
        .exits(1)
        .never_says("spit.")
        .prints("check-overruled");
}

#[test]
fn explain_gives_the_answer_of_staff_who_overrule_the_reference() {
    let scratch = Scratch::new();
    let contract = "extends = 'spit'\nreference = 'staff'";
    scratch
        .write("course/contract.toml", contract)
        .write("in0.xml", ACE_ON_KING)
        .script(
            "course/staff",
            &format!("echo '{}'", WRAPPED.replace('\'', "\"")),
        );
    scratch
        .run("explain course in0.xml")
        .exits(0)
        .says(r#"<step top="1"/>"#)
        .prints("explain-overruled");
}

#[test]
fn a_known_mistake_is_named_once_and_an_unknown_one_is_not_guessed_at() {
    let scratch = Scratch::new();
    // Drops whatever comes before `<bad>`.
    let drop = "$TESTFEST reference | awk '/<bad/ { tiles = \"\" } /<(tile|false|bad)/ { tiles = tiles $0 } END { print \"<results>\" tiles \"</results>\" }'";
    scratch
        .script("drops", drop)
        .script("never-bad", "$TESTFEST reference | grep -v '<bad'");
    let ran = scratch
        .run("check ingenious -- ./drops")
        .exits(1)
        .says("behaves as if")
        .says("(ingenious.first-fault)");
    assert_eq!(ran.stdout.matches("FAIL").count(), 1);
    let ran = scratch
        .run("check ingenious -- ./never-bad")
        .exits(1)
        .never_says("behaves as if");
    assert!(ran.stdout.matches("FAIL").count() > 3);
}

#[test]
fn a_known_failure_is_excused_until_it_passes() {
    let scratch = with_suite(3);
    scratch.script("xrun", WRONG_ON_ONE).script("fixed", RIGHT);
    scratch.write(
        "known",
        "\u{feff}# not yet\r\n\r\nspit/in1  # the pile\r\neliminate/rolling/elsewhere\r\n",
    );
    let options = "check spit --suite suite --known-failures known";
    scratch
        .run(&format!("{options} -- ./xrun"))
        .exits(0)
        .prints("check-known-failure");
    scratch
        .run(&format!("{options} -- ./fixed"))
        .exits(1)
        .prints("check-known-failure-passes");
    scratch.write("known", "spit/in1\nspit/in22\n");
    scratch
        .run(&format!("{options} -- ./xrun"))
        .refuses("known:2:1")
        .says("did you mean spit/in2?");
}

#[test]
fn a_snapshot_shows_change_and_never_decides() {
    let scratch = with_suite(2);
    let options = "check spit --suite suite --snapshots snaps";
    scratch.script("xrun", WRONG_ON_ONE);
    scratch
        .run(&format!("{options} -- ./xrun"))
        .exits(1)
        .says("2 snapshots recorded");
    let mut forced = scratch.command(format!("{options} -- ./xrun").split(' '));
    assert_eq!(
        forced
            .env("INSTA_FORCE_PASS", "1")
            .env("INSTA_UPDATE", "always")
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );

    scratch.script("xrun", RIGHT);
    for update in ["", "--update-snapshots"] {
        let ran = scratch
            .run(&format!("{options} {update} -- ./xrun"))
            .exits(0);
        ran.says("changed: spit/in1")
            .says(r#"-<end pile="9"/> +<end pile="5 6 9"/>"#);
    }
    scratch
        .run(&format!("{options} -- ./xrun"))
        .exits(0)
        .says("0 changed");
}

#[rstest]
#[case::as_released("1", 0, "0 snapshots recorded, 0 changed")]
#[case::through_an_editor("1 \r", 0, "0 snapshots recorded, 0 changed")]
#[case::from_the_future("2", 2, "needs a newer testfest")]
fn a_stored_snapshot_opens_by_its_version(
    #[case] format: &str,
    #[case] status: i32,
    #[case] message: &str,
) {
    let scratch = with_suite(1);
    let snapshot = format!(
        "---\nsource: testfest\ndescription: format {format}\n---\n<step top=\"6\"/>\n<end pile=\"5 6\"/>\n"
    );
    scratch.write("snaps/spit/in0.snap", snapshot);
    scratch
        .run("check spit --suite suite --snapshots snaps")
        .ends(status, message);
}

#[test]
fn reports_keep_their_shape() {
    let scratch = with_suite(2);
    scratch
        .write(
            "suite/<b>&\x1b.in.xml",
            "<solo hand='2' stock='' reserve='' pile1='7' pile2='10'/>",
        )
        .write("suite/<b>&\x1b.ex.xml", "<results/>")
        .script("xrun", WRONG_ON_ONE);
    scratch.run("check spit --suite suite --core-only --json out/report.json --junit report.xml -- ./xrun").exits(1).prints("check-mixed");
    snapshot("check-mixed-json", &scratch.read("out/report.json"));
    snapshot("check-mixed-junit", &scratch.read("report.xml"));
}

#[test]
fn colour_is_for_terminals_only() {
    if !crate::support::has(&["script"]) {
        return;
    }
    let has_colour = |no_colour: &str| {
        let mut script = std::process::Command::new("script");
        script.args([
            "-qec",
            &format!("'{TESTFEST}' check spit 2>/dev/null"),
            "/dev/null",
        ]);
        script
            .env("TERM", "xterm")
            .env("NO_COLOR", no_colour)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(has_colour("") && !has_colour("1"));
}

#[rstest]
fn help_fits_a_screen(#[values("", "check", "hunt", "audit", "cross")] command: &str) {
    let help = Scratch::new().run(&format!("{command} -h")).exits(0).stdout;
    assert!(help.lines().count() <= 45, "{help}");
}
