//! What the harness asks of an input.

use std::iter::once;

use super::decisions::{Decisions, RIGHT};
use super::picture::Scene;
use super::story::Moment;
use super::wire::{self, Input};
use super::{ReferenceTurn, Turn, blame, mutants, story};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::mutant::Mistake;
use crate::xml::{Element, Flaw};

impl Input {
    fn answer(&self, decisions: Decisions) -> Element {
        let mut turn = ReferenceTurn::deciding(decisions, self.setup.clone());
        let mut steps = Vec::new();
        for &placement in &self.actions {
            steps.push(turn.place(placement));
            if decisions.is_cut_short(&turn.now) {
                break;
            }
        }
        if !turn.now.has_faulted {
            steps.extend(turn.end().err().map(Err));
        }
        wire::results(&decisions.report(&turn.now, &self.actions, steps))
    }
}

impl Question for Input {
    fn write(&self) -> Element {
        self.element()
    }

    fn size(&self) -> usize {
        let Self { setup, actions } = self;
        setup.board.placements().len()
            + setup.hand.len()
            + setup.administrator.len()
            + actions.len()
    }

    fn solve(&self) -> Solution {
        self.solve_under(&[])
    }

    fn solve_under(&self, readings: &[&Mistake]) -> Solution {
        let decisions = mutants::making(readings);
        let story = story::tell(self, decisions).into_iter();
        Solution {
            results: self.answer(decisions),
            reasons: story.map(|moment| moment.reason).collect(),
        }
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        Some(self.answer(mutants::making(mistakes)))
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        wire::read_results(results)
    }

    fn meaning(&self, step: &Element) -> Option<Element> {
        wire::meaning(step)
    }

    fn blame(
        &self,
        step: usize,
        reason: &Reason,
        _expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let actual = actual.and_then(|step| wire::read_step(step).ok());
        let is_meant = |story: &Vec<Moment>| {
            let told = story.get(step).map(|moment| &moment.reason);
            told.is_some_and(|told| told.rules == reason.rules && told.working == reason.working)
        };
        // The reason may be that of a fair reading, whose turn goes another way.
        let readings = mutants::readings()
            .into_iter()
            .map(|it| mutants::making(&[it]));
        let mut stories = once(RIGHT).chain(readings).map(|it| story::tell(self, it));
        match stories.find(is_meant) {
            Some(story) => Some(blame::blame(self, &story, step, actual.as_ref())),
            None => reason.rules.rules().first().copied(),
        }
    }

    fn picture(&self, step: usize, colour: bool) -> String {
        Scene::at(self, step).text(colour)
    }

    fn svg(&self, step: usize) -> Option<String> {
        Some(Scene::at(self, step).svg())
    }
}
