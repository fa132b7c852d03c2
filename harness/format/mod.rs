//! Reading inputs and answers, comparing answers, and making small changes to inputs.

mod bytes;
pub(crate) mod calls;
mod described;
#[cfg(any(fuzzing, test))]
pub(crate) mod fuzzing;
mod inputs;
mod json;
mod json_reader;
mod numbers;
mod outline;
mod runs;
mod selector;
mod shape;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod tokens;
mod tolerance;
pub(crate) mod unit;
mod value;
mod xml;

use anyhow::Result;
use fastrand::Rng;

pub(crate) use self::bytes::Bytes;
pub(crate) use self::described::{Comparison, Described};
pub(crate) use self::inputs::{InputFormat, InputReader};
pub(crate) use self::json::Json;
pub(crate) use self::runs::delete_runs;
pub(crate) use self::selector::{Leniency, Selectors};
pub(crate) use self::shape::{Datum, Shape};
pub(crate) use self::tolerance::Tolerance;
pub(crate) use self::xml::{Xml, xml_without_noise};
use crate::harness::model::{Answer, Input, Judgement, Sizes};
use crate::invalid::Invalid;

/// The form of an assignment's inputs and answers.
pub(crate) trait Format: Send + Sync {
    /// The kinds of input. A program may take some and lack others.
    fn kinds(&self) -> &'static [&'static str] {
        &[Input::KIND]
    }

    /// Any settings that change how answers compare. A fest reuses no verdict across a change here.
    fn settings(&self) -> String {
        String::new()
    }

    /// How large its inputs and answers may be.
    fn sizes(&self) -> Sizes {
        Sizes::default()
    }

    /// Checks an input file.
    fn admit(&self, file: &[u8]) -> Result<Input, Invalid>;

    /// Whether every input that it admits has an answer, and is not merely well-formed.
    fn vouches_for_inputs(&self) -> bool {
        false
    }

    /// An input less the spelling that its canonical form keeps, if that keeps any.
    fn gist(&self, _input: &Input) -> Option<Answer> {
        None
    }

    /// An input as a file, which says what it is `about` if the format has comments.
    fn write(&self, input: &Input, _about: &str) -> Vec<u8> {
        input.sent().to_vec()
    }

    /// Checks an output or an expected file.
    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid>;

    /// The index of the first step in which an answer is not as good as a right one.
    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        right.first_difference(answer)
    }

    /// Guesses at what a malformed output would be without its debugging prints.
    fn without_noise(&self, _output: &str) -> Vec<String> {
        Vec::new()
    }

    /// An input like this one, with a small change or a piece of `donor`. It may not be valid.
    ///
    /// `hints` are numbers that are worth trying.
    fn vary(&self, _: &Input, _donor: &Input, _hints: &[i128], _: &mut Rng) -> Option<Input> {
        None
    }

    /// What an input holds, as samples from which to learn a [`Shape`].
    fn data(&self, _input: &Input) -> Vec<Datum> {
        Vec::new()
    }

    /// Offers `search` ever smaller inputs.
    fn shrink(&self, input: &Input, search: &mut dyn Shrinking) -> Result<()>;

    /// What more there is to it, if its inputs are scripts for an adapter.
    fn scripted(&self) -> Option<&dyn Scripted> {
        None
    }
}

/// A format whose tests say what they expect among their steps, and so have no expected files.
///
/// An input's `one_line` is the request to an adapter, and holds nothing that is expected.
pub(crate) trait Scripted {
    /// The right answer, by the test and what the solution gives. An error completes "The solution …".
    fn right(&self, input: &Input, solved: Option<&Answer>) -> Result<Answer, String>;

    /// Where the test expects something else than that.
    fn objection(&self, input: &Input, right: &Answer) -> Option<Invalid>;

    /// Where a team's test leaves a result to the solution, as none of the `staff`'s does.
    fn omission(
        &self,
        _: &Input,
        _right: &Answer,
        _staff: &dyn Fn() -> Vec<Input>,
    ) -> Option<Invalid> {
        None
    }

    /// The test as a file has it, with all of its answer written in.
    fn written(&self, input: &Input, right: &Answer, title: &str) -> String;

    /// Puts a failure in the words of the program's own language, if it has a step to tell of.
    fn reword(&self, input: &Input, right: &Answer, judgement: &mut Judgement) -> Option<()>;

    /// An output that means the same, and quotes nothing of the program.
    fn discreet(&self, input: &Input, output: &[u8]) -> Vec<u8>;
}

/// A hunt's side of shrinking a failing input.
pub(crate) trait Shrinking {
    /// Whether the candidate is valid, no larger and fails in the same way. If so, it is kept.
    fn accepts(&mut self, candidate: Input) -> Result<bool>;

    /// Whether it may still run the program.
    fn has_runs_left(&self) -> bool;
}
