//! A game's inputs, from its proptest strategy or its tour.

use anyhow::{Result, anyhow};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, TestRunner};

use super::Builtin;
use super::document::input_asking;
use super::shrink::Shrinker;
use crate::harness::assignment::inputs::{Draw, Inputs, Tour};
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::format::Shrinking;
use crate::rule::RulesInForce;
use crate::xml::Element;

impl Inputs for Builtin {
    fn draw(&self, assignment: &Assignment, draw: Draw) -> Result<Option<Validity>> {
        let question = self.0.read(&self.grow(&assignment.rules, draw)?.current());
        let input = question.ok().map(|it| input_asking(self.0, it));
        let validity = |input| assignment.validity_on(input, &assignment.course.terms, "");
        input.map(validity).transpose()
    }

    fn is_proven(&self) -> bool {
        true
    }

    fn simplify(
        &self,
        assignment: &Assignment,
        draw: Draw,
        search: &mut dyn Shrinking,
    ) -> Result<()> {
        let mut tree = self.grow(&assignment.rules, draw)?;
        Shrinker::new(self.0, tree.current(), search).simplify(&mut *tree)
    }
}

impl Builtin {
    pub fn tour(&self, rules: &RulesInForce) -> Option<Tour> {
        let Self(game) = *self;
        let tour = game.tour(rules)?;
        Some(Tour {
            kind: game.roots()[0],
            length: tour.questions.len(),
            input: Box::new(move |index| input_asking(game, tour.questions[index].clone())),
            coverage: tour.coverage,
        })
    }

    /// A generated document, with proptest's means to simplify it.
    fn grow(
        &self,
        rules: &RulesInForce,
        draw: Draw,
    ) -> Result<Box<dyn ValueTree<Value = Element>>> {
        let config = Config {
            failure_persistence: None,
            ..Config::default()
        };
        let mut runner = TestRunner::new_with_rng(config, draw.entropy);
        let tree = self.0.generator(draw.kind, rules).new_tree(&mut runner);
        tree.map_err(|why| anyhow!("a bug in testfest: the generator failed: {why}"))
    }
}
