//! A test fest: every team's program against every team's tests.
//!
//! ```text
//! prepare ──▶ run ──────────▶ grade ─────────▶ report
//! collect,    each program    join the shards,  sheets,
//! validate,   on each case    give points       feedback,
//! build                                         page
//! ```
//!
//! What a team's processes show goes into the [`Store`] at once, under a key that covers all
//! that could change it. The rest is worked out anew each time, so nothing else can go stale.

mod adjustments;
mod bugs;
mod deadline;
mod enrolment;
mod grade;
pub(crate) mod gradebook;
mod identity;
mod passing;
mod prepare;
pub(crate) mod report;
pub(crate) mod results;
mod run;
mod setup;
mod shard;
mod slurm;
mod store;

use std::path::PathBuf;

use anyhow::Result;

pub(crate) use self::adjustments::Adjustments;
pub(crate) use self::deadline::Deadline;
pub(crate) use self::passing::Passing;
use self::prepare::prepare;
use self::results::{Results, Runs};
use self::run::run;
pub(crate) use self::setup::{Settings, Setup};
pub(crate) use self::shard::Shard;
pub(crate) use self::slurm::Array;
pub(crate) use self::store::Store;
use self::store::history::History;
pub(crate) use self::store::options::Options;
use self::store::prune::InUse;
use self::store::shards::{self, Reporter, ShardResults};
use crate::harness::workdir::remove_tree;

/// Where `--slurm` leaves the staff's answers for the tasks that it submits.
const ARRAY_ANSWERS: &str = "answers/slurm";

/// Holds the whole fest in this process, as a single shard.
pub(crate) fn hold(setup: &Setup) -> Result<Results> {
    let store = &setup.store;
    let _lease = store.lease_all()?;
    let history = History::read(store.out())?;
    check_regrade(setup)?;
    shards::forget(store)?;
    let prepared = prepare(setup, Shard::WHOLE, &answers(setup, Shard::WHOLE)?)?;
    let ungraded = run(setup, prepared, |_| Ok(()))?;
    grade_and_report(ungraded, history, store)
}

/// Prepares and runs one shard, and leaves what it finds for [`merge`].
pub(crate) fn hold_shard(setup: &Setup, shard: Shard) -> Result<Runs> {
    let _lease = setup.store.lease_shard(shard)?;
    let reporter = Reporter::start(&setup.store, shard)?;
    let prepared = prepare(setup, shard, &answers(setup, shard)?)?;
    let plan = prepared.plan();
    let ungraded = run(setup, prepared, |total| reporter.tick(total))?;
    reporter.finish(&ungraded, plan)?;
    Ok(ungraded.results.runs)
}

/// Prepares here, so that the shards find that done, has Slurm run them, and merges them.
pub(crate) fn hold_on_slurm(setup: &Setup, array: &Array) -> Result<Results> {
    let store = &setup.store;
    slurm::check_ready(store)?;
    check_regrade(setup)?;
    {
        let _lease = store.lease_all()?;
        shards::forget(store)?;
        remove_tree(&store.path("answers"))?;
        prepare(setup, Shard::WHOLE, &store.path(ARRAY_ANSWERS))?;
    }
    slurm::run_shards(setup, array)?;
    merge(store)
}

/// Grades a fest from what its shards left, and writes its reports. It needs nothing but the store.
pub(crate) fn merge(store: &Store) -> Result<Results> {
    let _lease = store.lease_all()?;
    let history = History::read(store.out())?;
    let finished = shards::finished(store)?;
    let mut whole = ShardResults::read(store, finished[0])?;
    for &shard in &finished[1..] {
        grade::join(&mut whole, ShardResults::read(store, shard)?);
    }
    grade_and_report(whole, history, store)
}

/// Fails before any work is done, if `--regrade` would find no grades to hold.
fn check_regrade(setup: &Setup) -> Result<()> {
    if !setup.settings.regrade.is_empty() {
        History::read(setup.store.out())?.to_hold()?;
    }
    Ok(())
}

/// The folder for the staff's answers, which holds none from an earlier fest.
fn answers(setup: &Setup, shard: Shard) -> Result<PathBuf> {
    if setup.settings.is_prepared {
        return Ok(setup.store.path(ARRAY_ANSWERS));
    }
    let own = setup.store.path("answers").join(shard.label());
    remove_tree(&own)?;
    Ok(own)
}

fn grade_and_report(mut whole: ShardResults, history: History, store: &Store) -> Result<Results> {
    history.refuse_another(&whole.results.contract)?;
    // A held team's files may be away, and will be back.
    let in_use = InUse::of(&whole).filter(|_| whole.results.regraded.is_empty());
    let roster = whole.enrolment.take();
    let survey = std::mem::take(&mut whole.survey);
    let mut results = grade::grade(whole, roster.as_ref(), &history)?;
    let last = (!results.regraded.is_empty()).then(|| history.to_hold());
    bugs::find(&mut results, &survey, last.transpose()?.as_ref());
    bugs::write(&mut results, store)?;
    enrolment::write_gradebook(roster.as_ref(), &mut results, store.out())?;
    report::sources::keep_samples(&mut results);
    results.changes = history.changes(&results);
    report::write_all(&results, store.out())?;
    // Only now, so that after a kill the next run still lists the grades that moved.
    history.record(&results)?;
    in_use.map(|in_use| in_use.prune(store)).transpose()?;
    Ok(results)
}
