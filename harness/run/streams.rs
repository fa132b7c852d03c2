//! Streaming a subject only as far as that changes no verdict.
//!
//! A failure in a stream never counts: the case gets a process of its own. So what is left to
//! guard against is a pass that the program would not have had alone. State is found by trying a
//! sample both ways. Stray lines are found by following each case with a *marker*, a small case
//! whose answer is known: what comes before that answer is all that was printed for the case.

mod warm;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use self::warm::Warmth;
use crate::harness::assignment::{Assignment, judge};
use crate::harness::model::{Case, Judgement, Verdict};
use crate::harness::os::{Outcome, lock};
use crate::harness::subject::{Stream, Subject};

/// A timeout in a stream is waited for twice, so streams rest until this many cases had none.
const CASES_A_TIMEOUT: usize = 8;
const SILENT: &str =
    "the program does not answer in a stream (does it read a line at a time, and flush?)";
const UNFIT: &str = "the program does not answer in a stream's way, with one line, and status 0 when its input ends";
const STRAYS: &str = "in a stream the program prints stray lines, or keeps state between cases";

/// Runs one subject's cases. Dropping it stops its streams.
pub(super) struct Streams {
    assignment: Assignment,
    subject: Arc<dyn Subject>,
    /// For each kind of input. A hunt has none, since it gives no grade.
    trials: Arc<HashMap<&'static str, Trial>>,
    record: Arc<Record>,
    idle: Mutex<Vec<Stream>>,
}

/// How the subject has done so far.
#[derive(Default)]
struct Record {
    timeouts: AtomicUsize,
    others: AtomicUsize,
    has_streamed: AtomicBool,
    is_stopped: AtomicBool,
    warmth: Warmth,
}

/// Cases that are run both ways before any other is streamed, whatever the order and the threads.
struct Trial {
    sample: Vec<Arc<Case>>,
    finding: Mutex<Option<Arc<Finding>>>,
}

#[derive(Default)]
struct Finding {
    /// By the names of the cases.
    alone: HashMap<String, Judgement>,
    /// Only if streams are to be trusted.
    marker: Option<Marker>,
    /// Why they are not.
    note: Option<String>,
}

struct Marker {
    line: String,
    answer: Vec<u8>,
}

/// What came of a case in a stream.
enum Reply {
    Judged(Box<Judgement>),
    /// The marker's answer was not where it belongs.
    OutOfStep,
}

impl Streams {
    pub fn new(assignment: &Assignment, subject: Arc<dyn Subject>) -> Self {
        Self {
            assignment: assignment.clone(),
            subject,
            trials: Arc::default(),
            record: Arc::default(),
            idle: Mutex::default(),
        }
    }

    /// Tries the smallest, the middle and the largest of each kind. `cases` are sorted by size.
    pub fn try_on(&mut self, cases: &[&Arc<Case>]) {
        let mut kinds = HashMap::<_, Vec<_>>::new();
        let is_fit = |case: &&&Arc<Case>| !case.input.is_random && self.line_of(case).is_some();
        for &case in cases.iter().filter(is_fit) {
            kinds.entry(case.input.kind).or_default().push(case);
        }
        let trial = |cases: Vec<&Arc<Case>>| {
            let mut places = vec![0, cases.len() / 2, cases.len() - 1];
            places.dedup();
            Trial {
                sample: places.iter().map(|&place| cases[place].clone()).collect(),
                finding: Mutex::default(),
            }
        };
        let trials = kinds.into_iter().map(|(kind, cases)| (kind, trial(cases)));
        self.trials = Arc::new(trials.collect());
    }

    /// One that knows all that this one learns, and has streams of its own.
    pub fn sibling(&self) -> Self {
        Self {
            trials: self.trials.clone(),
            record: self.record.clone(),
            ..Self::new(&self.assignment, self.subject.clone())
        }
    }

    /// Gives every case a process from now on.
    pub fn stop(&self) {
        self.record.is_stopped.store(true, Relaxed);
        self.record.warmth.stop();
    }

    /// The verdict that the case has in a process of its own.
    pub fn judge(&self, case: &Case) -> Result<Judgement> {
        let trial = self.trials.get(case.input.kind);
        let Some(trial) = trial.filter(|_| self.line_of(case).is_some()) else {
            return self.either_way(case, None);
        };
        let finding = self.finding(trial)?;
        let mut judgement = match (finding.alone.get(&case.name), &finding.marker) {
            (Some(judgement), _) => judgement.clone(),
            (None, Some(marker)) => self.either_way(case, Some(marker))?,
            (None, None) => self.alone(case)?,
        };
        judgement.notes.extend(finding.note.clone());
        Ok(judgement)
    }

    fn finding(&self, trial: &Trial) -> Result<Arc<Finding>> {
        let mut finding = lock(&trial.finding);
        if let Some(finding) = &*finding {
            return Ok(finding.clone());
        }
        // If a deadline cuts the trial short, the cases run alone and do not each wait for it anew.
        *finding = Some(Arc::default());
        Ok(finding.insert(self.hold(&trial.sample)?.into()).clone())
    }

    fn hold(&self, sample: &[Arc<Case>]) -> Result<Finding> {
        let mut finding = Finding::default();
        // It gets ready while the sample runs alone.
        let Some(stream) = self.take_stream()? else {
            return Ok(finding);
        };
        lock(&self.idle).push(stream);
        for case in sample {
            let outcome = self.subject.run(&case.input)?;
            let judgement = self.judged(case, &outcome)?;
            let has_hung = judgement.verdict == Verdict::Timeout;
            if finding.marker.is_none() && judgement.fingerprint().is_some() {
                finding.marker = self.line_of(case).and_then(|it| Marker::of(&it, outcome));
            }
            finding.alone.insert(case.name.clone(), judgement);
            if has_hung {
                break;
            }
        }
        let flaw = match &finding.marker {
            Some(marker) => self.flaw(sample, &finding.alone, marker)?,
            None => Some(UNFIT.to_owned()),
        };
        if let Some(flaw) = flaw {
            finding.marker = None;
            // A program that answers nothing at all has other things to hear of.
            let mut judgements = finding.alone.values();
            let answers =
                judgements.any(|one| one.fingerprint().is_some() || !one.stdout().is_empty());
            finding.note = answers.then(|| fall_back(&flaw));
            lock(&self.idle).clear();
        }
        Ok(finding)
    }

    /// How the sample goes otherwise in a stream than it went `alone`, if it does.
    fn flaw(
        &self,
        sample: &[Arc<Case>],
        alone: &HashMap<String, Judgement>,
        marker: &Marker,
    ) -> Result<Option<String>> {
        // The first comes twice, since the first case of a process is as good as alone.
        for case in sample.iter().chain(sample.first()) {
            let Some(alone) = alone.get(&case.name).filter(|one| !one.verdict.is_limit()) else {
                continue;
            };
            let flaw = match self.in_stream(case, Some(marker))? {
                Some(Reply::Judged(streamed)) => contrast(&streamed, alone),
                Some(Reply::OutOfStep) if alone.fingerprint().is_some() => Some(STRAYS.into()),
                Some(Reply::OutOfStep) | None => None,
            };
            if flaw.is_some() {
                return Ok(flaw);
            }
        }
        Ok(None)
    }

    fn either_way(&self, case: &Case, marker: Option<&Marker>) -> Result<Judgement> {
        let record = &self.record;
        let rests = record.timeouts.load(Relaxed) * CASES_A_TIMEOUT > record.others.load(Relaxed);
        let reply = match rests || record.is_stopped.load(Relaxed) {
            true => None,
            false => self.in_stream(case, marker)?,
        };
        let judgement = match reply {
            Some(Reply::Judged(streamed)) if streamed.verdict == Verdict::Pass => *streamed,
            Some(Reply::Judged(streamed)) => {
                let mut alone = self.alone(case)?;
                if is_silent(&streamed, &alone) && !record.has_streamed.load(Relaxed) {
                    // Else every case would wait out the time limit first.
                    record.is_stopped.store(true, Relaxed);
                    alone.notes.push(fall_back(SILENT));
                } else {
                    alone.notes.extend(contrast(&streamed, &alone));
                }
                alone
            }
            Some(Reply::OutOfStep) | None => self.alone(case)?,
        };
        match judgement.verdict {
            Verdict::Timeout => record.timeouts.fetch_add(1, Relaxed),
            _ => record.others.fetch_add(1, Relaxed),
        };
        Ok(judgement)
    }

    fn judged(&self, case: &Case, outcome: &Outcome) -> Result<Judgement> {
        let mut judgement = judge(&self.assignment, case, outcome)?;
        judgement.run = (self.assignment.has_checker()).then(|| Arc::new(outcome.clone()));
        Ok(judgement)
    }

    fn alone(&self, case: &Case) -> Result<Judgement> {
        let judged = |outcome: &Outcome| self.judged(case, outcome);
        (self.record.warmth).judge(&*self.subject, &case.input, judged)
    }

    /// Nothing if the subject or the case does not stream.
    fn in_stream(&self, case: &Case, marker: Option<&Marker>) -> Result<Option<Reply>> {
        let Some(line) = self.line_of(case) else {
            return Ok(None);
        };
        let Some(mut stream) = self.take_stream()? else {
            return Ok(None);
        };
        let outcome = match marker {
            Some(marker) => marker.follow(&line, &mut stream)?,
            None => Some(stream.ask(&line, 1)?),
        };
        let Some(outcome) = outcome else {
            return Ok(Some(Reply::OutOfStep));
        };
        let judgement = self.judged(case, &outcome)?;
        // After anything but an answer, its next line might be the answer to this case.
        if matches!(judgement.verdict, Verdict::Pass | Verdict::Wrong) {
            self.record.has_streamed.store(true, Relaxed);
            lock(&self.idle).push(stream);
        }
        Ok(Some(Reply::Judged(judgement.into())))
    }

    /// Every stream runs on the course's terms, so a case with its own gets its own process.
    fn line_of<'a>(&self, case: &'a Case) -> Option<Cow<'a, str>> {
        let terms = &case.input.terms;
        let fits = *terms == self.assignment.course.terms && terms.require_streaming().is_ok();
        fits.then(|| case.input.line()).flatten()
    }

    fn take_stream(&self) -> Result<Option<Stream>> {
        let idle = lock(&self.idle).pop();
        match idle.and_then(|mut stream| stream.is_ready().then_some(stream)) {
            Some(stream) => Ok(Some(stream)),
            None => self.subject.stream(&self.assignment.course.terms),
        }
    }
}

impl Marker {
    /// The marker that `line` makes, if the program answered it alone with a line, and ended well.
    fn of(line: &str, outcome: Outcome) -> Option<Self> {
        let answer = outcome.stdout;
        let is_a_line = answer.ends_with(b"\n") && !answer.trim_ascii().contains(&b'\n');
        (is_a_line && outcome.ending.is_clean()).then(|| Self {
            line: line.to_owned(),
            answer,
        })
    }

    /// What the program makes of `line`, unless it is out of step with the marker that follows.
    fn follow(&self, line: &str, stream: &mut Stream) -> Result<Option<Outcome>> {
        // A program may set its answers apart with empty lines.
        let lines = self.answer.iter().filter(|&&byte| byte == b'\n').count();
        let mut outcome = stream.ask(&[line, &self.line].concat(), 2 * lines)?;
        match outcome.stdout.strip_suffix(&*self.answer) {
            Some(answer) if answer.ends_with(b"\n") => outcome.stdout.truncate(answer.len()),
            _ if outcome.ending.is_clean() => return Ok(None),
            // With no marker, nothing shows that the answer was whole.
            _ => outcome.stdout.clear(),
        }
        Ok(Some(outcome))
    }
}

fn fall_back(flaw: &str) -> String {
    format!("each case gets a process, since {flaw}")
}

/// Whether a stream gave no answer in time, where a process of its own gave one.
fn is_silent(streamed: &Judgement, alone: &Judgement) -> bool {
    let answers_alone = alone.fingerprint().is_some() && alone.verdict != Verdict::Timeout;
    streamed.verdict == Verdict::Timeout && answers_alone
}

/// How a case went differently in a stream and in a process of its own, if it did.
fn contrast(streamed: &Judgement, alone: &Judgement) -> Option<String> {
    let hint = match (streamed.verdict, alone.verdict) {
        (one, other) if one == other => return None,
        _ if is_silent(streamed, alone) => return Some(SILENT.to_owned()),
        (Verdict::Wrong, _) | (_, Verdict::Wrong) => ": does it keep state between cases?",
        _ => "",
    };
    Some(format!(
        "the verdict was `{}` in the stream, but `{}` in a new process{hint}",
        streamed.verdict, alone.verdict
    ))
}
