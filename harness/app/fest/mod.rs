//! A test fest: every team's program against every team's tests.
//!
//! ```text
//! entrant ──▶ pool ──▶ contest ──▶ part ──▶ score ──▶ report
//! collect,    validate  run         join     grade
//! build                             shards
//! ```
//!
//! Whatever takes a process to learn goes into the [`Store`] at once, under a key that covers all
//! that could change it. The rest is worked out anew each time, so nothing else can go stale.

mod grade;
mod prepare;
pub(crate) mod report;
pub(crate) mod results;
mod run;
mod settings;
mod shard;
mod slurm;
mod store;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use self::grade::Part;
use self::prepare::Share;
use self::results::{Results, Runs};
pub(crate) use self::settings::Settings;
use self::shard::Reporter;
pub(crate) use self::shard::Shard;
pub(crate) use self::slurm::Array;
pub(crate) use self::store::Store;
use self::store::history::History;
use crate::harness::app::sandbox::Sandbox;
use crate::harness::app::workdir::remove_tree;
use crate::harness::assignment::Contract;

const KIT: &str = env!("CARGO_PKG_VERSION");

/// A fest that is ready to be held, whole or in shards.
pub(crate) struct Fest {
    contract: Contract,
    settings: Settings,
    sandbox: Sandbox,
    store: Store,
    /// What is known before it starts, and goes into its results.
    warnings: Vec<String>,
}

impl Fest {
    /// Checks the folders and the sandbox, and runs nobody's program.
    pub fn new(contract: Contract, settings: Settings) -> Result<Self> {
        let Settings {
            submissions, out, ..
        } = &settings;
        std::fs::metadata(submissions)
            .with_context(|| format!("cannot read {}", submissions.display()))?;
        store::keep_apart(out, submissions, "a submission")?;
        let mut warnings = Vec::new();
        match &contract.course.suite {
            Some(suite) => store::keep_apart(out, suite, "tests")?,
            None => warnings.push(
                "programs are graded on testfest's own fixtures, which are public: \
                 give tests of your own with --suite DIR"
                    .to_owned(),
            ),
        }
        let store = Store::create(out)?;
        let sandbox = if settings.is_sandboxed {
            let hidden = [submissions.clone(), out.clone()];
            Sandbox::bubblewrap(&contract, &settings.binds, &hidden)?
        } else {
            Sandbox::none()
        };
        Ok(Self {
            contract,
            settings,
            sandbox,
            store,
            warnings,
        })
    }

    /// Holds the whole fest in this process, and writes its reports.
    pub fn hold(&self) -> Result<Results> {
        let _lease = self.store.lease_all()?;
        let history = History::read(self.store.out())?;
        self.forget_shards()?;
        let part = Share::prepare(self, Shard::WHOLE)?.run(|_| Ok(()))?;
        publish(part, history, &self.store)
    }

    /// Validates every test and builds every program, so that shards find that done.
    fn prepare(&self) -> Result<()> {
        let _lease = self.store.lease_all()?;
        self.forget_shards()?;
        Share::prepare(self, Shard::WHOLE).map(drop)
    }

    /// Runs one shard's teams, and leaves what it finds for [`merge`].
    pub fn hold_shard(&self, shard: Shard) -> Result<Runs> {
        let _lease = self.store.lease_shard(shard)?;
        let reporter = Reporter::start(&self.store, shard)?;
        let share = Share::prepare(self, shard)?;
        let plan = share.plan.clone();
        let part = share.run(|total| reporter.tick(total))?;
        reporter.finish(&part, plan)?;
        Ok(part.results.runs)
    }

    /// Else a later merge would bring back older grades. Their builds and verdicts stay.
    fn forget_shards(&self) -> Result<()> {
        remove_tree(&self.store.path("shards"))?;
        remove_tree(&self.store.path("scratch"))
    }

    fn progress(&self, what: &str, total: usize) -> ProgressBar {
        (self.settings.progress)(what, Some(total))
    }

    fn redoes(&self, team: &str) -> bool {
        self.settings.redo.iter().any(|name| name == team)
    }
}

/// Grades a fest from what its shards left, and writes its reports. It needs nothing but the store.
pub(crate) fn merge(store: &Store) -> Result<Results> {
    let _lease = store.lease_all()?;
    let history = History::read(store.out())?;
    let shards = shard::finished(store)?;
    let mut whole = shards[0].part(store)?;
    for shard in &shards[1..] {
        whole.join(shard.part(store)?);
    }
    publish(whole, history, store)
}

fn publish(whole: Part, history: History, store: &Store) -> Result<Results> {
    let mut results = whole.conclude()?;
    results.changes = history.changes(&results);
    report::write_all(&results, store.out())?;
    // Last, so that after a kill the next run still lists the grades that moved.
    history.record(&results)?;
    Ok(results)
}
