//! Laying out text for a terminal.

use std::fmt::Display;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use textwrap::WordSeparator;
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::text::{counted, cut, joined, printable};

/// That of a new terminal window, and of the widest picture.
const WIDTH: usize = 80;
/// The lines that one bug may take, which leaves a screen of 50 a few for the counts.
pub(crate) const SCREEN: usize = 46;

/// Adds colour, or does not.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub colour: bool,
}

impl Paint {
    pub const PLAIN: Self = Self { colour: false };

    /// Colour if the stream is a terminal that wants it.
    pub fn suiting(stream: &impl RawStream) -> Self {
        let colour = AutoStream::choice(stream) != ColorChoice::Never;
        Self { colour }
    }

    pub fn good(self, text: impl Display) -> String {
        self.styled(AnsiColor::Green.on_default(), text)
    }

    pub fn bad(self, text: impl Display) -> String {
        self.styled(AnsiColor::Red.on_default().bold(), text)
    }

    pub fn warning(self, text: impl Display) -> String {
        self.styled(AnsiColor::Yellow.on_default(), text)
    }

    pub fn strong(self, text: impl Display) -> String {
        self.styled(Style::new().bold(), text)
    }

    fn styled(self, style: Style, text: impl Display) -> String {
        let style = if self.colour { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

/// Each line of `text` moved right, and ended with a line feed.
pub(crate) fn indented(text: &str, by: usize) -> String {
    let line = |line: &str| match line.trim_end() {
        "" => "\n".to_owned(),
        line => format!("{:by$}{line}\n", ""),
    };
    text.lines().map(line).collect()
}

/// Like [`indented`], with long lines broken between words.
pub(crate) fn wrapped(text: &str, by: usize) -> String {
    let mut lines = String::new();
    for paragraph in text.lines() {
        let mut words: Vec<_> = WordSeparator::AsciiSpace.find_words(paragraph).collect();
        // The space at which a line is broken must fit on it too.
        words
            .iter_mut()
            .for_each(|word| word.penalty = word.whitespace);
        for line in wrap_first_fit(&words, &[(WIDTH - by) as f64]) {
            lines.extend(line.iter().flat_map(|word| [word.word, word.whitespace]));
            lines.push('\n');
        }
    }
    indented(&lines, by)
}

/// Somebody's text made printable, with at most `most` lines: the first and the last ones.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let lines = || text.trim_end().lines();
    let show = |from, count| {
        let lines = lines().skip(from).take(count);
        joined(lines.map(|line| printable(&cut(line, 300))), "\n")
    };
    let (all, half) = (lines().count(), most / 2);
    if all <= most {
        return show(0, all);
    }
    let (first, last) = (show(0, half), show(all - half, half));
    let left_out = counted(all - 2 * half, "line");
    format!("{first}\n… {left_out} left out …\n{last}")
}

/// `text` with a backslash in whatever GitHub Actions would obey on finding it in a log: `::` at
/// the start of a line, and `##[` anywhere. Done everywhere, since a container may hide where it runs.
pub(crate) fn defused(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    // Less its indentation, and any character that a comparison might pass over.
    let mut line = String::new();
    for c in text.chars() {
        if c == ':' && line == ":" || c == '[' && line.ends_with("##") {
            safe.push('\\');
        }
        safe.push(c);
        if c == '\n' {
            line.clear();
        } else if c.is_ascii_graphic() || c == ' ' && !line.is_empty() {
            line.push(c);
        }
    }
    safe
}
