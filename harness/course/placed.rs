//! What the reading of every key shares: a mistake gets its place in the file.

use std::path::Path;

use anyhow::{anyhow, ensure};
use toml::Spanned;

use super::keys::Key;
use crate::harness::os::files::read;
use crate::invalid::{Flaw, decode};
use crate::text::printable_line;

/// A file that people write, kept so that a mistake gets its place whenever it is found.
#[derive(Clone, Default)]
pub(crate) struct TextFile {
    shown: String,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path, limit: usize) -> anyhow::Result<Self> {
        let (shown, bytes) = (path.display().to_string(), read(path, limit)?);
        let text = decode(&bytes).map_err(|invalid| anyhow!(invalid.in_file(&shown)));
        let text = text?.into_owned();
        Ok(Self { shown, text })
    }

    /// The error that shows a flaw's place in it.
    pub fn error(&self, flaw: Flaw) -> anyhow::Error {
        anyhow!(flaw.within(&self.text).in_file(&self.shown))
    }
}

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
