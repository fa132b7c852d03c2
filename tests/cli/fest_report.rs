//! A fest's `index.html`, used in a real browser, for a class with awkward names.

use std::fs;

use rstest::rstest;
use serde_json::json;

use crate::browser::{Browser, DOWN, ENTER, ESCAPE, Make, TAB};
use crate::support::{Scratch, has, repository};

const RIGHT: &str = "<b>";
const WRONG: &str = "=1+1";
const CRASHES: &str = "\"'><img src=x onerror=alert(1)>";
const BROKEN: &str = "écrou &amp; 10";
const NOISE: &str = "</script><script>document.title='taken'</script><!-- by Zebedee";

const CROSS: &str = "cross ingenious class --suite suite --out out --no-sandbox";

/// Copies a test of the sample class.
fn add_test(scratch: &Scratch, number: u32, to: &str) {
    for part in ["in", "ex"] {
        let from = format!("examples/class/submissions/abacus/Tests/{part}{number}.xml");
        scratch.write(
            format!("{to}.{part}.xml"),
            fs::read(repository(&from)).unwrap(),
        );
    }
}

/// Holds a fest of four teams. `WRONG` fails the staff's first test only.
fn fest() -> Scratch {
    let scratch = Scratch::new();
    add_test(&scratch, 0, "suite/</script>");
    add_test(&scratch, 1, "suite/</other");
    add_test(&scratch, 3, &format!("class/{RIGHT}/Tests/by-zebedee"));
    let programs = [
        (RIGHT, "exec $TESTFEST reference"),
        (WRONG, "$TESTFEST reference | sed 's/\"PURPLE\"/\"RED\"/'"),
        (CRASHES, "cat noise >&2; exit 1"),
        (BROKEN, "exit 1"),
    ];
    for (team, body) in programs {
        scratch.script(format!("class/{team}/xrun"), body);
    }
    scratch.write(format!("class/{CRASHES}/noise"), NOISE);
    scratch.script(
        format!("class/{BROKEN}/xbuild"),
        "echo '<i>Zebedee'; exit 1",
    );
    scratch.run(&format!("{CROSS} --suite-weight 30")).exits(0);
    scratch
}

/// One test, since starting a browser takes longer than any of its parts.
#[rstest]
fn the_report_works_in_a_browser(#[values(Make::Chromium, Make::Firefox)] make: Make) {
    let Some(browser) = Browser::start(make) else {
        return;
    };
    let scratch = fest();
    for part in [
        a_cell_opens_on_its_failure_with_the_rules_the_input_and_the_board,
        names_and_output_stay_text,
        the_keyboard_reaches_every_failure,
        for_projecting_no_name_or_grade_is_on_the_page_even_after_a_reload,
        grades_sort_by_number,
    ] {
        open(&scratch, &browser);
        part(&browser);
        assert_eq!(browser.complaints(), json!([]));
    }
    a_second_run_shows_which_grades_moved(&scratch, &browser);
    if has(&["python3"]) {
        a_comment_typed_beside_a_bug_reaches_its_teams(&browser);
    }
}

fn a_comment_typed_beside_a_bug_reaches_its_teams(browser: &Browser) {
    const COMMENT: &str = "Print \"0\", not <b>null</b> \\ é.\nAlways.";
    const CROSS: &str = "cross . class --out out --no-sandbox";
    let contract = "name = 'same'\ncompare = 'json'\nreference = 'cat'\nsuite = 'tests'\n";
    let scratch = Scratch::new();
    scratch.write("contract.toml", contract);
    for number in ["0", "1", "2"] {
        scratch.write(format!("tests/{number}-in.json"), number);
        scratch.write(format!("tests/{number}-out.json"), number);
    }
    for team in ["ash", "oak"] {
        let code = format!("n = int(input())  # {team} {NOISE}\nprint(n if n > 1 else 'null')");
        scratch.write(format!("class/{team}/same.py"), code);
    }
    scratch.run(CROSS).exits(0);
    open(&scratch, browser);
    assert_eq!(browser.texts("nav a")[1..3], ["Bugs", "Matrix"]);
    let sources = browser.texts(".bug .sources pre");
    assert!(
        sources.len() == 2 && sources[0].contains(NOISE),
        "{sources:?}"
    );
    browser.type_in(".bug textarea", COMMENT);
    browser.click(".bug h3 a");
    browser.reload();
    browser.find(".bug.linked");
    browser.click("#anonymous");
    assert!(!browser.texts("main")[0].contains("ebedee"));
    browser.click("#matrix tbody tr:last-child td");
    assert_eq!(browser.texts("#failure .actual pre"), ["null"]);
    browser.press(ESCAPE);

    browser.click("#bugs .action");
    scratch.write("bugs.toml", browser.download("bugs.toml"));
    scratch.write("contract.toml", format!("{contract}bugs = 'bugs.toml'"));
    scratch.run(CROSS).exits(0);
    assert_eq!(
        scratch.json("out/results.json")["bugs"][0]["comment"],
        COMMENT
    );
    let feedback = scratch.read("out/feedback/ash.md");
    assert!(feedback.contains("Always.") && !feedback.contains("oak"));
}

fn open(scratch: &Scratch, browser: &Browser) {
    browser.open(&scratch.path("out/index.html"));
    browser.find("#matrix");
}

/// Where a team's program meets the staff's suite.
fn staff_cell(team: &str) -> String {
    format!("#matrix tr:has(th[scope=row][title={team:?}]) td")
}

const GRADED: &str = "#grades tbody .link";

fn a_cell_opens_on_its_failure_with_the_rules_the_input_and_the_board(browser: &Browser) {
    assert_eq!(browser.texts(&staff_cell(WRONG)), ["1", ""]);
    browser.click(&staff_cell(WRONG));
    assert_eq!(
        browser.texts("#panel h2"),
        ["=1+1 passes 1 of 2 tests from Staff"]
    );
    assert_eq!(browser.texts("#panel option"), ["Staff · </script>"]);
    let sides = browser.texts("#failure .sides pre");
    assert!(
        sides[0].contains("PURPLE") && sides[1].contains("RED"),
        "{sides:?}"
    );
    let failure = browser.texts("#failure").concat();
    assert!(failure.contains(r#"<placement c0="RED" d0="4" a0="16""#));
    assert!(browser.texts("#failure summary")[0].starts_with("ingenious."));
    let is_drawn = "it.decode().then(() => it.naturalWidth > 100 && it.alt.includes('board'))";
    assert_eq!(browser.evaluate("#failure img", is_drawn), json!([true]));
    browser.click("#panel .close");

    browser.click("#tests .ranked");
    assert_eq!(
        browser.texts("#panel h2"),
        ["Staff · </script> finds 1 team"]
    );
    browser.click("#panel .close");
    browser.click("#rules li:last-child .ranked");
    assert_eq!(browser.texts("#panel option"), [WRONG]);
}

fn names_and_output_stay_text(browser: &Browser) {
    let mut names = browser.texts(GRADED);
    names.sort();
    assert_eq!(names, [CRASHES, RIGHT, WRONG, BROKEN]);
    let needy = browser.texts("#attention button");
    assert_eq!(needy, [BROKEN, CRASHES]);
    browser.click("#attention button");
    assert!(browser.texts("#panel pre").concat().contains("<i>Zebedee"));
    browser.press(ESCAPE);
    browser.click(&staff_cell(CRASHES));
    assert!(browser.texts("#failure pre").contains(&NOISE.to_owned()));
    assert_eq!(browser.texts("title"), ["Test fest: ingenious"]);
    assert_eq!(browser.texts("img, [src], #panel i").len(), 0);
}

fn grades_sort_by_number(browser: &Browser) {
    let program = "#grades th:nth-child(3) button";
    assert_eq!(browser.texts(program), ["Program"]);
    browser.click(program);
    assert_eq!(browser.texts(GRADED)[..2], [RIGHT, WRONG]);
    browser.click(program);
    let points = browser.texts("#grades td:nth-child(3)");
    assert_eq!(points, ["0.00", "0.00", "35.00", "70.00"]);
    assert_eq!(browser.texts("#grades [aria-sort=ascending]"), ["Program"]);
}

fn a_second_run_shows_which_grades_moved(scratch: &Scratch, browser: &Browser) {
    scratch.script(format!("class/{WRONG}/xrun"), "exec $TESTFEST reference");
    scratch.run(CROSS).exits(0);
    open(scratch, browser);
    assert_eq!(
        browser.texts("#moved li"),
        ["=1+1: 35.00 → 70.00 (up 35.00)"]
    );
}

fn the_keyboard_reaches_every_failure(browser: &Browser) {
    browser.evaluate("#matrix [name=byName]", "it.focus()");
    for key in [TAB, DOWN] {
        browser.press(key);
    }
    let readout = format!("{CRASHES} passes 0 of 2 tests from Staff · crash");
    assert_eq!(browser.texts("#readout"), [&*readout]);
    browser.press(ENTER);
    let first = browser.texts("#failure");
    browser.press(DOWN);
    assert_ne!(browser.texts("#failure"), first);
    browser.press(ESCAPE);
    assert_eq!(browser.evaluate(":focus", "it.ariaLabel"), json!([readout]));
}

fn for_projecting_no_name_or_grade_is_on_the_page_even_after_a_reload(browser: &Browser) {
    let secrets = || {
        let page = browser.evaluate("main, dialog", "it.innerHTML").to_string();
        let secrets = [
            "&lt;b&gt;",
            WRONG,
            "onerror",
            "écrou",
            "ebedee",
            "70.00",
            "grade",
        ];
        secrets
            .into_iter()
            .filter(|secret| page.contains(secret))
            .collect::<Vec<_>>()
    };
    assert_eq!(secrets().len(), 6, "{:?}", secrets());
    browser.click("#anonymous");
    // The crash on a team's test, all about the wrong program, and the build that failed.
    for (row, part) in [(2, "td:last-of-type"), (3, "th"), (5, "th")] {
        browser.click(&format!("#matrix tbody tr:nth-child({row}) {part}"));
        assert!(browser.texts("#panel h2")[0].starts_with("Team "));
        assert_eq!(secrets(), [""; 0]);
        browser.press(ESCAPE);
    }
    browser.reload();
    browser.find("#matrix");
    assert_eq!(secrets(), [""; 0]);
    assert_eq!(browser.texts("#matrix th[scope=row]").len(), 5);
    browser.click("#anonymous");
}
