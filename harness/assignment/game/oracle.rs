//! A game's reference and mutants, asked in this process.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::document::{answer_in, question_in};
use super::{Builtin, InProcess};
use crate::contract::Reason;
use crate::harness::assignment::oracle::{Cost, Oracle, Reply, Solution};
use crate::harness::model::{Difference, Input};
use crate::harness::subject::Subject;
use crate::mutant::Mistake;
use crate::xml;

impl Oracle for Builtin {
    fn cost(&self) -> Cost {
        Cost::FunctionCall
    }

    fn reply(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Reply> {
        let question = question_in(input);
        Ok(match question.solve_with(mistakes) {
            Some(results) => answer_in(&results, question).map_or(Reply::NoAnswer, Reply::Answer),
            None => Reply::NeverStops,
        })
    }

    fn reference(&self) -> Option<Arc<dyn Subject>> {
        Some(Arc::new(InProcess::default()))
    }

    fn solve(&self, input: &Input) -> Result<Option<Solution>> {
        let question = question_in(input);
        let solution = question.solve();
        let answer = answer_in(&solution.results, question).map_err(|flaw| flaw.within(""));
        Ok(Some(Solution {
            answer: answer.context("a bug in testfest: the reference's answer is malformed")?,
            reasons: solution.reasons,
        }))
    }

    fn incidental_steps(&self, input: &Input) -> usize {
        question_in(input).incidental_steps()
    }

    fn readings_at(
        &self,
        input: &Input,
        step: usize,
        followed: &[&'static Mistake],
    ) -> Option<Vec<&'static Mistake>> {
        question_in(input).readings_at(step, followed)
    }

    fn unseen_readings(&self, input: &Input, step: usize) -> Vec<&'static Mistake> {
        question_in(input).unseen_readings(step)
    }

    fn grounds(&self, input: &Input, difference: &Difference) -> Option<Reason> {
        let question = question_in(input);
        let mut readings = self.0.readings();
        readings.retain(|reading| difference.follows(reading));
        let reasons = question.solve_under(&readings).reasons;
        // A step past the end of the answer has no reason of its own unless the game gives one.
        let mut reason = reasons.into_iter().nth(difference.step)?;
        let [expected, actual] = [&difference.expected, &difference.actual].map(|step| {
            let step = step.as_ref()?.as_bytes();
            xml::read(step, xml::MAX_INPUT, |document| Ok(document.root)).ok()
        });
        let blamed = question.blame(difference.step, &reason, expected.as_ref(), actual.as_ref());
        let cited = reason.rules.rules().iter().copied();
        reason.rules = blamed.into_iter().chain(cited).collect();
        Some(reason)
    }

    fn picture(&self, input: &Input, step: usize, colour: bool) -> Option<String> {
        Some(question_in(input).picture(step, colour))
    }

    fn svg(&self, input: &Input, step: usize) -> Option<String> {
        question_in(input).svg(step)
    }
}
