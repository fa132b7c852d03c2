//! An assignment of one's own as a rulebook.

use super::format::{Format, KIND};
use crate::harness::assignment::rulebook::Rulebook;
use crate::harness::model::{Answer, Input};
use crate::invalid::Invalid;

pub(super) struct Own {
    pub name: String,
    pub format: Box<dyn Format>,
}

impl Rulebook for Own {
    fn name(&self) -> &str {
        &self.name
    }

    fn kinds(&self) -> &'static [&'static str] {
        &[KIND]
    }

    fn settings(&self) -> String {
        format!("{:?}", self.format)
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        self.format.admit(file)
    }

    fn read_answer(&self, _: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        self.format.read_answer(output)
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        self.format.without_noise(output)
    }
}
