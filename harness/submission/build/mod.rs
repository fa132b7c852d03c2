//! Building a collected submission: by its own script, by an adapter, or in the usual way.

mod forbidden;
mod no_program;
mod server;
mod usual_way;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::built::Product;
use super::entry_point::{self, Hindrance};
use super::layout::{MAKEFILES, build_scripts, is_makefile};
use super::{Built, Collected, collect};
use crate::harness::assignment::Contract;
use crate::harness::course::{Course, Layout};
use crate::harness::language::Language;
use crate::harness::language::adapter::{Adapter, Report};
use crate::harness::os::{Ending, Launch, Limits, Outcome};
use crate::harness::report::excerpt;
use crate::harness::sandbox::{Command, Job, Reach, Sandbox};
use crate::harness::workdir::tree::{Size, Tree};
use crate::harness::workdir::{Refusal, links, refusable};

/// Lines of the log that are kept, and that the cause of a failure shows.
const LOG_KEPT: usize = 200;
const LOG_SHOWN: usize = 30;

/// What each step of a build may use.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub limits: Limits,
    /// For the submission and all that the build adds to it.
    pub allowance: Size,
}

impl Budget {
    pub fn of(course: &Course) -> Self {
        let collected = collect::allowance(&course.layout);
        Self {
            limits: Limits {
                time: course.build_time.unwrap_or(Duration::from_secs(120)),
                // A tight limit is meant for the program, not for its compiler.
                memory_mib: course.limits.memory_mib.max(Limits::default().memory_mib),
                ..Limits::default()
            },
            allowance: Size {
                bytes: (2 * collected.bytes).max(512 << 20),
                files: (collected.files * 5 / 2).max(50_000),
            },
        }
    }
}

/// Builds a submission in the folder `into`, in place of whatever is there.
pub(crate) fn build(
    collected: &Collected,
    contract: &Contract,
    sandbox: &Sandbox,
    into: &Path,
) -> Result<Built> {
    let budget = Budget::of(&contract.course);
    build_within(budget, collected, contract, sandbox, into)
}

pub(super) fn build_within(
    budget: Budget,
    collected: &Collected,
    contract: &Contract,
    sandbox: &Sandbox,
    into: &Path,
) -> Result<Built> {
    Tree::new(into, budget.allowance)?;
    let mut builder = Builder {
        contract,
        layout: &contract.course.layout,
        sandbox,
        budget,
        folder: into.canonicalize()?,
        directory: PathBuf::new(),
        size: Size::default(),
        log: String::new(),
        notes: Vec::new(),
        flags: Vec::new(),
    };
    let product = refusable(builder.build(collected))?.unwrap_or_else(Product::Failed);
    if let Product::Failed(_) = product {
        // What it has made so far may be large, and will never run.
        Tree::new(into, budget.allowance)?;
    }
    Ok(Built {
        log: builder.log,
        notes: builder.notes,
        flags: builder.flags,
        size: builder.size,
        product,
    })
}

struct Builder<'a> {
    contract: &'a Contract,
    layout: &'a Layout,
    sandbox: &'a Sandbox,
    budget: Budget,
    folder: PathBuf,
    /// The working directory, from `folder`.
    directory: PathBuf,
    size: Size,
    log: String,
    notes: Vec<String>,
    flags: Vec<String>,
}

impl Builder<'_> {
    fn build(&mut self, collected: &Collected) -> Result<Product> {
        let files = match &collected.files {
            Ok(files) => files,
            Err(why) if collected.is_absent => return Ok(Product::NoProgram(why.clone())),
            Err(why) => bail!(Refusal(why.clone())),
        };
        self.directory = files.directory.clone();
        let mut tree = Tree::new(&self.folder, self.budget.allowance)?;
        tree.copy(&files.root, Path::new(""))?;
        self.size = tree.finish(|_| false)?.1;

        self.refuse_forbidden()?;
        if self.contract.format.scripted().is_some() {
            return self.server();
        }
        let layout = self.layout;
        let script = match build_scripts(layout).into_iter().find(|it| self.has(it)) {
            None => self.makefile_of_last_resort()?,
            script => script,
        };
        if let Some(script) = script {
            self.run_script(script)?;
        }
        if self.has(&layout.run) {
            // The build may have made it.
            let repairs = entry_point::repair(&self.folder, &self.directory, layout)?;
            self.notes.extend(repairs);
            let launch = match self.way_of_entry_point() {
                Some(way) => self.compile(way, layout.run.as_ref())?,
                None => self.launch(&layout.run)?,
            };
            Ok(Product::Program(Command::new(&launch, &self.folder)))
        } else if let Some(classes) = self.adapt()? {
            Ok(classes)
        } else if script.is_some() {
            bail!(self.failure(&format!("there is no {} after the build", layout.run)));
        } else if let Some((way, source)) = self.only_source_file()? {
            let launch = self.compile(way, &source)?;
            Ok(Product::Program(Command::new(&launch, &self.folder)))
        } else {
            self.no_program()
        }
    }

    /// The Makefile of a submission that has no program without it, and no build script.
    fn makefile_of_last_resort(&mut self) -> Result<Option<&'static str>> {
        let Some(name) = MAKEFILES.into_iter().find(|name| self.has(name)) else {
            return Ok(None);
        };
        let layout = self.layout;
        if self.has(&layout.run) {
            let (run, build) = (&layout.run, &layout.build);
            let note = format!("{name} was not run: {run} is there, and only {build} builds");
            self.notes.push(note);
        } else if self.classes()?.is_none() {
            if self.sandbox.find("make").is_some() {
                return Ok(Some(name));
            }
            // The course has not asked for make, so one team's Makefile must not stop a fest.
            let flag = format!("its {name} needs make, {}", self.sandbox.lacks());
            self.flags.push(flag);
        }
        Ok(None)
    }

    /// The working directory, in full.
    fn workplace(&self) -> PathBuf {
        self.folder.iter().chain(&self.directory).collect()
    }

    /// Whether the working directory is still the submission's own, and has something of this name.
    fn has(&self, name: &str) -> bool {
        let directory = links::resolve(&self.folder, &self.directory);
        directory.is_some_and(|it| fs::symlink_metadata(self.folder.join(it).join(name)).is_ok())
    }

    fn adapter(&self) -> Option<&'static Adapter> {
        Adapter::of(self.contract.kinds())
    }

    /// The game's adapter, and the folder and the files for it, if the submission has its classes.
    fn classes(&self) -> Result<Option<(&'static Adapter, PathBuf, Vec<PathBuf>)>> {
        let Some(adapter) = self.adapter() else {
            return Ok(None);
        };
        let chosen = self.layout.subdir.as_ref();
        let directory = chosen.and_then(|_| links::resolve(&self.folder, &self.directory));
        let directory = directory.filter(|it| self.folder.join(it).is_dir());
        let directory = directory.unwrap_or_default();
        let folder: PathBuf = self.folder.iter().chain(&directory).collect();
        let files = adapter.detect(&folder)?;
        Ok(files.map(|files| (adapter, folder, files)))
    }

    fn launch(&mut self, name: &str) -> Result<Launch> {
        let script = self.directory.join(name);
        if let Some(hindrance) = entry_point::hindrance(&self.folder, &script, self.sandbox) {
            bail!(self.hindered_by(hindrance));
        }
        Ok(self.here(self.folder.join(script), &[""; 0]))
    }

    fn here(&self, program: PathBuf, args: &[impl AsRef<str>]) -> Launch {
        Launch {
            directory: Some(self.workplace()),
            ..Launch::new(program, args.iter().map(AsRef::as_ref))
        }
    }

    fn run_script(&mut self, name: &str) -> Result<()> {
        let launch = if is_makefile(name) {
            let make = self.sandbox.find("make");
            let make =
                make.with_context(|| format!("a {name} needs make, {}", self.sandbox.lacks()))?;
            self.here(make, &["-f", name])
        } else {
            self.launch(name)?
        };
        let reach = match self.layout.builds_online {
            true => Reach::Network,
            false => Reach::Nothing,
        };
        let ending = self.step(&launch, reach)?.ending;
        if !ending.is_clean() {
            if ending == Ending::Exited(127) {
                let flag = format!("{name} calls a command that was not found: see its log");
                self.flags.push(flag);
            }
            bail!(self.failure(&format!("the build failed: {name} {ending}")));
        }
        Ok(())
    }

    /// The course's flags, for the compiler of this file.
    fn flags_for(&self, source: &Path) -> Vec<String> {
        Language::of(source).map_or_else(Vec::new, |it| it.flags_for(&self.layout.flags))
    }

    fn step(&mut self, launch: &Launch, reach: Reach) -> Result<Outcome> {
        let job = Job {
            folder: &self.folder,
            size: self.size,
            command: &Command::new(launch, &self.folder),
            limits: self.budget.limits,
        };
        let step = self.sandbox.step(job, self.budget.allowance, reach)?;
        let printed = String::from_utf8_lossy(&step.outcome.stdout).replace("\r\n", "\n");
        let lines = printed.split_inclusive('\n');
        let printed: String = lines.filter(|it| !it.starts_with(Report::START)).collect();
        // So that the log is the same wherever the build took place.
        let printed = printed.replace(&*self.folder.to_string_lossy(), "/submission");
        self.log += &excerpt(&printed, LOG_KEPT);
        self.log
            .extend((!printed.trim_end().is_empty()).then_some('\n'));
        match step.files {
            Ok((notes, size)) => {
                self.size = size;
                let notes = notes.iter().map(|note| format!("after the build, {note}"));
                self.notes.extend(notes);
            }
            Err(cause) if step.outcome.ending.is_clean() => {
                bail!(self.failure(&format!("the build was not kept: {cause}")));
            }
            Err(_) => {}
        }
        if !step.outcome.ending.is_clean() {
            ensure_room(&self.folder)?;
        }
        Ok(step.outcome)
    }

    fn failure(&self, what: &str) -> Refusal {
        let log = excerpt(&self.log, LOG_SHOWN);
        Refusal(format!("{what}\n{log}").trim_end().to_owned())
    }

    fn hindered_by(&mut self, hindrance: Hindrance) -> Refusal {
        if let Hindrance::LacksATool(cause) = &hindrance {
            self.flags.push(cause.clone());
        }
        let (Hindrance::Own(cause) | Hindrance::LacksATool(cause)) = hindrance;
        Refusal(cause)
    }
}

/// A build that fails on a full disk has not been judged.
fn ensure_room(folder: &Path) -> Result<()> {
    let disk = rustix::fs::statvfs(folder)?;
    let is_full = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < 1 << 20;
    ensure!(!is_full, "the disk that holds {} is full", folder.display());
    Ok(())
}
