//! Gathering failures so that each distinct one, and each picture, is held once.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::harness::assignment::Assignment;
use crate::harness::class::results::{Failure, Results, Scene};
use crate::harness::model::Case;
use crate::harness::record::{self, Blame};
use crate::harness::report::excerpt;
use crate::text::{printable, printable_line};

#[derive(Default)]
pub(crate) struct Tally {
    scenes: IndexSet<Scene>,
    failures: IndexSet<Failure>,
    /// Each scene by its case, step and expected text, to save drawing it again.
    drawn: HashMap<(String, usize, Option<String>), usize>,
}

impl Tally {
    /// Adds a failure, with what the program printed if `with_output`, and gives its index.
    pub fn add(
        &mut self,
        assignment: &Assignment,
        case: &Case,
        failure: record::Failure,
        with_output: bool,
    ) -> usize {
        let output = |text: &str, lines| excerpt(if with_output { text } else { "" }, lines);
        let (as_if, candidates) = match failure.blame.clone() {
            Blame::Mistake { as_if, .. } => (Some(as_if), Vec::new()),
            Blame::Candidates(names) => (None, names),
            Blame::Rule(_) | Blame::Verdict(..) => (None, Vec::new()),
        };
        let failure = Failure {
            verdict: failure.verdict,
            blame: failure.blame,
            headline: printable_line(&failure.headline),
            detail: excerpt(&failure.detail, 60),
            rules: failure.rules.into_iter().map(|rule| rule.name).collect(),
            as_if,
            is_mixed: failure.is_mixed,
            is_untried: false,
            candidates,
            scene: failure
                .step
                .as_ref()
                .map(|step| self.scene(assignment, case, step)),
            actual: failure.step.and_then(|step| step.actual),
            stdout: output(&failure.stdout, 16),
            stderr: output(&failure.stderr, 20),
            notes: failure.notes,
        };
        self.failures.insert_full(failure).0
    }

    /// Adds one that has no scene, and gives its index.
    pub fn insert(&mut self, failure: Failure) -> usize {
        self.failures.insert_full(failure).0
    }

    fn scene(&mut self, assignment: &Assignment, case: &Case, step: &record::Step) -> usize {
        let key = (case.name.clone(), step.number, step.expected.clone());
        let draw = || {
            let (oracle, input) = (&assignment.oracle, &case.input);
            let explained = step.has_a_picture.then_some(step.number - 1);
            let picture = explained.and_then(|index| oracle.picture(input, index, false));
            let scene = Scene {
                step: step.number,
                action: printable_line(step.action.as_deref().unwrap_or_default()),
                expected: step.expected.clone(),
                working: excerpt(&step.working, 24),
                picture: printable(&picture.unwrap_or_default()),
                svg: explained.and_then(|index| oracle.svg(input, index)),
            };
            self.scenes.insert_full(scene).0
        };
        *self.drawn.entry(key).or_insert_with(draw)
    }

    /// Takes over the failures of `results`, whose teams then refer to those here.
    pub fn absorb(&mut self, results: &mut Results) {
        let scenes = std::mem::take(&mut results.scenes).into_iter();
        let scenes: Vec<_> = scenes.map(|one| self.scenes.insert_full(one).0).collect();
        let failures = std::mem::take(&mut results.failures).into_iter();
        let add = |mut failure: Failure| {
            failure.scene = failure.scene.map(|scene| scenes[scene]);
            self.failures.insert_full(failure).0
        };
        let moved_to: Vec<_> = failures.map(add).collect();
        for failed in results.teams.iter_mut().flat_map(|team| &mut team.failed) {
            failed.failure = moved_to[failed.failure];
        }
    }

    /// Moves into `results` what its teams refer to, in the order in which they do.
    ///
    /// That order is the same however many jobs or shards did the work.
    pub fn settle(self, results: &mut Results) {
        let failed = results.teams.iter_mut().flat_map(|team| &mut team.failed);
        results.failures = in_order(self.failures, failed.map(|failed| &mut failed.failure));
        let scenes = results.failures.iter_mut();
        results.scenes = in_order(self.scenes, scenes.filter_map(|one| one.scene.as_mut()));
    }
}

/// The items that `indices` name, by first mention. The indices are changed to match.
fn in_order<'a, T>(
    items: impl IntoIterator<Item = T>,
    indices: impl Iterator<Item = &'a mut usize>,
) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    let mut moved_to = vec![0; items.len()];
    let mut ordered = Vec::new();
    for index in indices {
        if let Some(item) = items[*index].take() {
            moved_to[*index] = ordered.len();
            ordered.push(item);
        }
        *index = moved_to[*index];
    }
    ordered
}
