//! What the staff's programs have answered in this fest, a file each: a line of JSON, and then
//! standard output.
//!
//! Nobody can tell which files a program reads, so no answer outlives the fest that asked for it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tracing::debug;

use super::key::Key;
use crate::harness::model::Input;
use crate::harness::os::files::{MOST_OF_RECORDS, read_within, write_whole_with};
use crate::harness::os::{Ending, Outcome, lock};
use crate::harness::subject::Subject;

/// A program that is run once on each input, so that every team is held to the same answer.
///
/// An input that leaves its answer to chance is asked anew each time.
pub(crate) struct Remembered {
    subject: Box<dyn Subject>,
    /// This program's own.
    folder: PathBuf,
    /// Counts how often it had to be run.
    runs: Arc<AtomicUsize>,
    /// For each input, a turn to ask and the failure that came of it, which is never written down.
    turns: Mutex<HashMap<String, Arc<Mutex<Option<Outcome>>>>>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    ending: Ending,
    stderr: String,
    stdout_bytes: usize,
}

impl Remembered {
    pub fn new(subject: impl Subject + 'static, folder: PathBuf, runs: Arc<AtomicUsize>) -> Self {
        Self {
            subject: Box::new(subject),
            folder,
            runs,
            turns: Mutex::default(),
        }
    }
}

impl Subject for Remembered {
    fn run(&self, input: &Input) -> Result<Outcome> {
        if input.is_random {
            self.runs.fetch_add(1, Relaxed);
            return self.subject.run(input);
        }
        let key = Key::new().and_input(input).finish();
        let path = self.folder.join(&key);
        let turn = lock(&self.turns).entry(key).or_default().clone();
        let mut failure = lock(&turn);
        if let Some(outcome) = failure.clone().or_else(|| read(&path)) {
            debug!(?path, "reusing a staff answer: it was given in this fest");
            return Ok(outcome);
        }
        debug!(?path, "asking a staff program: this fest has not yet");
        let mut outcome = self.subject.run(input)?;
        self.runs.fetch_add(1, Relaxed);
        if !input.terms.is_met_by(outcome.ending) {
            // A flood is no answer, and too much to keep for every input.
            if !matches!(outcome.ending, Ending::Exited(_) | Ending::Signalled(_)) {
                outcome.stdout = Vec::new();
            }
            return Ok(failure.insert(outcome).clone());
        }
        write(&path, &outcome)?;
        Ok(outcome)
    }
}

pub(super) fn write(path: &Path, outcome: &Outcome) -> Result<()> {
    let header = Header {
        ending: outcome.ending,
        stderr: outcome.stderr.clone(),
        stdout_bytes: outcome.stdout.len(),
    };
    write_whole_with(path, |file| {
        writeln!(file, "{}", serde_json::to_string(&header)?)?;
        file.write_all(&outcome.stdout)
    })
}

pub(super) fn read(path: &Path) -> Option<Outcome> {
    parse(&read_within(path, MOST_OF_RECORDS).ok()?)
}

/// The outcome in a file, unless a power cut has left only part of it.
pub(super) fn parse(file: &[u8]) -> Option<Outcome> {
    let (header, stdout) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
    let header: Header = serde_json::from_slice(header).ok()?;
    (stdout.len() == header.stdout_bytes).then(|| Outcome {
        stdout: stdout.to_vec(),
        stderr: header.stderr,
        ending: header.ending,
    })
}
