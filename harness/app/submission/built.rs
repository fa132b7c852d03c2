//! What a build comes to, and the subject that it makes.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::harness::app::sandbox::Sandbox;
use crate::harness::app::sandbox::{Command, Job};
use crate::harness::app::workdir::tree::Size;
use crate::harness::assignment::Contract;
use crate::harness::model::Input;
use crate::harness::os::{Limits, Outcome};
use crate::harness::subject::{Form, Obstacle, Stream, Subject};

/// A finished build. It names no path of its folder, which may therefore move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Built {
    /// What the build printed: printable, and without its middle if it is long.
    pub log: String,
    /// For the team.
    pub notes: Vec<String>,
    /// For the staff: what a person should look at.
    pub flags: Vec<String>,
    pub(super) status: Status,
    /// Why there is no command, if there is none.
    pub(super) cause: String,
    pub(super) command: Option<Command>,
    /// Whether the command is an adapter's, which always streams.
    pub(super) streams: bool,
    /// For the kinds of input that the command cannot take.
    pub(super) obstacles: BTreeMap<String, Obstacle>,
    pub(super) size: Size,
}

/// Whether there is a program to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// For at least one kind of input.
    #[default]
    Ready,
    NoProgram,
    /// It was not collected, did not build, or cannot be started.
    Failed,
}

impl Built {
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why inputs of this kind cannot be run, if they cannot.
    pub fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        let broken = || Obstacle::Broken(self.cause.clone());
        let own = self.obstacles.get(kind).cloned();
        own.or_else(|| self.command.is_none().then(broken))
    }

    /// The program that was built into `folder`. With `raw`, it gets inputs as they were written.
    pub fn subject(
        &self,
        folder: &Path,
        contract: &Contract,
        sandbox: &Sandbox,
        raw: bool,
    ) -> Result<Arc<dyn Subject>> {
        let form = match (self.streams || contract.course.stream, raw) {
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
        }))
    }
}

struct Submitted {
    built: Built,
    folder: PathBuf,
    sandbox: Sandbox,
    limits: Limits,
    form: Form,
}

impl Submitted {
    fn job(&self) -> Result<Job<'_>> {
        let Some(command) = &self.built.command else {
            anyhow::bail!("{}", self.built.cause);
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
        self.sandbox.run(self.job()?, self.form, input)
    }

    fn stream(&self) -> Result<Option<Stream>> {
        let start = || self.sandbox.stream(self.job()?);
        (self.form == Form::Stream).then(start).transpose()
    }

    fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        self.built.obstacle(kind)
    }
}
