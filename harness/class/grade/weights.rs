//! What each part of a grade is worth: what the course says, or else what the first run chose.

use crate::harness::class::results::{Results, Team, Weights};
use crate::harness::course::Grading;
use crate::text::counted;

/// The weights to grade by, which `results` then state.
///
/// `tests_count` is what an earlier run in this folder chose, if one had to choose.
pub(super) fn settle(results: &mut Results, given: Grading, tests_count: Option<bool>) -> Grading {
    // The sample test of a starter, which earns nothing, must not make tests count for everybody.
    let has_tests = |team: &&Team| team.valid_tests().any(|(test, _)| !test.earns_nothing);
    let teams = results.students();
    let (with_tests, all) = (teams.iter().filter(has_tests).count(), teams.len());
    let mut grading = given;
    if !given.states_weights && !tests_count.unwrap_or(with_tests > 0) {
        grading.program_weight += given.suite_weight;
        grading.suite_weight = 0.0;
        if !given.states_bonus {
            grading.bonus_cap = 0.0;
        }
    }
    let advice = "--program-weight and --suite-weight change that";
    if grading.suite_weight > 0.0 && with_tests * 2 < all {
        results.warnings.push(format!(
            "only {with_tests} of {all} teams handed in a valid test of their own, but tests count for \
             {} points; {advice}",
            grading.suite_weight
        ));
    } else if grading.suite_weight < given.suite_weight && with_tests > 0 {
        results.warnings.push(format!(
            "{} handed in valid tests, but tests count for nothing, since there were none in the \
             first run; {advice}",
            counted(with_tests, "team")
        ));
    }
    results.weights = Some(Weights {
        program: grading.program_weight,
        suite: grading.suite_weight,
        bonus_cap: grading.bonus_cap,
        are_stated: given.states_weights,
    });
    grading
}
