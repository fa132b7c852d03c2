use std::collections::HashSet;

use anyhow::Result;
use rstest::rstest;

use super::draft::Draft;
use super::tokens::Outline;
use super::{json, shrink, text, vary, xml};
use crate::harness::format::InputFormat;
use crate::harness::format::InputReader;
use crate::harness::format::Shrinking;
use crate::harness::model::{Input, Sizes};
use crate::text::joined;

type Format = fn(&str) -> Outline;

/// A program that is wrong on some inputs.
struct Buggy<F> {
    fails: F,
    smallest: String,
    runs: usize,
}

impl<F: Fn(&str) -> bool> Shrinking for Buggy<F> {
    fn accepts(&mut self, candidate: Input) -> Result<bool> {
        self.runs += 1;
        let fails = (self.fails)(&candidate.canonical);
        if fails {
            self.smallest = candidate.canonical;
        }
        Ok(fails)
    }

    fn has_runs_left(&self) -> bool {
        true
    }
}

/// Every file is taken for valid, so only the outline keeps a count true.
fn shrunk(format: Format, input: &str, fails: impl Fn(&str) -> bool) -> (String, usize) {
    let mut buggy = Buggy {
        fails,
        smallest: input.to_owned(),
        runs: 0,
    };
    let verbatim = InputReader {
        format: InputFormat::Text,
        exact: true,
        sizes: Sizes::default(),
    };
    let admit = |file: &[u8]| verbatim.admit(file).ok();
    shrink(&format(input), &admit, &mut buggy).unwrap();
    (buggy.smallest.trim_end().to_owned(), buggy.runs)
}

/// 200 items from 1000 up, each spelled by putting its number for `#`.
fn items(spelling: &str, separator: &str) -> String {
    joined(
        (1000..1200).map(|item| spelling.replace('#', &item.to_string())),
        separator,
    )
}

#[rstest]
#[case::words(text::outline, format!("{}\n", items("#", " ")), "1040 1157")]
#[case::lines(text::outline, format!("{}\n", items("push #", "\n")), "1040\n1157")]
#[case::counted_words(text::outline, format!("200\n{}\n", items("#", " ")), "2\n1040 1157")]
#[case::counted_lines(text::outline, format!("200\n{}\n", items("#", "\n")), "2\n1040\n1157")]
#[case::count_in_the_line(text::outline, format!("200 {}\n", items("#", " ")), "2 1040 1157")]
#[case::two_lines_an_item(text::outline, format!("200\n{}\n", items("a\n#", "\n")), "2\n\n1040\n\n1157")]
#[case::parallel(text::outline, format!("200\n{}\n{}\n", items("7", " "), items("#", " ")), "2\n0 0\n1040 1157")]
#[case::second_count(text::outline, format!("5 200\n9 9 9 9 9\n{}\n", items("7 #", "\n")), "0 2\n\n1040\n1157")]
#[case::problems(text::outline, format!("3\n2\n8 9\n200\n{}\n3\n7 8 9\n", items("#", " ")), "1\n2\n1040 1157")]
#[case::array(json::outline, format!("[{}]", items("#", ",")), "[1040,1157]")]
#[case::stream(
    json::outline,
    items(r##"{"id":#,"tag":"x"}"##, "\n"),
    "{\"id\":1040}\n{\"id\":1157}"
)]
#[case::member(json::outline, format!(r#"{{"items":[{}],"n":200}}"#, items("#", ",")), r#"{"items":[1040,1157],"n":2}"#)]
#[case::elements(xml::outline, format!("<a n='200'>{}</a>", items("<b v='#'/>", "")), r#"<a n="2"><b v="1040"></b><b v="1157"></b></a>"#)]
#[case::attribute(xml::outline, format!("<a v='{}'/>", items("#", " ")), r#"<a v="1040 1157"></a>"#)]
fn two_items_of_200_are_left_and_counted(
    #[case] format: Format,
    #[case] input: String,
    #[case] smallest: &str,
) {
    let (found, runs) = shrunk(format, &input, |it| {
        it.contains("1040") && it.contains("1157")
    });
    assert_eq!(found, smallest);
    assert!(runs < 300, "{runs} runs");
}

#[test]
fn numbers_fall_to_the_bound_and_equal_ones_fall_together() {
    let numbers = |it: &str| -> Vec<f64> { it.split_whitespace().flat_map(str::parse).collect() };
    let is_large = |it: &str| numbers(it).iter().any(|&number| number < -776.0);
    assert_eq!(shrunk(text::outline, "5 -91234.5 8\n", is_large).0, "-777");
    let has_twins = |it: &str| numbers(it).windows(2).any(|pair| pair[0] == pair[1]);
    assert_eq!(shrunk(text::outline, "5 613 613 8\n", has_twins).0, "0 0");
}

#[test]
fn a_nested_value_takes_the_place_of_those_around_it() {
    let tree = r#"{"left":{"left":1,"right":{"op":"a\"/"}},"right":2}"#;
    let divides = |it: &str| it.contains('/');
    assert_eq!(shrunk(json::outline, tree, divides).0, r#"{"op":"/"}"#);
}

#[rstest]
#[case(text::outline, "  a\tb  c\r\n\n3\n1 2 3")]
#[case(text::outline, "")]
#[case(text::outline, "0\n\n")]
#[case(json::outline, "[[],{},\"\",\"é\\n\",1e999,null]\n{\"a\":[0]}\n")]
#[case(xml::outline, "<a b=\"\">x &#60;<c></c>y</a>")]
fn an_outline_with_no_changes_is_its_input(#[case] format: Format, #[case] input: &str) {
    assert_eq!(Draft::of(&format(input)).file(), input.as_bytes());
}

#[test]
fn a_last_line_with_no_line_break_is_repeated_and_deleted_like_any_other() {
    let ours = text::outline("a\nb");
    let mut rng = fastrand::Rng::with_seed(1);
    let files = Vec::from_iter((0..500).filter_map(|_| vary(&ours, &ours, &[], &mut rng)));
    assert!(files.contains(&b"a\nb\nb".into()) && files.contains(&b"a".into()));
}

#[test]
fn bytes_that_are_no_text_are_kept() {
    let bytes = b"\xff\0a\n\n\xc3";
    assert_eq!(Draft::of(&text::outline_of_bytes(bytes)).file(), bytes);
}

#[test]
fn variations_keep_their_counts_and_take_from_the_donor() {
    let [ours, theirs] = ["3\n11 12 13\n", "2\n777 778\n"].map(text::outline);
    let mut rng = fastrand::Rng::with_seed(1);
    let files = (0..500).filter_map(|_| vary(&ours, &theirs, &[], &mut rng));
    let files: HashSet<_> = files.map(|file| String::from_utf8(file).unwrap()).collect();
    let is_counted = |file: &String| {
        let (count, items) = file.split_once('\n').unwrap();
        count.parse() == Ok(items.split_whitespace().count())
    };
    assert!(files.iter().all(is_counted), "{files:?}");
    assert!(files.contains("5\n11 12 13 777 778\n"), "{files:?}");
    assert!(files.iter().any(|file| file.len() > 60));
}
