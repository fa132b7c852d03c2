//! What a program or a mutant did on one case, and how alike two such things are.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::harness::model::{Cause, Difference, Judgement, Verdict};

/// What was done on one case, as far as a diagnosis cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symptom {
    Right,
    Wrong {
        /// The index of the first wrong step.
        step: usize,
        /// The fingerprint of that step.
        actual: u64,
        /// The fingerprint of the whole answer, unless it broke off.
        answer: Option<u64>,
    },
    NeverStops,
    /// It ended with nothing that is an answer.
    NoAnswer,
    /// The same, by an exception whose class has this hash.
    Raises(u64),
    /// It was not run, or broke its interface. That speaks neither for nor against a mistake.
    Unknown,
}

/// How well some mistakes account for what a program did on one case, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    /// The program fails, and so do several of the mistakes, which cannot be made together.
    Tangled,
    /// Both first go wrong in the same step, and in the same way.
    SameStart,
    /// Both first go wrong in the same step.
    SameStep,
    /// The program goes wrong where the mistakes have not yet.
    Unexplained,
    /// The program gets right what the mistakes get wrong.
    Refuted,
}

impl Fit {
    /// What a search tries to bring to nothing.
    pub fn cost(self) -> usize {
        match self {
            Fit::Exact => 0,
            Fit::Tangled | Fit::SameStart => 1,
            Fit::SameStep => 2,
            Fit::Unexplained => 4,
            Fit::Refuted => 6,
        }
    }
}

impl Symptom {
    pub fn of(judgement: &Judgement) -> Self {
        match (judgement.verdict, judgement.difference()) {
            (Verdict::Pass, _) => Symptom::Right,
            (Verdict::Wrong, Some(wrong)) => Symptom::wrong(wrong, judgement.fingerprint()),
            (Verdict::Wrong, None) => match (judgement.cause, judgement.fingerprint()) {
                (Cause::Ending, _) => Symptom::whole(0),
                (Cause::Checker, Some(answer)) => Symptom::whole(answer),
                _ => Symptom::Unknown,
            },
            (Verdict::Timeout, _) => Symptom::NeverStops,
            (Verdict::Skipped | Verdict::NotRun, _) => Symptom::Unknown,
            _ => (judgement.crash.as_ref()).map_or(Symptom::NoAnswer, |crash| {
                Symptom::Raises(BuildHasherDefault::<DefaultHasher>::new().hash_one(&crash.class))
            }),
        }
    }

    fn wrong(difference: &Difference, answer: Option<u64>) -> Self {
        Symptom::Wrong {
            step: difference.step,
            // A checker's objection is to the whole answer.
            actual: (answer.filter(|_| difference.objection.is_some()))
                .unwrap_or(difference.fingerprint),
            answer,
        }
    }

    /// An answer that is wrong as a whole, and in no one step.
    fn whole(fingerprint: u64) -> Self {
        Symptom::Wrong {
            step: 0,
            actual: fingerprint,
            answer: Some(fingerprint),
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Symptom::Right | Symptom::Unknown)
    }

    pub fn is_wrong(self) -> bool {
        matches!(self, Symptom::Wrong { .. })
    }

    /// Orders symptoms by how soon they show. To give no answer hides any wrong step.
    pub(super) fn onset(self) -> Option<usize> {
        match self {
            Symptom::NeverStops | Symptom::NoAnswer | Symptom::Raises(_) => None,
            Symptom::Wrong { step, .. } => Some(step),
            Symptom::Right | Symptom::Unknown => Some(usize::MAX),
        }
    }

    /// How well this, which some mistakes give, accounts for what a program was `seen` to do.
    pub(super) fn fit(self, seen: Symptom) -> Fit {
        use Symptom::{NeverStops, NoAnswer, Raises, Right, Unknown, Wrong};
        match (self, seen) {
            (_, Unknown) | (Unknown, Right) => Fit::Exact,
            (Wrong { answer: ours, .. }, Wrong { answer, .. }) if ours == answer => Fit::Exact,
            _ if self == seen => Fit::Exact,
            // Another language has other names for its exceptions.
            (NoAnswer | Raises(_), NoAnswer | Raises(_)) => Fit::Exact,
            (_, NeverStops | NoAnswer | Raises(_)) => Fit::Unexplained,
            _ if self.onset() < seen.onset() => Fit::Refuted,
            _ if self.onset() > seen.onset() => Fit::Unexplained,
            (Wrong { actual: ours, .. }, Wrong { actual, .. }) if ours == actual => Fit::SameStart,
            _ => Fit::SameStep,
        }
    }
}
