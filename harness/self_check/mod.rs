//! The kit's own claims, tested for each game: about its fixtures, mutants, generators and docs.

mod diagnosis;
mod fixtures;
mod hunts;
mod manual;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::games;
use crate::harness::assignment::{Assignment, Contract, InProcess, Validity};
use crate::harness::model::Case;
use crate::harness::run::hunt::Ticket;
use crate::harness::run::runner::Runner;
use crate::mutant::Mistake;

fn assignment(game: &str, core_only: bool) -> Assignment {
    let mut contract = Contract::of(games::named(game).expect("the game is listed"));
    contract.rules.core_only = core_only;
    Assignment::new(contract).unwrap()
}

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
        let case = ticket
            .draw(assignment)
            .unwrap()
            .expect("the generator keeps to the rules")
            .case;
        random_kinds.extend(case.input.is_random.then_some(ticket.kind));
        Some((ticket, case))
    })
}

fn catches(assignment: &Assignment, case: &Case, mistake: &'static Mistake) -> bool {
    assignment.catches(case, mistake).unwrap()
}

fn mutant_runner(assignment: &Assignment, mistake: &'static Mistake) -> Runner {
    Runner::new(assignment, Arc::new(InProcess(vec![mistake])))
}

#[track_caller]
fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let complaints: Vec<_> = complaints.into_iter().collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}
