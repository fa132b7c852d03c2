//! Each game's page of the manual agrees with its code.

use rstest::rstest;

use super::{Assignment, assert_none};
use crate::Rule;

#[rstest]
fn the_manual_has_every_rule_and_its_examples_are_right(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = Assignment::of_game(game, false);
    let path = format!("{}/docs/{game}.md", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(path).unwrap();
    let row = |rule: &&Rule| format!("| `{}` | {} | {} |", rule.name(), rule.level(), rule.text());
    let rows = assignment.all_rules().iter().map(row);
    assert_none(rows.filter(|row| !page.contains(row)));

    let blocks = page.split("```xml\n").skip(1);
    let blocks = Vec::from_iter(blocks.filter_map(|rest| rest.split("```").next()));
    let mut checked = 0;
    for [input, shown] in blocks.array_windows() {
        if shown.starts_with("<results")
            && !input.starts_with("<results")
            && let case = assignment.case("", input)
            && !case.input.is_random
        {
            let answer = assignment.format.read_answer(&case.input, shown.as_bytes());
            let expected = assignment.expected(&case).unwrap();
            assert_eq!(answer.unwrap().first_difference(&expected), None, "{shown}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}
