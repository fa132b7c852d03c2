//! Running many programs on an assignment's cases, with progress shown.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::draw::{Drawn, Ticket};
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Verdict};
use crate::harness::os::parallel;
use crate::harness::run::runner::Runner;
use crate::harness::subject::Subject;

#[derive(Clone, Copy)]
pub(crate) struct Survey<'a> {
    pub assignment: &'a Assignment,
    pub jobs: usize,
    /// Makes a bar for a named step of this many pieces.
    pub progress: fn(&str, Option<usize>) -> ProgressBar,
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

    /// The index of the first of these cases that a program fails.
    pub fn first_failure<'c>(
        &self,
        program: &Arc<dyn Subject>,
        cases: impl IntoIterator<Item = &'c Arc<Case>>,
    ) -> Result<Option<usize>> {
        let verdicts = self.verdicts(program, cases, Verdict::is_failure)?;
        Ok(verdicts.iter().position(|it| it.is_failure()))
    }
}
