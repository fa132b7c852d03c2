//! The staff's files that a copy cannot do without, and those that it must never hold.

use std::ffi::OsStr;
use std::io::Cursor;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::files::Files;
use super::settings::Settings;
use crate::harness::assignment::Contract;
use crate::harness::course::{Audience, FILE_NAME, Takes, files_of, is_of_a_class};
use crate::harness::os::files::{is_sure_litter, read, read_regular, read_up_to};
use crate::harness::os::find_on_path;
use crate::harness::suite::Test;

/// Holds what lies outside the folder of `contract.toml`.
const FROM_OUTSIDE: &str = "included";

const MOST_OF_A_FILE: usize = 256 << 20;
/// Less text than this may be in any program.
const TELLING: usize = 60;

pub(super) struct Included {
    /// What each file or folder is for, and its path in the copy.
    pub named: Vec<(&'static str, PathBuf)>,
    /// The folders among them, as the staff have them.
    pub folders: Vec<PathBuf>,
    /// That of `contract.toml`. It is real, as are the paths below.
    top: PathBuf,
    /// What `--include` names.
    extras: Vec<PathBuf>,
    /// Files and folders, each with what it is.
    secrets: Vec<(&'static str, PathBuf)>,
    /// The solution's files, which not even `--include` lets through, each with its text less spaces.
    solution: Vec<(PathBuf, Vec<u8>)>,
    hidden: Vec<Test>,
}

impl Included {
    pub fn new(contract: &Contract, top: &Path, extras: &[PathBuf]) -> Result<Self> {
        let course = &contract.course;
        let mut hidden = contract.suite()?.tests;
        hidden.retain(|test| course.scheme.hides(&test.name));
        let mut secrets = course.staff_files();
        secrets.retain(|file| file.audience == Audience::Secret);
        let programs = course.programs().filter(|it| it.1 == Audience::Secret);
        let imports = programs.flat_map(|(what, _, launch)| {
            let files = course.own_files(launch).into_iter();
            files.map(move |file| (what, file))
        });
        // The checker's and the driver's own files are named for students by the contract.
        let handed = course.programs().filter(|it| it.1 == Audience::Students);
        let handed = Vec::from_iter(handed.flat_map(|it| files_of(it.2)));
        let imports = imports.filter(|(_, file)| !handed.contains(file));
        let records = course
            .private_files()
            .into_iter()
            .map(|it| ("the class's records", it));
        let solution = course.reference.iter().flat_map(|launch| {
            // Of a folder that is built, every file is the solution.
            let whole = course.own_files(launch);
            files_of(launch).into_iter().chain(
                whole
                    .into_iter()
                    .filter(|it| it.starts_with(&launch.program)),
            )
        });
        let text = |file: PathBuf| {
            Some((
                real(&file).ok()?,
                squeezed(&read_regular(&file, MOST_OF_A_FILE).ok()?),
            ))
        };
        let secrets = (secrets.into_iter().map(|file| (file.what, file.path)))
            .chain([("the staff's settings", top.join(FILE_NAME))])
            .chain(imports)
            .chain(records);
        Ok(Self {
            named: Vec::new(),
            folders: Vec::new(),
            hidden,
            solution: solution.filter_map(text).collect(),
            top: real(top)?,
            extras: extras.iter().map(|it| real(it)).collect::<Result<_>>()?,
            secrets: Vec::from_iter(secrets.filter_map(|(what, it)| Some((what, real(&it).ok()?)))),
        })
    }

    /// Adds what the checker, the driver and the overlay name, and makes the keys name it there.
    pub fn take_from(&mut self, settings: &mut Settings, files: &mut Files) -> Result<()> {
        for (key, takes, value) in settings.files() {
            *value = match takes {
                Takes::Command(Audience::Students) => self.command(key, value, files)?,
                Takes::Path(Audience::Students) => self.add(key, Path::new(value), files)?,
                _ => continue,
            };
        }
        for extra in self.extras.clone() {
            self.add("--include", &extra, files)?;
        }
        Ok(())
    }

    fn command(&mut self, key: &'static str, line: &str, files: &mut Files) -> Result<String> {
        if self.top.join(line).is_file() {
            return self.add(key, Path::new(line), files);
        }
        let mut words = shell_words::split(line)?;
        for (index, word) in words.iter_mut().enumerate() {
            let path = self.top.join(&*word);
            let is_installed = index == 0 && (!word.contains('/') || is_on_the_path(&path));
            // A folder such as `.` holds all that the staff have.
            let is_own = (path.is_file() || path.is_dir()) && !self.top.starts_with(real(&path)?);
            if is_own && !is_installed {
                let there = self.add(key, Path::new(word), files)?;
                *word = if index == 0 {
                    format!("./{there}")
                } else {
                    there
                };
            }
        }
        Ok(shell_words::join(words))
    }

    /// Adds a file or a folder, and gives its path in the copy.
    fn add(&mut self, purpose: &'static str, path: &Path, files: &mut Files) -> Result<String> {
        let source = self.top.join(path);
        let is_plain = |path: &&Path| {
            path.components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        let there = match source.strip_prefix(&self.top).ok().filter(is_plain) {
            Some(within) => within.to_owned(),
            None => Path::new(FROM_OUTSIDE).join(real(&source)?.file_name().unwrap_or_default()),
        };
        let walk = WalkDir::new(&source).follow_links(true).into_iter();
        let is_litter =
            |name: &OsStr| is_sure_litter(name) || name == "__pycache__" || name == ".env";
        let is_wanted = |it: &DirEntry| !is_litter(it.file_name()) && !is_of_a_class(it.path());
        for entry in walk.filter_entry(|it| it.depth() == 0 || is_wanted(it)) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let file = entry.path();
                let bytes = read(file, MOST_OF_A_FILE)?;
                self.refuse_secret(purpose, file, &bytes)?;
                let is_runnable = entry.metadata()?.permissions().mode() & 0o100 != 0;
                let within = file.strip_prefix(&source)?.components();
                files.add(
                    PathBuf::from_iter(there.components().chain(within)),
                    bytes,
                    is_runnable,
                )?;
            }
        }
        self.folders.extend(source.is_dir().then_some(source));
        self.named.push((purpose, there.clone()));
        Ok(there.to_string_lossy().into_owned())
    }

    fn refuse_secret(&self, purpose: &str, file: &Path, bytes: &[u8]) -> Result<()> {
        let real = real(file)?;
        if self.gives_the_solution(&real, bytes) {
            let is_own = self.solution.iter().any(|(own, _)| *own == real);
            bail!(
                "{purpose}: {} is {} the solution, so nothing was published; \
                 keep what students may read in files and folders of its own",
                file.display(),
                if is_own { "part of" } else { "a copy of" }
            );
        }
        let mut secrets = self.secrets.iter();
        let part = secrets.find(|(_, secret)| real.starts_with(secret));
        let part = part.map(|(what, _)| format!("part of {what}"));
        let Some(what) = part.or_else(|| self.original_of(bytes)) else {
            return Ok(());
        };
        ensure!(
            self.extras.contains(&real),
            "{purpose}: {} is {what}, so nothing was published; \
             if students may read that file, name it with --include",
            file.display()
        );
        Ok(())
    }

    /// Whether a file is the solution's, is made from one such, or holds one, also in an archive.
    fn gives_the_solution(&self, file: &Path, bytes: &[u8]) -> bool {
        let stem = |path: &Path| {
            path.file_name()?
                .to_str()?
                .split(['.', '$', '~'])
                .next()
                .map(str::to_owned)
        };
        let holds_it = |bytes: &[u8]| {
            let bytes = squeezed(bytes);
            self.solution.iter().any(|(_, text)| match text.len() {
                0 => false,
                1..TELLING => bytes == *text,
                _ => memchr::memmem::find(&bytes, text).is_some(),
            })
        };
        let in_a_zip = || {
            let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
            (0..zip.len()).find(|&index| {
                let member = zip.by_index(index).ok();
                member
                    .is_some_and(|it| read_up_to(it, MOST_OF_A_FILE).is_ok_and(|it| holds_it(&it)))
            })
        };
        let unpacked = read_up_to(flate2::read::GzDecoder::new(bytes), MOST_OF_A_FILE);
        let mut own = self.solution.iter().map(|(own, _)| own);
        own.any(|own| own.parent() == file.parent() && stem(own) == stem(file))
            || holds_it(unpacked.as_deref().unwrap_or(bytes))
            || in_a_zip().is_some()
    }

    /// Says which program or hidden test these bytes are a copy of, if any.
    fn original_of(&self, bytes: &[u8]) -> Option<String> {
        let has_them = |path: &Path| {
            path.metadata()
                .is_ok_and(|it| it.len() == bytes.len() as u64)
                && read_regular(path, bytes.len()).is_ok_and(|its| its == bytes)
        };
        let program = self.secrets.iter().find(|(_, path)| has_them(path));
        let program = program.map(|(what, _)| format!("a copy of {what}"));
        let is_input = |test: &&Test| test.input.read(bytes.len()).is_ok_and(|its| *its == *bytes);
        let test = || self.hidden.iter().find(is_input);
        let found = program.or_else(|| Some(format!("a copy of the hidden test {}", test()?.name)));
        found.filter(|_| !bytes.trim_ascii().is_empty())
    }
}

fn squeezed(text: &[u8]) -> Vec<u8> {
    let bytes = text.iter().copied();
    bytes.filter(|byte| !byte.is_ascii_whitespace()).collect()
}

pub(super) fn is_on_the_path(program: &Path) -> bool {
    let found = program.file_name().and_then(find_on_path);
    found.is_some_and(|found| found.canonicalize().ok() == program.canonicalize().ok())
}

pub(super) fn real(path: &Path) -> Result<PathBuf> {
    let real = path.canonicalize();
    real.with_context(|| format!("cannot read {}", path.display()))
}
