//! A program as a subject.

use anyhow::{Context, Result};

use super::{Stream, Subject};
use crate::harness::model::Input;
use crate::harness::os::{Launch, Limits, Outcome};

/// How a program is sent its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// One process a case, given the canonical form.
    Canonical,
    /// One process a case, given the file as it was written.
    Raw,
    /// One process for many cases, given the one-line form.
    Stream,
}

pub(crate) struct Program {
    launch: Launch,
    limits: Limits,
    form: Form,
}

impl Program {
    pub fn new(launch: Launch, limits: Limits, form: Form) -> Self {
        Self {
            launch,
            limits,
            form,
        }
    }
}

impl Subject for Program {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let bytes = match self.form {
            Form::Canonical => input.canonical.as_bytes(),
            Form::Raw => &input.raw,
            Form::Stream => {
                let line = input.one_line.as_ref();
                line.context("an input of several lines cannot be streamed")?
                    .as_bytes()
            }
        };
        self.launch.run_fairly(bytes, self.limits)
    }

    fn stream(&self) -> Result<Option<Stream>> {
        let start = || Stream::start(&self.launch, self.limits);
        (self.form == Form::Stream).then(start).transpose()
    }
}
