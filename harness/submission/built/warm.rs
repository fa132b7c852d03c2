//! A whole program, run by an adapter for cases that are far from every limit.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use tracing::debug;

use super::script::Start;
use crate::harness::language::LANGUAGES;
use crate::harness::language::protocol::request;
use crate::harness::language::protocol::warm::{Adapter, FILES};
use crate::harness::model::Terms;
use crate::harness::os::files::read_regular;
use crate::harness::os::{Ending, Launch, Limits, Outcome};
use crate::harness::sandbox::{Command, Job, Sandbox};
use crate::harness::subject::Servers;
use crate::harness::workdir::tree::Tree;
use crate::harness::workdir::{Scratch, remove_any};

/// Where the adapter lies, in a copy of the submission that only it gets.
const FOLDER: &str = ".testfest-warm";
/// Under tighter limits, the start of a runtime could decide a verdict.
const LEAST_TIME: Duration = Duration::from_secs(1);
const LEAST_MEMORY_MIB: u64 = 256;
/// With more, a case gains little, and a runtime that has seen it before would be too much quicker.
const MOST_BYTES: usize = 256 << 10;
const LONGEST: Duration = Duration::from_secs(2);
const MOST_COPIED: u64 = 16 << 20;

pub(super) struct Warm {
    command: Command,
    /// None for a native program, which the sandbox repeats.
    adapter: Option<Adapter>,
    passes_arguments: bool,
    servers: Servers,
    is_refused: AtomicBool,
}

impl Warm {
    /// Nothing, unless all that the job does is to start a native program, or a runtime that has an adapter.
    pub fn of(job: Job<'_>, sandbox: &Sandbox) -> Option<Self> {
        if job.limits.memory_mib < LEAST_MEMORY_MIB {
            return None;
        }
        let launch = job.command.at(job.folder);
        let directory = launch.directory.as_deref().unwrap_or(job.folder);
        let words = [launch.program.as_os_str()].into_iter();
        let words = words.chain(launch.args.iter().map(|it| &**it));
        let start = match launch.program.starts_with(job.folder) && !is_native(&launch.program) {
            true => Start::of_script(&launch.program, directory)?,
            false => Start {
                words: words
                    .map(|it| it.to_str().map(String::from))
                    .collect::<Option<_>>()?,
                directory: directory.to_owned(),
                passes_arguments: true,
            },
        };
        let (name, args) = start.words.split_first()?;
        let program = match name.contains('/') {
            true => start.directory.join(name),
            false => sandbox.find(name)?,
        };
        let (adapter, started) = if program.starts_with(job.folder) {
            let can_repeat = sandbox.has_walls() && is_native(&program);
            (None, can_repeat.then(|| Launch::new(name, args))?)
        } else if job.size.bytes <= MOST_COPIED {
            let mut starts = LANGUAGES.iter().filter_map(|it| it.runtime.warm);
            let adapter = starts.find_map(|start| start(&program, args, &|it| sandbox.find(it)))?;
            let files = job.folder.join(FOLDER);
            let args = (adapter.args.iter()).map(|it| it.replace(FILES, &files.to_string_lossy()));
            let started = Launch::new(program, args);
            (Some(adapter), started)
        } else {
            return None;
        };
        let launch = Launch {
            directory: Some(start.directory),
            environment: launch.environment,
            ..started
        };
        Some(Self {
            command: Command::new(&launch, job.folder),
            adapter,
            passes_arguments: start.passes_arguments,
            servers: Servers::new(None),
            is_refused: AtomicBool::new(false),
        })
    }

    /// What a process of its own would do with this input, if that can be told.
    pub fn run(
        &self,
        job: Job<'_>,
        sandbox: &Sandbox,
        input: &[u8],
        terms: &Terms,
    ) -> Result<Option<Outcome>> {
        let time = terms.limits(job.limits).time;
        let is_plain = terms.driver.is_none()
            && terms.env.is_empty()
            && !terms.wants_a_copy()
            && terms.args.iter().all(|arg| arg.is_ascii());
        let has_room = time >= LEAST_TIME && input.len() <= MOST_BYTES;
        if !is_plain || !has_room || self.is_refused.load(Relaxed) {
            return Ok(None);
        }
        let limits = Limits {
            time: LONGEST.min(time / 4),
            memory_mib: job.limits.memory_mib / 3,
            output: job.limits.output.min(MOST_BYTES),
            ..job.limits
        };
        let mut words = vec![
            "main".to_owned(),
            input.iter().map(|&it| char::from(it)).collect(),
        ];
        words.extend(terms.args.iter().filter(|_| self.passes_arguments).cloned());
        // A server has a copy of its own by the time that it is ready.
        let copy = RefCell::new(None);
        let command = &self.command;
        let job = Job { command, ..job };
        let start = || match &self.adapter {
            Some(adapter) => {
                let folder = &furnish(copy.borrow_mut().insert(Scratch::new()?), job, adapter)?;
                sandbox.stream(Job { folder, ..job }, &Terms::default())
            }
            None => sandbox.repeater(job),
        };
        let asked = Instant::now();
        match self.servers.ask(&request(&words.into()), limits, start)? {
            Ok(reply) => Ok(as_run(reply).filter(|_| asked.elapsed() < time / 10)),
            Err(unready) => {
                debug!("it starts cold: {}", unready.stderr.trim());
                self.is_refused.store(true, Relaxed);
                Ok(None)
            }
        }
    }
}

/// Copies the job's folder, and adds the adapter.
fn furnish(scratch: &Scratch, job: Job<'_>, adapter: &Adapter) -> Result<PathBuf> {
    let folder = scratch.path().join("files");
    Tree::duplicate(job.folder, &folder)?;
    let files = folder.join(FOLDER);
    remove_any(&files)?;
    fs::create_dir(&files)?;
    for (name, content) in &adapter.files {
        fs::write(files.join(name), content)?;
    }
    Ok(folder)
}

fn is_native(program: &Path) -> bool {
    read_regular(program, 4).is_ok_and(|start| start.starts_with(b"\x7fELF"))
}

/// The program's own outcome, if the adapter's reply vouches for one.
fn as_run(reply: Outcome) -> Option<Outcome> {
    let (status, printed) = reply.stdout.split_at(memchr::memchr(b'\n', &reply.stdout)?);
    let status = str::from_utf8(status).ok()?.parse().ok()?;
    // A shell would take a higher one for a signal.
    (reply.ending.is_clean() && (0..128).contains(&status)).then(|| Outcome {
        stdout: printed[1..].to_vec(),
        stderr: reply.stderr,
        ending: Ending::Exited(status),
    })
}
