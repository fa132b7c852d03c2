//! The canonical form and the one-line form.

use std::fmt;

use super::Element;

impl Element {
    /// One element a line, indented, with a final line feed.
    pub fn canonical(&self) -> String {
        indented(&self.one_line())
    }

    /// The whole element on one line, with no line feed.
    pub fn one_line(&self) -> String {
        let mut line = Line::default();
        line.add(self);
        line.text
    }
}

/// The one-line form, written a tag at a time.
#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// Whether the last thing written is a start tag.
    is_bare: bool,
}

impl Line {
    /// Writes a run of text, or an element with all that it holds.
    pub fn add(&mut self, element: &Element) {
        if let Some(text) = element.as_text() {
            self.is_bare = false;
            return escape(text, &mut self.text);
        }
        self.open(element);
        element.children.iter().for_each(|child| self.add(child));
        self.close(element);
    }

    pub fn open(&mut self, element: &Element) {
        self.text.extend(["<", element.name()]);
        for attribute in &element.attributes {
            self.text.extend([" ", &attribute.name, "=\""]);
            escape(&attribute.value, &mut self.text);
            self.text.push('"');
        }
        self.text.push('>');
        self.is_bare = true;
    }

    pub fn close(&mut self, element: &Element) {
        match std::mem::take(&mut self.is_bare) {
            true => self.text.insert(self.text.len() - 1, '/'),
            false => self.text.extend(["</", element.name(), ">"]),
        }
    }
}

/// The canonical form of a one-line form, in which `<` and `>` stand only around tags.
pub(super) fn indented(line: &str) -> String {
    // Each is a tag, with any text before it.
    let pieces = || line.split_inclusive('>');
    let opens = |piece: &str| !piece.contains("</") && !piece.ends_with("/>");
    // Line ends beside text would become part of it, so an element with text stays on its line.
    let (mut has_text, mut open) = (Vec::new(), Vec::new());
    for piece in pieces() {
        if let Some(&innermost) = open.last() {
            has_text[innermost] |= !piece.starts_with('<');
        }
        if opens(piece) {
            open.push(has_text.len());
            has_text.push(false);
        } else if piece.contains("</") {
            open.pop();
        }
    }
    let (mut text, mut has_text) = (String::with_capacity(line.len()), has_text.into_iter());
    let (mut depth, mut unbroken) = (0, 0);
    for piece in pieces() {
        let closes = piece.contains("</");
        depth -= usize::from(closes);
        if unbroken == 0 {
            (0..depth).for_each(|_| text.push_str("  "));
        }
        text.push_str(piece);
        if opens(piece) {
            depth += 1;
            unbroken += usize::from(has_text.next() == Some(true) || unbroken > 0);
        }
        unbroken -= usize::from(closes && unbroken > 0);
        text.extend((unbroken == 0).then_some('\n'));
    }
    text
}

/// The one-line form of a canonical form.
pub(crate) fn folded(canonical: &str) -> String {
    canonical.lines().map(str::trim_start).collect()
}

/// A canonical form with each tag's attributes in order, though no longer well-formed.
pub(crate) fn sorted(canonical: &str) -> String {
    let mut text = String::with_capacity(canonical.len());
    for piece in canonical.split_inclusive('>') {
        let tag = piece.rfind('<').unwrap_or_default();
        let (Some(start), Some(end)) = (piece[tag..].find(' '), piece.rfind('"')) else {
            text.push_str(piece);
            continue;
        };
        let mut attributes = Vec::from_iter(piece[tag + start + 1..end].split("\" "));
        attributes.sort_unstable();
        text.push_str(&piece[..=tag + start]);
        text.extend(attributes.into_iter().flat_map(|it| [it, "\""]));
        text.push_str(&piece[end + 1..]);
    }
    text
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.one_line())
    }
}

fn escape(text: &str, out: &mut String) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\n' => out.push_str("&#10;"),
            '\r' => out.push_str("&#13;"),
            '\t' => out.push_str("&#9;"),
            // A Rust type's free text must not make its own answer malformed.
            c if super::parse::is_forbidden(c) => out.push(char::REPLACEMENT_CHARACTER),
            c => out.push(c),
        }
    }
}
