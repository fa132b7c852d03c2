//! The staff's programs, which run as submissions do: each in a fresh copy of its own files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, iter};

use anyhow::{Context, Result, bail};

use super::view::WORKSPACE;
use super::{Command, Job, Sandbox, Start, Way};
use crate::harness::course::{plain, words_in};
use crate::harness::language::runtime::has_a_trace;
use crate::harness::model::Input;
use crate::harness::os::{Ending, Launch, Limits, Outcome, lock};
use crate::harness::subject::{Form, Handout, Subject};
use crate::harness::workdir::Scratch;
use crate::harness::workdir::tree::{Size, Tree};
use crate::text::{printable, printable_line, shell_line};

/// What one of the staff's programs may bring along.
const MOST: Size = Size {
    bytes: 1 << 30,
    files: 100_000,
};

/// How systems, shells and runtimes say that they cannot get at a file.
const COMPLAINTS: [&str; 9] = [
    "no such",
    "not found",
    "no module",
    "cannot open",
    "can't open",
    "cannot load",
    "not find",
    "nonexistent",
    "read-only",
];

/// A copy of the files of one of the staff's programs, which lie as they did.
pub(super) struct OwnFiles {
    _scratch: Scratch,
    folder: PathBuf,
    size: Size,
    /// Where the program finds them in bubblewrap: if possible, where the staff have them.
    pub place: PathBuf,
    /// Less its variables.
    command: Command,
    /// The staff's folder of which `folder` is the copy.
    top: PathBuf,
    /// The staff's folder that it runs in, and the files that were copied.
    directory: PathBuf,
    originals: Vec<PathBuf>,
}

impl OwnFiles {
    pub fn job(&self, limits: Limits) -> Job<'_> {
        Job {
            folder: &self.folder,
            size: self.size,
            command: &self.command,
            limits,
        }
    }
}

impl Sandbox {
    /// One of the staff's programs in this sandbox, unless that stops nothing.
    ///
    /// If it fails for want of a file on an input that `is_the_staffs`, that is an error.
    pub fn confine(
        &self,
        launch: &Launch,
        limits: Limits,
        is_the_staffs: impl Fn(&Input) -> bool + Send + Sync + 'static,
    ) -> Option<Arc<dyn Subject>> {
        let confined = Confined {
            sandbox: self.clone(),
            launch: launch.clone(),
            limits,
            is_the_staffs: Box::new(is_the_staffs),
        };
        (!matches!(self.way, Way::Open)).then(|| Arc::new(confined) as _)
    }

    /// One of the staff's programs with other code in one of its own files.
    pub fn confine_changed(
        &self,
        launch: &Launch,
        limits: Limits,
        (file, code): (&Path, &str),
    ) -> Result<Arc<dyn Subject>> {
        let sandbox = Self {
            copied: Arc::default(),
            ..self.clone()
        };
        let own = sandbox.own_files(launch)?;
        if own.originals.iter().any(|it| it == file) {
            let copy = own.folder.join(file.strip_prefix(&own.top)?);
            fs::write(copy, code).context("cannot write a mutant")?;
        }
        Ok(Arc::new(Confined {
            sandbox,
            launch: launch.clone(),
            limits,
            is_the_staffs: Box::new(|_| false),
        }))
    }

    /// Copied once, however many mutants are this command with other variables.
    pub(super) fn own_files(&self, launch: &Launch) -> Result<Arc<OwnFiles>> {
        let launch = Launch {
            environment: Vec::new(),
            ..launch.clone()
        };
        let mut copied = lock(&self.copied);
        if !copied.contains_key(&launch) {
            let unable = || format!("cannot copy the files of {}", launch.program.display());
            let own = self.copy_own_files(&launch).with_context(unable)?;
            copied.insert(launch.clone(), Arc::new(own));
        }
        Ok(copied[&launch].clone())
    }

    fn copy_own_files(&self, launch: &Launch) -> Result<OwnFiles> {
        let directory = plain(launch.directory.as_deref().unwrap_or(".".as_ref()));
        let mut originals = self.course.own_files(launch);
        let kit = env::current_exe()?;
        let is_there = |file: &Path| match self.walls() {
            Some(walls) => walls.view.shows(file) || file.canonicalize().is_ok_and(|it| it == kit),
            None => file.starts_with("/usr") && self.shows(file),
        };
        originals.retain(|file| !is_there(file));
        let holds_all = |top: &&Path| originals.iter().all(|file| file.starts_with(top));
        let top = directory.ancestors().find(holds_all).unwrap_or(&directory);

        let scratch = Scratch::new()?;
        let folder = scratch.path().join("files");
        let mut tree = Tree::new(&folder, MOST)?;
        tree.add_folder(directory.strip_prefix(top)?)?;
        for file in &originals {
            tree.copy(file, file.strip_prefix(top)?)?;
        }
        let (_, size) = tree.finish(|_| false)?;

        let in_the_copy = |path: &Path| folder.join(path.strip_prefix(top).unwrap_or(path));
        let moved = |word: &OsStr| {
            let path = plain(word.as_ref());
            let is_copied = || originals.iter().any(|file| file.starts_with(&path));
            match Path::new(word).is_absolute() && path.starts_with(top) && is_copied() {
                true => in_the_copy(&path).into(),
                false => word.to_owned(),
            }
        };
        let args = launch.args.iter().map(|arg| moved(arg));
        let launch = Launch {
            directory: Some(in_the_copy(&directory)),
            ..Launch::new(moved(launch.program.as_ref()), args)
        };
        let is_free = self.walls().is_some_and(|it| it.view.has_room_at(top));
        Ok(OwnFiles {
            place: if is_free { top } else { WORKSPACE.as_ref() }.to_owned(),
            command: Command::new(&launch, &folder),
            _scratch: scratch,
            folder,
            size,
            top: top.to_owned(),
            directory,
            originals,
        })
    }
}

struct Confined {
    sandbox: Sandbox,
    launch: Launch,
    limits: Limits,
    is_the_staffs: Box<dyn Fn(&Input) -> bool + Send + Sync>,
}

impl Subject for Confined {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let own = self.sandbox.own_files(&self.launch)?;
        let mut command = own.command.clone();
        for (name, value) in &self.launch.environment {
            command = command.with(&name.to_string_lossy(), &value.to_string_lossy());
        }
        let start = Start {
            job: Job {
                command: &command,
                ..own.job(self.limits)
            },
            own: Some(&own),
        };
        let outcome = self.sandbox.answer(start, Form::Canonical, input)?;
        let is_met = input.terms.is_met_by(outcome.ending);
        let has_crashed = !matches!(outcome.ending, Ending::Exited(0 | 1))
            || has_a_trace(&outcome.stderr) && !outcome.stderr.contains("AssertionError");
        // A team could make it say anything, so only what would stop a fest anyway is an error.
        let is_fatal = || match Handout::named_by(input).is_empty() {
            true => (self.is_the_staffs)(input),
            false => has_crashed,
        };
        if (!is_met || outcome.stdout.is_empty())
            && let Some((line, path)) = self.missed(&own, &outcome.stderr)
            && is_fatal()
        {
            let within = path.strip_prefix(&own.directory).unwrap_or(&path);
            let program = self.launch.program.file_name().unwrap_or_default();
            let words = iter::once(program).chain(self.launch.args.iter().map(|arg| &**arg));
            bail!(
                "{} runs confined, and tried to reach {}:\n  {}\nTo give it a copy, add that path \
                 to `needs` in contract.toml, or give --needs {}. What it writes is thrown away",
                printable_line(&shell_line(words)),
                printable_line(&within.to_string_lossy()),
                printable(line.trim()),
                printable_line(&path.to_string_lossy()),
            );
        }
        Ok(outcome)
    }
}

impl Confined {
    /// A file that the machine has and the program lacks, with the line of `stderr` that names it.
    fn missed<'a>(&self, own: &OwnFiles, stderr: &'a str) -> Option<(&'a str, PathBuf)> {
        let private = self.sandbox.course.private_files();
        let is_missed = |path: &PathBuf| {
            let is_there = own.originals.iter().any(|file| file.starts_with(path))
                || own.directory.starts_with(path)
                || ["/dev", "/proc"].iter().any(|it| path.starts_with(it))
                || self.sandbox.shows(path);
            let is_private = |real: PathBuf| private.iter().any(|it| real.starts_with(it));
            !is_there && !path.canonicalize().map_or(true, is_private)
        };
        let complains = |line: &&str| COMPLAINTS.iter().any(|it| line.to_lowercase().contains(it));
        stderr.lines().rev().filter(complains).find_map(|line| {
            let paths = words_in(line, "/").flat_map(|word| {
                let path = plain(&own.directory.join(word));
                // A module is named without its extension, and a new file by its folder.
                let like_own = own.originals.iter().filter_map(|it| it.extension());
                let modules = Vec::from_iter(like_own.map(|it| path.with_added_extension(it)));
                let folder = path.parent().map(Path::to_owned);
                iter::once(path).chain(modules).chain(folder)
            });
            Some((line, paths.into_iter().find(is_missed)?))
        })
    }
}
