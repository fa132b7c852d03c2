use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rstest::rstest;

use super::fuzzing::{MARK, fuzz};
use super::*;
use crate::seeded::seeded;

/// Whether these records, from a program in this language, pass the case.
fn passes(case: &str, language: &str, records: &str, tolerance: Option<f64>) -> bool {
    let format = Calls {
        tolerance: tolerance.map(Tolerance),
        ..Calls::default()
    };
    let input = format.admit(case.as_bytes()).unwrap();
    let mut reply = Reply::read(MARK, format!("{records}\n").as_bytes(), 1);
    reply.language = language.to_owned();
    let answer = format.read_answer(&input, &reply.stored()).unwrap();
    let right = format.right(&input, None).unwrap();
    format.first_difference(&right, &answer).is_none()
}

#[rstest]
#[case("1", "1.0", None, true)]
#[case("1", "True", None, false)]
#[case("0", "None", None, false)]
#[case("'1'", "1", None, false)]
#[case("(1, 2)", "[1, 2]", None, false)]
#[case("(1)", "1", None, true)]
#[case("{}", "set()", None, false)]
#[case("{1, 'a', (2,)}", r#"{(2.0,), "a", 1}"#, None, true)]
#[case("{1: 2, 3: 4}", "{3: 4, 1: 2}", None, true)]
#[case("{1: 2, 3: 4}", "{1: 4, 3: 2}", None, false)]
#[case("9007199254740993", "9007199254740992.0", None, false)]
#[case("10_000_000_000_000_000_000_000", "1e22", None, true)]
#[case("nan", "nan", None, true)]
#[case(r"'\U0001F600\x41'", r#""\ud83d\ude00A""#, None, true)]
#[case("<Account>", "<Account>", None, true)]
#[case("0.3", "0.30000000000000004", None, false)]
#[case("[{'a': 0.3}]", "[{'a': 0.30000000000000004}]", Some(1e-9), true)]
#[case("0.3", "0.31", Some(1e-9), false)]
#[case("(1000000000000, 0.5)", "(1000000000001, 0.5)", Some(1e-9), false)]
#[case(
    "{'n': 1000, 'mean': 2.5}",
    "{'n': 1001, 'mean': 2.5}",
    Some(0.01),
    false
)]
#[case("{(1000, 2.5)}", "{(1001, 2.5)}", Some(0.01), false)]
#[case(
    "{(1000, 2.5), (1001, 7)}",
    "{(1001, 7.01), (1000, 2.51)}",
    Some(0.01),
    true
)]
fn values_compare_as_values(
    #[case] right: &str,
    #[case] given: &str,
    #[case] tolerance: Option<f64>,
    #[case] is_equal: bool,
) {
    let (case, records) = (format!(">>> f()\n{right}"), format!("@ value {given}"));
    assert_eq!(passes(&case, "python", &records, tolerance), is_equal);
}

#[rstest]
#[case("", "debug\n@ value None", true)]
#[case("", "@ value 1", false)]
#[case("| a\n|\n|  b", "a \r\n\n b@ value None", true)]
#[case("| a", "a\nb\n@ value None", false)]
#[case(
    "raises LookupError",
    r#"@ raised {"classes":["KeyError","LookupError"],"message":"","frames":[]}"#,
    true
)]
#[case(
    "raises KeyError",
    r#"@ raised {"classes":["LookupError"],"message":"","frames":[]}"#,
    false
)]
#[case("raises TypeError", r#"@ missing {"name":"f","found":[]}"#, false)]
#[case("1", "value 1\n@ exited 0", false)]
fn printing_and_raising_count_as_they_are_written(
    #[case] under: &str,
    #[case] records: &str,
    #[case] is_right: bool,
) {
    let case = format!(">>> f()\n{under}");
    assert_eq!(passes(&case, "python", records, None), is_right);
}

#[test]
fn a_language_is_not_held_to_what_it_lacks() {
    assert!(passes(">>> f()\n(True, 0)", "c", "@ value [1, 0]", None));
    assert!(!passes(">>> f()\nTrue", "c", "@ value 2", None));
}

#[rstest]
#[case(">>> f(1 + 2)", "line 1, column 9: expected `,` or `)`")]
#[case(
    ">>> f(n=1)",
    "line 1, column 8: expected `,` or `)` (give arguments in order"
)]
#[case(
    ">>> f(“a”)",
    "line 1, column 7: expected a value (use straight quotes)"
)]
#[case(">>> f([1,\n>>> g()", "line 1, column 7: this bracket is not closed")]
#[case(">>> f()\nhello", "line 2, column 1: `hello` is no literal")]
#[case(
    ">>> f()\n1\n2",
    "line 3, column 1: the step above has its result already"
)]
#[case(">>> x = f()\n1", "line 2, column 1: an assignment has no value")]
#[case(
    ">>> f()\nraises E: no",
    "line 2, column 9: expected the end of the line"
)]
#[case(">>> f()\n{1, 1}", "line 2, column 5: the set has this twice")]
#[case("f()", "line 1, column 1: expected a step")]
#[case(&format!(">>> f({})", "[".repeat(100_000)), "line 1, column 107: it is nested deeper")]
#[case(&format!(">>> a{}", ".b".repeat(100_000)), "line 1, column 207: it is nested deeper")]
fn a_mistake_has_its_line_and_column(#[case] file: &str, #[case] start: &str) {
    let invalid = Calls::default().admit(file.as_bytes()).err().unwrap();
    assert!(invalid.to_string().starts_with(start), "{invalid}");
}

#[test]
fn a_misspelt_exception_is_shown_on_its_own_line() {
    let format = Calls::default();
    let [misspelt, meant] = ["ValueEror", "ValueError"].map(|class| {
        let case = format!(">>> f()\n|\nraises {class}");
        format.admit(case.as_bytes()).unwrap()
    });
    let right = format.right(&meant, None).unwrap();
    assert_eq!(format.objection(&misspelt, &right).unwrap().line, 3);
}

#[test]
fn a_file_is_read_alike_however_it_was_saved() {
    let clean =
        "# Notes\n\n# Café\n# More\n>>> f('é', [1,\n... 2])  # why\n| a\n\n# B\n\n>>> g()\n1";
    let cases = |file: &[u8]| {
        let format = Calls::default();
        let case = |part: file::Part| {
            let input = format.admit(part.text.as_bytes()).unwrap();
            format.written(&input, &format.right(&input, None).unwrap(), &part.title)
        };
        String::from_iter(split(file, 1000).unwrap().into_iter().map(case))
    };
    let wide = "\u{feff}".encode_utf16().chain(clean.encode_utf16());
    for saved in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', " \r\n\t")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into_owned(),
        wide.flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(
            cases(&saved),
            "# Café\n>>> f(\"é\", [1, 2])\n| a\n# B\n>>> g()\n1\n"
        );
    }
}

#[test]
fn nothing_that_is_expected_is_sent() {
    let case = b">>> f(1)\n| secret\n'secret'\n>>> g()\nraises secret";
    let input = Calls::default().admit(case).unwrap();
    assert!(!(input.canonical + &input.one_line.unwrap()).contains("secret"));
}

fn literal() -> impl Strategy<Value = String> {
    let words = r#"None True -0 007 1e999 -1.5e-7 nan '' "\ud800" 'é\\\'' set() {} <A> x x.y f()"#;
    let word = select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    word.prop_recursive(3, 12, 3, |value| {
        let shapes = select(
            &[
                ["[", ",", "]"],
                ["(", ",\n", ",)"],
                ["{", ",", "}"],
                ["{", ":", "}"],
            ][..],
        );
        (shapes, vec(value, 1..3))
            .prop_map(|([a, comma, z], items)| [a, &items.join(comma), z].concat())
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_readers_stand_up_to_files_and_replies_whole_or_damaged(
        [argument, right, given] in [literal(), literal(), literal()],
        damage in vec(any::<(bool, Index, u8)>(), 0..3),
    ) {
        let raised = r#"{"classes":["E"],"message":"\u001b","frames":[{"file":"a","line":1,"function":"f"}]}"#;
        let mut texts = [
            format!("# a\n>>> x = A({argument})\n>>> x.f()\n| b\n{right}\n>>> g()\nraises E\n"),
            format!("@ loaded\n@ value None\nb\n@ value {given}\n@ raised {raised}\n@ end\n"),
        ].map(String::into_bytes);
        for (which, place, byte) in damage {
            *place.get_mut(&mut texts[usize::from(which)]) = byte;
        }
        fuzz(&texts[0], &texts[1]);
    }
}
