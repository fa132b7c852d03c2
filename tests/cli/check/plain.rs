//! Failures that are told plainly, with no guess at the program's logic.

use rstest::rstest;

use crate::support::{Scratch, has};

const CONTRACT: &str = r#"
name = "sum"
compare = "text"
reference = "python3 sum.py"
suite = "tests"
rule = [{ name = "all", text = "Every number is added." }, { name = "empty", text = "There may be none." }]
mutant = [
  { name = "mute", rule = "all", as-if = "one number had no sum", env = { BUG = "mute" } },
  { name = "peek", rule = "empty", as-if = "the first of no numbers were read", env = { BUG = "peek" } },
]
"#;
const READS: &str = "import os, sys\nn = [int(x) for x in sys.stdin.read().split()[1:]]\n";
const SUMS: &str = "if os.getenv('BUG') == 'peek': n[0]\n\
    if os.getenv('BUG') != 'mute' or len(n) != 1: print('Total:', sum(n))";

#[rstest]
#[case::silent("", &["wrong: the program printed nothing"], false)]
#[case::form("print('total:%d' % sum(n))", &["only in letter case and spacing"], false)]
#[case::like_a_mutant("n[0]\nprint('Total:', sum(n))", &["crash: IndexError at s.py:3"], true)]
#[case::on_other_tests_too("n[1]\nprint('Total:', sum(n))", &["crash: IndexError"], false)]
#[case::two_crashes(
    "1 / len(n)\nn[1]\nprint('Total:', sum(n))",
    &["1 × crash: ZeroDivisionError at s.py:3", "2 × crash: IndexError at s.py:4"],
    false
)]
fn the_plain_thing_is_said(#[case] code: &str, #[case] said: &[&str], #[case] is_diagnosed: bool) {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    for (index, (input, sum)) in [("0", 0), ("1 4", 4), ("1 5", 5), ("2 1 2", 3)]
        .iter()
        .enumerate()
    {
        scratch.write(format!("tests/{index}-in.txt"), input);
        scratch.write(format!("tests/{index}-out.txt"), format!("Total: {sum}"));
    }
    scratch.write("contract.toml", CONTRACT);
    scratch.write("sum.py", [READS, SUMS].concat());
    scratch.write("s.py", [READS, code].concat());
    let ran = scratch.run("check . --no-sandbox -- python3 s.py").exits(1);
    let ran = said.iter().fold(ran, |ran, text| ran.says(text));
    match is_diagnosed {
        true => ran.says("behaves as if the first of no numbers were read"),
        false => ran.never_says("sum.all").never_says("sum.empty"),
    };
}

#[test]
fn a_drivers_last_words_are_shown_under_tokens() {
    let scratch = Scratch::new();
    let contract = "name = 'talk'\ncompare = 'tokens'\nsuite = 't'\ndriver = 'talk'";
    scratch.write("contract.toml", contract);
    scratch.write("t/1-in.txt", "7").write("t/1-out.txt", "");
    scratch.script("talk", "echo your move left the board");
    let ran = scratch.run("check . --no-sandbox -- true").exits(1);
    ran.says("the driver's last line is: your move left the board");
}

#[test]
fn a_program_that_fails_most_cases_is_shown_one_on_one_screen() {
    let scratch = Scratch::new();
    scratch.write(
        "contract.toml",
        "name = 'echo'\ncompare = 'text'\nsuite = 't'",
    );
    for index in 10..32 {
        let input = format!("{index}\n").repeat(50);
        scratch.write(format!("t/{index}-in.txt"), input);
        scratch.write(format!("t/{index}-out.txt"), "right");
    }
    scratch.script(
        "begun",
        "read n; seq 50 >&2; [ $n -lt 15 ] || { seq 50; exit 1; }",
    );
    let ran = scratch.run("check . --no-sandbox -- ./begun").exits(1);
    ran.prints("mostly-unwritten");
}
