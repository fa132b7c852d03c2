//! The tree of a document.

use std::borrow::Cow;
use std::fmt::Display;

use crate::text::joined;

/// The name of a run of text among an element's children, as in the DOM.
const TEXT: &str = "#text";

/// A well-formed document.
pub(crate) struct Document {
    pub root: Element,
    /// The first comment above the root element, on one line.
    pub comment: Option<String>,
}

/// An element, read from a document or built to be written.
#[derive(Clone)]
pub(crate) struct Element {
    pub(super) name: Cow<'static, str>,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    /// Where it starts in the text that it was read from.
    pub(super) offset: usize,
}

#[derive(Clone)]
pub(crate) struct Attribute {
    pub name: Cow<'static, str>,
    /// Without the spaces around it.
    pub value: String,
    pub(super) offset: usize,
}

impl Element {
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self {
            name: name.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            offset: 0,
        }
    }

    /// A `<results>` element.
    pub fn results(steps: impl IntoIterator<Item = Element>) -> Self {
        Self::new("results").with_children(steps)
    }

    pub(super) fn text_run(text: &str, offset: usize) -> Self {
        Self {
            offset,
            ..Self::new(TEXT).with(TEXT, text)
        }
    }

    /// Adds an attribute.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push(Attribute {
            name: name.into(),
            value: value.to_string(),
            offset: 0,
        });
        self
    }

    /// Adds an attribute that is a list.
    pub fn with_list<T: Display>(
        self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
    ) -> Self {
        self.with(name, joined(items, " "))
    }

    /// Adds `name="true"` if the flag is set. Absent means false.
    pub fn with_flag(self, name: &'static str, flag: bool) -> Self {
        if flag { self.with(name, true) } else { self }
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value of an attribute, unchecked.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attribute(name)
            .map(|attribute| attribute.value.as_str())
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
    }

    /// The text, if this child is a run of text and not an element.
    pub fn as_text(&self) -> Option<&str> {
        self.get(TEXT)
    }
}

/// Elements are equal wherever they stood in their documents.
impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.attributes == other.attributes
            && self.children == other.children
    }
}

impl PartialEq for Attribute {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}
