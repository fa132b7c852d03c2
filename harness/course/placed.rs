//! What the reading of every key shares: a mistake gets its place in the file.

use std::path::Path;

use anyhow::ensure;
use toml::Spanned;

use super::keys::Key;
use crate::invalid::Flaw;
use crate::text::printable_line;

pub(crate) fn file_name(name: &impl AsRef<str>) -> anyhow::Result<String> {
    let name = name.as_ref();
    let is_plain = Path::new(name).file_name().is_some_and(|last| last == name)
        && !name.contains(char::is_control);
    ensure!(is_plain, "this must be a plain name, with no `/`");
    Ok(name.to_owned())
}

/// What `check` makes of a key's value, if the key is given.
pub(crate) fn checked<T, U>(
    key: &Key<T>,
    check: impl FnOnce(&T) -> anyhow::Result<U>,
) -> Result<Option<U>, Flaw> {
    let placed =
        |key: &Spanned<T>| check(key.get_ref()).map_err(|error| flaw(key, format!("{error:#}")));
    key.as_ref().map(placed).transpose()
}

pub(crate) fn refuse<T>(key: &Key<T>, why: &str) -> Result<(), Flaw> {
    key.as_ref().map_or(Ok(()), |key| Err(flaw(key, why)))
}

pub(crate) fn flaw<T>(value: &Spanned<T>, cause: impl AsRef<str>) -> Flaw {
    Flaw::at(value.span().start, printable_line(cause.as_ref()))
}

pub(crate) fn is_set(key: &Key<bool>) -> bool {
    key.as_ref().is_some_and(|key| *key.get_ref())
}
