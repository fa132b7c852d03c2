//! The staff's own programs, the solution and the wrong ones, each run once on an input for good.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::iter;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::harness::app::fest::Fest;
use crate::harness::app::fest::prepare::retry::Steady;
use crate::harness::app::fest::store::key::Key;
use crate::harness::app::fest::store::{if_present, list};
use crate::harness::assignment::{Assignment, Role};
use crate::harness::model::Input;
use crate::harness::os::files::{is_litter, write_whole_with};
use crate::harness::os::{Ending, Launch, Outcome};
use crate::harness::subject::Subject;

/// How many of the files that lie beside a program are looked at for a change.
const NEIGHBOURS: usize = 10_000;

/// An assignment whose programs remember their answers.
pub(crate) struct Staff {
    pub assignment: Assignment,
    runs: Arc<AtomicUsize>,
}

impl Staff {
    pub fn of(fest: &Fest) -> Result<Self> {
        let runs = Arc::<AtomicUsize>::default();
        let course = &fest.contract.course;
        let solution = course.reference.as_ref();
        let solution = solution.map(|launch| identify(launch, fest)).transpose()?;
        let assignment = Assignment::with_staff(fest.contract.clone(), |launch, role| {
            let subject = match role {
                Role::Solution => fest
                    .sandbox
                    .guarded(&fest.contract, launch, fest.settings.warn),
                Role::WrongProgram => course.staff_program(launch),
            };
            // A wrong program is often the solution with one thing patched.
            let program = Key::new().and(identify(launch, fest)?).and_all(&solution);
            Ok(Arc::new(Remembered {
                subject: Steady(subject),
                folder: fest.store.path("answers").join(fest.run_key(program)),
                runs: runs.clone(),
            }))
        })?;
        Ok(Self { assignment, runs })
    }

    /// How often one of the programs had to be run.
    pub fn runs(&self) -> usize {
        self.runs.load(Relaxed)
    }
}

/// A program whose outcomes are kept, a file each: a line of JSON, and then standard output.
struct Remembered {
    subject: Steady,
    folder: PathBuf,
    runs: Arc<AtomicUsize>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    ending: Ending,
    stderr: String,
    stdout_bytes: usize,
}

impl Subject for Remembered {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let path = self.folder.join(Key::new().and(&input.canonical).finish());
        let stored = if_present(fs::read(&path), &path)?;
        if let Some(outcome) = stored.as_deref().and_then(parse) {
            return Ok(outcome);
        }
        let outcome = self.subject.run(input)?;
        self.runs.fetch_add(1, Relaxed);
        let header = Header {
            ending: outcome.ending,
            stderr: outcome.stderr.clone(),
            stdout_bytes: outcome.stdout.len(),
        };
        write_whole_with(&path, |file| {
            writeln!(file, "{}", serde_json::to_string(&header)?)?;
            file.write_all(&outcome.stdout)
        })?;
        Ok(outcome)
    }
}

/// The outcome in a file, unless a power cut has left only part of it.
pub(crate) fn parse(file: &[u8]) -> Option<Outcome> {
    let (header, stdout) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
    let header: Header = serde_json::from_slice(header).ok()?;
    (stdout.len() == header.stdout_bytes).then(|| Outcome {
        stdout: stdout.to_vec(),
        stderr: header.stderr,
        ending: header.ending,
    })
}

/// A hash of a command, the files that it names, and the sizes and dates of those beside them.
///
/// A script's helpers lie beside it. But a folder on the `PATH`, or one that holds the fest too,
/// is nobody's program, and changes all the time.
fn identify(launch: &Launch, fest: &Fest) -> Result<String> {
    let words = iter::once(launch.program.as_os_str()).chain(launch.args.iter().map(|arg| &**arg));
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let system: Vec<_> = std::env::split_paths(&search_path)
        .filter_map(|folder| folder.canonicalize().ok())
        .collect();
    let fest_folders = [fest.store.out(), &fest.settings.submissions].map(Path::canonicalize);
    let is_general = |folder: &Path| {
        let mut fest_folders = fest_folders.iter().flatten();
        system.iter().any(|other| other == folder)
            || fest_folders.any(|inner| inner.starts_with(folder))
    };
    let mut key = Key::new();
    for word in words {
        key = key.and(word.as_bytes());
        let path = launch.directory.clone().unwrap_or_default().join(word);
        let Ok(mut folder) = path.canonicalize() else {
            continue;
        };
        if folder.is_file() {
            key = key.and(content(&folder)?.as_bytes());
            folder.pop();
        }
        if folder.is_dir() && !is_general(&folder) {
            key = key.and_all(stamps(folder));
        }
    }
    Ok(key.finish())
}

fn content(file: &Path) -> Result<blake3::Hash> {
    let hash = |file| Ok(blake3::Hasher::new().update_reader(file)?.finalize());
    File::open(file)
        .and_then(hash)
        .with_context(|| format!("cannot read {}", file.display()))
}

/// The path, size and date of each file below a folder, the nearest first.
fn stamps(folder: PathBuf) -> Vec<String> {
    let is_own = |name: &OsStr| !is_litter(&name.to_string_lossy()) && name != "__pycache__";
    let mut stamps = Vec::new();
    let mut found = vec![folder];
    for index in 0..NEIGHBOURS {
        let Some(path) = found.get(index).cloned() else {
            break;
        };
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                let entries = list(&path).unwrap_or_default().into_iter();
                found.extend(entries.filter(|entry| entry.file_name().is_some_and(is_own)));
            }
            Ok(metadata) => {
                let (size, date) = (metadata.len(), metadata.modified().ok());
                stamps.push(format!("{path:?} {size} {date:?}"));
            }
            Err(_) => {}
        }
    }
    stamps
}
