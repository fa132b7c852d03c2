//! Hunting many programs that pass a suite, for the fewest tests that fail those which are wrong.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::draw::Drawn;
use super::{Bounds, Finding, Survey, record_of, shrink};
use crate::harness::model::{Case, Verdict};
use crate::harness::record::Record;
use crate::harness::run::diagnosis::Culprit;
use crate::harness::run::runner::Runner;
use crate::harness::subject::Subject;

/// How often a proposed test is shrunk, each time heeding more of the programs that it has to fail.
const ROUNDS: usize = 4;

/// A program, by its index, with a verdict that it gets.
type Failing = (usize, Verdict);

/// A hunt of many programs.
pub(crate) struct Dragnet<'a> {
    pub survey: Survey<'a>,
    pub programs: &'a [Arc<dyn Subject>],
    pub seed: u64,
    /// The most cases of each kind.
    pub cases: usize,
    /// About the most runs of the programs. With no such bound, a wrong program runs on every case,
    /// since it may have more than one bug.
    pub runs: Option<usize>,
    /// How many runs may shrink the tests, of which none gets more than a third.
    pub shrinking: usize,
}

/// The tests that a suite lacks.
pub(crate) struct Holes {
    /// Each proposed test, as one of the programs fails it. The one that fails the most is first.
    pub record: Record,
    /// For each of those, all the programs that fail it, by index.
    pub fails: Vec<Vec<usize>>,
    pub tried: usize,
}

impl Dragnet<'_> {
    pub fn holes(&self) -> Result<Holes> {
        let (drawn, first_failures) = self.first_failures()?;
        let is_useful = |at: &usize| self.runs.is_none() || first_failures.contains(&Some(*at));
        let useful = Vec::from_iter((0..drawn.len()).filter(is_useful).map(|at| &drawn[at]));
        let cases = Vec::from_iter(useful.iter().map(|it| it.case.clone()));
        let all = Vec::from_iter(0..self.programs.len());
        let mut wrong = all.clone();
        wrong.retain(|&it| first_failures[it].is_some());
        // A program that had to be stopped is slow to run, and is known to be wrong.
        let shown = self.failings(&wrong, &cases, Verdict::is_limit)?;
        let chosen = fewest(&cases, &shown);
        let runs = self.shrinking / chosen.len().max(3);
        let smallest = |(at, needed): &(usize, Vec<_>)| self.smallest(useful[*at], needed, runs);
        let mut findings = self.survey.each("shrinking", &chosen, smallest)?;
        // A program that answers by chance may have passed since.
        findings.retain(|it| it.judgement.verdict.is_failure());

        let cases = Vec::from_iter(findings.iter().map(|it| it.case.clone()));
        let shown = self.failings(&all, &cases, |_| false)?;
        let (mut tests, mut fails) = (Vec::new(), Vec::new());
        for (at, _) in fewest(&cases, &shown) {
            let name = format!("hunt/proposed-{}", tests.len() + 1);
            tests.push((name, findings[at].clone(), Culprit::Unknown));
            fails.push(shown[at].iter().map(|it| it.0).collect());
        }
        Ok(Holes {
            record: record_of(self.survey.assignment, tests)?,
            fails,
            tried: drawn.len(),
        })
    }

    /// The cases that were drawn, and the first of them that each program fails.
    fn first_failures(&self) -> Result<(Vec<Drawn>, Vec<Option<usize>>)> {
        let (mut drawn, mut seen) = (Vec::new(), HashSet::new());
        let mut failures = vec![None; self.programs.len()];
        let (mut open, mut number) = (Vec::from_iter(0..self.programs.len()), 0);
        let budget = self.runs.unwrap_or(usize::MAX);
        let mut left = budget;
        while !open.is_empty() && number < self.cases && left > 0 {
            // To make a case takes about two runs.
            let cost = open.len() + 2;
            let size = (budget / 3 / cost + 1).max(5).min(self.cases - number);
            let wave = (self.survey).draw(self.seed, number..number + size, &mut seen)?;
            let cases = || wave.iter().map(|it| &it.case);
            let hunt = |&it: &usize| self.survey.first_failure(&self.programs[it], cases());
            for (&program, at) in open.iter().zip(self.survey.each("hunting", &open, hunt)?) {
                failures[program] = at.map(|at| drawn.len() + at);
            }
            open.retain(|&it| failures[it].is_none());
            (number, left) = (number + size, left.saturating_sub(size * cost));
            drawn.extend(wave);
        }
        Ok((drawn, failures))
    }

    /// For each case, how the programs `among` these fail it.
    fn failings(
        &self,
        among: &[usize],
        cases: &[Arc<Case>],
        enough: fn(Verdict) -> bool,
    ) -> Result<Vec<BTreeSet<Failing>>> {
        let verdicts = |&it: &usize| self.survey.verdicts(&self.programs[it], cases, enough);
        let rows = self.survey.each("comparing", among, verdicts)?;
        let column = |at: usize| {
            let verdicts = among.iter().zip(&rows);
            let verdicts = verdicts.filter_map(|(&program, row)| Some((program, *row.get(at)?)));
            verdicts.filter(|it| it.1.is_failure()).collect()
        };
        Ok((0..cases.len()).map(column).collect())
    }

    /// A case shrunk as far as it still shows all that it is `needed` for.
    fn smallest(&self, drawn: &Drawn, needed: &[Failing], runs: usize) -> Result<Finding> {
        let assignment = self.survey.assignment;
        let runner = |program: usize| Runner::new(assignment, self.programs[program].clone());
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
                runs,
            };
            let small = shrink(assignment, &first, &whole, drawn.origin.clone(), bounds)?;
            match lost(&small.case, &needed[1..])? {
                Some(failing) => heeded.push(failing),
                None => return Ok(small),
            }
        }
        Ok(whole)
    }
}

/// Few cases that together show all that any does, each with what none before it shows.
fn fewest(cases: &[Arc<Case>], shown: &[BTreeSet<Failing>]) -> Vec<(usize, Vec<Failing>)> {
    let mut left = BTreeSet::from_iter(shown.iter().flatten().copied());
    let next = || {
        let new = |at: usize| Vec::from_iter(shown[at].intersection(&left).copied());
        let merit = |&at: &usize| (Reverse(new(at).len()), cases[at].input.bulk());
        let best = (0..cases.len()).min_by_key(merit)?;
        let new = Some(new(best)).filter(|it| !it.is_empty())?;
        left.retain(|it| !shown[best].contains(it));
        Some((best, new))
    };
    std::iter::from_fn(next).collect()
}
