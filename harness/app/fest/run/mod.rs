//! Running every program on every case.

pub(crate) mod failures;
pub(crate) mod schedule;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;

use self::schedule::Batch;
use crate::harness::app::fest::prepare::collect::Program;
use crate::harness::app::fest::results::{self, Failed, Runs, Status, Team};
use crate::harness::app::fest::run::failures::Tally;
use crate::harness::app::fest::store::verdicts::RunLog;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement, Verdict};
use crate::harness::os::lock;
use crate::harness::report::Failure;
use crate::harness::run::diagnosis::{Diagnoser, Symptom};
use crate::harness::run::runner::Runner;
use crate::text::counted;

/// For how many failures of each verdict a program's output is kept: those on the smallest cases.
const WITH_OUTPUT: usize = 20;

/// How many different warnings on passed cases a team is told of.
const WARNINGS: usize = 3;

/// What every program faces.
pub(crate) struct Contest<'a> {
    pub assignment: &'a Assignment,
    pub cases: &'a [Arc<Case>],
    pub probes: Vec<Arc<Case>>,
    /// Names this process's logs.
    pub writer: String,
    /// Called after each case.
    pub tick: &'a (dyn Fn() -> Result<()> + Sync),
}

/// How one program did.
#[derive(Default)]
pub(crate) struct Showing {
    failed: Vec<Failed>,
    diagnosis: Option<results::Mutant>,
    /// Why, if it was given up on.
    given_up: Option<String>,
    notes: Vec<String>,
    made: usize,
    reused: usize,
}

impl Contest<'_> {
    /// How each program did, with the failures that the showings refer to.
    pub fn hold(&self, programs: &[&Program], jobs: usize) -> Result<(Vec<Showing>, Tally)> {
        let showings: Vec<_> = programs.iter().map(|_| OnceLock::new()).collect();
        let diagnoser = Diagnoser::new(self.assignment, self.cases);
        let tally = Mutex::default();
        schedule::share(jobs, programs.len(), |index| {
            let program = programs[index];
            let open = |folder| RunLog::open(folder, &self.writer).map(Arc::new);
            Ok(Trial {
                contest: self,
                program,
                log: program.logs.as_deref().map(open).transpose()?,
                diagnoser: &diagnoser,
                tally: &tally,
                showing: &showings[index],
                judgements: self.cases.iter().map(|_| OnceLock::new()).collect(),
                taken: AtomicUsize::new(0),
                judged: AtomicUsize::new(0),
            })
        })?;
        let showings = showings.into_iter().map(OnceLock::into_inner);
        let showings: Option<_> = showings.collect();
        let tally = std::mem::take(&mut *lock(&tally));
        Ok((showings.expect("the last case ends a trial"), tally))
    }
}

/// One program on its way through the cases.
struct Trial<'a> {
    contest: &'a Contest<'a>,
    program: &'a Program,
    log: Option<Arc<RunLog>>,
    diagnoser: &'a Diagnoser<'a>,
    tally: &'a Mutex<Tally>,
    showing: &'a OnceLock<Showing>,
    judgements: Vec<OnceLock<Judgement>>,
    taken: AtomicUsize,
    judged: AtomicUsize,
}

impl Batch for Trial<'_> {
    fn work(&self, started: &dyn Fn(), go_on: &dyn Fn() -> bool) -> Result<()> {
        let contest = self.contest;
        // A runner for each thread, so that its stream stops as soon as the thread moves on.
        let mut runner = Runner::new(contest.assignment, self.program.subject.clone())
            .giving_up_on(&contest.probes);
        if let Some(log) = &self.log {
            runner = runner.with_ledger(log.clone());
        }
        // Threads that join later find these in the log, and so agree on giving up.
        for probe in &contest.probes {
            runner.judge(probe)?;
        }
        started();
        while go_on() {
            let index = self.taken.fetch_add(1, SeqCst);
            let Some(case) = contest.cases.get(index) else {
                break;
            };
            let _ = self.judgements[index].set(runner.judge(case)?);
            (contest.tick)()?;
            if self.judged.fetch_add(1, SeqCst) + 1 == contest.cases.len() {
                let _ = self.showing.set(self.sum_up()?);
            }
        }
        Ok(())
    }

    fn left(&self) -> usize {
        let taken = self.taken.load(SeqCst);
        self.judgements.len().saturating_sub(taken)
    }
}

impl Trial<'_> {
    fn sum_up(&self) -> Result<Showing> {
        let judgements: Vec<_> = self.judgements.iter().filter_map(OnceLock::get).collect();
        let symptoms: Vec<_> = judgements.iter().copied().map(Symptom::of).collect();
        let mistake = self.diagnoser.diagnose(&symptoms)?;
        let mut showing = Showing {
            diagnosis: mistake.map(results::Mutant::making),
            notes: warnings(&judgements),
            made: self.log.as_ref().map_or(0, |log| log.made()),
            reused: self.log.as_ref().map_or(0, |log| log.reused()),
            ..Showing::default()
        };
        let mut seen = BTreeMap::new();
        for (index, (case, judgement)) in self.contest.cases.iter().zip(judgements).enumerate() {
            if judgement.verdict == Verdict::Pass {
                continue;
            }
            let could_run = self.program.subject.obstacle(case.input.kind).is_none();
            if judgement.verdict == Verdict::NotRun && could_run {
                showing.given_up = Some(judgement.cause.clone());
            }
            let failure = Failure::new(self.contest.assignment, case, judgement).given(mistake);
            let alike = seen.entry(judgement.verdict).or_insert(0);
            *alike += 1;
            showing.failed.push(Failed {
                case: index,
                failure: lock(self.tally).add(&failure, *alike <= WITH_OUTPUT),
            });
        }
        Ok(showing)
    }
}

/// The warnings on cases that passed, which no failure would show.
fn warnings(judgements: &[&Judgement]) -> Vec<String> {
    let passes = judgements.iter().filter(|one| one.verdict == Verdict::Pass);
    let mut counts = BTreeMap::new();
    for note in passes.flat_map(|pass| &pass.notes) {
        *counts.entry(note).or_insert(0) += 1;
    }
    let counts = counts.into_iter().take(WARNINGS);
    counts
        .map(|(note, count)| format!("on {}: {note}", counted(count, "case")))
        .collect()
}

impl Showing {
    /// Writes this into the record of a team that handed in the program.
    pub fn credit(&self, team: &mut Team) {
        team.failed.clone_from(&self.failed);
        team.diagnosis.clone_from(&self.diagnosis);
        team.notes.extend(self.notes.iter().cloned());
        if let Some(cause) = &self.given_up {
            team.status = Status::GivenUp;
            team.cause.clone_from(cause);
        }
    }

    pub fn count_in(&self, runs: &mut Runs) {
        runs.made += self.made;
        runs.reused += self.reused;
    }
}
