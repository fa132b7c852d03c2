//! The file that `recorded` names: what the staff's programs did on the tests of a students' copy.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::harness::language::runtime::trace::{account_of, crash_in};
use crate::harness::model::Input;
use crate::harness::os::files::{MOST_OF_RECORDS, read_within};
use crate::harness::os::{Ending, Outcome};
use crate::mutant::Mistake;

const FORMAT: u32 = 1;

/// Fields are only added.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    tests: Vec<RecordedTest>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RecordedTest {
    /// Only for whoever reads the file. A test is known by its input, so an edited one is unknown.
    name: String,
    input: String,
    runs: Vec<Run>,
}

/// One thing that some of the programs did.
#[derive(Serialize, Deserialize)]
struct Run {
    /// Each program, as the names of its mutants in order. The solution has none.
    by: Vec<Vec<String>>,
    ending: Ending,
    stdout: Printed,
    /// The class of the exception that it died of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    raises: Option<String>,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(untagged)]
enum Printed {
    Text(String),
    Bytes { base64: String },
}

impl RecordedTest {
    pub fn new(name: &str, input: &Input) -> Self {
        Self {
            name: name.to_owned(),
            input: key_of(input, b""),
            runs: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn has(&self, mistakes: &[&'static Mistake]) -> bool {
        let names = names_of(mistakes);
        self.runs.iter().any(|run| run.by.contains(&names))
    }

    /// Of standard error only an exception's class is kept, since a stack trace quotes the program.
    pub fn add(&mut self, mistakes: &[&'static Mistake], run: &Outcome, stdout: &[u8]) {
        let (ending, raises) = (run.ending, crash_in(&run.stderr).map(|crash| crash.class));
        let stdout = match str::from_utf8(stdout) {
            Ok(text) => Printed::Text(text.to_owned()),
            Err(_) => Printed::Bytes {
                base64: BASE64_STANDARD.encode(stdout),
            },
        };
        let is_same =
            |run: &&mut Run| (run.ending, &run.stdout, &run.raises) == (ending, &stdout, &raises);
        match self.runs.iter_mut().find(is_same) {
            Some(run) => run.by.push(names_of(mistakes)),
            None => self.runs.push(Run {
                by: vec![names_of(mistakes)],
                ending,
                stdout,
                raises,
            }),
        }
    }
}

/// The file that holds these tests.
pub(crate) fn write(tests: Vec<RecordedTest>) -> Result<String> {
    let format = FORMAT;
    Ok(serde_json::to_string_pretty(&Stored { format, tests })? + "\n")
}

/// The runs on each input.
pub(crate) struct Recorded(HashMap<String, Vec<Run>>);

impl Recorded {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let file = read_within(path, MOST_OF_RECORDS)?;
            let Version { format } = serde_json::from_slice(&file)?;
            ensure!(
                format == FORMAT,
                "it has format {format}, which needs a newer testfest"
            );
            Ok(serde_json::from_slice::<Stored>(&file)?.tests)
        };
        let tests = read().with_context(|| format!("cannot read {}", path.display()))?;
        let runs = tests.into_iter().map(|test| (test.input, test.runs));
        Ok(Self(runs.collect()))
    }

    /// What the solution did when it made these mistakes, or none, if that is on record.
    pub fn outcome(&self, input: &Input, mistakes: &[&'static Mistake]) -> Option<Outcome> {
        // Version 0.1 gave a text a last line feed, and recorded it so.
        let as_ended = || self.0.get(&key_of(input, b"\n"));
        let runs = self.0.get(&key_of(input, b"")).or_else(as_ended)?;
        let names = names_of(mistakes);
        let run = runs.iter().find(|run| run.by.contains(&names))?;
        Some(Outcome {
            stdout: match &run.stdout {
                Printed::Text(text) => text.clone().into_bytes(),
                Printed::Bytes { base64 } => BASE64_STANDARD.decode(base64).ok()?,
            },
            stderr: run.raises.as_deref().map(account_of).unwrap_or_default(),
            ending: run.ending,
        })
    }
}

fn names_of(mistakes: &[&Mistake]) -> Vec<String> {
    let mut names: Vec<_> = mistakes.iter().map(|it| it.name.to_owned()).collect();
    names.sort();
    names
}

/// The BLAKE3 hash of each argument with a zero byte after it, a line feed, what is sent, and `end`.
fn key_of(input: &Input, end: &[u8]) -> String {
    let mut hasher = blake3::Hasher::new();
    for argument in &input.terms.args {
        hasher.update(argument.as_bytes()).update(b"\0");
    }
    let hash = hasher.update(b"\n").update(input.sent());
    hash.update(end).finalize().to_hex().to_string()
}
