//! JSON as a list of values, each with its items, members or letters.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::tokens::{Outline, Part, Place, Role};

pub(super) fn outline(canonical: &str) -> Outline {
    let mut outline = Outline::default();
    let values = Deserializer::from_str(canonical).into_iter::<&RawValue>();
    let values = values.map_while(Result::ok).collect();
    items(&mut outline, Place::default(), values, (Role::Syntax, "\n"));
    outline.finish()
}

fn value(outline: &mut Outline, place: Place, text: &str) -> Part {
    let start = outline.here();
    let part = match text.as_bytes().first() {
        Some(b'[') => {
            outline.push(Role::Syntax, place, "[");
            let values = serde_json::from_str(text).unwrap_or_default();
            let list = items(outline, place, values, (Role::Separator, ","));
            outline.push(Role::Closer, place, "]");
            Part {
                count: None,
                list: Some(list),
            }
        }
        Some(b'{') => {
            members(outline, place, text);
            Part::default()
        }
        Some(b'"') => {
            let string: String = serde_json::from_str(text).unwrap_or_default();
            outline.push(Role::Syntax, place, "\"");
            let part = outline.letters(place, string.chars().map(escaped));
            outline.push(Role::Syntax, place, "\"");
            return part;
        }
        Some(b't' | b'f' | b'n') => {
            outline.push(Role::Symbol, place, text);
            return Part::default();
        }
        _ => return outline.number(place, text),
    };
    let kind = Place::default().within(&text[..1]);
    outline.nodes.push((kind, start..outline.here()));
    part
}

fn items(outline: &mut Outline, place: Place, values: Vec<&RawValue>, end: (Role, &str)) -> usize {
    let inner = place.within("*");
    let mut items = Vec::new();
    for item in values {
        let start = outline.here();
        let part = value(outline, inner, item.get());
        outline.push(end.0, inner, end.1);
        items.push((start..outline.here(), part));
    }
    // As in `3 [1, 2, 3]`.
    if let [(_, first), (_, second), ..] = items[..] {
        outline.link_among(&[("", first), ("", second)]);
    }
    outline.list_after(place, "", items)
}

fn members(outline: &mut Outline, place: Place, text: &str) {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
    let (mut items, mut parts) = (Vec::new(), Vec::new());
    outline.push(Role::Syntax, place, "{");
    for (key, member) in &members {
        let start = outline.here();
        outline.push(Role::Syntax, place, format!("{}:", Value::from(&**key)));
        parts.push((&**key, value(outline, place.within(key), member.get())));
        outline.push(Role::Separator, place, ",");
        items.push(start..outline.here());
    }
    outline.push(Role::Closer, place, "}");
    outline.list(place, items);
    outline.link_among(&parts);
}

fn escaped(letter: char) -> String {
    let quoted = Value::from(letter.to_string()).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
