//! Each game's page of the manual agrees with its code.

use rstest::rstest;

use super::{assert_none, assignment};

#[rstest]
fn the_manual_has_every_rule_and_its_examples_are_right(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let page =
        std::fs::read_to_string(format!("{}/docs/{game}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows = assignment
        .all_rules()
        .iter()
        .map(|rule| format!("| `{}` | {} | {} |", rule.name(), rule.level(), rule.text()));
    assert_none(rows.filter(|row| !page.contains(row)));

    let blocks: Vec<_> = page
        .split("```xml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    let examples = blocks
        .windows(2)
        .filter(|pair| pair[1].starts_with("<results") && !pair[0].starts_with("<results"));
    let mut checked = 0;
    for example in examples {
        let validity = assignment
            .case_in(example[0].as_bytes(), String::new(), "")
            .unwrap();
        let case = validity
            .as_case()
            .unwrap_or_else(|| panic!("invalid: {}", example[0]));
        if !case.input.is_random {
            let shown = assignment
                .format
                .read_answer(&case.input, example[1].as_bytes())
                .unwrap();
            assert_eq!(
                shown.first_difference(&assignment.expected(case).unwrap()),
                None,
                "{}",
                example[1]
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}
