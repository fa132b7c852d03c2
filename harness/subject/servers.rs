//! A program's adapters, kept warm between its cases.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Stream;
use crate::harness::language::protocol::{READY, Reply};
use crate::harness::os::{Limits, Outcome, lock, parallel};

/// The servers of all programs that wait for a case, the longest first.
///
/// A fest keeps every program to its end, so they cannot be left to go with their programs.
static IDLE: Mutex<Vec<Idle>> = Mutex::new(Vec::new());
const IDLE_FOR_EACH_JOB: usize = 12;
const LONGEST_IDLE: Duration = Duration::from_secs(3);

struct Idle {
    program: u64,
    /// The last request that prepared it for others.
    prelude: String,
    since: Instant,
    server: Stream,
}

/// The servers of one program. There are as many as it has had cases at once.
pub(crate) struct Servers {
    program: u64,
    /// That of the calls. A game's classes answer in the game's own format.
    language: Option<String>,
    /// Until when cases with a prelude take turns, since a framework starts slower than many a suite runs.
    turns: Mutex<Option<Instant>>,
}

impl Servers {
    pub fn new(language: Option<&str>) -> Self {
        static PROGRAMS: AtomicU64 = AtomicU64::new(0);
        Self {
            program: PROGRAMS.fetch_add(1, Relaxed),
            language: language.map(str::to_owned),
            turns: Mutex::default(),
        }
    }

    /// What comes of a request, or else of a server that never got ready for it.
    ///
    /// A line before the last is its prelude, which a server that has just had it is not sent again.
    pub fn ask(
        &self,
        request: &str,
        limits: Limits,
        start: impl Fn() -> Result<Stream>,
    ) -> Result<Result<Outcome, Outcome>> {
        let last = request.trim_end().rfind('\n').map_or(0, |end| end + 1);
        let (prelude, request) = request.split_at(last);
        let mut turn = (!prelude.is_empty()).then(|| lock(&self.turns));
        let began = Instant::now();
        turn.take_if(|until| until.is_some_and(|it| it < began));
        let (mut server, first) = match self.take(prelude) {
            Some(idle) => (idle.server, (idle.prelude != prelude).then_some(prelude)),
            None if prelude.is_empty() => (start()?, Some(READY)),
            None => (start()?, Some(prelude)),
        };
        let time = limits.time.max(3 * Limits::default().time);
        if let Some(first) = first
            && let (outcome, false) =
                self.exchange(&mut server, first, Limits { time, ..limits })?
        {
            return Ok(Err(outcome));
        }
        if let Some(until) = &mut turn {
            until.get_or_insert(began + 4 * began.elapsed());
        }
        let (outcome, is_reusable) = self.exchange(&mut server, request, limits)?;
        if is_reusable {
            self.keep(server, prelude);
        }
        Ok(Ok(outcome))
    }

    /// The outcome, and whether the server can go on.
    fn exchange(
        &self,
        server: &mut Stream,
        request: &str,
        limits: Limits,
    ) -> Result<(Outcome, bool)> {
        let mark = format!("{:032x}", fastrand::u128(..));
        let (request, last) = (format!("{mark} {request}"), format!("{mark} end\n"));
        let outcome = server.ask_until(&request, &last, limits)?;
        let mut reply = Reply::read(&mark, &outcome.stdout, limits.memory_mib);
        reply.language = self.language.clone().unwrap_or_default();
        let is_reusable = reply.is_reusable && outcome.ending.is_clean();
        let outcome = Outcome {
            stdout: match self.language {
                Some(_) => reply.stored(),
                None => reply.answer,
            },
            ending: reply.ending.unwrap_or(outcome.ending),
            ..outcome
        };
        Ok((outcome, is_reusable))
    }

    fn take(&self, prelude: &str) -> Option<Idle> {
        let mut idle = lock(&IDLE);
        let own = (0..idle.len()).filter(|&index| idle[index].program == self.program);
        let index = own.max_by_key(|&index| idle[index].prelude == prelude)?;
        let mut taken = idle.remove(index);
        drop(idle);
        taken.server.is_ready().then_some(taken)
    }

    fn keep(&self, server: Stream, prelude: &str) {
        let mut idle = lock(&IDLE);
        idle.push(Idle {
            program: self.program,
            prelude: prelude.to_owned(),
            since: Instant::now(),
            server,
        });
        let surplus = (idle.len()).saturating_sub(IDLE_FOR_EACH_JOB * parallel::default_jobs());
        let stale = idle.partition_point(|it| it.since.elapsed() > LONGEST_IDLE);
        let _stopped_once_others_may_go_on = Vec::from_iter(idle.drain(..surplus.max(stale)));
        drop(idle);
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        lock(&IDLE).retain(|it| it.program != self.program);
    }
}
