//! Marking the tests that are copies, and so earn nothing.

use std::collections::BTreeSet;

use crate::harness::class::results::Results;
use crate::harness::record::Originals;
use crate::harness::record::scheme::Visibility;

/// This waits until every shard is in, since only the first knows what each case catches.
pub(super) fn mark_copies(results: &mut Results) {
    let cases = results.cases.iter().enumerate().map(|(index, case)| {
        let gist = case.gist.clone().unwrap_or_else(|| index.to_string());
        (
            (gist, BTreeSet::from_iter(case.catches.clone())),
            case.is_shipped,
        )
    });
    let (meanings, are_shipped): (Vec<_>, Vec<_>) = cases.unzip();
    let mut public = Originals::default();
    for (test, case) in results.staff().valid_tests() {
        if results.scheme.visibility(&test.name) == Visibility::Public {
            public.publish(&test.name, meanings[case].clone());
        }
    }
    for team in results.students_mut() {
        let mut originals = public.clone();
        for test in &mut team.tests {
            let enter = |case: usize| {
                originals.enter(&test.name, meanings[case].clone(), are_shipped[case])
            };
            if let Some(reason) = test.case.and_then(enter) {
                (test.reason, test.earns_nothing) = (reason, true);
            }
        }
    }
}
