//! The only subjects that are trusted to run in the harness's own process.

use anyhow::{Context, Result};

use super::Subject;
use crate::harness::model::Input;
use crate::harness::os::{Ending, Limits, Outcome};
use crate::mutant::Mistake;

/// A built-in game's reference, or one of its mutants.
pub(crate) enum InProcess {
    Reference,
    Mutant(&'static Mistake),
}

impl Subject for InProcess {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let question = input
            .question
            .as_deref()
            .context("this is no built-in game's input")?;
        let results = match self {
            InProcess::Reference => Some(question.solve().results),
            InProcess::Mutant(mistake) => question.solve_with(mistake),
        };
        let (stdout, ending) = match results {
            Some(results) => (results.canonical().into_bytes(), Ending::Exited(0)),
            None => (Vec::new(), Ending::Timeout(Limits::default().time)),
        };
        Ok(Outcome {
            stdout,
            stderr: String::new(),
            ending,
        })
    }
}
