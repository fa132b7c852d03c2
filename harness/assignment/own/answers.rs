//! The keys that say how answers compare.

use anyhow::{Context, ensure};
use toml::Spanned;

use crate::harness::course::Course;
use crate::harness::course::keys::{Compare, Key, Keys};
use crate::harness::course::placed::{checked, flaw, is_set, refuse};
use crate::harness::format::calls::Calls;
use crate::harness::format::text::{self, Text};
use crate::harness::format::tokens::{self, Tokens};
use crate::harness::format::{
    Bytes, Comparison, InputFormat, InputReader, Json, Leniency, Selectors, Tolerance, Xml,
};
use crate::harness::language::framework::{FRAMEWORKS, Framework};
use crate::harness::model::Sizes;
use crate::invalid::Flaw;
use crate::text::alternatives;

/// Holds `tolerance`, for a checker.
const TOLERANCE: &str = "TESTFEST_TOLERANCE";

pub(super) fn compare(settings: &Keys) -> Result<Compare, Flaw> {
    let compare = settings.compare.as_ref().map(|key| *key.get_ref());
    let for_a_checker = settings.setting("checker").map(|_| Compare::Text);
    let for_a_framework = settings.framework.as_ref().map(|_| Compare::Calls);
    let hint = r#"write compare = "json", "xml", "text", "tokens", "bytes" or "calls""#;
    let missing = || Flaw::at(0, "the key `compare` is missing").hint(hint);
    (compare.or(for_a_framework).or(for_a_checker)).ok_or_else(missing)
}

pub(super) fn calls(keys: &Keys, sizes: Sizes) -> Result<Calls, Flaw> {
    refuse_those_of_programs(keys, r#"compare = "calls""#)?;
    let tolerance = tolerance(keys)?;
    Ok(Calls { tolerance, sizes })
}

/// The framework that runs the tests, if they are unit tests.
pub(super) fn framework(keys: &Keys) -> Result<Option<&'static Framework>, Flaw> {
    if keys.framework.is_some() {
        let why = "a unit test decides for itself, so this does not go with `framework`";
        refuse(&keys.compare, why).and(refuse(&keys.tolerance, why))?;
        refuse(&keys.setting("generator"), why).and(refuse(&keys.setting("validator"), why))?;
        refuse_those_of_programs(keys, "`framework`")?;
    }
    checked(&keys.framework, |name| {
        let names = alternatives(FRAMEWORKS.map(|it| it.name));
        let mut all = FRAMEWORKS.into_iter();
        let found = all.find(|it| it.name.eq_ignore_ascii_case(name));
        found.with_context(|| format!("`framework` must be {names}"))
    })
}

fn refuse_those_of_programs(keys: &Keys, format: &str) -> Result<(), Flaw> {
    let why = &format!("this key is for whole programs, and does not go with {format}");
    for key in ["checker", "driver", "stream"] {
        refuse(&keys.setting(key), why)?;
    }
    refuse(&keys.ignore, why).and(refuse(&keys.unordered, why))?;
    refuse(&keys.exact, why).and(refuse(&keys.raw, why))?;
    refuse(&keys.args, why).and(refuse(&keys.status, why))?;
    refuse(&keys.submission.input, why).and(refuse(&keys.submission.expected, why))?;
    refuse(&keys.input_format, why)?;
    for group in keys.groups.values() {
        refuse(&group.args, why).and(refuse(&group.status, why))?;
    }
    Ok(())
}

pub(super) fn comparison(settings: &Keys, compare: Compare) -> Result<Box<dyn Comparison>, Flaw> {
    let leniency = leniency(settings, compare)?;
    let (exact, tolerance) = (is_set(&settings.exact), tolerance(settings)?);
    if compare != Compare::Text {
        refuse(&settings.exact, "`exact` is for compare = \"text\"")?;
    } else if exact {
        refuse(&settings.ignore, "`ignore` does not go with `exact`")?;
    }
    if !matches!(compare, Compare::Json | Compare::Tokens) && settings.setting("checker").is_none()
    {
        let why = r#"`tolerance` is for compare = "tokens", "json" or "calls""#;
        refuse(&settings.tolerance, why)?;
    }
    Ok(match compare {
        Compare::Json => Box::new(Json {
            leniency,
            tolerance,
        }),
        Compare::Xml => Box::new(Xml(leniency)),
        Compare::Text => Box::new(Text { exact, leniency }),
        Compare::Tokens => Box::new(Tokens {
            leniency,
            tolerance,
        }),
        Compare::Bytes | Compare::Calls => Box::new(Bytes),
    })
}

/// Hands `tolerance` to the checker, if there are both.
pub(crate) fn tell_the_checker(settings: &Keys, course: &mut Course) -> Result<(), Flaw> {
    if let Some((checker, Tolerance(within))) = course.checker.as_mut().zip(tolerance(settings)?) {
        checker
            .environment
            .push((TOLERANCE.into(), within.to_string().into()));
    }
    Ok(())
}

fn tolerance(settings: &Keys) -> Result<Option<Tolerance>, Flaw> {
    checked(&settings.tolerance, |&within| {
        let is_sound = within.is_finite() && within >= 0.0;
        ensure!(is_sound, "`tolerance` is a number from 0 up, such as 1e-6");
        Ok(Tolerance(within))
    })
}

fn leniency(settings: &Keys, compare: Compare) -> Result<Leniency, Flaw> {
    let refuse_both = |why| refuse(&settings.ignore, why).and(refuse(&settings.unordered, why));
    if settings.setting("checker").is_some() {
        refuse_both("the checker alone decides which differences matter")?;
    }
    if compare == Compare::Bytes {
        refuse_both("between bytes, every difference matters")?;
    }
    let [ignorable, unordered]: [Option<(_, &[&str])>; 2] = match compare {
        Compare::Text => [&text::IGNORABLE[..], &text::UNORDERED].map(|it| Some(("text", it))),
        Compare::Tokens => {
            [&tokens::IGNORABLE[..], &tokens::UNORDERED].map(|it| Some(("tokens", it)))
        }
        _ => [None; 2],
    };
    Ok(Leniency {
        ignore: selectors(&settings.ignore, ignorable)?,
        unordered: selectors(&settings.unordered, unordered)?,
    })
}

/// The format that reads an input less all that never matters in an answer.
///
/// An input's order and every part of it do matter, whatever is let pass in an answer.
pub(super) fn spelling(
    settings: &Keys,
    compare: Compare,
    inputs: InputReader,
) -> Result<Option<Box<dyn Comparison>>, Flaw> {
    let mut leniency = Leniency::default();
    Ok(Some(match inputs.format {
        InputFormat::Json => Box::new(Json::default()),
        InputFormat::Xml => Box::new(Xml(leniency)),
        InputFormat::Text if compare == Compare::Tokens => Box::new(Tokens {
            leniency,
            tolerance: None,
        }),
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

/// Paths, or else some of the `words` of a format.
fn selectors(
    key: &Key<Vec<Spanned<String>>>,
    words: Option<(&str, &[&str])>,
) -> Result<Selectors, Flaw> {
    let check = |item: &Spanned<String>| match words {
        Some((format, words)) if !words.contains(&item.get_ref().as_str()) => Err(flaw(
            item,
            format!("for {format}, this must be {}", alternatives(words)),
        )),
        _ if item.get_ref().is_empty() => Err(flaw(item, "an empty path names nothing")),
        _ => Ok(item.get_ref().clone()),
    };
    let items = key.iter().flat_map(Spanned::get_ref);
    Ok(Selectors(items.map(check).collect::<Result<_, _>>()?))
}
