//! A fest's page as staff use it in a term: linked, projected, and read on a phone.

use std::fs;

use rstest::rstest;
use serde_json::json;

use crate::browser::{Browser, DOWN, Make};
use crate::support::{Scratch, repository};

const LONG: &str =
    "TheTeamWithAVeryLongNameThatHasNoPlaceAtAllWhereALineCouldBeBrokenForEightyChars";

/// `oak` signs a refusal wherever the right answer draws purple, and `ash` answers nothing.
/// `elm` and `fir` both hand in a test that finds `oak`.
fn fest() -> Scratch {
    let scratch = Scratch::new();
    let tests = [
        (0, "suite/draws/purple"),
        (1, "suite/draws/other"),
        (3, "suite/rest/last"),
        (0, "class/elm/Tests/mine"),
        (0, "class/fir/Tests/ours"),
    ];
    for (number, to) in tests {
        for part in ["in", "ex"] {
            let from = format!("examples/class/submissions/abacus/Tests/{part}{number}.xml");
            scratch.write(
                format!("{to}.{part}.xml"),
                fs::read(repository(&from)).unwrap(),
            );
        }
    }
    for team in ["elm", "fir", LONG] {
        scratch.script(format!("class/{team}/xrun"), "exec $TESTFEST reference");
    }
    let signs =
        r#"$TESTFEST reference | sed 's/<tile.*"PURPLE".*/<bad reason="Zebedee of oak"\/>/'"#;
    scratch
        .script("class/oak/xrun", signs)
        .script("class/ash/xrun", "exit 0");
    scratch
        .run("cross ingenious class --suite suite --out out --no-sandbox --suite-weight 30")
        .exits(0);
    scratch
}

#[rstest]
fn the_page_can_be_linked_projected_and_read_anywhere(
    #[values(Make::Chromium, Make::Firefox)] make: Make,
) {
    let Some(browser) = Browser::start(make) else {
        return;
    };
    let page = Page(fest(), browser);
    page.a_panel_has_an_address_and_back_closes_it();
    page.an_address_leads_to_its_section();
    page.a_grade_adds_up_by_group();
    page.every_test_with_a_bonus_is_ranked_by_working_programs();
    page.hidden_names_stay_hidden_with_the_same_numbers();
    assert_eq!(page.1.complaints(), json!([]));
    page.it_fits_a_phone_in_the_dark();
}

struct Page(Scratch, Browser);

impl Page {
    /// Loads the page anew, at an address that ends so.
    fn open(&self, end: &str) -> &Browser {
        let Self(scratch, browser) = self;
        browser.open(&scratch.write("blank.html", "").path("blank.html"));
        browser.open(&scratch.path(format!("out/index.html{end}")));
        browser.find("#matrix");
        browser
    }

    fn a_panel_has_an_address_and_back_closes_it(&self) {
        let browser = self.open("");
        browser.click("#grades tbody tr:first-child button");
        assert_eq!(browser.address(), "#team=ash");
        browser.press(DOWN);
        let (link, failure) = (browser.address(), browser.texts("#failure"));
        assert!(link.starts_with("#team=ash&test=_staff/"), "{link}");
        browser.back();
        browser.find("#panel:not([open])");
        assert_eq!(browser.address(), "");

        assert_eq!(self.open(&link).texts("#panel[open] #failure"), failure);
        let unknown = [
            "#team=oak&test=a/b",
            "#team=number/1&run=old",
            "#cause=x",
            "#bug=x",
            "#x",
        ];
        for link in unknown {
            let title = self.open(link).texts("#panel[open] h2");
            assert_eq!(title, ["Not found"], "{link}");
        }
        let news = [
            "This link is from another run of the fest.",
            "The failure that the link names is not in this run.",
        ];
        let mended = self.open("#team=elm&test=fir/ours&run=old");
        assert_eq!(mended.texts("#panel .warning"), news);
    }

    fn an_address_leads_to_its_section(&self) {
        let is_in_view = "scrollY > 0 && it.getBoundingClientRect().top < innerHeight - 100";
        assert_eq!(
            self.open("#grades").evaluate("#grades", is_in_view),
            json!([true])
        );
    }

    fn a_grade_adds_up_by_group(&self) {
        let browser = self.open("#team=oak");
        let groups = [
            "draws 17.50 of 35.00 (1 of 2 passed)",
            "rest 35.00 of 35.00 (1 of 1 passed)",
        ];
        assert_eq!(browser.texts("#panel .groups li"), groups);
        let suite = &self.open("#team=elm").texts(".arithmetic tr")[1];
        assert!(suite.contains(" mutants, which are programs made wrong on purpose: 30 × "));
        assert!(browser.texts("#spread .lead")[0].starts_with("The median is 70.00."));
    }

    fn every_test_with_a_bonus_is_ranked_by_working_programs(&self) {
        let browser = self.open("");
        assert_eq!(
            browser.texts("#tests .ranked b"),
            ["elm · mine", "fir · ours"]
        );
        assert_eq!(
            browser.texts("#tests .ranked > :nth-child(3)"),
            ["1 team"; 2]
        );
        browser.click("#tests li:last-child .ranked");
        assert_eq!(browser.texts("#panel h2"), ["fir · ours finds 1 team"]);
        assert!(browser.texts("#panel .input")[0].starts_with("<turn>"));
    }

    fn hidden_names_stay_hidden_with_the_same_numbers(&self) {
        let browser = self.open("#team=oak");
        assert!(
            browser
                .texts("#failure")
                .concat()
                .contains("Zebedee of oak")
        );
        browser.click("#panel .close");
        browser.find("#panel:not([open])");
        browser.click("#anonymous");
        let rows = || browser.texts("#matrix tbody tr");
        let before = rows();
        browser.back();
        for _ in ["after Back", "after a reload"] {
            browser.find("#panel[open] .actual");
            let page =
                browser.evaluate("main, dialog", "it.innerHTML").to_string() + &browser.address();
            for secret in ["oak", "Zebedee", "52.50"] {
                assert!(!page.contains(secret), "{secret}");
            }
            assert_eq!(rows(), before);
            browser.reload();
        }
        assert!(self.open("#team=oak").texts("#panel h2")[0].starts_with("Team "));
        self.open("").click("#anonymous");
    }

    /// In a frame, since no browser makes a window as narrow, and a frame takes its holder's theme.
    fn it_fits_a_phone_in_the_dark(&self) {
        let Self(scratch, browser) = self;
        for end in [
            String::new(),
            format!("#team={LONG}"),
            "#team=oak".to_owned(),
        ] {
            let style = "width: 360px; height: 700px; color-scheme: dark";
            scratch.write(
                "phone.html",
                format!("<iframe style='{style}' src='out/index.html{end}'></iframe>"),
            );
            browser.open(&scratch.path("phone.html"));
            browser.enter_frame();
            browser.find("#matrix");
            let spills = browser.evaluate(
                "html, header, section, #panel[open]",
                "it.scrollWidth > it.clientWidth",
            );
            assert!(!spills.to_string().contains("true"), "{end}: {spills}");
            let ink = browser.evaluate("body", "getComputedStyle(it).color");
            assert_eq!(ink, json!(["rgb(228, 233, 238)"]));
        }
    }
}
