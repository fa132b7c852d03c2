//! What the staff's programs answered, a file each: a line of JSON, and then standard output.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tracing::debug;

use super::files::if_present;
use super::key::Key;
use crate::harness::model::Input;
use crate::harness::os::files::write_whole_with;
use crate::harness::os::{Ending, Outcome};
use crate::harness::subject::Subject;

/// A program that is run only on inputs that it has not answered before.
pub(crate) struct Remembered {
    pub subject: Arc<dyn Subject>,
    /// Named by the program's key.
    pub folder: PathBuf,
    /// Counts how often it had to be run.
    pub runs: Arc<AtomicUsize>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    ending: Ending,
    stderr: String,
    stdout_bytes: usize,
}

impl Subject for Remembered {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let path = self.folder.join(Key::new().and_input(input).finish());
        let stored = if_present(fs::read(&path), &path)?;
        if let Some(outcome) = stored.as_deref().and_then(parse) {
            debug!(
                ?path,
                "reusing a staff answer: the command, the files that it names, the sizes and dates \
                 of those beside them, the limits, the rulebook's settings, the input and \
                 testfest's version are the same"
            );
            return Ok(outcome);
        }
        let why = stored.map_or(
            "no answer is stored under its key",
            |_| "the stored answer is cut short",
        );
        debug!(?path, "asking a staff program: {why}");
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
pub(super) fn parse(file: &[u8]) -> Option<Outcome> {
    let (header, stdout) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
    let header: Header = serde_json::from_slice(header).ok()?;
    (stdout.len() == header.stdout_bytes).then(|| Outcome {
        stdout: stdout.to_vec(),
        stderr: header.stderr,
        ending: header.ending,
    })
}
