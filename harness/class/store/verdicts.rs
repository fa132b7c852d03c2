//! One program's verdicts, stored as they come: a folder of logs, a line of JSON a case.
//!
//! Each shard appends to a log of its own and reads them all, since appending to one file from
//! several machines loses lines.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tracing::debug;

use super::files::{if_present, list};
use super::key::Key;
use super::outputs::Outputs;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement};
use crate::harness::os::files::{MOST_OF_RECORDS, open_within};
use crate::harness::os::lock;
use crate::harness::run::runner::Ledger;

/// The parts of the store that hold logs: of the verdicts that count, and of second runs.
pub(crate) const PARTS: [&str; 2] = ["runs", "repeats"];

/// What the names of a program's folders of logs have before a hyphen, given the hash of its files.
pub(crate) fn prefix(hash: &str) -> String {
    Key::new().and(hash).finish()[..16].to_owned()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    /// In a fest, a case's name is its key.
    case: String,
    #[serde(with = "super::judgement")]
    pub judgement: Judgement,
}

/// Where a verdict is from. One that is stored becomes reused once it is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Stored,
    Reused,
    Made,
}

pub(crate) struct VerdictLog {
    /// Whose program it is, for the debug log.
    team: String,
    path: PathBuf,
    /// Opened for the first new line.
    file: Mutex<Option<File>>,
    known: Mutex<HashMap<String, (Judgement, Origin)>>,
    /// Where a checker decides, the runs themselves.
    outputs: Option<Outputs>,
}

impl VerdictLog {
    /// Reads the logs in `folder`. New lines go to the one named after `writer`.
    pub fn open(folder: &Path, writer: &str, team: &str, assignment: &Assignment) -> Result<Self> {
        let mut known = HashMap::new();
        for log in list(folder)?.into_iter().filter(|path| !path.is_dir()) {
            for line in if_present(read(&log), &log)?.unwrap_or_default() {
                let stored = (line.judgement, Origin::Stored);
                known.entry(line.case).or_insert(stored);
            }
        }
        debug!(team, ?folder, stored = known.len(), "reading verdicts");
        Ok(Self {
            team: team.to_owned(),
            path: folder.join(format!("{writer}.jsonl")),
            file: Mutex::default(),
            known: Mutex::new(known),
            outputs: assignment.has_checker().then(|| Outputs {
                assignment: assignment.clone(),
                folder: folder.join("outputs"),
            }),
        })
    }

    /// How many of its verdicts have this origin.
    pub fn count(&self, origin: Origin) -> usize {
        let known = lock(&self.known);
        known.values().filter(|it| it.1 == origin).count()
    }

    fn append(&self, line: &Line) -> io::Result<()> {
        // A line starts with its line feed, so that it never continues a torn one.
        let text = format!("\n{}", serde_json::to_string(line)?);
        let mut slot = lock(&self.file);
        let file = match &mut *slot {
            Some(file) => file,
            None => {
                fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
                slot.insert(File::options().append(true).create(true).open(&self.path)?)
            }
        };
        file.write_all(text.as_bytes())
    }
}

/// A line that a kill or a full disk tore is left out, so its case is run again.
pub(super) fn read(log: &Path) -> io::Result<Vec<Line>> {
    let mut lines = Vec::new();
    for line in BufReader::new(open_within(log, MOST_OF_RECORDS)?).split(b'\n') {
        lines.extend(serde_json::from_slice::<Line>(&line?).ok());
    }
    Ok(lines)
}

impl Ledger for VerdictLog {
    fn recall(&self, asked: &Case) -> Result<Option<Judgement>> {
        let mut known = lock(&self.known);
        let (team, case) = (&self.team, &asked.name);
        let Some((judgement, origin)) = known.get_mut(case) else {
            debug!(
                team,
                case, "running a case: no verdict is stored under its key"
            );
            return Ok(None);
        };
        if *origin == Origin::Stored {
            *origin = Origin::Reused;
            debug!(
                team, case, verdict = %judgement.verdict,
                "reusing a verdict: the program's files and how it starts, the limits, the \
                 format's settings, the input, the right answer and testfest's version are the same"
            );
        }
        let judgement = judgement.clone();
        drop(known);
        match &self.outputs {
            Some(outputs) => outputs.judge_anew(asked, judgement),
            None => Ok(Some(judgement)),
        }
    }

    fn record(&self, case: &Case, judgement: &Judgement) -> Result<()> {
        if let Some(outputs) = &self.outputs {
            outputs.keep(case, judgement)?;
        }
        let line = Line {
            case: case.name.clone(),
            judgement: Judgement {
                run: None,
                ..judgement.clone()
            },
        };
        self.append(&line)
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        lock(&self.known).insert(line.case, (line.judgement, Origin::Made));
        Ok(())
    }
}
