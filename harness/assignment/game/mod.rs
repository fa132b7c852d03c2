//! A built-in game as a rulebook.

mod document;
mod in_process;
mod shrink;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, TestRunner};

use self::document::{answer_in, input_asking, question_in};
pub(crate) use self::in_process::InProcess;
use super::noise::xml_without_noise;
use super::rulebook::{Draw, Reply, Rulebook, Shrinking, Solution, Tour};
use crate::contract::{Game, Reason};
use crate::harness::model::{Answer, Difference, Input};
use crate::harness::subject::Subject;
use crate::harness::suite::Suite;
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::xml::{self, Element, Invalid};
use crate::{Rule, games};

pub(super) struct Builtin(pub &'static dyn Game);

impl Rulebook for Builtin {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn kinds(&self) -> &'static [&'static str] {
        self.0.roots()
    }

    fn rules(&self) -> &[&'static Rule] {
        self.0.rules()
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.0.mistakes()
    }

    fn readings(&self) -> Vec<&'static Mistake> {
        self.0.readings()
    }

    fn fixtures(&self) -> Option<Suite> {
        Some(Suite::embedded(self.0))
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        let Self(game) = *self;
        xml::read(file, xml::MAX_INPUT, |document| {
            let root = &document.root;
            if !game.roots().contains(&root.name()) {
                let flaw = root.unexpected("as the root", game.roots());
                return Err(match games::of(root) {
                    Ok(other) => flaw.hint(format!("this is an input for {}", other.name())),
                    Err(_) => flaw,
                });
            }
            let input = input_asking(game, game.read(root)?);
            Ok(Input {
                about: document.comment,
                raw: file.to_vec(),
                ..input
            })
        })
    }

    fn vouches_for_inputs(&self) -> bool {
        true
    }

    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        xml::read(output, xml::MAX_ANSWER, |document| {
            answer_in(&document.root, question_in(input))
        })
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        xml_without_noise(output, "results")
    }

    fn write(&self, input: &Input, about: &str) -> String {
        format!("<!-- {about} -->\n{}", input.canonical)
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

    fn solve_with(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Reply> {
        let question = question_in(input);
        Ok(match question.solve_with(mistakes) {
            Some(results) => answer_in(&results, question).map_or(Reply::NoAnswer, Reply::Answer),
            None => Reply::NeverStops,
        })
    }

    fn combines_mistakes(&self) -> bool {
        true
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

    fn incidental_steps(&self, input: &Input) -> usize {
        question_in(input).incidental_steps()
    }

    fn grounds(&self, input: &Input, difference: &Difference) -> Option<Reason> {
        let question = question_in(input);
        let mut readings = self.readings();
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

    fn generate(&self, draw: Draw<'_>) -> Result<Option<Input>> {
        let question = self.0.read(&self.grow(draw)?.current()).ok();
        Ok(question.map(|question| input_asking(self.0, question)))
    }

    fn shrink(
        &self,
        input: &Input,
        origin: Option<Draw<'_>>,
        search: &mut dyn Shrinking,
    ) -> Result<()> {
        let tree = origin.map(|draw| self.grow(draw)).transpose()?;
        shrink::shrink(self.0, question_in(input).write(), tree, search)
    }

    fn tour(&self, rules: &RulesInForce) -> Option<Tour> {
        let Self(game) = *self;
        let tour = game.tour(rules)?;
        Some(Tour {
            kind: game.roots()[0],
            length: tour.questions.len(),
            input: Box::new(move |index| input_asking(game, tour.questions[index].clone())),
            coverage: tour.coverage,
        })
    }
}

impl Builtin {
    /// A generated document, with proptest's means to simplify it.
    fn grow(&self, draw: Draw<'_>) -> Result<Box<dyn ValueTree<Value = Element>>> {
        let config = Config {
            failure_persistence: None,
            ..Config::default()
        };
        let mut runner = TestRunner::new_with_rng(config, draw.entropy);
        let tree = self
            .0
            .generator(draw.kind, draw.rules)
            .new_tree(&mut runner);
        tree.map_err(|why| anyhow!("a bug in testfest: the generator failed: {why}"))
    }
}
