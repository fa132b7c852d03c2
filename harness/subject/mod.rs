//! Whatever is being tested: something that answers inputs.

mod driver;
mod handout;
mod program;
mod servers;
mod stream;

use anyhow::Result;

pub(crate) use self::driver::driven;
pub(crate) use self::handout::Handout;
pub(crate) use self::program::{Form, Program};
pub(crate) use self::servers::Servers;
pub(crate) use self::stream::Stream;
use crate::harness::model::{Input, Terms};
use crate::harness::os::Outcome;

/// Something that answers inputs. An `Err` means that the harness failed, never the subject.
pub(crate) trait Subject: Send + Sync {
    /// Answers one input, afresh.
    fn run(&self, input: &Input) -> Result<Outcome>;

    /// What [`run`](Self::run) would give, if a runtime that is already started can tell.
    fn run_warm(&self, _input: &Input) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// Starts a process that answers many inputs on these terms, if the subject streams.
    fn stream(&self, _terms: &Terms) -> Result<Option<Stream>> {
        Ok(None)
    }

    /// Why inputs of this kind cannot be run, if they cannot.
    fn obstacle(&self, _kind: &str) -> Option<Obstacle> {
        None
    }
}

/// Why a subject is not run on some kind of input.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) enum Obstacle {
    /// It was never meant to have that kind: the cases are skipped.
    NotItsKind(String),
    /// It should have, but did not build or has no entry point: the cases count as failed.
    Broken(String),
}
