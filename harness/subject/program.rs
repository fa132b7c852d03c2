//! A program as a subject.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Handout, Stream, Subject, driven};
use crate::harness::language::runtime;
use crate::harness::model::{Input, Terms};
use crate::harness::os::{Launch, Limits, Outcome};

/// How a program is sent its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// One process a case, given the canonical form unless its terms say otherwise.
    Canonical,
    /// One process a case, given the file as it was written.
    Raw,
    /// One process for many cases, given the one-line form.
    Stream,
}

impl Form {
    /// What goes to standard input.
    pub fn of(self, input: &Input) -> Result<Cow<'_, [u8]>> {
        match self {
            Form::Canonical => Ok(input.sent().into()),
            Form::Raw => Ok(input.raw.as_slice().into()),
            Form::Stream => {
                let line = input
                    .line()
                    .map(|line| line.into_owned().into_bytes().into());
                line.context("an input of several lines cannot be streamed")
            }
        }
    }

    /// The same in a file, if an argument is to name one.
    pub fn copy_of(self, input: &Input) -> Result<Option<Handout>> {
        let copy = || Handout::new("input", &input.terms.extension, &self.of(input)?);
        input.terms.wants_a_copy().then(copy).transpose()
    }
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

    /// A variable of the launch's own wins over one of the terms.
    fn launch_on(&self, terms: &Terms, copy: Option<&Path>) -> Launch {
        let mut launch = self.launch.clone();
        launch.args.extend(terms.arguments(copy));
        launch.environment.splice(..0, terms.environment());
        match &terms.driver {
            Some(driver) => driven(driver, launch),
            None => launch,
        }
    }
}

impl Subject for Program {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let copy = self.form.copy_of(input)?;
        let launch = self.launch_on(&input.terms, copy.as_ref().map(Handout::path));
        runtime::run(
            &launch,
            &self.form.of(input)?,
            input.terms.limits(self.limits),
        )
    }

    fn stream(&self, terms: &Terms) -> Result<Option<Stream>> {
        let start = || Stream::start(&self.launch_on(terms, None), self.limits);
        (self.form == Form::Stream).then(start).transpose()
    }
}
