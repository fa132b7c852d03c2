//! The files through which shards report: how far each is, and what it found.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Store;
use super::files::{list, read_json, write_json};
use super::upgrade::upgrade;
use crate::harness::class::bugs::Survey;
use crate::harness::class::enrolment::Enrolment;
use crate::harness::class::results::{Results, Team};
use crate::harness::class::shard::Shard;
use crate::harness::course::Grading;
use crate::harness::os::lock;
use crate::harness::workdir::remove_tree;
use crate::text::{counted, cut, joined};

/// How often a running shard writes down how far it is.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// What one shard found.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShardResults {
    pub shard: Shard,
    pub grading: Grading,
    /// The hash of each team's program, in order and without the staff.
    pub programs: Vec<String>,
    /// The keys of the builds that it used. Missing if an older version ran it.
    #[serde(default)]
    pub builds: Option<Vec<String>>,
    #[serde(default)]
    pub enrolment: Option<Enrolment>,
    #[serde(default)]
    pub survey: Survey,
    /// Every team with its tests, and no grades. Only the shard's own teams were built and run.
    pub results: Results,
}

impl ShardResults {
    pub fn read(store: &Store, shard: Shard) -> Result<Self> {
        let file = file(store, shard, "part");
        let is_sound = |found: &Self| {
            let teams = found.results.teams.len();
            found.shard == shard && teams == found.programs.len() + 1 && is_sound(&found.results)
        };
        let mut found = read_json(&file)?.filter(is_sound).with_context(|| {
            let file = file.display();
            format!("{file} is missing or damaged: run shard {shard} again")
        })?;
        upgrade(&mut found.results);
        Ok(found)
    }
}

/// Whether every index leads somewhere, which a file cannot be trusted with.
pub(super) fn is_sound(results: &Results) -> bool {
    let Results {
        teams,
        cases,
        failures,
        scenes,
        mutants,
        ..
    } = results;
    let mut tests = teams.iter().flat_map(Team::valid_tests);
    let mut failed = teams.iter().flat_map(|team| &team.failed);
    let mut shown = failures.iter().filter_map(|failure| failure.scene);
    let mut caught = cases.iter().flat_map(|case| &case.catches);
    teams.first().is_some_and(Team::is_staff)
        && tests.all(|(_, case)| case < cases.len())
        && failed.all(|one| one.case < cases.len() && one.failure < failures.len())
        && shown.all(|scene| scene < scenes.len())
        && caught.all(|&mutant| mutant < mutants.len())
}

/// What a shard says of itself.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub shard: Shard,
    /// In milliseconds since 1970.
    pub started_at: i64,
    /// Cases judged, of `total`. Both are 0 until its programs are built.
    pub done: usize,
    pub total: usize,
    /// Once it has finished: a hash of the teams, tests and options that it saw.
    pub plan: Option<String>,
    /// Once it has finished: the name of the assignment.
    #[serde(default)]
    contract: Option<String>,
}

impl Progress {
    /// How far a shard has got, if it has started.
    pub fn read(store: &Store, shard: Shard) -> Result<Option<Self>> {
        read_json(&file(store, shard, "progress"))
    }
}

/// Keeps a running shard's progress up to date in the store.
pub(crate) struct Reporter<'a> {
    store: &'a Store,
    state: Mutex<(Progress, Instant)>,
}

impl<'a> Reporter<'a> {
    /// From now on, what this shard found before is not merged.
    pub fn start(store: &'a Store, shard: Shard) -> Result<Self> {
        let progress = Progress {
            shard,
            started_at: Timestamp::now().as_millisecond(),
            done: 0,
            total: 0,
            plan: None,
            contract: None,
        };
        write_json(&file(store, shard, "progress"), &progress)?;
        Ok(Self {
            store,
            state: Mutex::new((progress, Instant::now())),
        })
    }

    /// Counts one more case of `total`.
    pub fn tick(&self, total: usize) -> Result<()> {
        let (progress, written_at) = &mut *lock(&self.state);
        progress.done += 1;
        progress.total = total;
        if progress.done > 1 && written_at.elapsed() < HEARTBEAT {
            return Ok(());
        }
        *written_at = Instant::now();
        write_json(&file(self.store, progress.shard, "progress"), progress)
    }

    pub fn finish(self, found: &ShardResults, plan: String) -> Result<()> {
        let (progress, _) = &mut *lock(&self.state);
        write_json(&file(self.store, progress.shard, "part"), found)?;
        progress.plan = Some(plan);
        progress.contract = Some(found.results.contract.clone());
        write_json(&file(self.store, progress.shard, "progress"), progress)
    }
}

/// What every shard in the store says of itself.
fn all(store: &Store) -> Result<Vec<Progress>> {
    let mut all = Vec::new();
    for file in list(&store.path("shards"))? {
        if file.to_string_lossy().ends_with(".progress.json") {
            all.extend(read_json(&file)?);
        }
    }
    Ok(all)
}

/// Fails if a shard of another assignment has finished here.
pub(crate) fn refuse_another(store: &Store, contract: &str) -> Result<()> {
    // One that is damaged, or is being replaced on another machine, is for a merge to report.
    let all = all(store).unwrap_or_default();
    all.iter()
        .try_for_each(|shard| super::refuse_another(store.out(), shard.contract.as_ref(), contract))
}

/// The shards of the fest that was started last. It is an error if any has not finished.
pub(crate) fn finished(store: &Store) -> Result<Vec<Shard>> {
    let mut all = all(store)?;
    all.sort_by_key(|progress| std::cmp::Reverse(progress.started_at));
    let Some(count) = all.first().map(|latest| latest.shard.count) else {
        let out = store.out().display();
        bail!("{out} holds no shards to merge: `testfest cross --shard I/N` makes them");
    };
    all.retain(|progress| progress.shard.count == count);
    let plan = all.iter().find_map(|progress| progress.plan.as_ref());
    let shards = Shard::all(count);
    let trouble = |shard: Shard| {
        let why = match all.iter().find(|progress| progress.shard == shard) {
            None => "is missing",
            Some(Progress { plan: None, .. }) => "did not finish",
            Some(progress) if progress.plan.as_ref() != plan => {
                "ran on other submissions, tests or options than the latest"
            }
            Some(_) => return None,
        };
        Some(format!("  shard {shard} {why}"))
    };
    let troubles: Vec<_> = shards.iter().copied().filter_map(trouble).collect();
    ensure!(
        troubles.is_empty(),
        "nothing was merged, for want of {}:\n{}\nRun `testfest cross` with --shard for each, and merge again.",
        counted(troubles.len(), "shard"),
        cut(&joined(&troubles, "\n"), 10_000)
    );
    Ok(shards)
}

/// Lest a later merge bring back older grades. The shards' builds and verdicts stay.
pub(crate) fn forget(store: &Store) -> Result<()> {
    remove_tree(&store.path("shards"))?;
    remove_tree(&store.path("scratch"))
}

fn file(store: &Store, shard: Shard, what: &str) -> PathBuf {
    store.path(format!("shards/{}.{what}.json", shard.label()))
}
