use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;

use super::fuzzing::{json_with, text_with, tokens_with};
use super::*;
use crate::seeded::seeded;

fn admitted(format: InputFormat, file: &str) -> Result<Input, Invalid> {
    let reader = InputReader {
        format,
        exact: false,
        sizes: Sizes::default(),
    };
    reader.admit(file.as_bytes())
}

fn same(format: &dyn Comparison, a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| format.read_answer(text.as_bytes(), Sizes::default()));
    format.first_difference(&a.unwrap(), &b.unwrap()).is_none()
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
    assert_eq!(same(&json_with(lenient, None), a, b), equal);
}

#[rstest]
#[case("1\n{'a': 1}", 2, 2, "double quotes")]
#[case("[1,\n 2,]", 2, 4, "comma")]
#[case("[\n {\"a\":1, \"a\":2}]", 2, 12, "given twice")]
#[case("{\"a\": [1", 1, 8, "EOF")]
#[case(&("[".repeat(5000) + &"]".repeat(5000)), 1, 130, "limit of 128")]
#[case(&"[".repeat(5000), 1, 130, "limit of 128")]
#[case(&("[".repeat(129) + "1" + &"]".repeat(129)), 1, 130, "limit of 128")]
#[case(&format!(r#""\"{}"'"#, "[".repeat(200)), 1, 205, "double quotes")]
fn bad_json_has_a_place_and_a_cause(
    #[case] text: &str,
    #[case] line: usize,
    #[case] column: usize,
    #[case] cause: &str,
) {
    let invalid = admitted(InputFormat::Json, text).err().unwrap();
    assert!(invalid.to_string().contains(cause), "{invalid}");
    assert_eq!((invalid.line, invalid.column), (line, column));
}

#[test]
fn a_json_input_is_sent_a_value_a_line_with_its_numbers_as_written() {
    let input = admitted(InputFormat::Json, "{ \"b\": 1.0,\r\n \"a\": [] }[2]").unwrap();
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
    assert_eq!(same(&text_with(lenient, exact), a, b), equal);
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
    assert_eq!(same(&Xml(Leniency::of(lenient)), a, b), equal);
}

#[test]
fn text_in_an_xml_input_gains_no_white_space() {
    let input = admitted(InputFormat::Xml, "<r><name>a &amp; b</name></r>").unwrap();
    assert_eq!(input.canonical, "<r>\n  <name>a &amp; b</name>\n</r>\n");
}

#[rstest]
#[case(None, "", "a b\nc\n", "\u{feff} a\tb c", true)]
#[case(None, "", "a b", "ab", false)]
#[case(None, "", "a b", "a b c", false)]
#[case(None, "", "1", "1.0", false)]
#[case(None, "", "yes", "YES", false)]
#[case(None, "-case tokens", "yes no", "No YES", true)]
#[case(Some(0.0), "", "1 0.5 5 0", "+1.0 .5 5. -0", true)]
#[case(Some(0.0), "", "9007199254740993", "9007199254740992", false)]
#[case(Some(0.1), "", "0.3", "0.4", true)]
#[case(Some(0.1), "", "0.3", "0.4001", false)]
#[case(Some(1e-6), "", "x 1e9", "x 1000000999", true)]
#[case(Some(1e-6), "", "x 1e9", "x 1000001001", false)]
#[case(Some(1e-6), "", "x 1", "y 1", false)]
#[case(Some(1e-6), "", "1 2", "1", false)]
#[case(Some(1e-6), "", "1", "NaN", false)]
#[case(Some(1e-6), "", "1e999", "inf", false)]
#[case(Some(1e-6), "", "1e999", "5", false)]
#[case(Some(1e-6), "", "1e999", "10e998", true)]
#[case(Some(1e-6), "", "nan", "nan", true)]
#[case(Some(1e-3), "tokens", "10 5 a", "a 9.9999 5", true)]
fn tokens_are_words_and_with_a_tolerance_numbers(
    #[case] within: Option<f64>,
    #[case] lenient: &str,
    #[case] right: &str,
    #[case] answer: &str,
    #[case] equal: bool,
) {
    assert_eq!(same(&tokens_with(lenient, within), right, answer), equal);
}

#[rstest]
#[case("", r#"{"a":[1,"x"],"b":2}"#, r#"{"b":2.001,"a":[0.999,"x"]}"#, true)]
#[case("", r#"{"a":1}"#, r#"{"b":1}"#, false)]
#[case("", r#"{"a":1}"#, r#"{"a":1.02}"#, false)]
#[case("", r#""1.0""#, r#""1.001""#, false)]
#[case("", "0", "null", false)]
#[case("", "[1,2]", "[2,1]", false)]
#[case("", "[1]", "[1,1]", false)]
#[case("/", "[[1,5],[1.001,7]]", "[[1.001,5],[1,7]]", true)]
#[case("/", "[[1,5],[1.001,7]]", "[[1.001,5],[1,5]]", false)]
#[case("*  /", r#"[[2,"a",1],[3]]"#, r#"[[3.001],["a",0.999,2]]"#, true)]
#[case(".", "10 5", "5 9.999", true)]
#[case("-/0", "[7,1,2]", "[8,5,2.001]", false)]
fn json_numbers_may_be_close(
    #[case] lenient: &str,
    #[case] right: &str,
    #[case] answer: &str,
    #[case] equal: bool,
) {
    assert_eq!(same(&json_with(lenient, Some(0.01)), right, answer), equal);
}

/// Tries every way to pair points whose coordinates may be 1 apart.
fn can_pair(right: &[[i8; 2]], answer: &[[i8; 2]]) -> bool {
    let Some((first, rest)) = right.split_first() else {
        return true;
    };
    (0..answer.len()).any(|index| {
        (0..2).all(|axis| first[axis].abs_diff(answer[index][axis]) <= 1)
            && can_pair(rest, &[&answer[..index], &answer[index + 1..]].concat())
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn unordered_values_are_close_if_any_pairing_makes_them_so(pairs in vec([[0..4_i8, 0..4], [0..4, 0..4]], 0..8)) {
        let [right, answer] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).collect::<Vec<_>>());
        let tenths = |points: &[[i8; 2]]| Vec::from_iter(points.iter().map(|[x, y]| format!("[0.{x},0.{y}]")));
        let [flat, nested] = [false, true].map(|is_nested| {
            let [right, answer] = [&right, &answer].map(|points| match is_nested {
                true => format!("{{\"a\":[{}]}} {{\"a\":[]}}", tenths(points).join(",")),
                false => tenths(points).concat(),
            });
            same(&json_with(". a", Some(0.1)), &right, &answer)
        });
        prop_assert_eq!([flat, nested], [can_pair(&right, &answer); 2]);
    }
}

#[test]
fn no_bytes_are_malformed_and_no_two_are_alike() {
    let sizes = Sizes {
        steps: 3,
        ..Sizes::default()
    };
    let answer = Bytes.read_answer(b"\xff\\xff\r\n\n\"\n\0", sizes).unwrap();
    let shown: Vec<_> = answer.steps.iter().map(|step| &step.shown).collect();
    assert_eq!(shown, [r#""\xff\\xff\r\n""#, r#""\n""#, r#""\"\n\0""#]);
}
