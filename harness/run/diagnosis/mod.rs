//! Telling which mistakes a program makes, and what is behind each of its failures.
//!
//! ```text
//! judgements ─search─▶ the closest set ─explanation─▶ certain mistakes, with their failures
//!                                                      the other failures ─evidence─▶ rules
//! ```

mod clue;
mod comparison;
mod evidence;
mod explanation;
mod replies;
mod search;
mod symptom;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use self::comparison::Comparison;
use self::explanation::{Explanation, Share};
use self::replies::Replies;
pub(crate) use self::replies::symptom_of;
pub(crate) use self::symptom::Symptom;
use crate::Rule;
use crate::harness::assignment::Assignment;
use crate::harness::assignment::oracle::Cost;
use crate::harness::model::{Answer, Case, Cause, Judgement};
use crate::mutant::Mistake;

/// How often a search starts again, with cases in its sample that it had got wrong.
const WIDENINGS: usize = 2;

/// What is wrong with one program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnosis {
    /// What is behind the failure of each case, in the order of the cases.
    pub culprits: Vec<Culprit>,
}

/// What is behind one failure.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Culprit {
    /// A mistake that the program certainly makes.
    Mistake {
        mistake: &'static Mistake,
        /// Whether it gives the whole answer by itself, so that the case shows it well.
        is_alone: bool,
    },
    /// The rule that the evidence points to.
    Rule(&'static Rule),
    /// Rules that the evidence does not decide between, the likeliest first.
    Candidates(Vec<&'static Rule>),
    /// Nothing is known but what the case tells by itself.
    #[default]
    Unknown,
}

impl Culprit {
    pub fn mistake(&self) -> Option<&'static Mistake> {
        match *self {
            Culprit::Mistake { mistake, .. } => Some(mistake),
            _ => None,
        }
    }

    /// Whether the failure has more than one mistake in it.
    pub fn is_mixed(&self) -> bool {
        matches!(self, Culprit::Mistake { is_alone, .. } if !is_alone)
    }

    /// The rule that is blamed, or else the candidates.
    pub fn suspects(&self) -> Vec<&'static Rule> {
        match self {
            Culprit::Candidates(rules) => rules.clone(),
            _ => self.rule().into_iter().collect(),
        }
    }

    /// The rule that is blamed.
    pub fn rule(&self) -> Option<&'static Rule> {
        match *self {
            Culprit::Mistake { mistake, .. } => Some(mistake.rule),
            Culprit::Rule(rule) => Some(rule),
            Culprit::Candidates(_) | Culprit::Unknown => None,
        }
    }
}

impl Diagnosis {
    /// The diagnosis that has these shares, and goes by the evidence for the other wrong answers.
    fn of<'s>(
        shares: impl Iterator<Item = &'s Share>,
        comparison: &Comparison<'_>,
    ) -> Result<Self> {
        let mut culprits = vec![Culprit::Unknown; comparison.judgements.len()];
        let mut certain = BTreeSet::new();
        for share in shares {
            certain.insert(share.suspect);
            culprits[share.case] = Culprit::Mistake {
                mistake: comparison.replies.mistakes[share.suspect],
                is_alone: share.is_alone,
            };
        }
        let mut rest = comparison.cases.clone();
        rest.retain(|&case| comparison.seen(case).is_wrong() && culprits[case] == Culprit::Unknown);
        // A slip of form is told plainly, so no rule is to be guessed at.
        rest.retain(|&case| comparison.judgements[case].cause != Cause::Form);
        let judged = evidence::culprits(comparison, &rest)?;
        // Beside another bug, a mistake's answers differ from the mutant's, but still show it.
        let has_company = judged.iter().any(|(_, other)| *other != judged[0].1);
        for (case, culprit) in &judged {
            culprits[*case] = culprit.clone();
            for &suspect in certain.iter().filter(|_| has_company) {
                let (mistake, is_alone) = (comparison.replies.mistakes[suspect], false);
                if culprit.suspects().contains(&mistake.rule)
                    && comparison.alone(suspect, *case)?.is_failure()
                {
                    culprits[*case] = Culprit::Mistake { mistake, is_alone };
                }
            }
        }
        Ok(Self { culprits })
    }

    /// Whether an unknown bug, wider than the mutant, may be behind a mistake's failures too.
    ///
    /// It may if it breaks the same rule, or one that decides all those steps, or if the answers
    /// that are left over go wrong in just the same way more often.
    fn may_be_part_of_the_rest(&self, mistake: &Mistake, comparison: &Comparison<'_>) -> bool {
        let with = |its| {
            let is_its = |&case: &usize| self.culprits[case].mistake() == its;
            let cases = comparison.cases.iter().copied().filter(is_its);
            Vec::from_iter(cases.filter(|&case| comparison.seen(case).is_wrong()))
        };
        let (own, rest) = (with(Some(mistake)), with(None));
        let mut suspected =
            Vec::from_iter(rest.iter().flat_map(|&it| self.culprits[it].suspects()));
        if suspected.contains(&mistake.rule) {
            return true;
        }
        for &case in &own {
            if !suspected.is_empty() {
                let cited = comparison.cited(case);
                suspected.retain(|rule| cited.contains(rule));
            }
        }
        let step = |case: usize| Some(comparison.judgements[case].difference()?.fingerprint);
        let is_common = |&case: &usize| {
            let alike = |&&other: &&usize| step(other) == step(case);
            rest.iter().filter(alike).count() > own.iter().filter(alike).count()
        };
        !suspected.is_empty() || own.iter().all(is_common)
    }

    pub fn culprit(&self, case: usize) -> &Culprit {
        self.culprits.get(case).unwrap_or(&Culprit::Unknown)
    }

    /// The mistakes that are certain, from the one behind the most failures.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let all = || self.culprits.iter().filter_map(Culprit::mistake);
        let mut mistakes: Vec<_> = all().collect();
        mistakes.sort_by_key(|mistake| mistake.name);
        mistakes.dedup();
        mistakes.sort_by_cached_key(|mistake| Reverse(all().filter(|one| one == mistake).count()));
        mistakes
    }
}

/// Compares programs with the mutants on one list of cases.
pub(crate) struct Diagnoser<'a>(Replies<'a>);

impl<'a> Diagnoser<'a> {
    pub fn new(assignment: &'a Assignment, cases: &'a [Arc<Case>]) -> Self {
        Self(Replies::new(assignment, cases))
    }

    /// How many answers of mutants it has had worked out.
    #[cfg(test)]
    pub fn questions(&self) -> usize {
        self.0.asked.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// Diagnoses a program by the judgement on each case, as if nobody knew the `hidden` mistakes.
    ///
    /// No diagnosis is better than a wrong one: of two mistakes that fit equally, neither is named.
    pub fn diagnose<'j>(
        &self,
        hidden: &[&'static Mistake],
        judgements: impl IntoIterator<Item = &'j Judgement>,
    ) -> Result<Diagnosis> {
        let (Self(replies), judgements) = (self, Vec::from_iter(judgements));
        // Only mutants that are programs raise anything.
        let may_raise = replies.assignment.oracle.cost() == Cost::Process;
        let tells = |it: Symptom| it.is_wrong() || may_raise && matches!(it, Symptom::Raises(_));
        // A program that never prints is like any mutant wherever that prints nothing.
        let nothing = Some(Answer::default().fingerprint());
        let is_silent =
            |it: &&Judgement| it.fingerprint() == nothing || Symptom::of(it) == Symptom::Unknown;
        if judgements.iter().all(is_silent)
            || !judgements.iter().any(|it| tells(Symptom::of(it)))
            || replies.assignment.all_rules().is_empty()
        {
            return Ok(Diagnosis::default());
        }
        let mut comparison = Comparison::new(replies, hidden, &judgements)?;
        let mut set = search::closest(&comparison)?;
        for _ in 0..WIDENINGS {
            if !comparison.widen_sample(&set)? {
                break;
            }
            set = search::closest(&comparison)?;
        }
        let explanation = Explanation::new(&comparison, set)?;
        let mut certain = Vec::new();
        for &suspect in &explanation.set {
            certain.extend(explanation.is_certain(suspect)?.then_some(suspect));
        }
        loop {
            let shares = explanation.shares.iter();
            let shares = shares.filter(|share| certain.contains(&share.suspect));
            let diagnosis = Diagnosis::of(shares, &comparison)?;
            let is_in_doubt = |&suspect: &usize| {
                diagnosis.may_be_part_of_the_rest(replies.mistakes[suspect], &comparison)
            };
            if explanation.is_whole() || !certain.iter().any(is_in_doubt) {
                return Ok(diagnosis);
            }
            certain.retain(|suspect| !is_in_doubt(suspect));
        }
    }
}
