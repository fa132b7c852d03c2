//! The staff's own programs, the solution and the wrong ones, each run once on an input for good.

use std::fs::File;
use std::iter;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::keys;
use super::retry::RetriedIfKilled;
use crate::harness::app::fest::setup::Setup;
use crate::harness::app::fest::store::answers::Remembered;
use crate::harness::app::fest::store::key::Key;
use crate::harness::assignment::{Assignment, Role};
use crate::harness::os::Launch;
use crate::harness::os::files::is_litter;

/// How many of the files that lie beside a program are looked at for a change.
const NEIGHBOURS: usize = 10_000;

/// An assignment whose programs remember their answers.
pub(crate) struct Staff {
    pub assignment: Assignment,
    runs: Arc<AtomicUsize>,
}

impl Staff {
    pub fn of(setup: &Setup) -> Result<Self> {
        let runs = Arc::<AtomicUsize>::default();
        let course = &setup.contract.course;
        let solution = course.reference.as_ref();
        let solution = solution.map(|launch| identify(launch, setup)).transpose()?;
        let assignment = Assignment::with_staff(setup.contract.clone(), |launch, role| {
            let guarded = || {
                setup
                    .sandbox
                    .guarded(&setup.contract, launch, role, setup.settings.warn)
            };
            let subject = match role {
                Role::Solution => guarded(),
                Role::WrongProgram => course.staff_program(launch, role),
                // They may read any file, so nothing that they say is stored.
                Role::Validator | Role::Checker => return Ok(Arc::new(RetriedIfKilled(guarded()))),
            };
            // A wrong program is often the solution with one thing patched.
            let program = Key::new().and(identify(launch, setup)?).and_all(&solution);
            Ok(Arc::new(Remembered {
                subject: Arc::new(RetriedIfKilled(subject)),
                folder: setup.store.path("answers").join(keys::runs(setup, program)),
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

/// A hash of a command, the files that it names, and the sizes and dates of those beside them.
///
/// A script's helpers lie beside it. But a folder on the `PATH`, or one that holds the fest too,
/// is nobody's program, and changes all the time.
fn identify(launch: &Launch, setup: &Setup) -> Result<String> {
    let words = iter::once(launch.program.as_os_str()).chain(launch.args.iter().map(|arg| &**arg));
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let system: Vec<_> = std::env::split_paths(&search_path)
        .filter_map(|folder| folder.canonicalize().ok())
        .collect();
    let fest_folders = [setup.store.out(), &setup.settings.submissions].map(Path::canonicalize);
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
            key = key.and_all(stamps(&folder));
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
fn stamps(folder: &Path) -> Vec<String> {
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !is_litter(&name) && name != "__pycache__"
    };
    // A level at a time, lest one deep folder use up the limit.
    let level = |depth| {
        let walk = WalkDir::new(folder).follow_links(true).max_depth(depth);
        let entries = walk.sort_by_file_name().into_iter().filter_entry(is_own);
        let entries = entries.flatten().filter(|entry| entry.depth() == depth);
        entries.take(NEIGHBOURS).collect::<Vec<_>>()
    };
    let levels = (0..).map(level).take_while(|entries| !entries.is_empty());
    let stamp = |entry: DirEntry| {
        let metadata = entry.metadata().ok().filter(|one| !one.is_dir())?;
        let (size, date) = (metadata.len(), metadata.modified().ok());
        Some(format!("{:?} {size} {date:?}", entry.path()))
    };
    levels
        .flatten()
        .take(NEIGHBOURS)
        .filter_map(stamp)
        .collect()
}
