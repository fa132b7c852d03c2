//! One table says of each simple setting what it is called, how it is read, and whose file it names.
//!
//! The keys of `contract.toml`, the options of each command, their help, the command that repeats a
//! failure and a fest's record of its settings are all made from it.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Course, grading, running, staff, submission, walls};
use crate::harness::os::{Launch, Limits};
use crate::harness::record::score::checked_points;

/// Every setting, in the order in which they are applied.
pub(crate) fn settings() -> impl Iterator<Item = &'static Setting> {
    static TABLES: LazyLock<[Vec<Setting>; 5]> = LazyLock::new(|| {
        [
            submission::settings(),
            staff::settings(),
            running::settings(),
            walls::settings(),
            grading::settings(),
        ]
    });
    TABLES.iter().flatten()
}

type Apply = dyn Fn(&mut Course, Given<'_>) -> Result<()> + Send + Sync;

/// Something that a key of `contract.toml` or an option can set.
pub(crate) struct Setting {
    /// With its table, as in `grading.late-penalty`.
    pub key: Option<&'static str>,
    pub flag: Option<Flag>,
    pub takes: Takes,
    /// Whether it may be given many times, and a key may list values.
    pub repeats: bool,
    /// Whether the short help leaves its option out.
    pub is_rare: bool,
    apply: Box<Apply>,
    /// Its value as a fest records it, if it can change a grade.
    recorded: Option<fn(&Course) -> String>,
}

/// A setting's option.
pub(crate) struct Flag {
    /// Without the dashes.
    pub name: &'static str,
    pub topic: Topic,
    /// Empty for a switch.
    pub value_name: &'static str,
    pub help: &'static str,
}

/// A command takes the options of some topics.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    Suite,
    Submission,
    Rules,
    Running,
    Grading,
}

/// The kind of a setting's value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Takes {
    Switch,
    Number,
    Text,
    /// A file or folder of the staff's.
    Path(Audience),
    /// A program of the staff's, with any arguments.
    Command(Audience),
}

/// Who may have one of the staff's files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    /// It gives answers away, so `publish` refuses to hand it out.
    Secret,
    /// The students' copy does without it.
    Staff,
    /// The students' copy needs it.
    Students,
}

impl Takes {
    /// Who may have the file that it names, if it names one.
    pub fn audience(self) -> Option<Audience> {
        match self {
            Takes::Path(audience) | Takes::Command(audience) => Some(audience),
            Takes::Switch | Takes::Number | Takes::Text => None,
        }
    }
}

impl Setting {
    /// One that reads and checks its value itself. The functions below make the usual kinds.
    pub(super) fn new(
        takes: Takes,
        apply: impl Fn(&mut Course, Given<'_>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            key: None,
            flag: None,
            takes,
            repeats: false,
            is_rare: false,
            apply: Box::new(apply),
            recorded: None,
        }
    }

    /// One whose value is `read` alone, and then `set`.
    pub(super) fn of<T: 'static>(
        takes: Takes,
        read: fn(Given<'_>) -> Result<T>,
        set: fn(&mut Course, T),
    ) -> Self {
        Self::new(takes, move |course, given| {
            read(given).map(|it| set(course, it))
        })
    }

    pub(super) fn switch(set: fn(&mut Course, bool)) -> Self {
        Self::of(Takes::Switch, |given| Ok(given.is_on()), set)
    }

    pub(super) fn text(set: fn(&mut Course, String)) -> Self {
        Self::of(Takes::Text, |given| Ok(given.text()?.to_owned()), set)
    }

    pub(super) fn path(audience: Audience, set: fn(&mut Course, PathBuf)) -> Self {
        Self::of(Takes::Path(audience), |given| Ok(given.path()), set)
    }

    pub(super) fn command(audience: Audience, set: fn(&mut Course, Launch)) -> Self {
        Self::of(Takes::Command(audience), |given| given.command(), set)
    }

    pub(super) fn count(set: fn(&mut Course, u32)) -> Self {
        let read = |given: Given<'_>| {
            let count = given.text()?.parse::<NonZeroU32>().ok().map(u32::from);
            count.context("give a whole number from 1 up")
        };
        Self::of(Takes::Number, read, set)
    }

    pub(super) fn seconds(set: fn(&mut Course, Duration)) -> Self {
        let read = |given: Given<'_>| {
            let seconds = given.text()?.parse();
            Limits::time_from(seconds.ok().context("it is not a number of seconds")?)
        };
        Self::of(Takes::Number, read, set)
    }

    pub(super) fn points(set: fn(&mut Course, f64)) -> Self {
        let read = |given: Given<'_>| {
            checked_points(given.text()?.parse().ok().context("it is not a number")?)
        };
        Self::of(Takes::Number, read, set)
    }

    pub(super) fn key(self, key: &'static str) -> Self {
        let key = Some(key);
        Self { key, ..self }
    }

    /// Gives it an option, such as `--timeout SECONDS`.
    pub(super) fn flag(self, topic: Topic, name: &'static str, value_name: &'static str) -> Self {
        let flag = Some(Flag {
            name,
            topic,
            value_name,
            help: "",
        });
        Self { flag, ..self }
    }

    pub(super) fn help(self, help: &'static str) -> Self {
        let flag = self.flag.map(|flag| Flag { help, ..flag });
        Self { flag, ..self }
    }

    pub(super) fn repeated(self) -> Self {
        let repeats = true;
        Self { repeats, ..self }
    }

    pub(super) fn rare(self) -> Self {
        let is_rare = true;
        Self { is_rare, ..self }
    }

    /// Says that it can change a grade, and how a fest records it.
    pub(super) fn recorded(self, show: fn(&Course) -> String) -> Self {
        let recorded = Some(show);
        Self { recorded, ..self }
    }

    /// That of its option, or else its key.
    pub fn name(&self) -> &'static str {
        let flag = self.flag.as_ref().map(|flag| flag.name);
        flag.or(self.key).unwrap_or_default()
    }

    pub fn apply(&self, course: &mut Course, given: Given<'_>) -> Result<()> {
        course.stated.insert(self.name());
        (self.apply)(course, given)
    }
}

impl Course {
    /// Whether a key or an option gave the setting with this name.
    pub fn states(&self, name: &str) -> bool {
        self.stated.contains(name)
    }

    /// Each setting that can change a grade, by its name. An empty value is no value.
    pub fn recorded(&self) -> impl Iterator<Item = (&'static str, String)> {
        settings().filter_map(|setting| Some((setting.name(), setting.recorded?(self))))
    }
}

/// A value as it was typed.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub value: &'a OsStr,
    /// That of `contract.toml`, where its paths start. An option has none.
    pub folder: Option<&'a Path>,
}

impl<'a> Given<'a> {
    pub(super) fn text(self) -> Result<&'a str> {
        self.value.to_str().context("this is not UTF-8")
    }

    pub(super) fn is_on(self) -> bool {
        self.value != "false"
    }

    pub(super) fn path(self) -> PathBuf {
        self.folder.unwrap_or("".as_ref()).join(self.value)
    }

    pub(super) fn existing_folder(self) -> Result<PathBuf> {
        let path = self.path();
        ensure!(path.is_dir(), "there is no folder {}", path.display());
        Ok(path)
    }

    pub(super) fn command(self) -> Result<Launch> {
        match self.folder {
            Some(folder) => staff::command(folder, self.text()?),
            None => Launch::from_line(self.text()?, None),
        }
    }
}

/// The options that were given, which overrule `contract.toml`.
#[derive(Clone, Default)]
pub(crate) struct Choices(Vec<(&'static Setting, OsString)>);

impl Choices {
    /// Adds the option with this name, if it has a value. That of a switch is ignored.
    pub fn with(mut self, name: &str, values: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let setting = settings().find(|setting| setting.name() == name);
        let setting = setting.expect("the kit names only its own settings");
        let values = values.into_iter();
        self.0.extend(values.map(|value| (setting, value.into())));
        self
    }

    /// The last value that was given for the option with this name.
    pub fn get(&self, name: &str) -> Option<&OsStr> {
        let found = self.0.iter().rfind(|(setting, _)| setting.name() == name);
        found.map(|(_, value)| &**value)
    }

    /// Each value with its setting, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting, &OsStr)> {
        self.0.iter().map(|(setting, value)| (*setting, &**value))
    }

    pub fn apply(&self, course: &mut Course) -> Result<()> {
        self.0.iter().try_for_each(|(setting, value)| {
            let folder = None;
            let applied = setting.apply(course, Given { value, folder });
            applied.with_context(|| format!("--{}", setting.name()))
        })
    }

    /// The options of a topic, as they would be typed.
    pub fn words(&self, topic: Topic) -> Vec<OsString> {
        let mut words = Vec::new();
        for (setting, value) in &self.0 {
            if let Some(flag) = setting.flag.as_ref().filter(|it| it.topic == topic) {
                words.push(format!("--{}", flag.name).into());
                words.extend((setting.takes != Takes::Switch).then(|| value.clone()));
            }
        }
        words
    }
}

/// A switch as a fest records it.
pub(super) fn yes_if(is_on: bool) -> String {
    if is_on { "yes" } else { "" }.to_owned()
}
