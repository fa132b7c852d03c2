//! One test earns as one, however many ways it is spelled.

use std::collections::HashMap;

use crate::harness::class::results::Results;
use crate::harness::record::scheme::Visibility;

/// Marks each test that is a copy, in any spelling, of one that the staff handed out.
pub(super) fn mark_public(results: &mut Results) {
    let Results {
        teams,
        cases,
        scheme,
        ..
    } = results;
    let meaning = |index: usize| {
        let case = &cases[index];
        case.gist
            .as_ref()
            .map(|gist| (gist, &case.catches))
            .ok_or(index)
    };
    let public = teams[0]
        .valid_tests()
        .filter(|(test, _)| scheme.visibility(&test.name) == Visibility::Public);
    let public: HashMap<_, _> = public
        .map(|(test, case)| (meaning(case), test.name.clone()))
        .collect();
    for test in teams[1..].iter_mut().flat_map(|team| &mut team.tests) {
        if let Some(original) = test.case.and_then(|case| public.get(&meaning(case))) {
            test.reason = format!("means the same as the public test {original}");
            test.earns_nothing = true;
        }
    }
}

/// Marks each test that only respells an earlier one of its suite.
///
/// A spelling that catches other mutants is evidently another test.
pub(super) fn mark(results: &mut Results) {
    for team in &mut results.teams[1..] {
        let mut first_with = HashMap::new();
        for test in team.tests.iter_mut().filter(|test| !test.earns_nothing) {
            let case = test.case.map(|case| &results.cases[case]);
            let Some((gist, case)) = case.and_then(|case| Some((case.gist.as_ref()?, case))) else {
                continue;
            };
            let first = first_with.entry((gist, &case.catches));
            let first = first.or_insert_with(|| test.name.clone());
            if *first != test.name {
                test.reason = format!("means the same as {first}");
                test.earns_nothing = true;
            }
        }
    }
}
