//! Telling a hunt's bugs apart, so that each has one finding.

use anyhow::Result;

use super::finding::{Finding, Signature, name_for, record_of};
use super::{Bounds, Haul, shrink};
use crate::harness::assignment::Assignment;
use crate::harness::assignment::oracle::Cost;
use crate::harness::record::{Blame, bugs};
use crate::harness::run::diagnosis::{Culprit, Diagnosis, Symptom, symptom_of};
use crate::harness::run::runner::Runner;
use crate::harness::run::session::{Effort, Session, explain};

/// How many failures a diagnosis goes by, and how many passes.
const REMEMBERED: usize = 600;
/// The same where each question to a mutant starts a process.
const REMEMBERED_FOR_PROGRAMS: usize = 30;
/// How many bytes of input those may have, since long inputs are slow to solve.
const REMEMBERED_BYTES: usize = 1 << 20;
/// How many times as many failures a bug needs to take in those that only may be its own.
const MANY_TIMES: usize = 4;

/// The first cases that a hunt tried, with what the subject did.
#[derive(Default)]
pub(super) struct Memory {
    trials: Vec<(Finding, Option<Signature>)>,
    /// The number and the bytes of the passes, and of the failures.
    used: [(usize, usize); 2],
}

impl Memory {
    /// Whether it would keep another failure, or else another pass.
    pub fn has_room(&self, assignment: &Assignment, is_failure: bool) -> bool {
        let most = match assignment.oracle.cost() {
            Cost::FunctionCall => REMEMBERED,
            Cost::Process => REMEMBERED_FOR_PROGRAMS,
        };
        let (count, bytes) = self.used[usize::from(is_failure)];
        count < most && bytes < REMEMBERED_BYTES
    }

    /// Keeps a case if there is room. Only a failure has a signature.
    pub fn offer(
        &mut self,
        assignment: &Assignment,
        trial: &Finding,
        signature: Option<Signature>,
    ) {
        if self.has_room(assignment, signature.is_some()) {
            let (count, bytes) = &mut self.used[usize::from(signature.is_some())];
            *count += 1;
            *bytes += trial.case.input.canonical.len();
            self.trials.push((trial.clone(), signature));
        }
    }
}

/// A failure that may stand for its bug.
struct Example {
    finding: Finding,
    culprit: Culprit,
    blame: Blame,
    is_shrunk: bool,
}

impl Example {
    /// Orders examples from the best.
    fn merit(&self) -> impl Ord + use<> {
        let bulk = self.finding.case.input.bulk();
        (self.culprit.is_mixed(), !self.is_shrunk, bulk)
    }
}

impl Haul {
    /// Diagnoses the subject, and records one finding for each bug.
    pub(super) fn diagnose(
        &mut self,
        mut findings: Vec<Finding>,
        memory: Memory,
        assignment: &Assignment,
        runner: &Runner,
    ) -> Result<()> {
        let shrunk = findings.len();
        // A finding now counts only for the failures that are not remembered.
        for finding in &mut findings {
            let signature = Some(finding.signature(assignment));
            let alike = memory.trials.iter().filter(|trial| trial.1 == signature);
            finding.count = finding.count.saturating_sub(alike.count());
        }
        findings.extend(memory.trials.into_iter().map(|(trial, _)| trial));
        let cases: Vec<_> = findings.iter().map(|one| one.case.clone()).collect();
        let session = Session::new(assignment, &cases, Effort::default());
        let diagnosis = session.diagnose(findings.iter().map(|one| &one.judgement))?;

        let failures = findings.into_iter().enumerate();
        let failures = failures.filter(|(_, one)| one.judgement.verdict.is_failure());
        let mut best = best_of_each_bug(failures.map(|(index, finding)| {
            let culprit = diagnosis.culprit(index).clone();
            Example {
                blame: explain(assignment, &finding.case, &finding.judgement, &culprit).blame,
                is_shrunk: index < shrunk,
                finding,
                culprit,
            }
        }));
        fold_in_stragglers(&mut best);
        for example in best.iter_mut().filter(|it| !it.is_shrunk) {
            shrink_within_its_bug(example, &diagnosis, assignment, runner)?;
        }
        best.sort_by_key(|example| (example.blame.rank(example.finding.count), example.merit()));
        self.counts = best.iter().map(|it| it.finding.count).collect();
        let named = |example: Example| {
            let mut signature = example.finding.signature(assignment);
            if example.culprit != Culprit::Unknown {
                signature.2 = example.culprit.rule().map(|rule| rule.name());
            }
            (name_for(signature), example.finding, example.culprit)
        };
        self.record = record_of(assignment, best.into_iter().map(named))?;
        Ok(())
    }
}

/// The best example of each bug, with the count of them all.
fn best_of_each_bug(all: impl Iterator<Item = Example>) -> Vec<Example> {
    let blamed = all.map(|one| (one.blame.clone(), one));
    let bugs = bugs(blamed, |_| None, Example::merit);
    let best = bugs.into_iter().map(|mut bug| {
        let count: usize = bug.failures.iter().map(|one| one.finding.count).sum();
        let mut best = bug.failures.swap_remove(0);
        best.finding.count = count.max(1);
        best
    });
    best.collect()
}

/// Counts a few failures that may break a blamed rule with the many that do.
///
/// Among a hunt's many cases, some failures of any bug happen to look like another's.
fn fold_in_stragglers(bugs: &mut Vec<Example>) {
    for index in (0..bugs.len()).rev() {
        let (Culprit::Candidates(rules), few) = (&bugs[index].culprit, bugs[index].finding.count)
        else {
            continue;
        };
        let takes_them = |bug: &Example| {
            let is_candidate = bug.culprit.rule().is_some_and(|rule| rules.contains(&rule));
            is_candidate && bug.finding.count >= MANY_TIMES * few
        };
        if let Some(host) = bugs.iter().position(takes_them) {
            bugs[host].finding.count += few;
            bugs.remove(index);
        }
    }
}

/// Shrinks a bug that another hid, by failing in the same way. It must not turn into that other.
fn shrink_within_its_bug(
    example: &mut Example,
    diagnosis: &Diagnosis,
    assignment: &Assignment,
    runner: &Runner,
) -> Result<()> {
    let bug = example.culprit.mistake();
    let bounds = Bounds {
        keeps: &|case| bug.map_or(Ok(true), |bug| assignment.catches(case, bug)),
        ..Bounds::default()
    };
    let shrunk = shrink(assignment, runner, &example.finding, None, bounds)?;
    let seen = Symptom::of(&shrunk.judgement);
    let mut givers = Vec::new();
    for mistake in diagnosis.mistakes() {
        givers
            .extend((symptom_of(assignment, &[mistake], &shrunk.case)? == seen).then_some(mistake));
    }
    if givers == example.culprit.mistake().as_slice() {
        example.finding = shrunk;
    }
    Ok(())
}
