//! From text to a tree, refusing what quick-xml would let through in silence.

use quick_xml::errors::{Error, IllFormedError};
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::Attribute;
use super::write::Line;
use super::{Document, Element, Flaw};
use crate::text::{joined, printable_line, snippet};

const MAX_DEPTH: usize = 16;
const SPACE: [char; 4] = [' ', '\t', '\n', '\r'];

/// Given a `line`, it writes the document there, and keeps none of the root's children.
pub(super) fn parse(
    text: &str,
    most_elements: usize,
    line: Option<&mut Line>,
) -> Result<Document, Flaw> {
    if let Some((offset, c)) = text.char_indices().find(|&(_, c)| is_forbidden(c)) {
        return Err(forbidden(offset, c));
    }
    // quick-xml would skip it without counting it, and every later position would be off.
    if text.starts_with('\u{feff}') {
        return Err(Flaw::at(0, "a second byte order mark").hint("save it as UTF-8"));
    }
    let mut reader = Reader::from_str(text);
    // The tree checks end tags itself, since it knows where each element began.
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    let mut tree = Tree {
        most_elements,
        line,
        ..Tree::default()
    };
    loop {
        let offset = reader.buffer_position() as usize;
        match reader
            .read_event()
            .map_err(|error| syntax(offset, &error))?
        {
            Event::Start(tag) => tree.open(element(&tag, offset)?)?,
            Event::Empty(tag) => {
                tree.open(element(&tag, offset)?)?;
                tree.close(tag.name().0, offset)?;
            }
            Event::End(tag) => tree.close(tag.name().0, offset)?,
            Event::Text(text) => tree.text(&text, offset),
            Event::CData(text) => tree.text(&text, offset),
            Event::GeneralRef(name) => tree.text(&resolve(&name, offset)?, offset),
            Event::Comment(comment) => tree.comment(&comment),
            Event::DocType(doctype) => check_doctype(&doctype, offset)?,
            Event::Decl(_) | Event::PI(_) => {}
            Event::Eof => return tree.finish(),
        }
    }
}

/// Whether XML 1.0 has no way to hold the character.
pub(super) fn is_forbidden(c: char) -> bool {
    c < ' ' && !SPACE.contains(&c) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

#[derive(Default)]
struct Tree<'a> {
    line: Option<&'a mut Line>,
    open: Vec<Element>,
    root: Option<Element>,
    comment: Option<String>,
    elements: usize,
    most_elements: usize,
    /// Text met since the last tag, from its first visible character, and where that stands.
    pending: Option<(usize, String)>,
}

impl Tree<'_> {
    fn open(&mut self, element: Element) -> Result<(), Flaw> {
        self.flush_text()?;
        self.elements += 1;
        if self.root.is_some() {
            let cause = format!("a second root element, <{}>", snippet(element.name()));
            Err(element.flaw(cause).hint("a document has one root"))
        } else if self.open.len() == MAX_DEPTH {
            let cause = format!("elements are nested deeper than the limit of {MAX_DEPTH}");
            Err(element
                .flaw(cause)
                .hint("an element with no children ends in `/>`"))
        } else if self.elements > self.most_elements {
            Err(element.flaw(format!(
                "more elements than the limit of {}",
                self.most_elements
            )))
        } else {
            self.line.iter_mut().for_each(|line| line.open(&element));
            self.open.push(element);
            Ok(())
        }
    }

    fn close(&mut self, name: &str, offset: usize) -> Result<(), Flaw> {
        self.flush_text()?;
        match self.open.pop() {
            Some(element) if element.name() == name => {
                self.line.iter_mut().for_each(|line| line.close(&element));
                match self.open.last_mut() {
                    Some(parent) if self.line.is_none() => parent.children.push(element),
                    Some(_) => {}
                    None => self.root = Some(element),
                }
            }
            Some(element) if self.open.iter().any(|outer| outer.name() == name) => {
                return Err(never_closed(&element));
            }
            innermost => {
                let flaw = Flaw::at(offset, format!("</{}> closes nothing", snippet(name)));
                return Err(flaw.hint(match innermost {
                    Some(open) => format!("remove it, or close <{}>", snippet(open.name())),
                    None => "remove it".to_owned(),
                }));
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &str, offset: usize) {
        let visible = text.trim_start_matches(SPACE);
        match &mut self.pending {
            Some((_, run)) => run.push_str(text),
            None if visible.is_empty() => {}
            None => self.pending = Some((offset + text.len() - visible.len(), visible.to_owned())),
        }
    }

    fn flush_text(&mut self) -> Result<(), Flaw> {
        let Some((offset, text)) = self.pending.take() else {
            return Ok(());
        };
        let text = text.trim_end_matches(SPACE);
        let Some(parent) = self.open.last_mut() else {
            let cause = format!("text outside the root element: \"{}\"", snippet(text));
            return Err(Flaw::at(offset, cause));
        };
        let run = Element::text_run(text, offset);
        match &mut self.line {
            Some(line) => line.add(&run),
            None => parent.children.push(run),
        }
        Ok(())
    }

    fn comment(&mut self, comment: &str) {
        if self.elements == 0 && self.comment.is_none() {
            self.comment = Some(joined(comment.split_whitespace(), " "));
        }
    }

    fn finish(mut self) -> Result<Document, Flaw> {
        self.flush_text()?;
        match (self.root, self.open.last()) {
            (Some(root), _) => Ok(Document {
                root,
                comment: self.comment,
            }),
            (None, Some(open)) => Err(never_closed(open)),
            (None, None) => Err(Flaw::at(0, "the document is empty")),
        }
    }
}

fn never_closed(element: &Element) -> Flaw {
    let name = snippet(element.name());
    element
        .flaw(format!("<{name}> is never closed"))
        .hint(format!("end the tag with `/>`, or add </{name}>"))
}

fn element(tag: &BytesStart<'_>, offset: usize) -> Result<Element, Flaw> {
    let name = tag.name().0;
    check_name(name, offset + 1)?;
    let mut element = Element {
        offset,
        ..Element::new(name.to_owned())
    };
    let content: &str = tag;
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| bad_attribute(offset + 1, &error))?;
        let key = attribute.key.0;
        let within_tag = key.as_ptr().addr() - content.as_ptr().addr();
        let offset = offset + 1 + within_tag;
        check_name(key, offset)?;
        if !content[..within_tag].ends_with(SPACE) {
            let cause = format!("no space before the attribute `{}`", snippet(key));
            return Err(Flaw::at(offset, cause).hint("add one"));
        }
        if attribute.value.contains('<') {
            let cause = format!("the value of `{}` holds a `<`", snippet(key));
            return Err(Flaw::at(offset, cause).hint("close the quote, or write `&lt;`"));
        }
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|_| bad_reference(offset))?;
        if let Some(c) = value.chars().find(|&c| is_forbidden(c)) {
            return Err(forbidden(offset, c));
        }
        if !(key == "xmlns" || key.starts_with("xmlns:") || key.starts_with("xsi:")) {
            element.attributes.push(Attribute {
                name: key.to_owned().into(),
                value: value.trim_matches(SPACE).to_owned(),
                offset,
            });
        }
    }
    Ok(element)
}

fn check_name(name: &str, offset: usize) -> Result<(), Flaw> {
    let may_start = |c: char| c.is_alphabetic() || c == '_' || c == ':';
    let may_follow = |c: char| may_start(c) || c.is_numeric() || c == '-' || c == '.';
    if name.is_empty() {
        Err(Flaw::at(offset, "a name is missing here").hint("no space may follow `<`"))
    } else if name.starts_with(may_start) && name.chars().all(may_follow) {
        Ok(())
    } else {
        let flaw = Flaw::at(offset, format!("`{}` is not a name", snippet(name)));
        Err(flaw.hint("is a `>` or `/>` missing, or a comma between attributes too many?"))
    }
}

fn resolve(reference: &str, offset: usize) -> Result<String, Flaw> {
    let written = format!("&{reference};");
    let text = quick_xml::escape::unescape(&written).map_err(|_| bad_reference(offset))?;
    match text.chars().find(|&c| is_forbidden(c)) {
        Some(c) => Err(forbidden(offset, c)),
        None => Ok(text.into_owned()),
    }
}

/// An internal subset can declare entities and default values, which would change the meaning.
fn check_doctype(doctype: &str, offset: usize) -> Result<(), Flaw> {
    if doctype.trim_end().ends_with(']') {
        let cause = "a DOCTYPE may not declare entities or anything else";
        return Err(Flaw::at(offset, cause).hint("remove the part in square brackets"));
    }
    Ok(())
}

fn forbidden(offset: usize, c: char) -> Flaw {
    Flaw::at(
        offset,
        format!("XML cannot hold the character U+{:04X}", u32::from(c)),
    )
}

fn bad_reference(offset: usize) -> Flaw {
    Flaw::at(offset, "an `&` that starts no known reference").hint("write `&amp;` for an ampersand")
}

fn bad_attribute(tag: usize, error: &AttrError) -> Flaw {
    let (offset, cause) = match *error {
        AttrError::ExpectedName(at) => (at, "an attribute has no name"),
        AttrError::ExpectedEq(at) => (at, "an attribute has no `=` and value"),
        AttrError::ExpectedValue(at) => (at, "an attribute has no value"),
        AttrError::UnquotedValue(at) => (at, "an attribute's value is not in straight quotes"),
        AttrError::ExpectedQuote(at, _) => (at, "an attribute's value has no closing quote"),
        AttrError::Duplicated(at, _) => (at, "this attribute is given twice"),
    };
    Flaw::at(tag + offset, cause).hint("write each attribute once, as name=\"value\"")
}

fn syntax(offset: usize, error: &Error) -> Flaw {
    match error {
        Error::IllFormed(IllFormedError::UnclosedReference) => bad_reference(offset),
        Error::Syntax(error) => {
            Flaw::at(offset, error.to_string()).hint("is a quote or a `>` missing?")
        }
        other => Flaw::at(offset, printable_line(&other.to_string())),
    }
}
