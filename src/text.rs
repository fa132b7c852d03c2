//! Making text of other people's bytes, and putting it, and counts, into messages.

mod decode;

use std::ffi::OsStr;
use std::fmt::{Display, Write};

pub(crate) use self::decode::Decoded;

/// `text` with everything escaped that a terminal would act on instead of showing.
/// Line feeds and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_no_character = matches!(c, '\u{fffe}' | '\u{ffff}');
        if c.is_control() && c != '\n' && c != '\t' || reorders_text || is_no_character {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Like [`printable`], for text that has to stay on one line, such as a name.
pub(crate) fn printable_line(text: &str) -> String {
    printable(text).replace('\n', "\\n").replace('\t', "\\t")
}

/// Any bytes as text, with `\xNN` for each that is no part of a UTF-8 character.
pub(crate) fn escaped(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        let _ = write!(text, "{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    }
    text
}

/// At most `most` characters of `text`, with an ellipsis where it was cut.
pub(crate) fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A short, printable piece of `text`, to quote in a sentence.
pub(crate) fn snippet(text: &str) -> String {
    printable_line(&cut(text, 40))
}

/// `1 case`, `2 cases`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn alternatives<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.to_string(),
        Some((last, rest)) => format!("{} or {last}", joined(rest, ", ")),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let separator = if index == 0 { "" } else { separator };
        let _ = write!(text, "{separator}{item}");
    }
    text
}

/// The candidate that `word` is most likely a slip for.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = cut(word, 100).to_lowercase();
    let distance = |candidate: &str| strsim::damerau_levenshtein(&word, &candidate.to_lowercase());
    let best = candidates.into_iter().min_by_key(|name| distance(name))?;
    (distance(best) <= best.len() / 3).then_some(best)
}

/// A command that can be pasted into a shell.
pub(crate) fn shell_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let words = words
        .into_iter()
        .map(|word| word.as_ref().to_string_lossy().into_owned());
    printable_line(&shell_words::join(words))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("\x1b[2Jgone", "\\u{1b}[2Jgone")]
    #[case("a\rb\nc", "a\\rb\nc")]
    #[case("\u{9b}\u{202e}é", "\\u{9b}\\u{202e}é")]
    fn what_a_terminal_would_act_on_is_escaped(#[case] text: &str, #[case] shown: &str) {
        assert_eq!(printable(text), shown);
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(cut("ééé", 2), "éé…");
        assert_eq!(cut("éé", 2), "éé");
    }

    #[rstest]
    #[case("Turn", Some("turn"))]
    #[case("palcement", Some("placement"))]
    #[case("board", None)]
    fn only_a_near_miss_gets_a_suggestion(#[case] word: &str, #[case] meant: Option<&str>) {
        assert_eq!(closest(word, ["turn", "placement"]), meant);
    }
}
