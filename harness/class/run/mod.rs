//! The second step: running every program of a shard on every case.

pub(super) mod failures;
mod programs;
mod repeats;
mod schedule;
mod write_up;

use anyhow::Result;

use super::bugs::{self, Surveyor};
use super::prepare::Prepared;
use super::setup::Setup;
use super::store::shards::ShardResults;

/// After each case, `tick` is told how many there are in all.
pub(super) fn run(
    setup: &Setup,
    prepared: Prepared,
    tick: impl Fn(usize) -> Result<()> + Sync,
) -> Result<ShardResults> {
    let total = prepared.programs.len() * prepared.pool.cases.len();
    let bar = setup.progress("running", total);
    let tick = || tick(total).inspect(|()| bar.inc(1));
    let commented = bugs::commented(setup)?;
    let surveyor = Surveyor::new(&prepared, &commented);
    let (summaries, tally) = programs::run_all(&prepared, &surveyor, setup.settings.jobs, &tick)?;
    let survey = surveyor.finish();
    Ok(write_up::shard_results(prepared, summaries, tally, survey))
}
