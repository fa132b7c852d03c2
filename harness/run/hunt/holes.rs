//! Hunting many programs that pass a suite, for the fewest tests that fail those which are wrong.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::draw::Drawn;
use super::finding::name_for;
use super::{Bounds, Finding, Ticket, shrink};
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Verdict};
use crate::harness::os::parallel;
use crate::harness::record::Record;
use crate::harness::run::diagnosis::{Culprit, Diagnosis};
use crate::harness::run::runner::Runner;
use crate::harness::run::session::{Effort, Session};
use crate::harness::subject::Subject;

/// How many runs may shrink a proposed test, where each starts a process.
const SHRINKING: usize = 40;
/// How often that is done, each time heeding more of the programs that the test has to fail.
const ROUNDS: usize = 4;
/// How many calls cost as much as one process.
const CALLS: usize = 10;

/// A program, by its index, with a verdict that it gets.
type Failing = (usize, Verdict);
/// A program and the first case that it fails, each by its index.
type Caught = (usize, usize);

/// Runs many programs on an assignment's cases, and shows its progress.
#[derive(Clone, Copy)]
pub(crate) struct Survey<'a> {
    pub assignment: &'a Assignment,
    pub jobs: usize,
    /// Makes a bar for a named step of this many pieces.
    pub progress: fn(&str, Option<usize>) -> ProgressBar,
}

/// How far to look.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub seed: u64,
    /// The most cases of each kind.
    pub cases: usize,
    /// About the most processes to start. With no such bound, a wrong program runs on every case,
    /// since it may have more than one bug.
    pub runs: Option<usize>,
}

/// The tests that a suite lacks.
pub(crate) struct Holes {
    /// Each proposed test, as one of the programs fails it. The one that fails the most is first.
    pub record: Record,
    /// For each of those, all the programs that fail it, by index.
    pub fails: Vec<Vec<usize>>,
    pub tried: usize,
}

impl Survey<'_> {
    /// Does a named step's work on each of its pieces.
    pub fn each<'t, T: Sync, R: Send>(
        &self,
        step: &str,
        pieces: &'t [T],
        work: impl Fn(&'t T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let bar = (self.progress)(step, Some(pieces.len()));
        parallel::map(self.jobs, pieces, |it| work(it).inspect(|_| bar.inc(1)))
    }

    /// The cases of the suite's valid tests, the smallest first.
    pub fn suite(&self) -> Result<Vec<Arc<Case>>> {
        let (assignment, tests) = (self.assignment, self.assignment.suite()?.tests);
        let validate = |test| assignment.validate(test, assignment.case_name(test));
        let all = self.each("validating", &tests, validate)?;
        let mut cases = Vec::from_iter(all.iter().filter_map(|it| it.as_case().cloned()));
        ensure!(
            !cases.is_empty(),
            "the suite of {} has no valid test: `testfest check` says why",
            assignment.name
        );
        cases.sort_by_key(|case| case.input.bulk());
        Ok(cases)
    }

    /// The generated cases with these numbers, less any that are `seen`.
    pub fn draw(
        &self,
        seed: u64,
        numbers: Range<usize>,
        seen: &mut HashSet<u64>,
    ) -> Result<Vec<Drawn>> {
        let kinds = self.assignment.kinds_to_draw();
        let tickets = |number| kinds.iter().map(move |&kind| Ticket { seed, kind, number });
        let tickets = Vec::from_iter(numbers.flat_map(tickets));
        let drawn = self.each("making cases", &tickets, |it| it.draw(self.assignment))?;
        let is_new =
            |it: &Drawn| !it.case.input.is_random && seen.insert(it.case.input.fingerprint());
        Ok(drawn.into_iter().flatten().filter(is_new).collect())
    }

    /// A program's verdicts on some cases, up to the first that is `enough`.
    pub fn verdicts<'c>(
        &self,
        program: &Arc<dyn Subject>,
        cases: impl IntoIterator<Item = &'c Arc<Case>>,
        enough: fn(Verdict) -> bool,
    ) -> Result<Vec<Verdict>> {
        let (runner, mut verdicts) = (Runner::new(self.assignment, program.clone()), Vec::new());
        for case in cases {
            let verdict = runner.judge(case)?.verdict;
            verdicts.push(verdict);
            if enough(verdict) {
                break;
            }
        }
        Ok(verdicts)
    }

    pub fn passes(&self, program: &Arc<dyn Subject>, cases: &[Arc<Case>]) -> Result<bool> {
        let verdicts = self.verdicts(program, cases, Verdict::is_failure)?;
        Ok(!verdicts.iter().any(|it| it.is_failure()))
    }

    pub fn holes(&self, programs: &[Arc<dyn Subject>], reach: Reach) -> Result<Holes> {
        let (drawn, wrong) = self.first_failures(programs, reach)?;
        let is_useful = |at: &usize| reach.runs.is_none() || wrong.iter().any(|it| it.1 == *at);
        let useful = Vec::from_iter((0..drawn.len()).filter(is_useful).map(|at| &drawn[at]));
        let cases = Vec::from_iter(useful.iter().map(|it| it.case.clone()));
        let wrong = Vec::from_iter(wrong.iter().map(|it| it.0));
        // A program that had to be stopped is slow to run, and is known to be wrong.
        let shown = self.failings(programs, &wrong, &cases, Verdict::is_limit)?;
        let findings = self.each("shrinking", &fewest(&cases, &shown), |(at, needed)| {
            self.smallest(programs, useful[*at], needed)
        })?;

        let cases = Vec::from_iter(findings.iter().map(|it| it.case.clone()));
        let mut shown =
            self.failings(programs, &Vec::from_iter(0..programs.len()), &cases, |_| {
                false
            })?;
        // A program that answers by chance may have passed since.
        (shown.iter_mut().zip(&findings))
            .filter(|(_, it)| !it.judgement.verdict.is_failure())
            .for_each(|(shown, _)| shown.clear());
        let (mut cases_kept, mut judgements, mut fails) = (Vec::new(), Vec::new(), Vec::new());
        for (at, _) in fewest(&cases, &shown) {
            let name = name_for(self.assignment, findings[at].signature(self.assignment));
            cases_kept.push(Arc::new(Case {
                name,
                ..Case::clone(&cases[at])
            }));
            judgements.push(findings[at].judgement.clone());
            fails.push(shown[at].iter().map(|it| it.0).collect());
        }
        let culprits = vec![Culprit::Unknown; fails.len()];
        let session = Session::new(self.assignment, &cases_kept, Effort::default());
        Ok(Holes {
            record: session.record_with(judgements, &Diagnosis { culprits })?,
            fails,
            tried: drawn.len(),
        })
    }

    /// The cases that were drawn, and the wrong programs.
    fn first_failures(
        &self,
        programs: &[Arc<dyn Subject>],
        reach: Reach,
    ) -> Result<(Vec<Drawn>, Vec<Caught>)> {
        let (mut drawn, mut wrong, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let budget = reach
            .runs
            .map_or(usize::MAX, |runs| self.as_costly_as(runs));
        let (mut open, mut number, mut spent) = (Vec::from_iter(0..programs.len()), 0, 0);
        while !open.is_empty() && number < reach.cases && spent < budget {
            // To make a case takes about two runs.
            let cost = open.len() + 2;
            let size = (budget / 4 / cost).max(5).min(reach.cases - number);
            let wave = self.draw(reach.seed, number..number + size, &mut seen)?;
            let failures = self.each("hunting", &open, |&it| {
                let cases = wave.iter().map(|it| &it.case);
                let verdicts = self.verdicts(&programs[it], cases, Verdict::is_failure)?;
                let at = verdicts.iter().position(|it| it.is_failure());
                Ok(at.map(|at| (it, drawn.len() + at)))
            })?;
            wrong.extend(failures.into_iter().flatten());
            open.retain(|it| wrong.iter().all(|(other, _)| other != it));
            (number, spent) = (number + size, spent + size * cost);
            drawn.extend(wave);
        }
        Ok((drawn, wrong))
    }

    /// For each case, how the programs `among` these fail it.
    fn failings(
        &self,
        programs: &[Arc<dyn Subject>],
        among: &[usize],
        cases: &[Arc<Case>],
        enough: fn(Verdict) -> bool,
    ) -> Result<Vec<BTreeSet<Failing>>> {
        let rows = self.each("comparing", among, |&it| {
            self.verdicts(&programs[it], cases, enough)
        })?;
        let column = |at: usize| {
            let verdicts = among.iter().zip(&rows);
            let verdicts = verdicts.filter_map(|(&program, row)| Some((program, *row.get(at)?)));
            verdicts.filter(|it| it.1.is_failure()).collect()
        };
        Ok((0..cases.len()).map(column).collect())
    }

    /// A case shrunk as far as it still shows all that it is `needed` for.
    fn smallest(
        &self,
        programs: &[Arc<dyn Subject>],
        drawn: &Drawn,
        needed: &[Failing],
    ) -> Result<Finding> {
        let runner = |program: usize| Runner::new(self.assignment, programs[program].clone());
        let lost = |case: &Case, among: &[Failing]| -> Result<Option<Failing>> {
            for &(program, verdict) in among {
                if runner(program).judge(case)?.verdict != verdict {
                    return Ok(Some((program, verdict)));
                }
            }
            Ok(None)
        };
        let (first, mut heeded) = (runner(needed[0].0), Vec::new());
        let whole = Finding {
            judgement: first.judge(&drawn.case)?,
            case: drawn.case.clone(),
            count: needed.len(),
        };
        for _ in 0..ROUNDS {
            let bounds = Bounds {
                keeps: &|case| Ok(lost(case, &heeded)?.is_none()),
                runs: self.as_costly_as(SHRINKING),
            };
            let small = shrink(
                self.assignment,
                &first,
                &whole,
                drawn.origin.clone(),
                bounds,
            )?;
            match lost(&small.case, &needed[1..])? {
                Some(failing) => heeded.push(failing),
                None => return Ok(small),
            }
        }
        Ok(whole)
    }

    /// How many runs cost as much as this many processes.
    fn as_costly_as(&self, processes: usize) -> usize {
        processes * self.assignment.format.scripted().map_or(1, |_| CALLS)
    }
}

/// Few cases that together show all that any does, each with what none before it shows.
fn fewest(cases: &[Arc<Case>], shown: &[BTreeSet<Failing>]) -> Vec<(usize, Vec<Failing>)> {
    let (mut left, mut chosen) = (
        BTreeSet::from_iter(shown.iter().flatten().copied()),
        Vec::new(),
    );
    while !left.is_empty() {
        let new = |at: usize| Vec::from_iter(shown[at].intersection(&left).copied());
        let merit = |&at: &usize| (Reverse(new(at).len()), cases[at].input.bulk());
        let best = (0..cases.len()).min_by_key(merit).map(|at| (at, new(at)));
        best.iter()
            .flat_map(|it| &it.1)
            .for_each(|it| _ = left.remove(it));
        chosen.extend(best);
    }
    chosen
}
