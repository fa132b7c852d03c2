//! The keys that say how a program is run on a test: `raw`, `args`, `env` and `status`.

use anyhow::{Result, bail, ensure};
use toml::{Spanned, Value};

use super::Course;
use super::keys::{Compare, Key, Keys};
use super::placed::{checked, flaw, is_set};
use crate::harness::format::InputFormat;
use crate::harness::model::{Status, Terms};
use crate::invalid::Flaw;

/// Sets the terms of every test that has none of its own.
pub(super) fn apply(settings: &Keys, course: &mut Course) -> Result<(), Flaw> {
    let by_default = settings.compare.as_ref().map(|key| *key.get_ref());
    let format = settings.input_format.as_ref().map(|key| *key.get_ref());
    let is_bytes = format.or(by_default.map(Compare::input_format)) == Some(InputFormat::Bytes);
    checked(&settings.raw, |&raw| {
        ensure!(raw || !is_bytes, "bytes are always sent as they are");
        Ok(())
    })?;
    let env: Result<_, _> = settings.env.iter().map(variable).collect();
    course.terms = Terms {
        raw: is_bytes || is_set(&settings.raw),
        args: args(&settings.args)?.unwrap_or_default(),
        env: env?,
        status: status(&settings.status, settings)?,
        time: None,
        driver: None,
        extension: course.naming.input_extension().to_owned(),
    };
    // Else a team could hand a game's programs arguments that they never had to expect.
    course.naming.takes_args = settings.extends.is_none() || settings.args.is_some();
    Ok(())
}

pub(super) fn args(key: &Key<Vec<Spanned<String>>>) -> Result<Option<Vec<String>>, Flaw> {
    let word = |word: &Spanned<String>| match word.get_ref().contains('\0') {
        true => Err(flaw(word, "an argument cannot hold a zero byte")),
        false => Ok(word.get_ref().clone()),
    };
    let words = |words: &Spanned<Vec<_>>| words.get_ref().iter().map(word).collect();
    key.as_ref().map(words).transpose()
}

pub(super) fn status(key: &Key<Value>, settings: &Keys) -> Result<Option<Status>, Flaw> {
    checked(key, |value| {
        let status = match *value {
            Value::String(ref word) if word == "failure" => Status::Failure,
            Value::Integer(code @ 0..=255) => Status::Exactly(code as i32),
            _ => bail!("`status` is a number from 0 to 255, or \"failure\""),
        };
        ensure!(
            !matches!(status, Status::Exactly(code) if Status::SIGNALS.contains(&code)),
            "a shell gives this status for a program that a signal killed, so it never passes"
        );
        ensure!(
            settings.extends.is_none() || status == Status::Exactly(0),
            "every input of a built-in game has an answer, so with `extends` the status can only be 0"
        );
        Ok(status)
    })
}

pub(super) fn variable(
    (name, value): (&Spanned<String>, &Spanned<Value>),
) -> Result<(String, String), Flaw> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if !is_name(name.get_ref()) {
        let cause = "a variable's name has only letters, digits and `_`, and starts with no digit";
        return Err(flaw(name, cause));
    }
    let text = match value.get_ref() {
        Value::String(text) if !text.contains('\0') => text.clone(),
        Value::Integer(number) => number.to_string(),
        _ => return Err(flaw(value, "this must be a string with no zero byte")),
    };
    Ok((name.get_ref().clone(), text))
}
