//! What the target `formats` in `fuzz/` runs. It panics only if it has found a bug.

use super::text::Text;
use super::tokens::Tokens;
use super::{Bytes, Comparison, InputFormat, InputReader, Json, Leniency, Tolerance};
use crate::harness::model::{Answer, Difference, Sizes};
use crate::invalid::Invalid;
use crate::text::{joined, printable};

/// Any bytes are refused in printable words, or are an input and an answer that can be trusted.
///
/// What follows the first `~` is a second answer, which is held against the first.
pub fn fuzz_formats(bytes: &[u8]) {
    let mut halves = bytes.splitn(2, |&byte| byte == b'~');
    let [one, other] = [(); 2].map(|()| halves.next().unwrap_or_default());
    input(one, InputFormat::Json, false);
    input(one, InputFormat::Text, true);
    input(one, InputFormat::Bytes, false);
    json(one);
    super::calls::fuzzing::fuzz(one, other);
    let formats: [&dyn Comparison; _] = [
        &json_with("", None),
        &json_with("-a * / .", Some(0.1)),
        &tokens_with("", None),
        &tokens_with("-case tokens", Some(0.1)),
        &text_with("", true),
        &text_with("-case -spacing -blank-lines lines", false),
    ];
    formats.iter().for_each(|it| answers(*it, one, other));
    let [a, b] = [one, other].map(|bytes| read(&Bytes, bytes).expect("any bytes are an answer"));
    assert_eq!(a.first_difference(&b).is_none(), one == other);
}

/// `lenient` is as [`Leniency::of`] takes it, here and in the next two.
pub(super) fn json_with(lenient: &str, within: Option<f64>) -> Json {
    Json {
        leniency: Leniency::of(lenient),
        tolerance: within.map(Tolerance),
    }
}

pub(super) fn tokens_with(lenient: &str, within: Option<f64>) -> Tokens {
    Tokens {
        leniency: Leniency::of(lenient),
        tolerance: within.map(Tolerance),
    }
}

pub(super) fn text_with(lenient: &str, exact: bool) -> Text {
    let leniency = Leniency::of(lenient);
    Text { exact, leniency }
}

/// What a program is sent is valid, and would be sent in the same way.
fn input(bytes: &[u8], format: InputFormat, exact: bool) {
    let sizes = Sizes::default();
    let inputs = InputReader {
        format,
        exact,
        sizes,
    };
    let Some(input) = accepted(inputs.admit(bytes)) else {
        return;
    };
    assert_eq!(input.raw, bytes);
    let line = input.line().map(|line| line.into_owned());
    for sent in line.iter().chain([&input.canonical]) {
        let again = inputs.admit(sent.as_bytes()).expect("it is valid");
        let is_the_line = Some(&again.canonical) == line.as_ref();
        let as_a_line = format!("{}\n", input.canonical);
        assert!(again.canonical == input.canonical || is_the_line && again.canonical == as_a_line);
    }
}

/// The one spelling of a value means to serde_json what the text did.
fn json(bytes: &[u8]) {
    let parsed = serde_json::from_slice::<serde_json::Value>(bytes);
    if let (Ok(parsed), Ok(line)) = (parsed, super::json::lines(bytes, 1)) {
        assert_eq!(serde_json::from_str(&line).ok(), Some(parsed));
    }
}

/// A step fits on a line, the same answer is right, and a difference can be shown.
fn answers(format: &dyn Comparison, one: &[u8], other: &[u8]) {
    let Some(right) = read(format, one) else {
        format.without_noise(&String::from_utf8_lossy(one));
        return;
    };
    assert!(right.steps.iter().all(|step| !step.shown.contains('\n')));
    let Some(answer) = read(format, other) else {
        return;
    };
    if let Some(step) = format.first_difference(&right, &answer) {
        assert_ne!(right.first_difference(&answer), None);
        let difference = Difference::at(step, &right, &answer);
        let shown = joined(difference.expected.iter().chain(&difference.actual), " ");
        assert!(!shown.is_empty() || step < right.steps.len().max(answer.steps.len()));
        assert_eq!(printable(&shown), shown);
    }
}

fn read(format: &dyn Comparison, bytes: &[u8]) -> Option<Answer> {
    accepted(format.read_answer(bytes, Sizes::default()))
}

pub(super) fn accepted<T>(reading: Result<T, Invalid>) -> Option<T> {
    if let Err(invalid) = &reading {
        let message = invalid.in_file("fuzz.txt");
        assert_eq!(printable(&message), message);
        assert!(message.chars().count() < 2_000, "{message}");
    }
    reading.ok()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use crate::seeded::seeded;

    /// Well-formed JSON, with the spellings that have most ways to go wrong.
    fn json() -> impl Strategy<Value = String> {
        let words = r#"1 1.05 -0 0.95 1e999 -1E+99999999999 null "" "a" "\u0061\"" "\ud800" "é\\""#;
        let word = select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
        word.prop_recursive(4, 20, 4, |value| {
            let key = select(&[r#""a""#, r#""\u0061""#, r#""""#, r#""b\n""#][..]);
            let member = (key, value.clone()).prop_map(|(key, value)| format!("{key} :\t{value}"));
            prop_oneof![
                vec(value, 0..4).prop_map(|items| format!("[ {}]", items.join(" ,\r\n"))),
                vec(member, 0..3).prop_map(|members| format!("{{{} }}", members.join(","))),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_readers_stand_up_to_json_whole_or_damaged(
            (one, other) in (json(), json()),
            damage in vec(any::<(prop::sample::Index, u8)>(), 0..3),
        ) {
            let mut bytes = format!("{one}~{other}").into_bytes();
            for (place, byte) in damage {
                *place.get_mut(&mut bytes) = byte;
            }
            super::fuzz_formats(&bytes);
        }
    }
}
