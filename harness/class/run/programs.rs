//! Taking each program through the cases, and summing up how it did.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result};

use super::failures::Tally;
use super::repeats;
use super::schedule;
use crate::harness::assignment::Assignment;
use crate::harness::class::bugs::Surveyor;
use crate::harness::class::prepare::{Owner, Prepared, Program, Submission};
use crate::harness::class::results::{Failed, Failure, Runs, STAFF};
use crate::harness::class::store::verdicts::{Origin, VerdictLog};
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
    pub flags: Vec<String>,
    pub runs: Runs,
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
    let open = |index: usize| {
        let program = &prepared.programs[index];
        let (submission, logs) = of_a_team(program, prepared)?.unzip();
        let runner = Runner::new(assignment, program.subject.clone());
        let mut runner = runner.giving_up_on_tests(probes.iter().copied());
        if let Some([first, _]) = &logs {
            runner = runner.with_ledger(first.clone());
        }
        Ok(ProgramRun {
            assignment,
            cases,
            hidden: &hidden,
            runner,
            program,
            submission,
            surveyor,
            logs,
            session: &session,
            tally: &tally,
            summary: &summaries[index],
            judgements: cases.iter().map(|_| OnceLock::new()).collect(),
            judged: AtomicUsize::new(0),
        })
    };
    let size = [summaries.len(), cases.len()];
    schedule::work_through(jobs, size, open, |run, cases| run.work(cases, tick))
        .map_err(|error| prepared.pool.by_name(error))?;
    let summaries: Option<_> = summaries.into_iter().map(OnceLock::into_inner).collect();
    let tally = std::mem::take(&mut *lock(&tally));
    Ok((summaries.expect("a program's last case sums it up"), tally))
}

/// The logs of a team's first runs and of its second.
type Logs = [Arc<VerdictLog>; 2];

/// The first submission that has a program, and its logs. The staff's program has neither.
fn of_a_team<'a>(
    program: &Program,
    prepared: &'a Prepared,
) -> Result<Option<(&'a Submission, Logs)>> {
    let Owner::Teams {
        places, verdicts, ..
    } = &program.owner
    else {
        return Ok(None);
    };
    let submission @ Submission { team, .. } = &prepared.submissions[places[0]];
    let (writer, assignment) = (prepared.shard.label(), &prepared.staff.assignment);
    let open = |folder| VerdictLog::open(folder, &writer, team, assignment).map(Arc::new);
    let logs = [open(&verdicts[0])?, open(&verdicts[1])?];
    Ok(Some((submission, logs)))
}

/// One program on its way through the cases.
struct ProgramRun<'a> {
    assignment: &'a Assignment,
    cases: &'a [Arc<Case>],
    hidden: &'a HashSet<usize>,
    runner: Runner,
    program: &'a Program,
    submission: Option<&'a Submission>,
    surveyor: &'a Surveyor<'a>,
    logs: Option<Logs>,
    session: &'a Session<'a>,
    tally: &'a Mutex<Tally>,
    summary: &'a OnceLock<Summary>,
    judgements: Vec<OnceLock<Judgement>>,
    judged: AtomicUsize,
}

impl ProgramRun<'_> {
    fn work(
        &self,
        cases: &mut dyn Iterator<Item = usize>,
        tick: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        // A runner for each thread, so that its stream stops as soon as the thread moves on.
        let runner = self.runner.sibling();
        let team = self.submission.map_or(STAFF, |it| &it.team);
        let whose = || format!("cannot judge the program of {team}");
        for index in cases {
            let judgement = runner.judge(&self.cases[index]).with_context(whose)?;
            let _ = self.judgements[index].set(judgement);
            tick()?;
            if self.judged.fetch_add(1, SeqCst) + 1 == self.cases.len() {
                let _ = self.summary.set(self.sum_up(&runner).with_context(whose)?);
            }
        }
        Ok(())
    }

    fn sum_up(&self, runner: &Runner) -> Result<Summary> {
        let judgements = self.judgements.iter().filter_map(OnceLock::get);
        let mut record = self.session.record(judgements.cloned().collect())?;
        let mut summary = Summary {
            diagnosis: sole_mistake(&record),
            ..Summary::default()
        };
        let mut variation = None;
        if let Some([first, second]) = &self.logs {
            let again = Runner::new(self.assignment, self.program.subject.clone());
            let again = again.unstreamed().with_ledger(second.clone());
            summary.runs.made = first.count(Origin::Made);
            summary.runs.reused = first.count(Origin::Reused);
            variation = repeats::variation(&again, self.cases, &record)?;
            summary.runs.repeated = second.count(Origin::Made);
        }
        summary.flags.extend(variation.clone());
        let doubts = record.cases.iter().filter(|it| it.judgement.is_doubtful);
        if let doubts @ 1.. = doubts.count() {
            summary.flags.push(format!(
                "a busy machine may be to blame for its failure on {}, which the next run tries again",
                counted(doubts, "case")
            ));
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
            let cases = counted(cases.len(), "case");
            summary.notes.push(format!("on {cases}: {note}"));
        }
        summary.notes.extend(variation);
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
