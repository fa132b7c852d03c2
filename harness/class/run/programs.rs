//! Taking each program through the cases, and summing up how it did.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result};

use super::failures::Tally;
use super::repeats;
use super::schedule::{self, Batch};
use crate::harness::assignment::Assignment;
use crate::harness::class::bugs::Surveyor;
use crate::harness::class::prepare::{Owner, Prepared, Program, Submission};
use crate::harness::class::results::{Failed, Failure, STAFF};
use crate::harness::class::store::verdicts::VerdictLog;
use crate::harness::model::{Case, Cause, Judgement, Verdict};
use crate::harness::os::lock;
use crate::harness::record::{Blame, CaseResult, Mutant, Record};
use crate::harness::run::diagnosis::Symptom;
use crate::harness::run::runner::Runner;
use crate::harness::run::session::{Detail, Effort, Session};
use crate::text::counted;

/// For how many failures of each verdict a program's output is kept: those on the smallest cases.
const WITH_OUTPUT: usize = 20;

/// How many different warnings on passed cases a team is told of.
const WARNINGS: usize = 3;

/// How one program did.
#[derive(Default)]
pub(super) struct Summary {
    pub failed: Vec<Failed>,
    pub diagnosis: Option<Mutant>,
    pub diagnoses: Vec<Mutant>,
    /// Why, if it was given up on.
    pub given_up: Option<String>,
    pub notes: Vec<String>,
    /// How its answers vary from run to run, if they do.
    pub variation: Option<String>,
    /// On how many cases the machine may be to blame for its failure.
    pub doubts: usize,
    pub repeated: usize,
    pub made: usize,
    pub reused: usize,
}

/// How each program did, with the failures that the summaries refer to. `tick` follows each case.
pub(super) fn run_all(
    prepared: &Prepared,
    surveyor: &Surveyor<'_>,
    jobs: usize,
    tick: &(dyn Fn() -> Result<()> + Sync),
) -> Result<(Vec<Summary>, Tally)> {
    let (assignment, cases) = (&prepared.staff.assignment, &prepared.pool.cases);
    let summaries: Vec<_> = prepared.programs.iter().map(|_| OnceLock::new()).collect();
    let probes = prepared.pool.probes();
    let hidden = prepared.pool.hidden(&assignment.course.scheme);
    let effort = Effort {
        detail: Detail::Bare,
        ..Effort::default()
    };
    let session = Session::new(assignment, cases, effort);
    let tally = Mutex::default();
    schedule::work_through(jobs, summaries.len(), |index| {
        let program = &prepared.programs[index];
        let (log, repeats) = logs_of(program, prepared)?.unzip();
        let runner = Runner::new(assignment, program.subject.clone());
        let mut runner = runner.giving_up_on_tests(probes.iter().copied());
        if let Some(log) = &log {
            runner = runner.with_ledger(log.clone());
        }
        Ok(ProgramRun {
            assignment,
            cases,
            hidden: &hidden,
            runner,
            tick,
            program,
            submission: match &program.owner {
                Owner::Teams { places, .. } => Some(&prepared.submissions[places[0]]),
                Owner::Staff => None,
            },
            surveyor,
            log,
            repeats,
            session: &session,
            tally: &tally,
            summary: &summaries[index],
            judgements: cases.iter().map(|_| OnceLock::new()).collect(),
            taken: AtomicUsize::new(0),
            judged: AtomicUsize::new(0),
        })
    })
    .map_err(|error| prepared.pool.by_name(error))?;
    let summaries: Option<_> = summaries.into_iter().map(OnceLock::into_inner).collect();
    let tally = std::mem::take(&mut *lock(&tally));
    Ok((summaries.expect("a program's last case sums it up"), tally))
}

/// The logs of a team's first runs and of its second.
fn logs_of(
    program: &Program,
    prepared: &Prepared,
) -> Result<Option<(Arc<VerdictLog>, Arc<VerdictLog>)>> {
    let Owner::Teams {
        places, verdicts, ..
    } = &program.owner
    else {
        return Ok(None);
    };
    let team = &prepared.submissions[places[0]].team;
    let (writer, assignment) = (prepared.shard.label(), &prepared.staff.assignment);
    let open = |folder| VerdictLog::open(folder, &writer, team, assignment).map(Arc::new);
    Ok(Some((open(&verdicts[0])?, open(&verdicts[1])?)))
}

/// One program on its way through the cases.
struct ProgramRun<'a> {
    assignment: &'a Assignment,
    cases: &'a [Arc<Case>],
    hidden: &'a HashSet<usize>,
    runner: Runner,
    tick: &'a (dyn Fn() -> Result<()> + Sync),
    program: &'a Program,
    /// The first that has it. The staff's program has none.
    submission: Option<&'a Submission>,
    surveyor: &'a Surveyor<'a>,
    log: Option<Arc<VerdictLog>>,
    repeats: Option<Arc<VerdictLog>>,
    session: &'a Session<'a>,
    tally: &'a Mutex<Tally>,
    summary: &'a OnceLock<Summary>,
    judgements: Vec<OnceLock<Judgement>>,
    taken: AtomicUsize,
    judged: AtomicUsize,
}

impl Batch for ProgramRun<'_> {
    fn work(&self, started: &dyn Fn(), go_on: &dyn Fn() -> bool) -> Result<()> {
        // A runner for each thread, so that its stream stops as soon as the thread moves on.
        let runner = self.runner.sibling();
        let team = self.submission.map_or(STAFF, |it| &it.team);
        let whose = || format!("cannot judge the program of {team}");
        started();
        while go_on() {
            let index = self.taken.fetch_add(1, SeqCst);
            let Some(case) = self.cases.get(index) else {
                break;
            };
            let _ = self.judgements[index].set(runner.judge(case).with_context(whose)?);
            (self.tick)()?;
            if self.judged.fetch_add(1, SeqCst) + 1 == self.cases.len() {
                let _ = self.summary.set(self.sum_up(&runner).with_context(whose)?);
            }
        }
        Ok(())
    }

    fn left(&self) -> usize {
        let taken = self.taken.load(SeqCst);
        self.judgements.len().saturating_sub(taken)
    }
}

impl ProgramRun<'_> {
    fn sum_up(&self, runner: &Runner) -> Result<Summary> {
        let judgements = self.judgements.iter().filter_map(OnceLock::get);
        let mut record = self.session.record(judgements.cloned().collect())?;
        let is_doubtful = |result: &&CaseResult| result.judgement.is_doubtful;
        let mut summary = Summary {
            diagnosis: sole_mistake(&record),
            doubts: record.cases.iter().filter(is_doubtful).count(),
            made: self.log.as_ref().map_or(0, |log| log.made()),
            reused: self.log.as_ref().map_or(0, |log| log.reused()),
            ..Summary::default()
        };
        if let Some(log) = &self.repeats {
            let again = Runner::new(self.assignment, self.program.subject.clone());
            let again = again.unstreamed().with_ledger(log.clone());
            summary.variation = repeats::variation(&again, self.cases, &record)?;
            summary.repeated = log.made();
        }
        if let Some(submission) = self.submission {
            (self.surveyor).observe(&submission.collected.hash, &record, runner);
        }
        let mut seen = BTreeMap::new();
        for (index, (case, result)) in self.cases.iter().zip(&mut record.cases).enumerate() {
            let judgement = &result.judgement;
            if judgement.verdict == Verdict::Pass {
                // Its warnings go to the team.
                if self.hidden.contains(&index) {
                    *result = result.withheld(String::new());
                }
                continue;
            } else if judgement.cause == Cause::GivenUp {
                summary.given_up = Some(judgement.message.clone());
            }
            let alike = seen.entry(judgement.verdict).or_insert(0);
            *alike += 1;
            let mut tally = lock(self.tally);
            summary.failed.push(Failed {
                case: index,
                answer: judgement.fingerprint(),
                failure: match result.failure.take() {
                    Some(it) => tally.add(self.assignment, case, it, *alike <= WITH_OUTPUT),
                    None => tally.insert(Failure::unrun(judgement.verdict, &judgement.message)),
                },
            });
        }
        for (note, cases) in record.warnings().into_iter().take(WARNINGS) {
            summary
                .notes
                .push(format!("on {}: {note}", counted(cases.len(), "case")));
        }
        summary.diagnoses = record.mistakes;
        Ok(summary)
    }
}

/// The one mistake that explains every failure which could tell of one, if one does.
fn sole_mistake(record: &Record) -> Option<Mutant> {
    let is_explained = |result: &CaseResult| match &result.failure {
        Some(failure) if matches!(failure.blame, Blame::Mistake { .. }) => true,
        _ => !Symptom::of(&result.judgement).is_failure(),
    };
    match &record.mistakes[..] {
        [only] if record.cases.iter().all(is_explained) => Some(only.clone()),
        _ => None,
    }
}
