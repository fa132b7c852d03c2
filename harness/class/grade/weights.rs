//! What each part of a grade is worth: what the course says, or else what the class plainly did.

use anyhow::{Result, bail};

use crate::harness::class::results::{Results, Team, Weights};
use crate::harness::course::Grading;

/// The weights to grade by, which `results` then state. Fails if the staff must say.
///
/// `earlier` is whether tests count by an earlier run in this folder, if one had to choose.
pub(super) fn settle(
    results: &mut Results,
    given: Grading,
    earlier: Option<bool>,
) -> Result<Grading> {
    let mut grading = given;
    if !given.states_weights && !tests_count(results, earlier)? {
        grading.program_weight += given.suite_weight;
        grading.suite_weight = 0.0;
        if !given.states_bonus {
            grading.bonus_cap = 0.0;
        }
    }
    results.weights = Some(Weights {
        program: grading.program_weight,
        suite: grading.suite_weight,
        bonus_cap: grading.bonus_cap,
        are_stated: given.states_weights,
    });
    Ok(grading)
}

fn tests_count(results: &Results, earlier: Option<bool>) -> Result<bool> {
    // The sample test of a starter, which earns nothing, must not make tests count for everybody.
    let has_tests = |team: &Team| team.valid_tests().any(|(test, _)| !test.earns_nothing);
    // A team's attempts lie side by side.
    let teams = || results.students().chunk_by(|a, b| a.name == b.name);
    let with_tests = teams().filter(|it| it.iter().any(has_tests)).count();
    let all = teams().count();
    let by_the_class = (with_tests == 0 || with_tests * 2 > all).then_some(with_tests > 0);
    match (earlier, by_the_class) {
        // A regrade may have only a few of the class before it.
        (Some(earlier), _) if !results.regraded.is_empty() => Ok(earlier),
        (Some(count), None) | (None, Some(count)) => Ok(count),
        (Some(earlier), Some(now)) if earlier == now => Ok(now),
        _ => bail!(
            "{with_tests} of {all} teams handed in a valid test of their own{}. Do tests count?\n\
             If so, add --program-weight 70 --suite-weight 30\n\
             If not, add --program-weight 100 --suite-weight 0 --bonus-cap 0\n\
             No program has to run again.",
            earlier.map_or("", |_| ", unlike in this folder's first run")
        ),
    }
}
