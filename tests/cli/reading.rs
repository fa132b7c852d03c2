//! The commands that only read: `reference`, `explain` and `rules`.

use std::fs::File;

use rstest::rstest;

use crate::support::{Ran, Scratch};

fn reference(options: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let scratch = Scratch::new();
    let stdin = File::open(scratch.write("input", input).path("input")).unwrap();
    scratch
        .command(["reference"].iter().chain(options))
        .stdin(stdin)
        .output()
        .unwrap()
        .into()
}

#[test]
fn the_reference_answers_in_canonical_form() {
    let ran = reference(&[], "<pile first='q'><play card='K'/></pile>").exits(0);
    assert_eq!(
        ran.stdout,
        "<results>\n  <step top=\"13\"/>\n  <end pile=\"12 13\"/>\n</results>\n"
    );
}

#[rstest]
#[case("<Turn/>".to_owned(), "<stdin>:1:1: <Turn> is not allowed as the root")]
#[case("<Turn/>".to_owned(), "hint: names are lower case: write <turn>")]
#[case(String::new(), "empty")]
#[case(" ".repeat(2 << 20), "limit of 1 MiB")]
#[case(format!("<eliminate>{}</eliminate>", "<reset/>".repeat(10_001)), "limit of 10,000")]
fn an_invalid_input_gets_no_answer(#[case] input: String, #[case] message: &str) {
    assert_eq!(reference(&[], input).refuses(message).stdout, "");
}

#[test]
fn a_stream_is_answered_line_for_line_up_to_its_first_invalid_input() {
    let ran = reference(
        &["--stream"],
        "<pile first='1'/>\r\n\n<entry value='3'/>\n<pile/>\n",
    )
    .refuses("<stdin>:4:1");
    let answers = r#"<results><end pile="1"/></results>
<results><step value="3" text="3" selected="false"/></results>
"#;
    assert_eq!(ran.stdout, answers);
}

#[test]
fn explain_gives_each_step_its_rules_and_a_picture() {
    let scratch = Scratch::new();
    scratch.write(
        "in.xml",
        "<!-- \u{9b}Two plays. --><pile first='K'><play card='A'/><play card='Q'/></pile>",
    );
    let ran = scratch
        .run("explain in.xml")
        .exits(0)
        .says("\\u{9b}Two plays.");
    ran.prints("explain");
    scratch
        .run("explain in.xml --step 2")
        .exits(0)
        .says("spit.sequence")
        .never_says("spit.no-wrap");
    scratch
        .run("explain in.xml --step 9")
        .refuses("there is no step 9");
    scratch
        .run("explain spit/wrap/ace-on-king")
        .exits(0)
        .says("spit.no-wrap");
    scratch
        .run("explain nothing.xml")
        .refuses("cannot read nothing.xml");
}

#[rstest]
fn every_rule_is_listed_with_a_fixture_that_shows_it(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let listing = Scratch::new()
        .run(&format!("rules {game}"))
        .exits(0)
        .says("(core)")
        .says("(ruling)")
        .stdout;
    let rules: Vec<_> = listing
        .split("\n\n")
        .filter(|entry| entry.starts_with(game))
        .collect();
    assert!(rules.len() >= 17);
    for rule in rules {
        assert!(rule.contains(&format!("shown by {game}/")), "{rule}");
    }
}

#[rstest]
#[case("doubles-face-open", 0, "Step 5: roll 3 3")]
#[case("losing-rolls/doubles-face-open", 0, "Step 5: roll 3 3")]
#[case("doubles-face-opn", 2, "did you mean doubles-face-open?")]
#[case("face-open", 2, "there is no such file or fixture")]
#[case("no-actions", 2, "spit/pile/no-actions")]
fn explain_takes_the_end_of_a_name(#[case] name: &str, #[case] status: i32, #[case] text: &str) {
    Scratch::new()
        .run(&format!("explain {name}"))
        .ends(status, text);
}

#[test]
fn a_step_that_no_rule_decides_cites_none() {
    let ran = Scratch::new().run("explain ingenious/bonus/example --step 4");
    let ran = ran.exits(0).says("the fault ends the turn");
    ran.never_says("answer) by").never_says("Rules");
}
