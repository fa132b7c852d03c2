//! The keys that say how answers compare.

use toml::Spanned;

use super::format::Format;
use super::json::Json;
use super::keys::{flaw, is_set, refuse};
use super::selector::{Leniency, Selectors};
use super::settings::{Compare, Key, Settings};
use super::text::{self, Text};
use super::xml::Xml;
use crate::invalid::Flaw;
use crate::text::alternatives;

pub(super) fn compare(settings: &Settings) -> Result<Compare, Flaw> {
    let compare = settings.compare.as_ref().map(|key| *key.get_ref());
    compare.ok_or_else(|| {
        Flaw::at(0, "the key `compare` is missing")
            .hint("write compare = \"json\", \"xml\" or \"text\"")
    })
}

pub(super) fn format(settings: &Settings, compare: Compare) -> Result<Box<dyn Format>, Flaw> {
    let words = |allowed: &'static [&'static str]| (compare == Compare::Text).then_some(allowed);
    let leniency = Leniency {
        ignore: selectors(&settings.ignore, words(&text::IGNORABLE))?,
        unordered: selectors(&settings.unordered, words(&text::UNORDERED))?,
    };
    let exact = is_set(&settings.exact);
    if compare != Compare::Text {
        refuse(&settings.exact, "`exact` is for compare = \"text\"")?;
    } else if exact {
        refuse(&settings.ignore, "`ignore` does not go with `exact`")?;
    }
    Ok(match compare {
        Compare::Json => Box::new(Json(leniency)),
        Compare::Xml => Box::new(Xml(leniency)),
        Compare::Text => Box::new(Text { exact, leniency }),
    })
}

/// Paths, or else some of `words`.
fn selectors(key: &Key<Vec<Spanned<String>>>, words: Option<&[&str]>) -> Result<Selectors, Flaw> {
    let check = |item: &Spanned<String>| match words {
        Some(words) if !words.contains(&item.get_ref().as_str()) => Err(flaw(
            item,
            format!("for text, this must be {}", alternatives(words)),
        )),
        _ if item.get_ref().is_empty() => Err(flaw(item, "an empty path names nothing")),
        _ => Ok(item.get_ref().clone()),
    };
    key.iter()
        .flat_map(Spanned::get_ref)
        .map(check)
        .collect::<Result<_, _>>()
        .map(Selectors)
}
