//! An assignment of one's own as a rulebook.

use anyhow::Result;

use super::format::{Format, KIND};
use super::inputs::Inputs;
use super::outline::{self, outline};
use super::rules::Declared;
use crate::harness::assignment::rulebook::{Draw, Rulebook, Shrinking};
use crate::harness::model::{Answer, Input, Sizes};
use crate::invalid::Invalid;
use crate::mutant::Mistake;
use crate::xml::within_limit;
use crate::{Level, Rule};

pub(super) struct Own {
    pub name: String,
    pub inputs: Inputs,
    pub format: Box<dyn Format>,
    pub declared: Declared,
    /// Reads an input less its spelling.
    pub spelling: Option<Box<dyn Format>>,
    pub has_checker: bool,
}

impl Rulebook for Own {
    fn name(&self) -> &str {
        &self.name
    }

    fn kinds(&self) -> &'static [&'static str] {
        &[KIND]
    }

    fn rules(&self) -> &[&'static Rule] {
        &self.declared.rules
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.declared.mistakes.clone()
    }

    fn readings(&self) -> Vec<&'static Mistake> {
        let mut readings = self.mistakes();
        readings.retain(|mistake| mistake.rule.level() == Level::Ruling);
        readings
    }

    fn settings(&self) -> String {
        format!("{:?} {:?}", self.inputs, self.format)
    }

    fn sizes(&self) -> Sizes {
        self.inputs.sizes
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        self.inputs.admit(file)
    }

    fn gist(&self, input: &Input) -> Option<Answer> {
        let spelling = self.spelling.as_ref().filter(|_| !input.terms.raw)?;
        spelling.read_answer(input.sent(), self.sizes()).ok()
    }

    fn read_answer(&self, _: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        within_limit(output, self.sizes().answer)?;
        Ok(Answer {
            printed: self.has_checker.then(|| output.into()),
            ..self.format.read_answer(output, self.sizes())?
        })
    }

    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        self.format.first_difference(right, answer)
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        self.format.without_noise(output)
    }

    fn vary(&self, input: &Input, donor: &Input, rng: &mut fastrand::Rng) -> Option<Input> {
        let [input, donor] = [input, donor].map(|it| outline(self.inputs.format, it));
        self.admit(&outline::vary(&input, &donor, rng)?).ok()
    }

    fn shrink(&self, input: &Input, _: Option<Draw<'_>>, search: &mut dyn Shrinking) -> Result<()> {
        let admit = |file: &[u8]| self.admit(file).ok();
        outline::shrink(&outline(self.inputs.format, input), &admit, search)
    }
}
