//! Naming the one mistake that explains all of a subject's wrong answers.

use std::sync::{Arc, OnceLock};

use crate::harness::assignment::Assignment;
use crate::harness::model::{Answer, Case, Judgement, Verdict};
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
        match (judgement.verdict, judgement.fingerprint) {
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
    cases: &'a [Arc<Case>],
    /// Each mutant's symptom on each case, worked out when it is first needed.
    mutants: Vec<(&'static Mistake, Vec<OnceLock<Symptom>>)>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(assignment: &Assignment, cases: &'a [Arc<Case>]) -> Self {
        let unexamined = |mistake| (mistake, vec![OnceLock::new(); cases.len()]);
        Self {
            cases,
            mutants: assignment.mistakes().into_iter().map(unexamined).collect(),
        }
    }

    /// The mistake of the only mutant with just these symptoms, given one for each case.
    ///
    /// No diagnosis is better than a wrong one: two mutants that fit, or timeouts alone, give none.
    pub fn diagnose(&self, symptoms: &[Symptom]) -> Option<&'static Mistake> {
        if !symptoms
            .iter()
            .any(|symptom| matches!(symptom, Symptom::Wrong(_)))
        {
            return None;
        }
        let mut fitting = self.mutants.iter().filter(|(mistake, known)| {
            let mut cases = self.cases.iter().zip(known).zip(symptoms);
            cases.all(|((case, known), &symptom)| match symptom {
                Symptom::Unknown => true,
                // Our mutants say nothing about a case on which the staff overrule our reference.
                _ if !case.is_explained => symptom == Symptom::Right,
                _ => symptom == *known.get_or_init(|| symptom_of(mistake, case)),
            })
        });
        match (fitting.next(), fitting.next()) {
            (Some((mistake, _)), None) => Some(mistake),
            _ => None,
        }
    }
}

/// What the mutant that makes `mistake` does on a built-in game's case.
pub(crate) fn symptom_of(mistake: &Mistake, case: &Case) -> Symptom {
    let Some(question) = case.input.question.as_deref() else {
        return Symptom::Unknown;
    };
    // A random case is long, and depends on every rule that could bear on it.
    if question.is_random() && !case.depends_on.contains(&mistake.rule) {
        return Symptom::Right;
    }
    match question
        .solve_with(mistake)
        .map(|results| Answer::to(question, &results))
    {
        None => Symptom::NeverStops,
        Some(Err(_)) => Symptom::Other,
        Some(Ok(answer)) if answer.first_difference(&case.expected).is_none() => Symptom::Right,
        Some(Ok(answer)) => Symptom::Wrong(answer.fingerprint()),
    }
}
