//! Naming the one mistake that explains all of a subject's wrong answers.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use crate::harness::assignment::Assignment;
use crate::harness::assignment::rulebook::Reply;
use crate::harness::model::{Case, Judgement, Verdict};
use crate::mutant::Mistake;

/// What a subject did on one case, as far as a diagnosis cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symptom {
    Right,
    /// A well-formed answer with this fingerprint.
    Wrong(u64),
    NeverStops,
    /// It failed in a way that no mutant does.
    Other,
    /// It was not run, which speaks neither for nor against a mutant.
    Unknown,
}

impl Symptom {
    pub fn of(judgement: &Judgement) -> Self {
        match (judgement.verdict, judgement.fingerprint()) {
            (Verdict::Pass, _) => Symptom::Right,
            (Verdict::Wrong, Some(fingerprint)) => Symptom::Wrong(fingerprint),
            (Verdict::Timeout, _) => Symptom::NeverStops,
            (Verdict::Skipped | Verdict::NotRun, _) => Symptom::Unknown,
            _ => Symptom::Other,
        }
    }
}

/// Compares subjects with the mutants on one list of cases.
pub(crate) struct Diagnoser<'a> {
    assignment: &'a Assignment,
    cases: &'a [Arc<Case>],
    /// Each mutant's symptom on each case, worked out when it is first needed.
    mutants: Vec<(&'static Mistake, Vec<OnceLock<Symptom>>)>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(assignment: &'a Assignment, cases: &'a [Arc<Case>]) -> Self {
        let unexamined = |mistake| (mistake, vec![OnceLock::new(); cases.len()]);
        Self {
            assignment,
            cases,
            mutants: assignment.mistakes().into_iter().map(unexamined).collect(),
        }
    }

    /// The mistake of the only mutant with just these symptoms, given one for each case.
    ///
    /// No diagnosis is better than a wrong one: two mutants that fit, or timeouts alone, give none.
    pub fn diagnose(&self, symptoms: &[Symptom]) -> Result<Option<&'static Mistake>> {
        let is_wrong = |symptom: &Symptom| matches!(symptom, Symptom::Wrong(_));
        if !symptoms.iter().any(is_wrong) {
            return Ok(None);
        }
        let mut fitting = Vec::new();
        for (mistake, known) in &self.mutants {
            fitting.extend(self.fits(mistake, known, symptoms)?.then_some(*mistake));
        }
        Ok(fitting.pop().filter(|_| fitting.is_empty()))
    }

    fn fits(
        &self,
        mistake: &'static Mistake,
        known: &[OnceLock<Symptom>],
        symptoms: &[Symptom],
    ) -> Result<bool> {
        for ((case, known), &symptom) in self.cases.iter().zip(known).zip(symptoms) {
            let own = match known.get() {
                _ if symptom == Symptom::Unknown => continue,
                // Our mutants say nothing about a case on which the staff overrule our reference.
                _ if !case.is_explained => Symptom::Right,
                Some(&own) => own,
                None => symptom_of(self.assignment, mistake, case)?,
            };
            if *known.get_or_init(|| own) != symptom {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// What the mutant that makes `mistake` does on a case.
pub(crate) fn symptom_of(
    assignment: &Assignment,
    mistake: &'static Mistake,
    case: &Case,
) -> Result<Symptom> {
    // A random case is long, and depends on every rule that could bear on it.
    if case.input.is_random && !case.depends_on.contains(&mistake.rule) {
        return Ok(Symptom::Right);
    }
    Ok(match assignment.solve_with(&case.input, &[mistake])? {
        Reply::Answer(answer) => match assignment.compare(case, &answer)? {
            Some(_) => Symptom::Wrong(answer.fingerprint()),
            None => Symptom::Right,
        },
        Reply::NeverStops => Symptom::NeverStops,
        Reply::NoAnswer => Symptom::Other,
        Reply::Unknown => Symptom::Unknown,
    })
}
