//! Reading `contract.toml`, in which every mistake gets its line and column.

use std::path::{self, Path, PathBuf};

use anyhow::Error;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::keys::Keys;
use super::placed::{TextFile, flaw};
use super::setting::{Given, Setting, Takes, settings};
use super::{Course, Group, groups, recipes, submission, term_keys};
use crate::games;
use crate::harness::os::files::MOST_OF_SETTINGS;
use crate::harness::suite::Suite;
use crate::invalid::Flaw;
use crate::mutant::Mistake;
use crate::text::{closest, printable_line};

pub(crate) const FILE_NAME: &str = "contract.toml";
const FORMAT: &str = "1";

/// A `contract.toml` whose keys are all known, and of the right types.
pub(crate) struct ContractFile {
    pub keys: Keys,
    /// Where its paths start.
    folder: PathBuf,
    file: TextFile,
}

/// The file that a CONTRACT argument names, unless it names a game or nothing.
pub(crate) fn file_named(contract: &str) -> Option<PathBuf> {
    let path = Path::new(contract);
    match path.extension() {
        _ if games::named(contract).is_some() => None,
        _ if path.is_dir() => Some(path.join(FILE_NAME)),
        Some(extension) if extension == "toml" => Some(path.to_owned()),
        _ => None,
    }
}

impl ContractFile {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let file = TextFile::read(path, MOST_OF_SETTINGS)?;
        let mut folder = path::absolute(path)?;
        folder.pop();
        let keys = keys_in(&file.text).map_err(|flaw| file.error(flaw))?;
        Ok(Self { keys, folder, file })
    }

    /// The error that shows a flaw's place in this file.
    pub fn error(&self, flaw: Flaw) -> Error {
        self.file.error(flaw)
    }

    /// Changes a course's settings as the file says. `mistakes` are those that it declares.
    pub fn apply(&self, course: &mut Course, mistakes: &[&'static Mistake]) -> Result<(), Flaw> {
        let Self { keys, folder, .. } = self;
        if let Some(naming) = submission::naming(&keys.submission)? {
            course.naming = naming;
        }
        term_keys::apply(keys, course)?;
        for (setting, value) in &keys.settings {
            let given = Given {
                value: value.get_ref().as_ref(),
                folder: Some(folder),
            };
            let applied = setting.apply(course, given);
            applied.map_err(|error| flaw(value, format!("{error:#}")))?;
        }
        course.recipes = recipes::recipes(keys, mistakes, folder)?;
        course.scheme = groups::scheme(keys)?;
        recipes::refuse_twins(keys, course)
    }

    /// The groups that it declares, which must be folders of the suite if there is one.
    pub fn groups(&self, suite: impl FnOnce() -> Option<Suite>) -> Result<Vec<Group>, Flaw> {
        groups::groups(&self.keys, suite)
    }
}

fn keys_in(text: &str) -> Result<Keys, Flaw> {
    let mut root = table_in(text)?;
    // First and alone, since a later format may have keys that this one refuses.
    if let Some(format) = root.get_ref().get("format")
        && format
            .get_ref()
            .as_integer()
            .is_some_and(|it| it.as_str() != FORMAT)
    {
        let cause = format!("this testfest reads format {FORMAT} only");
        return Err(flaw(format, cause).hint("install a newer one"));
    }
    let mut given = Vec::new();
    for setting in settings() {
        let Some(value) = setting.key.and_then(|key| take(root.get_mut(), key)) else {
            continue;
        };
        let values = match value.get_ref() {
            DeValue::Array(values) if setting.repeats => values.to_vec(),
            _ => vec![value],
        };
        for value in values {
            given.push((setting, as_text(setting, &value)?));
        }
    }
    let mut keys = Keys::deserialize(Deserializer::from(root)).map_err(|error| {
        let others = settings().filter_map(|setting| setting.key?.rsplit('.').next());
        flaw_of(&error, Vec::from_iter(others))
    })?;
    keys.settings = given;
    Ok(keys)
}

fn take<'a>(table: &mut DeTable<'a>, key: &str) -> Option<Spanned<DeValue<'a>>> {
    match key.split_once('.') {
        Some((outer, key)) => match table.get_mut(outer)?.get_mut() {
            DeValue::Table(inner) => take(inner, key),
            _ => None,
        },
        None => table.remove(key),
    }
}

/// A value as an option would give it.
fn as_text(setting: &Setting, value: &Spanned<DeValue<'_>>) -> Result<Spanned<String>, Flaw> {
    let text = match (setting.takes, value.get_ref()) {
        (Takes::Switch, DeValue::Boolean(is_on)) => is_on.to_string(),
        (Takes::Switch, _) => return Err(flaw(value, "this must be true or false")),
        (Takes::Number, DeValue::Integer(number)) => number.to_string(),
        (Takes::Number, DeValue::Float(number)) => number.to_string(),
        (Takes::Number, _) => return Err(flaw(value, "this must be a number, with no quotes")),
        (_, DeValue::String(text)) => text.to_string(),
        (Takes::Text, DeValue::Datetime(time)) => time.to_string(),
        _ => return Err(flaw(value, "this must be a string, in quotes")),
    };
    Ok(Spanned::new(value.span(), text))
}

/// Reads a file of TOML. A key that is misspelt gets a hint.
pub(crate) fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, Flaw> {
    T::deserialize(Deserializer::from(table_in(text)?)).map_err(|error| flaw_of(&error, []))
}

fn table_in(text: &str) -> Result<Spanned<DeTable<'_>>, Flaw> {
    let root = DeTable::parse(text);
    root.map_err(|error| typography(text, &error).unwrap_or_else(|| flaw_of(&error, [])))
}

/// A character on the line of a syntax error that a word processor or a web page has put there.
fn typography(text: &str, error: &toml::de::Error) -> Option<Flaw> {
    let before = text.get(..error.span()?.start)?;
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let mut is_quoted = false;
    let line = text[start..].lines().next()?;
    line.char_indices().find_map(|(at, letter)| {
        is_quoted ^= letter == '"';
        let (what, instead) = match letter {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                ("a curly quotation mark", "a straight one, \"")
            }
            '‐'..='―' | '−' => ("a typographic dash", "a plain hyphen, -"),
            '\u{200b}' | '\u{feff}' => ("an invisible character", "the line again"),
            _ if letter.is_whitespace() && !letter.is_ascii() => {
                ("a no-break space", "a plain space")
            }
            _ => return None,
        };
        let cause = format!("this is {what} (U+{:04X})", u32::from(letter));
        (!is_quoted).then(|| Flaw::at(start + at, cause).hint(format!("type {instead}")))
    })
}

/// `others` are keys that may be meant, besides those that serde knows of.
fn flaw_of<'a>(error: &'a toml::de::Error, others: impl IntoIterator<Item = &'a str>) -> Flaw {
    let message = error.message().trim();
    let start = error.span().map_or(0, |it| it.start);
    // serde quotes the unknown word first, and then each that it would take.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let Some(word) = quoted.next().filter(|_| message.starts_with("unknown")) else {
        return Flaw::at(start, printable_line(message));
    };
    let cause = match message.starts_with("unknown field") {
        true => format!("unknown key `{word}`"),
        false => message.to_owned(),
    };
    let known = quoted.chain(others.into_iter().filter(|&it| it != word));
    let flaw = Flaw::at(start, printable_line(&cause));
    match closest(word, known) {
        Some(meant) => flaw.hint(format!("did you mean `{meant}`?")),
        None => flaw.hint("the manual lists every key, and the table that it goes in"),
    }
}
