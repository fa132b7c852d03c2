//! Marking the part of a long step that differs.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use textwrap::core::display_width;

use crate::text::cut;

/// A step of more columns no longer fits a line of a report.
const LONG: usize = 66;
/// How many characters are shown before the part that differs, and at most in all.
const LEAD: usize = 24;
const SHOWN: usize = 60;

/// The first part that differs on each side, with marks below it. Empty if both sides are short.
pub(super) fn close_up(expected: &str, actual: &str) -> String {
    if display_width(expected).max(display_width(actual)) <= LONG {
        return String::new();
    }
    let (expected, actual) = (words(expected), words(actual));
    let edits = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    let Some(edit) = edits.iter().find(|edit| edit.tag() != DiffTag::Equal) else {
        return String::new();
    };
    let (below_expected, below_actual) = match edit.tag() {
        DiffTag::Delete => (" missing", ""),
        DiffTag::Insert => ("", " extra"),
        _ => ("", ""),
    };
    side("expected", &expected, edit.old_range(), below_expected)
        + &side("actual", &actual, edit.new_range(), below_actual)
}

/// Each run of letters and digits, and each other character.
fn words(text: &str) -> Vec<&str> {
    let is_separate = |c: char| !c.is_alphanumeric();
    let pieces = text.split_inclusive(is_separate).flat_map(|piece| {
        let (word, separator) = piece.split_at(piece.trim_end_matches(is_separate).len());
        [word, separator]
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

fn side(title: &str, words: &[&str], part: Range<usize>, remark: &str) -> String {
    let before = words[..part.start].concat();
    let lead = match before.char_indices().rev().nth(LEAD) {
        Some((start, _)) => format!("…{}", &before[start..]),
        None => before,
    };
    let rest = |words: &[&str]| cut(&words.concat(), SHOWN - LEAD);
    let line = format!("{title:<10}{lead}{}\n", rest(&words[part.start..]));
    if part.is_empty() {
        return line;
    }
    let marks = "^".repeat(display_width(&rest(&words[part])));
    let margin = 10 + lead.chars().count();
    format!("{line}{:margin$}{marks}{remark}\n", "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::joined;

    #[test]
    fn an_item_that_a_long_line_lacks_is_marked() {
        let (all, some) = (
            joined(10..90, ","),
            joined((10..90).filter(|&n| n != 50), ","),
        );
        let marked = "\
expected  …,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,…
                                    ^^^ missing
actual    …,42,43,44,45,46,47,48,49,51,52,53,54,55,56,57,58,59,60,61,62,…
";
        assert_eq!(close_up(&all, &some), marked);
    }

    #[test]
    fn a_changed_word_is_marked_whole_on_both_sides() {
        let [expected, actual] = ["1234", "1294"].map(|n| format!("n = {n} {}", "x".repeat(70)));
        let marked = close_up(&expected, &actual);
        let marks: Vec<_> = marked.lines().skip(1).step_by(2).collect();
        assert_eq!(marks, ["              ^^^^"; 2]);
        assert_eq!(close_up("n = 1234", "n = 1294"), "");
    }
}
