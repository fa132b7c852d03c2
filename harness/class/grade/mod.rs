//! The third step: from what the shards found to grades.
//!
//! It reads only stored types, since `merge` has nothing else. A fest on one machine is a single
//! shard, so it takes the same way to its grades.

mod copies;
mod disputes;
mod held;
mod join;
mod kinds;
mod lateness;
mod missing;
mod originals;
mod points;
#[cfg(test)]
mod tests;
mod weights;

use anyhow::Result;

pub(super) use self::join::join;
use super::enrolment::Enrolment;
use super::results::Results;
use super::store::history::History;
use super::store::shards::ShardResults;

/// The graded results, once every shard has been joined.
pub(super) fn grade(
    whole: ShardResults,
    enrolment: Option<&Enrolment>,
    history: &History,
) -> Result<Results> {
    let mut results = whole.results;
    kinds::excuse(&mut results);
    originals::mark_copies(&mut results);
    let grading = weights::settle(&mut results, whole.grading, history.tests_count()?)?;
    let mut programs = whole.programs;
    lateness::keep_best(&mut results, &mut programs, grading);
    copies::flag(&mut results, &programs);
    lateness::recall(&mut results, history, grading);
    points::award(&mut results, grading);
    points::flag_zeros(&mut results);
    disputes::find(&mut results);
    // After the bonuses, so that a roster moves no other grade.
    let enrol = |results: &mut Results| {
        missing::enrol(results, enrolment);
        points::award(results, grading);
    };
    enrol(&mut results);
    if !results.regraded.is_empty() {
        let graded_anew = held::hold(&mut results, history.to_hold()?);
        // A bonus is for failing the programs that were graded, not what has become of them.
        enrol(&mut results);
        held::announce(&mut results, &graded_anew);
    }
    missing::withhold(&mut results);
    missing::ask_for_files(&mut results);
    lateness::ask(&mut results, enrolment.is_some_and(|it| it.site_may_deduct));
    Ok(results)
}
