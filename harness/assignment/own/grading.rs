//! The keys of `[grading]`.

use super::keys::checked;
use super::settings::{self, Key};
use crate::harness::assignment::Grading;
use crate::harness::assignment::score::checked_points;
use crate::invalid::Flaw;

pub(super) fn grading(grading: &settings::Grading) -> Result<Grading, Flaw> {
    let points = |key: &Key<f64>| checked(key, |&points| checked_points(points));
    let defaults = Grading::default();
    Ok(Grading {
        program_weight: points(&grading.program)?.unwrap_or(defaults.program_weight),
        suite_weight: points(&grading.suite)?.unwrap_or(defaults.suite_weight),
        bonus_cap: points(&grading.bonus)?.unwrap_or(defaults.bonus_cap),
        late_penalty: points(&grading.late_penalty)?.unwrap_or(defaults.late_penalty),
        states_weights: grading.program.is_some() || grading.suite.is_some(),
        states_bonus: grading.bonus.is_some(),
        max_tests: grading.max_tests.map_or(defaults.max_tests, usize::from),
    })
}
