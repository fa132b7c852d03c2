//! A fixed share of the teams, and the files through which shards report.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::grade::Part;
use super::store::{Store, list, read_json, write_json};
use crate::harness::os::lock;
use crate::text::{counted, cut, joined};

/// How often a running shard writes down how far it is.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// More than any cluster takes, and few enough to list.
const MOST_SHARDS: usize = 100_000;

/// Every `count`th team in the order of their names, starting with number `number`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1 to `count`.
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Whether it runs the team at this place in the order, counted from 0.
    pub(super) fn has(self, place: usize) -> bool {
        place % self.count + 1 == self.number
    }

    /// For file names.
    pub(super) fn label(self) -> String {
        format!("{}-of-{}", self.number, self.count)
    }

    fn file(self, store: &Store, what: &str) -> PathBuf {
        store.path(format!("shards/{}.{what}.json", self.label()))
    }

    /// How far this shard has got, if it has started.
    pub fn progress(self, store: &Store) -> Result<Option<Progress>> {
        read_json(&self.file(store, "progress"))
    }

    pub(super) fn part(self, store: &Store) -> Result<Part> {
        let file = self.file(store, "part");
        let is_sound = |part: &Part| part.shard == self && part.is_sound();
        let part = read_json(&file)?.filter(is_sound);
        part.with_context(|| {
            let file = file.display();
            format!("{file} is missing or damaged: run shard {self} again")
        })
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/');
        let numbers = numbers.and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let (number, count) = numbers.context("write it as I/N, such as 2/8")?;
        ensure!((1..=count).contains(&number), "I is from 1 to N");
        ensure!(count <= MOST_SHARDS, "N is at most {MOST_SHARDS}");
        Ok(Self { number, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// What a shard says of itself.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub shard: Shard,
    /// In milliseconds since 1970.
    pub started_at: u64,
    /// Cases judged, of `total`. Both are 0 until its programs are built.
    pub done: usize,
    pub total: usize,
    /// Once it has finished: a hash of the teams, tests and options that it saw.
    pub plan: Option<String>,
}

/// Keeps a running shard's progress up to date in the store.
pub(super) struct Reporter<'a> {
    store: &'a Store,
    state: Mutex<(Progress, Instant)>,
}

impl<'a> Reporter<'a> {
    /// From now on, what this shard found before is not merged.
    pub fn start(store: &'a Store, shard: Shard) -> Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let progress = Progress {
            shard,
            started_at: now.as_millis().try_into()?,
            done: 0,
            total: 0,
            plan: None,
        };
        write_json(&shard.file(store, "progress"), &progress)?;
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
        write_json(&progress.shard.file(self.store, "progress"), progress)
    }

    pub fn finish(self, part: &Part, plan: String) -> Result<()> {
        let (progress, _) = &mut *lock(&self.state);
        write_json(&progress.shard.file(self.store, "part"), part)?;
        progress.plan = Some(plan);
        write_json(&progress.shard.file(self.store, "progress"), progress)
    }
}

/// The shards of the fest that was started last. It is an error if any has not finished.
pub(super) fn finished(store: &Store) -> Result<Vec<Shard>> {
    let mut all = Vec::<Progress>::new();
    for file in list(&store.path("shards"))? {
        if file.to_string_lossy().ends_with(".progress.json") {
            all.extend(read_json(&file)?);
        }
    }
    all.sort_by_key(|progress| std::cmp::Reverse(progress.started_at));
    let Some(count) = all.first().map(|latest| latest.shard.count) else {
        let out = store.out().display();
        bail!("{out} holds no shards to merge: `testfest cross --shard I/N` makes them");
    };
    all.retain(|progress| progress.shard.count == count);
    let plan = all.iter().find_map(|progress| progress.plan.as_ref());
    let shards = (1..=count.clamp(1, MOST_SHARDS)).map(|number| Shard { number, count });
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
    let troubles: Vec<_> = shards.clone().filter_map(trouble).collect();
    ensure!(
        troubles.is_empty(),
        "nothing was merged, for want of {}:\n{}\nRun `testfest cross` with --shard for each, and merge again.",
        counted(troubles.len(), "shard"),
        cut(&joined(&troubles, "\n"), 10_000)
    );
    Ok(shards.collect())
}
