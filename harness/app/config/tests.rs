use rstest::rstest;

use super::format::Format;
use super::inputs::Inputs;
use super::json::Json;
use super::selector::{Leniency, Selectors};
use super::settings::InputFormat;
use super::text::Text;
use super::xml::Xml;
use crate::harness::model::Sizes;

fn inputs(format: InputFormat) -> Inputs {
    Inputs {
        format,
        exact: false,
        sizes: Sizes::default(),
    }
}

/// Words that start with `-` are ignored parts, and the rest are unordered.
fn leniency(words: &str) -> Leniency {
    let (ignore, unordered): (Vec<_>, Vec<_>) = words
        .split_whitespace()
        .partition(|word| word.starts_with('-'));
    let selectors = |words: Vec<&str>| {
        Selectors(
            words
                .iter()
                .map(|word| word.trim_start_matches('-').to_owned())
                .collect(),
        )
    };
    Leniency {
        ignore: selectors(ignore),
        unordered: selectors(unordered),
    }
}

fn same(format: &dyn Format, a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| {
        format
            .read_answer(text.as_bytes(), Sizes::default())
            .unwrap()
    });
    a.first_difference(&b).is_none()
}

#[rstest]
#[case(
    "",
    r#"{"a": 1, "b": [true]} "é""#,
    "\u{feff}{\"b\":[true],\r\n\"a\":1}\"\\u00e9\"",
    true
)]
#[case("", "1 100 0.05 0 -12.5", "1.0 1e2 5E-2 -0.0 -1250e-2", true)]
#[case("", "1e100", "10.0e+99", true)]
#[case("", "12345678901234567890123", "12345678901234567890124", false)]
#[case("", "10", "1", false)]
#[case("", "0.01", "0.1", false)]
#[case("", "-1", "1", false)]
#[case("", "1", "\"1\"", false)]
#[case("", "1 2", "1", false)]
#[case("", "[1,2]", "[2,1]", false)]
#[case("", r#"{"a":null}"#, "{}", false)]
#[case("/", "[1,2]", "[2,1]", true)]
#[case("/", "[[1,2]]", "[[2,1]]", false)]
#[case("/", "[1,1,2]", "[1,2,2]", false)]
#[case(".", "1 2", "2 1", true)]
#[case("hand", r#"[{"hand":[1,2]}]"#, r#"[{"hand":[2,1]}]"#, true)]
#[case("/*/hand", r#"[{"hand":[1,2]}]"#, r#"[{"hand":[2,1]}]"#, true)]
#[case("/hand", r#"[{"hand":[1,2]}]"#, r#"[{"hand":[2,1]}]"#, false)]
#[case("-why", r#"{"ok":false,"why":"x"}"#, r#"{"ok":false}"#, true)]
#[case("-why", r#"{"ok":false,"why":"x"}"#, r#"{"ok":true,"why":"x"}"#, false)]
fn json_is_compared_by_value(
    #[case] lenient: &str,
    #[case] a: &str,
    #[case] b: &str,
    #[case] equal: bool,
) {
    assert_eq!(same(&Json(leniency(lenient)), a, b), equal);
}

#[rstest]
#[case("1\n{'a': 1}", 2, 2, "double quotes")]
#[case("[1,\n 2,]", 2, 4, "comma")]
#[case("[\n {\"a\":1, \"a\":2}]", 2, 12, "given twice")]
#[case("{\"a\": [1", 1, 8, "EOF")]
#[case(&("[".repeat(5000) + &"]".repeat(5000)), 1, 130, "limit of 128")]
fn bad_json_has_a_place_and_a_cause(
    #[case] text: &str,
    #[case] line: usize,
    #[case] column: usize,
    #[case] cause: &str,
) {
    let invalid = inputs(InputFormat::Json)
        .admit(text.as_bytes())
        .err()
        .unwrap();
    assert!(invalid.to_string().contains(cause), "{invalid}");
    assert_eq!((invalid.line, invalid.column), (line, column));
}

#[test]
fn a_json_input_is_sent_a_value_a_line_with_its_numbers_as_written() {
    let input = inputs(InputFormat::Json)
        .admit(b"{ \"b\": 1.0,\r\n \"a\": [] }[2]")
        .unwrap();
    assert_eq!(input.canonical, "{\"a\":[],\"b\":1.0}\n[2]\n");
}

#[rstest]
#[case(false, "", "a\nb\n", "a  \r\nb\r\n\r\n", true)]
#[case(false, "", "a\nb\n", "a\nb", true)]
#[case(false, "", "a\nb\n", "a\n b\n", false)]
#[case(false, "", "a\nb\n", "a\n\nb\n", false)]
#[case(false, "", "a b", "A  b", false)]
#[case(false, "-case -spacing -blank-lines", "a b\nc", " A \t b\n\nc", true)]
#[case(false, "lines", "a\nb\n", "b\na", true)]
#[case(true, "", "a\n", "a \n", false)]
#[case(true, "", "a\n", "a\r\n", false)]
#[case(true, "", "a\n", "a", false)]
fn in_text_line_ends_and_trailing_spaces_count_only_if_asked(
    #[case] exact: bool,
    #[case] lenient: &str,
    #[case] a: &str,
    #[case] b: &str,
    #[case] equal: bool,
) {
    assert_eq!(
        same(
            &Text {
                exact,
                leniency: leniency(lenient)
            },
            a,
            b
        ),
        equal
    );
}

#[rstest]
#[case(
    "",
    "<r a='1' b='2'><x>hi</x></r>",
    "<r b='2' a='1'>\n<x>\n hi\n</x></r>",
    true
)]
#[case("", "<r><x>hi</x></r>", "<r><x>ho</x></r>", false)]
#[case("", "<r/>", "<s/>", false)]
#[case("", "<r><x/><y/></r>", "<r><y/><x/></r>", false)]
#[case("r", "<r><x/><y/></r>", "<r><y/><x/></r>", true)]
#[case("-bad/@why", "<r><bad why='1'/></r>", "<r><bad why='2'/></r>", true)]
#[case("-bad/@why", "<r><ok why='1'/></r>", "<r><ok why='2'/></r>", false)]
#[case("-log", "<r><log>1</log></r>", "<r/>", true)]
fn xml_is_compared_as_a_tree(
    #[case] lenient: &str,
    #[case] a: &str,
    #[case] b: &str,
    #[case] equal: bool,
) {
    assert_eq!(same(&Xml(leniency(lenient)), a, b), equal);
}

#[test]
fn text_in_an_xml_input_gains_no_white_space() {
    let input = inputs(InputFormat::Xml)
        .admit(b"<r><name>a &amp; b</name></r>")
        .unwrap();
    assert_eq!(input.canonical, "<r>\n  <name>a &amp; b</name>\n</r>\n");
}
