//! Answers that are one XML document, of any shape.

use super::Comparison;
use super::selector::Leniency;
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
        let elements = [&root].into_iter().chain(&children);
        Ok(Answer::of(elements.map(|it| Step::plain(it.one_line()))))
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        let tags = output.split('<').skip(1);
        let mut names = tags.filter_map(|tag| tag.split([' ', '\n', '/', '>']).next());
        let root = names.find(|name| name.starts_with(char::is_alphabetic));
        root.map_or(Vec::new(), |root| xml_without_noise(output, root))
    }
}

impl Xml {
    fn normalise(&self, element: &mut Element, place: &mut Vec<String>) {
        let Leniency { ignore, unordered } = &self.0;
        place.push(element.name().to_owned());
        let is_kept = |name: String| !ignore.matches(&[place.as_slice(), &[name]].concat());
        let (attributes, children) = (&mut element.attributes, &mut element.children);
        attributes.retain(|attribute| is_kept(format!("@{}", attribute.name)));
        attributes.sort_by(|a, b| a.name.cmp(&b.name));
        children.retain(|child| is_kept(child.name().to_owned()));
        for child in children.iter_mut().filter(|it| it.as_text().is_none()) {
            self.normalise(child, place);
        }
        if unordered.matches(place) {
            children.sort_by_cached_key(Element::one_line);
        }
        place.pop();
    }
}

/// The stretch of `output` that is a `root` element, and the same less its lines of plain text.
pub(crate) fn xml_without_noise(output: &str, root: &str) -> Vec<String> {
    let Some(start) = output.find(&format!("<{root}")) else {
        return Vec::new();
    };
    let document = &output[start..];
    let after = |closing: &str| Some(document.find(closing)? + closing.len());
    let end = after(&format!("</{root}>")).or_else(|| after("/>"));
    let document = &document[..end.unwrap_or(document.len())];
    let is_tag = |line: &&str| line.trim_start().starts_with('<');
    vec![document.into(), document.lines().filter(is_tag).collect()]
}
