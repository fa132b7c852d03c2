//! Tests on which the class agrees against the staff.

use std::collections::BTreeMap;

use super::points::is_working;
use crate::harness::class::results::{Dispute, Results};

/// Notes each case to which most working programs give one answer that is not the staff's.
pub(super) fn find(results: &mut Results) {
    let teams = results.students().iter();
    let working: Vec<_> = teams.filter(|team| is_working(results, team)).collect();
    let mut alike = BTreeMap::new();
    for failed in working.iter().flat_map(|team| &team.failed) {
        if let Some(answer) = failed.answer {
            let key = (failed.case, answer);
            alike.entry(key).or_insert((0, failed.failure)).0 += 1;
        }
    }
    // One program alone is no agreement.
    alike.retain(|_, &mut (count, _)| count > 1 && count * 2 > working.len());
    let dispute = |((case, _), (agreeing, failure)): ((usize, u64), (usize, usize))| {
        let failure = &results.failures[failure];
        let scene = failure.scene.map(|scene| &results.scenes[scene]);
        Dispute {
            case,
            tests: tests_of(results, case),
            agreeing,
            working: working.len(),
            headline: failure.headline.clone(),
            step: scene.map(|scene| scene.step),
            expected: scene.and_then(|scene| scene.expected.clone()),
            actual: failure.actual.clone(),
        }
    };
    let mut disputes: Vec<_> = alike.into_iter().map(dispute).collect();
    // The staff's own tests decide the points for programs.
    disputes.sort_by_key(|one| {
        results
            .staff()
            .valid_tests()
            .all(|(_, case)| case != one.case)
    });
    results.disputes = disputes;
    let failed = results.teams.iter_mut().flat_map(|team| &mut team.failed);
    failed.for_each(|failed| failed.answer = None);
}

fn tests_of(results: &Results, case: usize) -> Vec<String> {
    let names = results.teams.iter().flat_map(|team| {
        let tests = team.valid_tests().filter(move |(_, other)| *other == case);
        tests.map(|(test, _)| format!("{}/{}", team.name, test.name))
    });
    names.collect()
}
