//! Answers that are one XML document, of any shape.

use super::Comparison;
use super::selector::Leniency;
use crate::harness::format::xml_without_noise;
use crate::harness::model::{Answer, Sizes, Step};
use crate::invalid::Invalid;
use crate::xml::{self, Element};

#[derive(Debug)]
pub(crate) struct Xml(pub Leniency);

impl Comparison for Xml {
    /// The first step is the root's own tag, and each of its children is one more.
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid> {
        let mut root = xml::read_up_to(output, sizes.steps, |document| Ok(document.root))?;
        self.normalise(&mut root, &mut Vec::new());
        let children = std::mem::take(&mut root.children);
        let step = |element: &Element| Step {
            shown: element.one_line(),
            meaning: None,
        };
        Ok(Answer::of(
            [&root].into_iter().chain(&children).map(step).collect(),
        ))
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        let mut names = output
            .split('<')
            .skip(1)
            .filter_map(|tag| tag.split([' ', '\n', '/', '>']).next());
        let root = names.find(|name| name.starts_with(char::is_alphabetic));
        root.map(|root| xml_without_noise(output, root))
            .unwrap_or_default()
    }
}

impl Xml {
    fn normalise(&self, element: &mut Element, place: &mut Vec<String>) {
        let Leniency { ignore, unordered } = &self.0;
        place.push(element.name().to_owned());
        let is_kept = |name: String| !ignore.matches(&[place.as_slice(), &[name]].concat());
        element
            .attributes
            .retain(|attribute| is_kept(format!("@{}", attribute.name)));
        element.attributes.sort_by(|a, b| a.name.cmp(&b.name));
        element
            .children
            .retain(|child| is_kept(child.name().to_owned()));
        for child in element
            .children
            .iter_mut()
            .filter(|child| child.as_text().is_none())
        {
            self.normalise(child, place);
        }
        if unordered.matches(place) {
            element.children.sort_by_cached_key(Element::one_line);
        }
        place.pop();
    }
}
