//! Classes as they are handed in, made into a program by a driver that speaks XML for them.
//!
//! An adapter finds the classes, puts its driver beside them, and has the driver examine them once.
//! What comes of that is one streaming program, and an obstacle for each kind it cannot answer.

mod java;
mod report;
mod ruby;
mod sources;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::Dir;

pub(crate) use self::java::public_class;
use self::sources::Source;
use crate::harness::assignment::Contract;
use crate::harness::course::Course;
use crate::harness::os::{Launch, Outcome};
use crate::harness::subject::Obstacle;

/// The folder, within a submission's copy, for the driver and whatever it makes.
const WORKSHOP: &str = ".testfest";
static LANGUAGES: [&Language; 2] = [&java::JAVA, &ruby::RUBY];

/// Finds an installed program by its name.
pub(crate) type Find<'a> = &'a dyn Fn(&str) -> Option<PathBuf>;
/// Runs one step of a build, which may write in the submission's copy.
pub(crate) type Run<'a> = &'a mut dyn FnMut(Launch) -> Result<Outcome>;

/// Classes that were found in the copy of a submission.
pub(crate) struct Adapter {
    language: &'static Language,
    folder: PathBuf,
    sources: Vec<Source>,
    course: Course,
}

/// Classes, ready to run.
pub(crate) struct Prepared {
    /// Answers every kind that has no obstacle, in a stream.
    pub launch: Launch,
    pub obstacles: Vec<(&'static str, Obstacle)>,
    /// What was tolerated, for the author.
    pub notes: Vec<String>,
    /// What a person should look at before a grade is given.
    pub flags: Vec<String>,
}

/// How one game's classes are handed in.
struct Language {
    /// A kind of input that only this game has.
    kind: &'static str,
    extension: &'static str,
    driver: Dir<'static>,
    has_a_class: fn(&Source) -> bool,
    prepare: fn(&Adapter, Find<'_>, Run<'_>) -> Result<Prepared>,
}

/// The adapter for a submission that has no entry point, if it holds any of the game's classes.
pub(crate) fn detect(contract: &Contract, folder: &Path) -> Result<Option<Adapter>> {
    let Some(language) = language_of(contract) else {
        return Ok(None);
    };
    let sources = sources::within(folder, language.extension)?;
    if !sources.iter().any(language.has_a_class) {
        return Ok(None);
    }
    Ok(Some(Adapter {
        language,
        folder: std::path::absolute(folder)?,
        sources,
        course: contract.course.clone(),
    }))
}

/// The extension of the source files that [`detect`] looks for, if it looks for any.
pub(crate) fn extension_for(contract: &Contract) -> Option<&'static str> {
    language_of(contract).map(|language| language.extension)
}

/// Whether a file is named like source that an adapter may run as it is.
pub(crate) fn is_class(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    LANGUAGES.iter().any(|it| extension == it.extension)
}

fn language_of(contract: &Contract) -> Option<&'static Language> {
    let mut languages = LANGUAGES.into_iter();
    languages.find(|language| contract.kinds().contains(&language.kind))
}

impl Adapter {
    /// Builds the classes with their driver. An `Err` is never the submission's fault.
    pub fn prepare(&self, find: Find<'_>, run: Run<'_>) -> Result<Prepared> {
        self.install_driver()
            .with_context(|| format!("cannot write the driver in {}", self.folder.display()))?;
        (self.language.prepare)(self, find, run)
    }

    fn install_driver(&self) -> std::io::Result<()> {
        let workshop = self.folder.join(WORKSHOP);
        // Whatever was handed in under that name goes, and a link is not followed.
        match fs::symlink_metadata(&workshop) {
            Ok(found) if found.is_dir() => fs::remove_dir_all(&workshop)?,
            Ok(_) => fs::remove_file(&workshop)?,
            Err(_) => {}
        }
        fs::create_dir(&workshop)?;
        self.language.driver.extract(workshop)
    }

    /// Writes a file beside the driver.
    fn write(&self, name: &str, text: &str) -> Result<()> {
        crate::harness::os::files::write_whole(&self.folder.join(WORKSHOP).join(name), text)
    }

    fn launch(&self, program: &Path, args: impl IntoIterator<Item = String>) -> Launch {
        Launch {
            directory: Some(self.folder.clone()),
            ..Launch::new(program, args)
        }
    }
}
