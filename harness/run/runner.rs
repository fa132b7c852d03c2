//! Running one subject on cases, fairly: the one function that every command calls for a case.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::judge::judge;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement, Output, Verdict};
use crate::harness::os::lock;
use crate::harness::subject::{Obstacle, Stream, Subject};

/// A program that times out on this many of the smallest cases of a kind is given up on.
pub(crate) const PROBES: usize = 3;

/// Judgements kept from earlier runs of the same subject.
pub(crate) trait Ledger: Send + Sync {
    fn recall(&self, case: &Case) -> Result<Option<Judgement>>;
    fn record(&self, case: &Case, judgement: &Judgement) -> Result<()>;
}

/// Judges one subject, from any number of threads. Dropping it stops the subject's streams.
pub(crate) struct Runner {
    assignment: Assignment,
    subject: Arc<dyn Subject>,
    ledger: Option<Arc<dyn Ledger>>,
    keeps_answers: bool,
    probes: HashMap<&'static str, Probe>,
    idle_streams: Mutex<Vec<Stream>>,
    has_streamed: AtomicBool,
    cannot_stream: AtomicBool,
}

/// The smallest cases of one kind, which run before any other so that giving up is not a race.
struct Probe {
    cases: Vec<Arc<Case>>,
    judgements: Mutex<Vec<Judgement>>,
}

impl Runner {
    pub fn new(assignment: &Assignment, subject: Arc<dyn Subject>) -> Self {
        Self {
            assignment: assignment.clone(),
            subject,
            ledger: None,
            keeps_answers: false,
            probes: HashMap::new(),
            idle_streams: Mutex::default(),
            has_streamed: AtomicBool::new(false),
            cannot_stream: AtomicBool::new(false),
        }
    }

    /// Gives up on a kind of input if the subject times out on its three smallest `cases`.
    pub fn giving_up_on<'a>(mut self, cases: impl IntoIterator<Item = &'a Arc<Case>>) -> Self {
        let mut cases: Vec<_> = cases.into_iter().collect();
        cases.sort_by_key(|case| (case.input.bulk(), case.input.identity()));
        cases.dedup_by_key(|case| case.input.identity());
        for case in cases {
            let empty = || Probe {
                cases: Vec::new(),
                judgements: Mutex::default(),
            };
            let probe = self.probes.entry(case.input.kind).or_insert_with(empty);
            if probe.cases.len() < PROBES {
                probe.cases.push(case.clone());
            }
        }
        self
    }

    /// Runs nothing that the ledger has a judgement on, and records the rest there.
    pub fn with_ledger(mut self, ledger: Arc<dyn Ledger>) -> Self {
        self.ledger = Some(ledger);
        self
    }

    /// Leaves the whole answer in each judgement.
    pub fn keeping_answers(mut self, keep: bool) -> Self {
        self.keeps_answers = keep;
        self
    }

    pub fn judge(&self, case: &Case) -> Result<Judgement> {
        let kind = case.input.kind;
        match self.subject.obstacle(kind) {
            Some(Obstacle::NotItsKind(cause)) => {
                return Ok(Judgement::new(Verdict::Skipped, cause));
            }
            Some(Obstacle::Broken(cause)) => return Ok(Judgement::new(Verdict::NotRun, cause)),
            None => {}
        }
        if let Some(probe) = self.probes.get(kind) {
            let mut judgements = lock(&probe.judgements);
            let only_timeouts =
                |all: &[Judgement]| all.iter().all(|one| one.verdict == Verdict::Timeout);
            while let Some(next) = probe
                .cases
                .get(judgements.len())
                .filter(|_| only_timeouts(&judgements))
            {
                judgements.push(self.recall_or_run(next)?);
            }
            let mut probed = probe.cases.iter().zip(judgements.iter());
            if let Some((_, judgement)) = probed.find(|(probed, _)| probed.name == case.name) {
                return Ok(judgement.clone());
            }
            if judgements.len() == PROBES && only_timeouts(&judgements) {
                let cause =
                    format!("given up on, after timeouts on the three smallest <{kind}> cases");
                return Ok(Judgement::new(Verdict::NotRun, cause));
            }
        }
        self.recall_or_run(case)
    }

    fn recall_or_run(&self, case: &Case) -> Result<Judgement> {
        let Some(ledger) = &self.ledger else {
            return self.run(case);
        };
        if let Some(judgement) = ledger.recall(case)? {
            return Ok(judgement);
        }
        let judgement = self.run(case)?;
        ledger.record(case, &judgement)?;
        Ok(judgement)
    }

    fn run(&self, case: &Case) -> Result<Judgement> {
        let mut judgement = match self.in_stream(case)? {
            Some(streamed) if streamed.verdict == Verdict::Pass => streamed,
            streamed => {
                let mut afresh = judge(&self.assignment, case, &self.subject.run(&case.input)?)?;
                afresh
                    .notes
                    .extend(streamed.and_then(|streamed| self.contrast(&streamed, &afresh)));
                afresh
            }
        };
        if let Output::Answer { whole, .. } = &mut judgement.output
            && !self.keeps_answers
        {
            *whole = None;
        }
        Ok(judgement)
    }

    fn in_stream(&self, case: &Case) -> Result<Option<Judgement>> {
        // Every stream runs on the course's terms, so a case with its own gets its own process.
        let terms = &case.input.terms;
        if *terms != self.assignment.course.terms || terms.require_streaming().is_err() {
            return Ok(None);
        }
        let Some(line) = case
            .input
            .one_line
            .as_ref()
            .filter(|_| !self.cannot_stream.load(Relaxed))
        else {
            return Ok(None);
        };
        let idle = lock(&self.idle_streams).pop();
        let stream = match idle.and_then(|mut stream| stream.is_ready().then_some(stream)) {
            Some(stream) => Some(stream),
            None => self.subject.stream(terms)?,
        };
        let Some(mut stream) = stream else {
            return Ok(None);
        };
        let judgement = judge(&self.assignment, case, &stream.ask(line)?)?;
        // After anything but an answer, its next line might be the answer to this case.
        if matches!(judgement.verdict, Verdict::Pass | Verdict::Wrong) {
            self.has_streamed.store(true, Relaxed);
            lock(&self.idle_streams).push(stream);
        }
        Ok(Some(judgement))
    }

    /// The note on a case that went differently in a stream and in a process of its own.
    fn contrast(&self, streamed: &Judgement, afresh: &Judgement) -> Option<String> {
        if streamed.verdict == afresh.verdict {
            return None;
        }
        let answers_alone = afresh.fingerprint().is_some();
        if streamed.verdict == Verdict::Timeout && answers_alone && !self.has_streamed.load(Relaxed)
        {
            // Else every case would wait out the time limit first.
            self.cannot_stream.store(true, Relaxed);
            return Some("the program does not answer in a stream (does it read a line at a time, and flush?), so each case gets a process".to_owned());
        }
        let hint = if streamed.verdict == Verdict::Wrong {
            ": does it keep state between cases?"
        } else {
            ""
        };
        Some(format!(
            "the verdict was `{}` in the stream, but `{}` in a new process{hint}",
            streamed.verdict, afresh.verdict
        ))
    }
}
