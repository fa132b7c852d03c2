//! XML as elements, each with its children, its attributes and their words.

use super::tokens::{Outline, Part, Place, Role};
use crate::xml::{self, Element};

pub(super) fn outline(canonical: &str) -> Outline {
    let mut outline = Outline::default();
    if let Ok(root) = xml::read(canonical.as_bytes(), usize::MAX, |it| Ok(it.root)) {
        element(&mut outline, Place::default(), &root);
    }
    outline.finish()
}

fn element(outline: &mut Outline, place: Place, it: &Element) -> Part {
    if let Some(text) = it.as_text() {
        return words(outline, place, text);
    }
    let (place, start) = (place.within(it.name()), outline.here());
    let (mut attributes, mut parts) = (Vec::new(), Vec::new());
    outline.push(Role::Syntax, place, format!("<{}", it.name()));
    for attribute in &it.attributes {
        let (name, start) = (&*attribute.name, outline.here());
        outline.push(Role::Syntax, place, format!(" {name}=\""));
        parts.push((name, words(outline, place.within(name), &attribute.value)));
        outline.push(Role::Syntax, place, "\"");
        attributes.push(start..outline.here());
    }
    outline.list(place.within("@"), attributes);
    outline.push(Role::Syntax, place, ">");
    let mut children = Vec::new();
    for child in &it.children {
        let start = outline.here();
        let part = element(outline, place, child);
        outline.push(Role::Syntax, place, "");
        children.push((start..outline.here(), part));
    }
    outline.push(Role::Syntax, place, format!("</{}>", it.name()));
    let kind = Place::default().within(it.name());
    outline.nodes.push((kind, start..outline.here()));

    let whole = match (&children[..], it.children.first()) {
        ([(_, text)], Some(only)) if only.as_text().is_some() => *text,
        (_, first) => {
            // A child that is like the next is an item, and counts nothing.
            let name = first.map_or("", Element::name);
            if it.children.get(1).is_some_and(|next| next.name() != name) {
                let named = it.children.iter().map(Element::name);
                parts.extend(named.zip(children.iter().map(|(_, part)| *part)));
            }
            Part {
                count: None,
                list: Some(outline.list_after(place, name, children)),
            }
        }
    };
    parts.push(("", whole));
    outline.link_among(&parts);
    whole
}

fn words(outline: &mut Outline, place: Place, text: &str) -> Part {
    let words = outline.words(place, text, escaped);
    outline.push(Role::Closer, place, "");
    let count = words.first().filter(|_| words.len() == 1);
    Part {
        count: count.and_then(|(_, part)| part.count),
        list: Some(outline.list_after(place.within("words"), "", words))
            .filter(|_| text.trim().contains(' ')),
    }
}

fn escaped(letter: char) -> String {
    match letter {
        '&' | '<' | '>' | '"' | '\n' | '\r' | '\t' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    }
}
