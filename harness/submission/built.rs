//! What a build comes to, and the subject that it makes.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::harness::assignment::Contract;
use crate::harness::model::{Input, Terms};
use crate::harness::os::{Limits, Outcome};
use crate::harness::sandbox::{Command, Job, Sandbox};
use crate::harness::subject::{Form, Obstacle, Stream, Subject};
use crate::harness::workdir::tree::Size;

/// A finished build. It names no path of its folder, which may therefore move.
///
/// A fest stores it under a key that covers the kit's version, so no other version reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Product {
    /// The submission's own entry point.
    Program(Command),
    /// Classes with their adapter, which always streams.
    Adapter {
        command: Command,
        /// For the kinds of input that it cannot take.
        obstacles: BTreeMap<String, Obstacle>,
        /// Whether that is every kind, and one at least is the submission's fault.
        has_failed: bool,
    },
    NoProgram(String),
    Failed(String),
}

/// Whether there is a program to run.
#[derive(Clone, Copy, Debug, PartialEq)]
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
            Product::Program(_) | Product::Adapter { .. } => Status::Ready,
        }
    }

    /// Why inputs of this kind cannot be run, if they cannot.
    pub fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        match &self.product {
            Product::Program(_) => None,
            Product::Adapter { obstacles, .. } => obstacles.get(kind).cloned(),
            Product::NoProgram(cause) | Product::Failed(cause) => {
                Some(Obstacle::Broken(cause.clone()))
            }
        }
    }

    /// The program that was built into `folder`. With `raw`, it gets inputs as they were written.
    pub fn subject(
        &self,
        folder: &Path,
        contract: &Contract,
        sandbox: &Sandbox,
        raw: bool,
    ) -> Result<Arc<dyn Subject>> {
        let is_adapter = matches!(self.product, Product::Adapter { .. });
        let form = match (is_adapter || contract.course.stream, raw) {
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
            hastened: OnceLock::new(),
        }))
    }
}

struct Submitted {
    built: Built,
    folder: PathBuf,
    sandbox: Sandbox,
    limits: Limits,
    form: Form,
    /// Worked out at the first case, since a fest may have none to run.
    hastened: OnceLock<Command>,
}

impl Submitted {
    /// The terms less their arguments, if those would reach an adapter.
    fn for_classes(&self, terms: &Terms) -> Option<Terms> {
        let is_adapter = matches!(self.built.product, Product::Adapter { .. });
        (is_adapter && !terms.args.is_empty()).then(|| Terms {
            args: Vec::new(),
            ..terms.clone()
        })
    }

    fn job(&self) -> Result<Job<'_>> {
        let command = match &self.built.product {
            Product::Program(command) | Product::Adapter { command, .. } => command,
            Product::NoProgram(cause) | Product::Failed(cause) => anyhow::bail!("{cause}"),
        };
        let hasten = || (self.sandbox).hastened(command, &self.folder, self.limits.memory_mib);
        let command = match self.form {
            Form::Stream => command,
            Form::Canonical | Form::Raw => self.hastened.get_or_init(hasten),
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
        let own = self.for_classes(&input.terms).map(|terms| Input {
            terms,
            ..input.clone()
        });
        (self.sandbox).run(self.job()?, self.form, own.as_ref().unwrap_or(input))
    }

    fn stream(&self, terms: &Terms) -> Result<Option<Stream>> {
        let own = self.for_classes(terms);
        let start = || {
            self.sandbox
                .stream(self.job()?, own.as_ref().unwrap_or(terms))
        };
        (self.form == Form::Stream).then(start).transpose()
    }

    fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        self.built.obstacle(kind)
    }
}
