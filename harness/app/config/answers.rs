//! The keys that say how answers compare.

use toml::Spanned;

use super::format::Format;
use super::inputs::Inputs;
use super::json::Json;
use super::keys::{flaw, is_set, refuse};
use super::selector::{Leniency, Selectors};
use super::settings::{Compare, InputFormat, Key, Settings};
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

/// The format that reads an input less all that never matters in an answer.
///
/// An input's order and every part of it do matter, whatever is let pass in an answer.
pub(super) fn spelling(
    settings: &Settings,
    compare: Compare,
    inputs: Inputs,
) -> Result<Option<Box<dyn Format>>, Flaw> {
    let mut leniency = Leniency::default();
    Ok(Some(match inputs.format {
        InputFormat::Json => Box::new(Json(leniency)),
        InputFormat::Xml => Box::new(Xml(leniency)),
        InputFormat::Text => {
            if compare == Compare::Text {
                leniency.ignore = selectors(&settings.ignore, None)?;
            }
            let exact = inputs.exact;
            Box::new(Text { exact, leniency })
        }
        InputFormat::Bytes => return Ok(None),
    }))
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
