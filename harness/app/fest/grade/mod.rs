//! The third step: from what the shards found to grades.
//!
//! It reads only stored types, since `merge` has nothing else. A fest on one machine is a single
//! shard, so it takes the same way to its grades.

mod copies;
mod join;
mod kinds;
mod points;
mod respellings;
#[cfg(test)]
mod tests;

use anyhow::Result;

pub(super) use self::join::join;
use super::results::Results;
use super::store::shards::ShardResults;

/// The graded results, once every shard has been joined.
pub(super) fn grade(whole: ShardResults) -> Result<Results> {
    let mut results = whole.results;
    kinds::level(&mut results)?;
    respellings::mark(&mut results);
    copies::flag_same_suites(&mut results.teams);
    copies::flag_staff_tests(&mut results.teams);
    copies::flag_same_programs(&mut results.teams, &whole.programs);
    points::award(&mut results, whole.grading);
    points::flag_zeros(&mut results);
    Ok(results)
}
