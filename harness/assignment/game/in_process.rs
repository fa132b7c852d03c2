//! The only subjects that are trusted to run in the harness's own process.

use anyhow::Result;

use super::document::question_in;
use crate::harness::model::Input;
use crate::harness::os::{Ending, Limits, Outcome};
use crate::harness::subject::Subject;
use crate::mutant::Mistake;

/// The reference of whichever game is asked, making these mistakes.
#[derive(Default)]
pub(crate) struct InProcess(pub Vec<&'static Mistake>);

impl Subject for InProcess {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let results = match self.0[..] {
            [] => Some(question_in(input).solve().results),
            _ => question_in(input).solve_with(&self.0),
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
