//! What the harness asks of an input.

use super::decisions::{Decisions, RIGHT};
use super::picture::Scene;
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
        let story = story::tell(self).into_iter();
        Solution {
            results: self.answer(RIGHT),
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
        _reason: &Reason,
        _expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let story = story::tell(self);
        let actual = actual.and_then(|step| wire::read_step(step).ok());
        (step < story.len()).then(|| blame::blame(self, &story, step, actual.as_ref()))
    }

    fn picture(&self, step: usize, colour: bool) -> String {
        Scene::at(self, step).text(colour)
    }

    fn svg(&self, step: usize) -> Option<String> {
        Some(Scene::at(self, step).svg())
    }
}
