//! Telling a hunt's bugs apart, so that each has one finding.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::Result;

use super::finding::{Finding, Signature, name_for};
use super::{Haul, shrink};
use crate::harness::assignment::Assignment;
use crate::harness::assignment::oracle::Cost;
use crate::harness::model::Verdict;
use crate::harness::run::diagnosis::{Cause, Diagnoser, Diagnosis, Observation, symptom_of};
use crate::harness::run::runner::Runner;
use crate::mutant::Mistake;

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
    cause: Cause,
    is_shrunk: bool,
}

/// What the failures of one bug have in common.
#[derive(PartialEq)]
enum Bug {
    Known(&'static Mistake),
    Judged(Cause),
    Undiagnosed(Signature),
}

impl Example {
    fn bug(&self, assignment: &Assignment) -> Bug {
        match &self.cause {
            Cause::Mistake { mistake, .. } => Bug::Known(mistake),
            Cause::Unknown => Bug::Undiagnosed(self.finding.signature(assignment)),
            cause => Bug::Judged(cause.clone()),
        }
    }

    /// Orders examples from the best.
    fn merit(&self) -> impl Ord + use<> {
        let bulk = self.finding.case.input.bulk();
        (self.cause.is_mixed(), !self.is_shrunk, bulk)
    }

    /// Orders bugs from the likeliest root cause.
    fn rank(&self) -> impl Ord + use<> {
        let Finding {
            judgement, count, ..
        } = &self.finding;
        let is_wrong = judgement.verdict == Verdict::Wrong;
        let certainty = match self.cause {
            _ if is_wrong && judgement.difference().is_none() => 0,
            _ if judgement.verdict == Verdict::NotRun => 0,
            Cause::Mistake { .. } => 1,
            Cause::Rule(_) => 2,
            Cause::Candidates(_) => 3,
            Cause::Unknown => 4,
        };
        (certainty, Reverse(*count))
    }
}

impl Haul {
    /// Diagnoses the subject, and leaves one finding for each bug.
    pub(super) fn diagnose(
        &mut self,
        memory: Memory,
        assignment: &Assignment,
        runner: &Runner,
    ) -> Result<()> {
        if self.findings.is_empty() {
            return Ok(());
        }
        let shrunk = self.findings.len();
        // A finding now counts only for the failures that are not remembered.
        for finding in &mut self.findings {
            let signature = Some(finding.signature(assignment));
            let alike = memory.trials.iter().filter(|trial| trial.1 == signature);
            finding.count = finding.count.saturating_sub(alike.count());
        }
        let remembered = memory.trials.into_iter().map(|(trial, _)| trial);
        let all: Vec<_> = self.findings.drain(..).chain(remembered).collect();
        let cases: Vec<_> = all.iter().map(|one| one.case.clone()).collect();
        let observations = all.iter().map(|one| Observation::of(&one.judgement));
        let diagnosis =
            Diagnoser::new(assignment, &cases).diagnose(&observations.collect::<Vec<_>>())?;

        let examples = all.into_iter().enumerate().map(|(index, finding)| Example {
            finding,
            cause: diagnosis.cause(index).clone(),
            is_shrunk: index < shrunk,
        });
        let failures = examples.filter(|one| one.finding.judgement.verdict.is_failure());
        let mut best = best_of_each_bug(assignment, failures);
        fold_in_stragglers(&mut best);
        for example in &mut best {
            if !example.is_shrunk {
                shrink_within_its_bug(example, &diagnosis, assignment, runner)?;
            }
            let (kind, verdict, rule) = example.finding.signature(assignment);
            let rule = match &example.cause {
                Cause::Unknown => rule,
                cause => cause.rule().map(|rule| rule.name()),
            };
            Arc::make_mut(&mut example.finding.case).name =
                name_for(assignment, (kind, verdict, rule));
        }
        best.sort_by_key(|example| (example.rank(), example.merit()));
        let parts = best.into_iter().map(|one| (one.finding, one.cause));
        (self.findings, self.diagnosis.causes) = parts.unzip();
        Ok(())
    }
}

/// The best example of each bug, with the count of them all.
fn best_of_each_bug(assignment: &Assignment, all: impl Iterator<Item = Example>) -> Vec<Example> {
    let mut best: Vec<(Bug, Example)> = Vec::new();
    for example in all {
        let bug = example.bug(assignment);
        let Some((_, kept)) = best.iter_mut().find(|(its, _)| *its == bug) else {
            best.push((bug, example));
            continue;
        };
        let count = kept.finding.count + example.finding.count;
        if example.merit() < kept.merit() {
            *kept = example;
        }
        kept.finding.count = count;
    }
    for (_, example) in &mut best {
        example.finding.count = example.finding.count.max(1);
    }
    best.into_iter().map(|(_, example)| example).collect()
}

/// Counts a few failures that may break a blamed rule with the many that do.
///
/// Among a hunt's many cases, some failures of any bug happen to look like another's.
fn fold_in_stragglers(bugs: &mut Vec<Example>) {
    for index in (0..bugs.len()).rev() {
        let (Cause::Candidates(rules), few) = (&bugs[index].cause, bugs[index].finding.count)
        else {
            continue;
        };
        let takes_them = |bug: &Example| {
            let is_candidate = bug.cause.rule().is_some_and(|rule| rules.contains(&rule));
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
    let bug = example.cause.mistake();
    let shrunk = shrink(assignment, runner, &example.finding, None, bug)?;
    let seen = Observation::of(&shrunk.judgement).symptom;
    let mut givers = Vec::new();
    for mistake in diagnosis.mistakes() {
        givers.extend((symptom_of(assignment, mistake, &shrunk.case)? == seen).then_some(mistake));
    }
    if givers == example.cause.mistake().as_slice() {
        example.finding = shrunk;
    }
    Ok(())
}
