//! A failure in Markdown, and other people's text there, where it must stay text.

use super::layout::excerpt;
use super::sections::{Section, sections, sides};
use crate::harness::record::Failure;
use crate::text::{printable, printable_line};

/// The lines of an input, and of any other excerpt.
const INPUT_LINES: usize = 200;
const EXCERPT_LINES: usize = 8;

/// A failure, to go under a heading that gives its rule: what went wrong, and then on what.
pub(crate) fn failure(failure: &Failure) -> [String; 2] {
    let mut said = format!("\n{}\n", plain(&failure.headline));
    said += &block("", &excerpt(&failure.detail, 2 * EXCERPT_LINES));
    said += &list(failure.notes.iter().map(|note| plain(note)));
    let mut shown = String::new();
    for section in sections(failure, EXCERPT_LINES) {
        match section {
            Section::Step(step) => {
                let action = step.action.iter().map(|it| format!(", {}", plain(it)));
                let caption = format!("Step {}{}:", step.number, String::from_iter(action));
                let [expected, actual] = sides(step);
                said += &block(
                    &caption,
                    &format!("expected  {expected}\nactual    {actual}"),
                );
            }
            Section::Rules(..) => {}
            Section::Prose(title, text) | Section::Verbatim(title, text) => {
                said += &block(&format!("{title}:"), &text);
            }
            Section::Picture(picture) => shown += &block("Picture:", &picture.plain),
            // Whole lines, however long, so that the input can be saved and run.
            Section::Input { text, .. } if text.lines().count() <= INPUT_LINES => {
                shown += &block("Input:", text);
            }
            Section::Input { text, .. } => shown += &block("Input:", &excerpt(text, INPUT_LINES)),
        }
    }
    [said, shown]
}

/// Somebody's text under a caption, unless it is empty.
pub(crate) fn block(caption: &str, text: &str) -> String {
    match (caption, text.trim()) {
        (_, "") => String::new(),
        ("", _) => format!("\n{}", fenced(text)),
        _ => format!("\n{caption}\n\n{}", fenced(text)),
    }
}

/// Items that are Markdown already.
pub(crate) fn list(items: impl Iterator<Item = String>) -> String {
    let lines = String::from_iter(items.map(|item| format!("- {item}\n")));
    if lines.is_empty() {
        lines
    } else {
        format!("\n{lines}")
    }
}

/// `text` on one line, with nothing in it that acts as markup, also in a table or a heading.
pub(crate) fn plain(text: &str) -> String {
    let line: Vec<char> = printable_line(text).chars().collect();
    let mut escaped = String::new();
    for (index, &c) in line.iter().enumerate() {
        let (before, next) = (&line[..index], line.get(index + 1));
        let acts = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' => true,
            // A list or a rule.
            '-' | '+' | '=' => before.iter().all(|&c| c == ' '),
            // A numbered list, or a bare address that would become a link.
            '.' | ')' => {
                let is_number = !before.is_empty() && before.iter().all(char::is_ascii_digit);
                is_number && next.is_none_or(|&next| next == ' ') || before.ends_with(&['w'; 3])
            }
            ':' => next == Some(&'/'),
            _ => false,
        };
        escaped.extend(acts.then_some('\\'));
        escaped.push(c);
    }
    escaped
}

/// One of the kit's own sentences, which has code between backticks.
pub(crate) fn with_code(text: &str) -> String {
    let parts = text
        .split('`')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => plain(part),
            _ => format!("`{}`", printable_line(part)),
        });
    parts.collect()
}

/// `text` as a block of code, in a fence that is longer than any within it.
pub(crate) fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", printable(text.trim_end()))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Zoë, in3.xml: 1.5 (late)", "Zoë, in3.xml: 1.5 (late)")]
    #[case("<b>*a*</b> | &amp;", r"\<b\>\*a\*\</b\> \| \&amp;")]
    #[case("![x](http://y) www.y", r"!\[x\](http\://y) www\.y")]
    #[case("- a-b", r"\- a-b")]
    #[case("12. a", r"12\. a")]
    #[case("a\n# b", r"a\\n\# b")]
    fn only_markup_is_escaped(#[case] text: &str, #[case] escaped: &str) {
        assert_eq!(plain(text), escaped);
    }

    #[test]
    fn a_rule_keeps_its_code() {
        assert_eq!(with_code("a `<bad>` or <b>"), r"a `<bad>` or \<b\>");
    }

    #[test]
    fn text_cannot_close_its_fence() {
        assert_eq!(fenced("````\n# a\n"), "`````text\n````\n# a\n`````\n");
    }
}
