//! Running one subject on cases, fairly: the one function that every command calls for a case.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::streams::Streams;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Cause, Judgement, Output, Verdict};
use crate::harness::os::lock;
use crate::harness::subject::{Obstacle, Subject};

/// How many cases of a kind are sampled to tell that a program answers none.
const SAMPLE: usize = 8;
/// With fewer cases of a kind, no program is given up on.
pub(crate) const PROBES: usize = 3;

/// Judgements kept from earlier runs of the same subject. It is given none that is doubtful.
pub(crate) trait Ledger: Send + Sync {
    fn recall(&self, case: &Case) -> Result<Option<Judgement>>;
    fn record(&self, case: &Case, judgement: &Judgement) -> Result<()>;
}

/// Judges one subject, from any number of threads. Dropping it stops the subject's streams.
pub(crate) struct Runner {
    subject: Arc<dyn Subject>,
    ledger: Option<Arc<dyn Ledger>>,
    keeps_answers: bool,
    /// For each kind, smallest first.
    probes: Arc<HashMap<&'static str, Vec<Probe>>>,
    streams: Streams,
}

/// A case of the sample, which decides before any other so that giving up is not a race.
struct Probe {
    case: Arc<Case>,
    judgement: Mutex<Option<Judgement>>,
    /// Whether a deadline has cut it short. Other cases then wait for it no longer.
    was_dropped: AtomicBool,
}

impl Runner {
    pub fn new(assignment: &Assignment, subject: Arc<dyn Subject>) -> Self {
        Self {
            streams: Streams::new(assignment, subject.clone()),
            subject,
            ledger: None,
            keeps_answers: false,
            probes: Arc::default(),
        }
    }

    /// Gives up on a kind of input if the subject times out on all of a sample of its `cases`, and
    /// streams it only if a few of them go as they do with a process a case.
    pub fn giving_up_on<'a>(self, cases: impl IntoIterator<Item = &'a Arc<Case>>) -> Self {
        self.giving_up_on_tests(cases.into_iter().map(|case| (&*case.name, case)))
    }

    /// The same for cases that do not bear the names of their tests, which come with them.
    pub fn giving_up_on_tests<'a>(
        mut self,
        tests: impl IntoIterator<Item = (&'a str, &'a Arc<Case>)>,
    ) -> Self {
        let mut tests: Vec<_> = tests.into_iter().collect();
        tests.sort_by_key(|(_, case)| (case.input.bulk(), case.input.identity()));
        tests.dedup_by_key(|(_, case)| case.input.identity());
        let cases: Vec<_> = tests.iter().map(|(_, case)| *case).collect();
        self.streams.try_on(&cases);
        let mut kinds = HashMap::<_, Vec<_>>::new();
        for test in tests {
            kinds.entry(test.1.input.kind).or_default().push(test);
        }
        let probes = kinds.into_iter().map(|(kind, all)| (kind, sample(&all)));
        self.probes = Arc::new(probes.collect());
        self
    }

    /// A runner that agrees with this one on everything, and stops only its own streams.
    pub fn sibling(&self) -> Self {
        Self {
            subject: self.subject.clone(),
            ledger: self.ledger.clone(),
            keeps_answers: self.keeps_answers,
            probes: self.probes.clone(),
            streams: self.streams.sibling(),
        }
    }

    /// Gives each case a process, even if the subject streams.
    pub fn unstreamed(self) -> Self {
        self.streams.stop();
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
            Some(Obstacle::NotItsKind(why)) => {
                return Ok(Judgement::new(Verdict::Skipped, Cause::Obstacle, why));
            }
            Some(Obstacle::Broken(why)) => {
                return Ok(Judgement::new(Verdict::NotRun, Cause::Obstacle, why));
            }
            None => {}
        }
        let probes = self.probes.get(kind).map_or(&[][..], Vec::as_slice);
        let mut is_doubtful = false;
        if let Some(probe) = probes.iter().find(|probe| probe.case.name == case.name) {
            return self.probe(probe, Judgement::clone);
        }
        for probe in probes {
            if probe.was_dropped.load(Relaxed) {
                return self.recall_or_run(case);
            }
            let (verdict, doubt) = self.probe(probe, |one| (one.verdict, one.is_doubtful))?;
            if verdict != Verdict::Timeout {
                return self.recall_or_run(case);
            }
            is_doubtful |= doubt;
        }
        if probes.len() < PROBES {
            return self.recall_or_run(case);
        }
        let why = format!(
            "given up on, after timeouts on all {} cases of a sample from across the suite",
            probes.len()
        );
        Ok(Judgement {
            is_doubtful,
            ..Judgement::new(Verdict::NotRun, Cause::GivenUp, why)
        })
    }

    /// Looks at the judgement on a probe, which the first thread to need it makes.
    fn probe<T>(&self, probe: &Probe, look: impl Fn(&Judgement) -> T) -> Result<T> {
        let mut slot = lock(&probe.judgement);
        Ok(look(match &mut *slot {
            Some(judgement) => judgement,
            None => {
                let judgement = self.recall_or_run(&probe.case);
                probe.was_dropped.store(judgement.is_err(), Relaxed);
                slot.insert(judgement?)
            }
        }))
    }

    fn recall_or_run(&self, case: &Case) -> Result<Judgement> {
        let ledger = self.ledger.as_ref();
        if let Some(judgement) = ledger.map_or(Ok(None), |ledger| ledger.recall(case))? {
            return Ok(self.lightened(judgement));
        }
        let judgement = self.lightened(self.streams.judge(case)?);
        if let Some(ledger) = ledger.filter(|_| !judgement.is_doubtful) {
            ledger.record(case, &judgement)?;
        }
        Ok(Judgement {
            run: None,
            ..judgement
        })
    }

    fn lightened(&self, mut judgement: Judgement) -> Judgement {
        if let Output::Answer { whole, .. } = &mut judgement.output
            && !self.keeps_answers
        {
            *whole = None;
        }
        judgement
    }
}

/// The smallest test of each folder, and more at even steps of size. `tests` are sorted by that.
fn sample(tests: &[(&str, &Arc<Case>)]) -> Vec<Probe> {
    let mut folders = HashSet::new();
    let folder = |place: usize| tests[place].0.rsplit_once('/').unwrap_or_default().0;
    let firsts = (0..tests.len()).filter(|&place| folders.insert(folder(place)));
    let mut places: BTreeSet<_> = firsts.collect();
    let steps = SAMPLE.saturating_sub(places.len()).max(PROBES);
    places.extend((1..=steps).map(|step| step * (tests.len() - 1) / steps));
    if tests.len() <= SAMPLE {
        places.extend(0..tests.len());
    }
    let probe = |place: usize| Probe {
        case: tests[place].1.clone(),
        judgement: Mutex::default(),
        was_dropped: AtomicBool::new(false),
    };
    places.into_iter().map(probe).collect()
}
