//! One test earns as one, however many ways it is spelled.

use std::collections::HashMap;

use crate::harness::app::fest::results::Results;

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
