//! Sharing out `--time-budget`, among the stages of a check and the groups of a suite.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::harness::model::{Cause, Judgement, Verdict};
use crate::harness::os::{deadline, lock, parallel};

/// Kept back for stopping the program and writing the reports, unless that is over a tenth.
const RESERVE: Duration = Duration::from_secs(5);

/// The time that some work may take, which by default is all that it needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Budget {
    total: Duration,
    pub end: Option<Instant>,
}

/// What is left to do of one group.
#[derive(Default)]
struct Queue {
    waiting: VecDeque<usize>,
    /// With those that are being worked on.
    undone: usize,
    spent: Duration,
}

impl Budget {
    pub fn from_now(total: Option<Duration>) -> Self {
        Self {
            total: total.unwrap_or_default(),
            end: total.map(|total| Instant::now() + total - RESERVE.min(total / 10)),
        }
    }

    /// This share of what is left.
    pub fn part(self, share: f64) -> Self {
        let now = Instant::now();
        let shorten = |end: Instant| now + end.saturating_duration_since(now).mul_f64(share);
        let end = self.end.map(shorten);
        Self { end, ..self }
    }

    /// What `work` gives, if it is done in time.
    pub fn spend<T>(self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        deadline::within(self.end, work)
    }

    /// The judgement on a case that was not reached. `when` ends the sentence.
    pub fn ran_out(self, when: &str) -> Judgement {
        let seconds = self.total.as_secs_f64();
        let why = format!("the time budget of {seconds} s ran out {when}");
        Judgement::new(Verdict::NotRun, Cause::Budget, why)
    }

    /// What `work` gives for each item that is done in time.
    ///
    /// The group that has had the least time goes next. An item that overruns its group's share of
    /// what is left is stopped, and tried again last in its group.
    pub fn share_out<T: Sync, R: Send>(
        self,
        jobs: usize,
        items: &[T],
        group_of: impl Fn(&T) -> String,
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<Option<R>>> {
        let Some(end) = self.end else {
            return parallel::map(jobs, items, |item| work(item).map(Some));
        };
        let mut groups = BTreeMap::<_, Queue>::new();
        for (index, item) in items.iter().enumerate() {
            let queue = groups.entry(group_of(item)).or_default();
            queue.waiting.push_back(index);
            queue.undone += 1;
        }
        let queues = Mutex::new(Vec::from_iter(groups.into_values()));
        let next = || {
            let mut queues = lock(&queues);
            let open = (0..queues.len()).filter(|&group| !queues[group].waiting.is_empty());
            let share = 1.0 / queues.iter().filter(|queue| queue.undone > 0).count() as f64;
            let group = open.min_by_key(|&group| queues[group].spent)?;
            Some((group, queues[group].waiting.pop_front()?, share))
        };
        let results = Mutex::new(Vec::from_iter(items.iter().map(|_| None)));
        parallel::map(jobs, &vec![(); jobs], |()| {
            while let Some((group, index, share)) = next().filter(|_| Instant::now() < end) {
                let started = Instant::now();
                let result = self.part(share).spend(|| work(&items[index]))?;
                let queue = &mut lock(&queues)[group];
                queue.spent += started.elapsed();
                queue.waiting.extend(result.is_none().then_some(index));
                queue.undone -= usize::from(result.is_some());
                lock(&results)[index] = result;
            }
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock(&results)))
    }
}
