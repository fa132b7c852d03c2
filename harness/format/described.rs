//! The format that a `contract.toml` describes.

use std::fmt::Debug;

use anyhow::Result;
use fastrand::Rng;

use super::inputs::{InputFormat, InputReader};
use super::outline::{self, outline};
use super::{Datum, Format, Shrinking};
use crate::harness::model::{Answer, Input, Sizes, Step};
use crate::invalid::Invalid;
use crate::text::joined;
use crate::xml::{self, within_limit};

/// A longer input is never taken apart whole, since its words or elements take many times its memory.
const PIECE: usize = 1 << 20;

/// What `compare` names. Its `Debug` form holds every setting, and goes into a fest's keys.
pub(crate) trait Comparison: Debug + Send + Sync {
    /// Checks an output or an expected file, which has no more bytes than it may.
    fn read_answer(&self, output: &[u8], sizes: Sizes) -> Result<Answer, Invalid>;

    /// The index of the first step in which an answer is not as good as a right one.
    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        right.first_difference(answer)
    }

    /// Guesses at what a malformed output would be without its debugging prints.
    fn without_noise(&self, _output: &str) -> Vec<String> {
        Vec::new()
    }
}

/// Inputs of one form, and answers that are compared in one way.
pub(crate) struct Described {
    pub inputs: InputReader,
    pub comparison: Box<dyn Comparison>,
    /// Reads an input less its spelling.
    pub spelling: Option<Box<dyn Comparison>>,
    pub has_checker: bool,
}

impl Format for Described {
    fn settings(&self) -> String {
        format!("{:?} {:?}", self.inputs, self.comparison)
    }

    fn sizes(&self) -> Sizes {
        self.inputs.sizes
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        self.inputs.admit(file)
    }

    fn gist(&self, input: &Input) -> Option<Answer> {
        let spelling = self.spelling.as_ref().filter(|_| !input.terms.raw)?;
        if self.inputs.format == InputFormat::Xml && input.canonical.len() > PIECE {
            return Some(Answer::of(vec![Step::plain(xml::sorted(&input.canonical))]));
        }
        let (mut rest, mut pieces) = (input.sent(), Vec::new());
        while self.inputs.format == InputFormat::Text && rest.len() > PIECE {
            let last = |gap| memchr::memrchr(gap, &rest[..PIECE]);
            let Some(end) = last(b'\n').or_else(|| last(b' ')) else {
                break;
            };
            let piece = spelling.read_answer(&rest[..=end], self.sizes()).ok()?;
            let shown = joined(piece.steps.iter().map(Step::meaning), "\n");
            pieces.extend((!piece.steps.is_empty()).then(|| Step::plain(shown)));
            rest = &rest[end + 1..];
        }
        pieces.extend(spelling.read_answer(rest, self.sizes()).ok()?.steps);
        Some(Answer::of(pieces))
    }

    fn read_answer(&self, _: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        within_limit(output, self.sizes().answer)?;
        Ok(Answer {
            printed: self.has_checker.then(|| output.into()),
            ..self.comparison.read_answer(output, self.sizes())?
        })
    }

    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        self.comparison.first_difference(right, answer)
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        self.comparison.without_noise(output)
    }

    fn vary(&self, input: &Input, donor: &Input, hints: &[i128], rng: &mut Rng) -> Option<Input> {
        let [input, donor] = [input, donor].map(|it| outline(self.inputs.format, it));
        self.admit(&outline::vary(&input, &donor, hints, rng)?).ok()
    }

    fn data(&self, input: &Input) -> Vec<Datum> {
        vec![Datum::read(self.inputs.format, &input.canonical)]
    }

    fn shrink(&self, input: &Input, search: &mut dyn Shrinking) -> Result<()> {
        let admit = |file: &[u8]| self.admit(file).ok();
        outline::shrink(&outline(self.inputs.format, input), &admit, search)
    }
}
