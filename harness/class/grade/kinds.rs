//! A team is graded on the kinds of input that its form of submission takes, whatever others take.

use std::collections::BTreeSet;

use crate::harness::class::results::{Failure, Results, Team};
use crate::harness::model::Verdict;
use crate::harness::record::Blame;

/// Makes the cases of a kind that a program does not take no fault of it, and tells its team.
pub(super) fn excuse(results: &mut Results) {
    let mut notes = vec![None; results.failures.len()];
    for (failure, note) in results.failures.iter_mut().zip(&mut notes) {
        if let Blame::Verdict(Verdict::Skipped, why) = &failure.blame {
            *note = Some(why.clone());
            *failure = Failure {
                is_untried: true,
                ..Failure::unrun(Verdict::NotRun, why)
            };
        }
    }
    for team in &mut results.teams {
        let lacked = team.failed.iter().filter_map(|failed| {
            let (why, kind) = (
                notes[failed.failure].as_ref()?,
                &results.cases[failed.case].kind,
            );
            Some(format!("not graded on <{kind}>: {why}"))
        });
        team.notes.extend(lacked.collect::<BTreeSet<_>>());
    }
}

/// The mutants that, of the staff's cases, only those which a team is not graded on catch.
pub(super) fn out_of_reach(results: &Results, team: &Team) -> BTreeSet<usize> {
    let caught = |is_tried: bool| -> BTreeSet<usize> {
        let cases = results.staff().valid_tests().map(|(_, case)| case);
        let cases = cases.filter(|&case| results.has_tried(team, case) == is_tried);
        cases
            .flat_map(|case| &results.cases[case].catches)
            .copied()
            .collect()
    };
    &caught(false) - &caught(true)
}
