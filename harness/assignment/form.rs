//! Wrong answers that are right but for letter case or spacing.

use crate::harness::model::Answer;
use crate::text::joined;

/// All that is wrong with an answer, if that is only its form. It completes "It differs only in …".
pub(super) fn slip_of_form(right: &Answer, answer: &Answer) -> Option<&'static str> {
    // An exact comparison has each line in quotes, with escapes for its white space.
    let [right, answer] = match (unquoted(right), unquoted(answer)) {
        (Some(right), Some(answer)) => [right, answer],
        _ => [right, answer].map(|it| joined(it.steps.iter().map(|step| step.meaning()), "\n")),
    };
    let agree = |fold: fn(&str) -> String| fold(&right) == fold(&answer);
    match () {
        () if right == answer => None,
        () if agree(str::to_lowercase) => Some("letter case"),
        () if agree(unspaced) => Some("spacing or line breaks"),
        () => agree(|text| unspaced(&text.to_lowercase())).then_some("letter case and spacing"),
    }
}

fn unquoted(answer: &Answer) -> Option<String> {
    let lines = answer.steps.iter().map(|step| step.meaning());
    (lines.map(|line| serde_json::from_str::<String>(line).ok())).collect()
}

/// Less its white space, except between digits, where it makes other numbers.
fn unspaced(text: &str) -> String {
    let mut kept = String::new();
    for word in text.split_whitespace() {
        let parts_numbers = kept.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        kept.extend(parts_numbers.then_some(' '));
        kept += word;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::model::Step;

    #[rstest::rstest]
    #[case("Total: 3", "TOTAL: 3", Some("letter case"))]
    #[case("1 2\nend", "1\n2 end", Some("spacing or line breaks"))]
    #[case(r#""a\n""#, r#""a ""#, Some("spacing or line breaks"))]
    #[case("Total: 3", "total:3", Some("letter case and spacing"))]
    #[case("1 23", "12 3", None)]
    #[case(r#""a""#, "a", None)]
    fn only_form_is_a_slip(#[case] right: &str, #[case] given: &str, #[case] slip: Option<&str>) {
        let [right, given] = [right, given].map(|it| Answer::of(it.lines().map(Step::plain)));
        assert_eq!(slip_of_form(&right, &given), slip);
    }
}
