//! A game's classes as they are handed in, for which their language's adapter speaks XML.
//!
//! The adapter is put beside the classes, and examines them once. What comes of that is a server,
//! and a cause for each kind of input that it cannot answer.

mod report;
mod sources;

use std::path::{Path, PathBuf};

use anyhow::Result;
use include_dir::Dir;

pub(crate) use self::report::Report;
pub(crate) use self::sources::Source;
use super::protocol::Site;
use super::{LANGUAGES, files_within, has_any};
use crate::harness::os::{Launch, Outcome};

/// Runs one step of a build, which may write in the submission's copy.
pub(crate) type Run<'a> = &'a mut dyn FnMut(Launch) -> Result<Outcome>;

/// How one game's classes are handed in.
pub(crate) struct Adapter {
    /// A kind of input that only this game has.
    pub(super) kind: &'static str,
    /// Of the files that have the classes.
    pub extension: &'static str,
    /// The kinds that the classes were never meant to answer, each with the reason.
    pub lacks: &'static [(&'static str, &'static str)],
    /// What the code of a program has, and that of mere classes has not.
    pub(super) signs_of_a_program: &'static [&'static str],
    /// Is put in the submission's workshop before `prepare`.
    pub code: Dir<'static>,
    pub(super) has_a_class: fn(&Source) -> bool,
    /// Is given the package that the course asks for. An `Err` is never the submission's fault.
    pub prepare: fn(&mut Site<'_>, Option<&str>) -> Result<Prepared>,
}

/// Classes, ready to run.
pub(crate) struct Prepared {
    /// Starts a server for the kinds that are neither lacking nor broken.
    pub launch: Launch,
    /// The kinds that they should answer and cannot, each with the cause.
    pub broken: Vec<(&'static str, String)>,
    /// What a person should look at before a grade is given.
    pub flags: Vec<String>,
}

impl Adapter {
    /// The adapter for an assignment with these kinds of input, if it has one.
    pub fn of(kinds: &[&str]) -> Option<&'static Self> {
        let mut adapters = LANGUAGES.iter().filter_map(|it| it.adapter.as_ref());
        adapters.find(|adapter| kinds.contains(&adapter.kind))
    }

    /// The files in its language below `folder`, if they hold any of the game's classes.
    pub fn detect(&self, folder: &Path) -> Result<Option<Vec<PathBuf>>> {
        let paths = files_within(folder, |path| has_any(path, &[self.extension]))?;
        let has_a_class = Source::all(folder, &paths)?.iter().any(self.has_a_class);
        Ok(has_a_class.then_some(paths))
    }

    /// Whether a file is in the language of the classes, and shows no sign of being a program.
    ///
    /// Its author has misnamed the classes, and is better told so than that it printed nothing.
    pub fn is_meant_as_classes(&self, folder: &Path, path: &Path) -> Result<bool> {
        let is_program =
            |it: Source| (self.signs_of_a_program.iter()).any(|sign| it.text.contains(sign));
        Ok(path.extension() == Some(self.extension.as_ref())
            && Source::read(folder, path)?.is_some_and(|source| !is_program(source)))
    }
}
