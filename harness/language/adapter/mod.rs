//! Classes as they are handed in, made into a program by an adapter that speaks XML for them.
//!
//! The adapter's code is put beside the classes, and examines them once. What comes of that is one
//! streaming program, and a cause for each kind of input that it cannot answer.

mod report;
mod sources;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::Dir;

pub(super) use self::report::Report;
pub(super) use self::sources::Source;
use super::{Find, LANGUAGES, WORKSHOP};
use crate::harness::os::files::write_whole;
use crate::harness::os::{Launch, Outcome};
use crate::harness::workdir::remove_any;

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
    pub(super) code: Dir<'static>,
    pub(super) has_a_class: fn(&Source) -> bool,
    pub(super) prepare: fn(&Classes, Wishes<'_>, Find<'_>, Run<'_>) -> Result<Prepared>,
}

/// Classes that were found in the copy of a submission.
pub(crate) struct Classes {
    pub adapter: &'static Adapter,
    folder: PathBuf,
    pub(super) sources: Vec<Source>,
}

/// What a course asks of the classes.
#[derive(Clone, Copy)]
pub(crate) struct Wishes<'a> {
    /// The package that they are to be in, in a language that has such.
    pub package: Option<&'a str>,
    pub memory_mib: u64,
}

/// Classes, ready to run.
pub(crate) struct Prepared {
    /// Answers the kinds that are neither lacking nor broken, in a stream.
    pub launch: Launch,
    /// The kinds that they should answer and cannot, each with the cause.
    pub broken: Vec<(&'static str, String)>,
    /// What was tolerated, for the author.
    pub notes: Vec<String>,
    /// What a person should look at before a grade is given.
    pub flags: Vec<String>,
}

impl Adapter {
    /// The adapter for an assignment with these kinds of input, if it has one.
    pub fn of(kinds: &[&str]) -> Option<&'static Self> {
        let mut adapters = LANGUAGES.iter().filter_map(|it| it.adapter.as_ref());
        adapters.find(|adapter| kinds.contains(&adapter.kind))
    }

    /// The game's classes in the copy of a submission, if it holds any of them.
    pub fn detect(&'static self, folder: &Path) -> Result<Option<Classes>> {
        let classes = Classes {
            adapter: self,
            folder: std::path::absolute(folder)?,
            sources: sources::within(folder, self.extension)?,
        };
        Ok(Some(classes).filter(|it| it.sources.iter().any(self.has_a_class)))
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

impl Classes {
    /// Builds them with their adapter. An `Err` is never the submission's fault.
    pub fn prepare(&self, wishes: Wishes<'_>, find: Find<'_>, run: Run<'_>) -> Result<Prepared> {
        let workshop = self.folder.join(WORKSHOP);
        remove_any(&workshop)?;
        fs::create_dir(&workshop)
            .and_then(|()| self.adapter.code.extract(&workshop))
            .with_context(|| format!("cannot write the adapter in {}", self.folder.display()))?;
        (self.adapter.prepare)(self, wishes, find, run)
    }

    /// Writes a file beside the adapter's code.
    pub(super) fn write(&self, name: &str, text: &str) -> Result<()> {
        write_whole(&self.folder.join(WORKSHOP).join(name), text)
    }

    pub(super) fn launch(&self, program: &Path, args: impl IntoIterator<Item = String>) -> Launch {
        Launch {
            directory: Some(self.folder.clone()),
            ..Launch::new(program, args)
        }
    }
}
