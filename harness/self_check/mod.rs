//! The kit's own claims, tested for each game: about its fixtures, mutants, generators and docs.

mod diagnosis;
mod fixtures;
mod hunts;
mod manual;
mod readings;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::harness::assignment::{Assignment, InProcess, Validity};
use crate::harness::model::Case;
use crate::harness::run::hunt::Ticket;
use crate::harness::run::runner::Runner;
use crate::mutant::Mistake;

/// The cases of the fixtures that are not skipped. None may be invalid.
fn fixtures(assignment: &Assignment) -> Vec<Arc<Case>> {
    let suite = assignment.suite().unwrap();
    let mut problems = suite.strays;
    let mut cases = Vec::new();
    for test in &suite.tests {
        match assignment.validate(test, test.name.clone()).unwrap() {
            Validity::Valid(case) => cases.push(case),
            Validity::Skipped(_) => {}
            Validity::Invalid(problem) | Validity::Unpaired(problem) => problems.push(problem),
        }
    }
    assert_none(problems.into_iter().map(|problem| problem.report));
    cases
}

fn generated(
    assignment: &Assignment,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = (Ticket, Arc<Case>)> {
    let roots = assignment.kinds();
    let tickets = (0..count)
        .flat_map(move |number| roots.iter().map(move |&kind| Ticket { seed, kind, number }));
    // A hunt tries few of a random kind.
    let mut random_kinds = BTreeSet::new();
    tickets.filter_map(move |ticket| {
        if ticket.number >= 10 && random_kinds.contains(ticket.kind) {
            return None;
        }
        let drawn = ticket.draw(assignment).unwrap();
        let case = drawn.expect("the generator keeps to the rules").case;
        random_kinds.extend(case.input.is_random.then_some(ticket.kind));
        Some((ticket, case))
    })
}

/// Runs the reference with these mistakes.
fn runner(assignment: &Assignment, mistakes: &[&'static Mistake]) -> Runner {
    Runner::new(assignment, Arc::new(InProcess(mistakes.to_vec())))
}

fn names(mistakes: &[&Mistake]) -> Vec<&'static str> {
    mistakes.iter().map(|mistake| mistake.name).collect()
}

#[track_caller]
fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let complaints: Vec<_> = complaints.into_iter().collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}
