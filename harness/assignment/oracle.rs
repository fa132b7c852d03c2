//! Who knows what a program that makes a mistake would answer, and why the right answer is right.

use std::sync::Arc;

use anyhow::Result;

use crate::contract::Reason;
use crate::harness::model::{Answer, Difference, Input};
use crate::harness::os::Outcome;
use crate::harness::subject::Subject;
use crate::mutant::Mistake;

/// Answers for the mutants: a game does so in this process, and the staff's programs by running.
///
/// What an oracle does not know, its default methods say.
pub(crate) trait Oracle: Send + Sync {
    /// What a question costs.
    fn cost(&self) -> Cost;

    /// What the reference does when it makes all of these mistakes.
    fn reply(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Reply>;

    /// The whole run behind that reply, if a program made it.
    fn run(&self, _input: &Input, _mistakes: &[&'static Mistake]) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// A reference of its own, as something to check.
    fn reference(&self) -> Option<Arc<dyn Subject>> {
        None
    }

    /// The answer of that reference, and why.
    fn solve(&self, _input: &Input) -> Result<Option<Solution>> {
        Ok(None)
    }

    /// How many steps at the start a case only passes through. Other cases are about those.
    fn incidental_steps(&self, _input: &Input) -> usize {
        0
    }

    /// The only readings that change a step once those `followed` apply, if that is quick to tell.
    fn readings_at(
        &self,
        _input: &Input,
        _step: usize,
        _followed: &[&'static Mistake],
    ) -> Option<Vec<&'static Mistake>> {
        None
    }

    /// The few readings that change what no step shows, if that may come to light at this step.
    fn unseen_readings(&self, _input: &Input, _step: usize) -> Vec<&'static Mistake> {
        Vec::new()
    }

    /// Why the step that differs is what it is, with the rule most likely broken first.
    fn grounds(&self, _input: &Input, _difference: &Difference) -> Option<Reason> {
        None
    }

    /// How things stand at the step with this index, for a terminal.
    fn picture(&self, _input: &Input, _step: usize, _colour: bool) -> Option<String> {
        None
    }

    /// The same as an `<svg>` element, where that says more than text.
    fn svg(&self, _input: &Input, _step: usize) -> Option<String> {
        None
    }
}

/// What it takes to ask about one mutant on one input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cost {
    FunctionCall,
    Process,
}

/// The right answer to an input.
pub(crate) struct Solution {
    pub answer: Answer,
    /// One for each step. One more may say why the answer ends where it does.
    pub reasons: Vec<Reason>,
}

/// What a reference with mistakes does on an input.
pub(crate) enum Reply {
    Answer(Answer),
    NeverStops,
    /// It ends, but with nothing that is an answer.
    NoAnswer,
    /// The oracle cannot tell.
    Unknown,
}
