//! What a build comes to, and the subject that it makes.

mod script;
mod warm;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::warm::Warm;
use crate::harness::assignment::Contract;
use crate::harness::language::protocol;
use crate::harness::model::{Input, Terms};
use crate::harness::os::{Limits, Outcome};
use crate::harness::sandbox::{Command, Job, Sandbox};
use crate::harness::subject::{Form, Obstacle, Servers, Stream, Subject};
use crate::harness::workdir::tree::Size;

/// A finished build. It names no path of its folder, which may therefore move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct Built {
    /// What the build printed: printable, and without its middle if it is long.
    pub log: String,
    /// For the team.
    pub notes: Vec<String>,
    /// For the staff: what a person should look at.
    pub flags: Vec<String>,
    pub(super) size: Size,
    pub(super) product: Product,
}

/// What there is to run, or why there is nothing.
#[derive(Clone, Debug)]
pub(super) enum Product {
    /// The submission's own entry point.
    Program(Command),
    /// A game's classes, with their language's adapter.
    Adapter {
        command: Command,
        /// For the kinds of input that it cannot take.
        obstacles: BTreeMap<String, Obstacle>,
        /// Whether that is every kind, and one at least is the submission's fault.
        has_failed: bool,
    },
    /// Functions and classes, with the adapter of the language that has this name.
    Server {
        command: Command,
        language: String,
    },
    NoProgram(String),
    Failed(String),
}

/// Whether there is a program to run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// For at least one kind of input.
    Ready,
    NoProgram,
    /// It was not collected, did not build, or cannot be started.
    Failed,
}

impl Built {
    pub fn status(&self) -> Status {
        match self.product {
            Product::NoProgram(_) => Status::NoProgram,
            Product::Failed(_) => Status::Failed,
            Product::Adapter { has_failed, .. } if has_failed => Status::Failed,
            Product::Program(_) | Product::Adapter { .. } | Product::Server { .. } => Status::Ready,
        }
    }

    /// Why inputs of this kind cannot be run, if they cannot.
    pub fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        match &self.product {
            Product::Program(_) | Product::Server { .. } => None,
            Product::Adapter { obstacles, .. } => obstacles.get(kind).cloned(),
            Product::NoProgram(cause) | Product::Failed(cause) => {
                Some(Obstacle::Broken(cause.clone()))
            }
        }
    }

    /// The same program with more variables in its environment.
    pub(super) fn with(mut self, variables: &[(OsString, OsString)]) -> Self {
        if let Product::Program(command)
        | Product::Adapter { command, .. }
        | Product::Server { command, .. } = &mut self.product
        {
            for (name, value) in variables {
                *command = command.with(&name.to_string_lossy(), &value.to_string_lossy());
            }
        }
        self
    }

    /// The program that was built into `folder`. With `raw`, it gets inputs as they were written.
    pub fn subject(
        &self,
        folder: &Path,
        contract: &Contract,
        sandbox: &Sandbox,
        raw: bool,
    ) -> Result<Arc<dyn Subject>> {
        let servers = match &self.product {
            Product::Server { language, .. } => Some(Servers::new(Some(language))),
            Product::Adapter { .. } => Some(Servers::new(None)),
            _ => None,
        };
        let form = match (servers.is_some() || contract.course.stream, raw) {
            (true, _) => Form::Stream,
            (false, true) => Form::Raw,
            (false, false) => Form::Canonical,
        };
        Ok(Arc::new(Submitted {
            built: self.clone(),
            folder: path::absolute(folder)?,
            sandbox: sandbox.clone(),
            limits: contract.course.limits,
            form,
            servers,
            warm: OnceLock::new(),
        }))
    }
}

/// A [`Built`] as a fest stores it. `merge` also reads those of earlier versions.
#[derive(Serialize, Deserialize)]
struct Stored {
    log: String,
    notes: Vec<String>,
    flags: Vec<String>,
    status: Status,
    cause: String,
    command: Option<Command>,
    streams: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    serves: Option<String>,
    obstacles: BTreeMap<String, Obstacle>,
    size: Size,
}

impl From<Built> for Stored {
    fn from(built: Built) -> Self {
        let status = built.status();
        let Built {
            log,
            notes,
            flags,
            size,
            product,
        } = built;
        let streams = matches!(product, Product::Adapter { .. });
        let serves = match &product {
            Product::Server { language, .. } => Some(language.clone()),
            _ => None,
        };
        let (cause, command, obstacles) = match product {
            Product::Program(command) | Product::Server { command, .. } => {
                (String::new(), Some(command), BTreeMap::new())
            }
            Product::Adapter {
                command, obstacles, ..
            } => (String::new(), Some(command), obstacles),
            Product::NoProgram(cause) | Product::Failed(cause) => (cause, None, BTreeMap::new()),
        };
        Self {
            log,
            notes,
            flags,
            status,
            cause,
            command,
            streams,
            serves,
            obstacles,
            size,
        }
    }
}

impl From<Stored> for Built {
    fn from(stored: Stored) -> Self {
        let product = match stored.command {
            Some(command) if stored.streams => Product::Adapter {
                command,
                obstacles: stored.obstacles,
                has_failed: stored.status == Status::Failed,
            },
            Some(command) => match stored.serves {
                Some(language) => Product::Server { command, language },
                None => Product::Program(command),
            },
            None if stored.status == Status::NoProgram => Product::NoProgram(stored.cause),
            None => Product::Failed(stored.cause),
        };
        Self {
            log: stored.log,
            notes: stored.notes,
            flags: stored.flags,
            size: stored.size,
            product,
        }
    }
}

struct Submitted {
    built: Built,
    folder: PathBuf,
    sandbox: Sandbox,
    limits: Limits,
    form: Form,
    servers: Option<Servers>,
    /// Worked out when it is first of use, since a fest may have few cases to run.
    warm: OnceLock<Option<Warm>>,
}

impl Submitted {
    fn serve(&self, servers: &Servers, input: &Input) -> Result<Outcome> {
        let line = input.line().unwrap_or_default();
        let request = match self.built.product {
            Product::Adapter { .. } => protocol::request(&json!(["play", line])).into(),
            _ => line,
        };
        // They are meant for a program, and would reach the adapter.
        let terms = Terms {
            args: Vec::new(),
            ..input.terms.clone()
        };
        let start = || self.sandbox.stream(self.job()?, &terms);
        let ask = || servers.ask(&request, terms.limits(self.limits), start);
        if let Ok(outcome) = ask()? {
            return Ok(outcome);
        }
        // A run of its own fails if it is the sandbox that cannot be set up.
        let nothing = Input {
            one_line: Some(String::new()),
            terms: terms.clone(),
            ..input.clone()
        };
        self.sandbox.run(self.job()?, self.form, &nothing)?;
        Ok(ask()?.unwrap_or_else(|unready| unready))
    }

    fn job(&self) -> Result<Job<'_>> {
        let command = match &self.built.product {
            Product::Program(command)
            | Product::Adapter { command, .. }
            | Product::Server { command, .. } => command,
            Product::NoProgram(cause) | Product::Failed(cause) => anyhow::bail!("{cause}"),
        };
        Ok(Job {
            folder: &self.folder,
            size: self.built.size,
            command,
            limits: self.limits,
        })
    }
}

impl Subject for Submitted {
    fn run(&self, input: &Input) -> Result<Outcome> {
        match &self.servers {
            Some(servers) => self.serve(servers, input),
            None => self.sandbox.run(self.job()?, self.form, input),
        }
    }

    fn run_warm(&self, input: &Input) -> Result<Option<Outcome>> {
        if self.form == Form::Stream {
            return Ok(None);
        }
        let job = self.job()?;
        match self.warm.get_or_init(|| Warm::of(job, &self.sandbox)) {
            Some(warm) => warm.run(job, &self.sandbox, &self.form.of(input)?, &input.terms),
            None => Ok(None),
        }
    }

    fn stream(&self, terms: &Terms) -> Result<Option<Stream>> {
        let start = || self.sandbox.stream(self.job()?, terms);
        (self.form == Form::Stream && self.servers.is_none())
            .then(start)
            .transpose()
    }

    fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        self.built.obstacle(kind)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("ready", true, false)]
    #[case("ready", true, true)]
    #[case("failed", true, true)]
    #[case("failed", false, false)]
    #[case("no-program", false, false)]
    fn every_state_is_stored_as_it_was_read(
        #[case] status: &str,
        #[case] runs: bool,
        #[case] streams: bool,
    ) {
        let command =
            json!({"program": [[], [47]], "args": [], "directory": null, "environment": []});
        let obstacles = streams.then_some(("turn", json!({"Broken": "no class"})));
        let stored = json!({
            "log": "cc", "notes": ["a"], "flags": ["b"], "size": {"bytes": 5, "files": 1},
            "status": status, "cause": if runs { "" } else { "no xrun" },
            "command": runs.then_some(command), "streams": streams,
            "obstacles": BTreeMap::from_iter(obstacles),
        });
        let built: Built = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(built.obstacle("turn").is_none(), runs && !streams);
        assert_eq!(serde_json::to_value(built).unwrap(), stored);
    }
}
