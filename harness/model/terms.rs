//! What a test asks of a program beyond its input and its answer.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::harness::os::{Ending, Launch, Limits};

/// Stands in an argument for the path of a copy of the input.
const INPUT: &str = "{input}";

/// How a program is run on an input, and how it must end. The default asks nothing.
///
/// The same input on other terms is another case.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Terms {
    /// Whether the input is sent as its file was written.
    pub raw: bool,
    /// They follow the program's own.
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    pub status: Option<Status>,
    /// In place of the course's time limit.
    pub time: Option<Duration>,
    /// That of a copy of the input, since some programs go by it.
    pub extension: String,
    /// Gets the input in the program's place, talks to the program, and prints the answer.
    pub driver: Option<Launch>,
}

/// The exit status of a right program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Status {
    Exactly(i32),
    /// Any but 0.
    Failure,
}

impl Terms {
    /// Whether an argument names a copy of the input.
    pub fn wants_a_copy(&self) -> bool {
        self.args.iter().any(|arg| arg.contains(INPUT))
    }

    /// The arguments for a program that finds a copy of the input at `copy`.
    pub fn arguments(&self, copy: Option<&Path>) -> impl Iterator<Item = OsString> {
        let copy = copy.map_or(INPUT.as_ref(), Path::as_os_str);
        self.args.iter().map(move |arg| {
            let pieces: Vec<_> = arg.split(INPUT).map(OsStr::new).collect();
            pieces.join(copy)
        })
    }

    /// The arguments as they would be typed.
    pub fn command_line(&self) -> String {
        shell_words::join(&self.args)
    }

    pub fn environment(&self) -> impl Iterator<Item = (OsString, OsString)> {
        let env = self.env.iter();
        env.map(|(name, value)| (name.into(), value.into()))
    }

    /// The course's limits, as these terms change them.
    pub fn limits(&self, usual: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(usual.time),
            ..usual
        }
    }

    /// Whether a right program refuses the input, so that a test needs no expected file.
    pub fn wants_failure(&self) -> bool {
        self.status == Some(Status::Failure)
    }

    /// Whether a program that ended so has done as it should.
    pub fn is_met_by(&self, ending: Ending) -> bool {
        match (self.status.unwrap_or(Status::Exactly(0)), ending) {
            (Status::Exactly(wanted), Ending::Exited(code)) => code == wanted,
            (Status::Failure, Ending::Exited(code)) => {
                code != 0 && !Status::SIGNALS.contains(&code)
            }
            _ => false,
        }
    }

    /// Completes "The program …", for an ending that does not meet these terms.
    pub fn shortfall(&self, ending: Ending) -> String {
        match (self.status, ending) {
            (Some(_), Ending::Exited(code)) if Status::SIGNALS.contains(&code) => {
                Ending::Signalled(code - 128).to_string()
            }
            (Some(Status::Failure), Ending::Exited(_)) => {
                format!("{ending}, but should refuse this input with another")
            }
            (Some(Status::Exactly(code)), Ending::Exited(_)) => {
                format!("{ending}, but should exit with status {code}")
            }
            _ => ending.to_string(),
        }
    }

    /// Fails unless one process can answer many inputs on these terms.
    pub fn require_streaming(&self) -> Result<()> {
        if self.raw {
            bail!("inputs that are sent as they were written cannot be streamed");
        } else if self.wants_a_copy() {
            bail!("a program that is given `{INPUT}` as an argument cannot stream");
        } else if self.driver.is_some() {
            bail!("a `driver` starts the program for each input, so it cannot stream");
        } else if self.status.is_some() {
            bail!("a stream has no exit status for each input, so it does not go with `status`");
        }
        Ok(())
    }
}

impl Status {
    /// What a shell, and so the sandbox, gives for a program that a signal killed.
    pub const SIGNALS: RangeInclusive<i32> = 129..=159;
}
