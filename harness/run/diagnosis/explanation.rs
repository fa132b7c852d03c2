//! Which failures each mistake of a set accounts for, and which of the mistakes are certain.

use anyhow::Result;

use super::comparison::{Comparison, Set, with, without};
use super::symptom::{Fit, Symptom};

/// A failure that a mistake accounts for.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub case: usize,
    pub suspect: usize,
    /// Whether the mistake gives the program's whole answer by itself.
    pub is_alone: bool,
}

/// A set of suspects, held against every case.
pub(super) struct Explanation<'a> {
    comparison: &'a Comparison<'a>,
    pub set: Set,
    /// One for each of the comparison's cases.
    fits: Vec<(usize, Fit)>,
    pub shares: Vec<Share>,
}

impl<'a> Explanation<'a> {
    pub fn new(comparison: &'a Comparison<'a>, set: Set) -> Result<Self> {
        let fit = |&case: &usize| Ok((case, comparison.fit(&set, case)?));
        let mut explanation = Self {
            comparison,
            fits: comparison.cases.iter().map(fit).collect::<Result<_>>()?,
            set,
            shares: Vec::new(),
        };
        explanation.share_out()?;
        Ok(explanation)
    }

    /// Whether it gives every answer that the program gave.
    pub fn is_whole(&self) -> bool {
        let is_answer = |case| self.comparison.seen(case).onset().is_some();
        let mut fits = self.fits.iter();
        fits.all(|&(case, fit)| fit <= self.comparison.good_enough() || !is_answer(case))
    }

    /// Gives each failure to the mistake that goes wrong first in it.
    fn share_out(&mut self) -> Result<()> {
        let comparison = self.comparison;
        for &(case, fit) in &self.fits {
            if fit > Fit::SameStart || !comparison.seen(case).is_failure() {
                continue;
            }
            let mut claims = Vec::new();
            for &suspect in &self.set {
                let symptom = comparison.alone(suspect, case)?;
                let is_idle = !self.is_needed(suspect, case, fit)?;
                let alone = symptom.fit(comparison.seen(case));
                let alone = alone.min(Fit::Unexplained);
                claims.push((alone, is_idle, symptom.onset(), suspect));
            }
            if let Some(&(alone, .., suspect)) = claims.iter().min() {
                self.shares.push(Share {
                    case,
                    suspect,
                    is_alone: alone == Fit::Exact,
                });
            }
        }
        self.set
            .clone()
            .into_iter()
            .try_for_each(|suspect| self.find_a_case_for(suspect))
    }

    /// A mistake that never goes wrong first takes a failure from one that can spare it.
    fn find_a_case_for(&mut self, suspect: usize) -> Result<()> {
        let count = |shares: &[Share], of| shares.iter().filter(|one| one.suspect == of).count();
        for index in 0..self.shares.len() {
            let share = self.shares[index];
            if count(&self.shares, suspect) > 0 {
                break;
            }
            let fit = self.comparison.fit(&self.set, share.case)?;
            if count(&self.shares, share.suspect) > 1 && self.is_needed(suspect, share.case, fit)? {
                self.shares[index].suspect = suspect;
                self.shares[index].is_alone = false;
            }
        }
        Ok(())
    }

    /// Whether the set, which has this `fit` on a case, fits it worse without the suspect.
    fn is_needed(&self, suspect: usize, case: usize, fit: Fit) -> Result<bool> {
        Ok(self.comparison.fit(&without(&self.set, suspect), case)? > fit)
    }

    /// Whether the answers bear a mistake out, and no other would do as well in its place.
    pub fn is_certain(&self, suspect: usize) -> Result<bool> {
        let comparison = self.comparison;
        let rest = without(&self.set, suspect);
        let (mut proofs, crashes) = (Vec::new(), self.shared_crashes(suspect)?);
        for &(case, fit) in &self.fits {
            let is_wrong = comparison.seen(case).is_wrong() || crashes.contains(&case);
            let is_given = fit != Fit::Tangled && fit <= comparison.good_enough();
            if is_given && is_wrong && self.is_needed(suspect, case, fit)? {
                proofs.push((case, fit));
            } else if fit == Fit::Refuted && comparison.fit(&rest, case)? != Fit::Refuted {
                return Ok(false);
            }
        }
        let is_proved = match self.is_whole() {
            true => !proofs.is_empty(),
            false => self.is_no_coincidence(suspect, &proofs),
        };
        Ok(is_proved && !self.has_a_rival(&rest, &proofs)?)
    }

    /// Programs crash for all sorts of reasons, so a crash is proof only if the program and the
    /// suspect raise that exception on just the same cases. These are those cases.
    fn shared_crashes(&self, suspect: usize) -> Result<Vec<usize>> {
        let (comparison, mut pairs) = (self.comparison, Vec::new());
        for &case in &comparison.cases {
            if let seen @ Symptom::Raises(_) = comparison.seen(case) {
                pairs.push((case, seen, comparison.alone(suspect, case)?));
            }
        }
        let unlike = Vec::from_iter(pairs.iter().filter(|it| it.1 != it.2).map(|it| it.1));
        pairs.retain(|(_, seen, _)| !unlike.contains(seen));
        Ok(pairs.into_iter().map(|(case, ..)| case).collect())
    }

    /// Beside a bug that nobody knows, an answer may be like a mutant's by chance. So it takes two,
    /// and one that a reference which cites rules also puts down to the mutant's rule.
    fn is_no_coincidence(&self, suspect: usize, proofs: &[(usize, Fit)]) -> bool {
        let rule = self.comparison.replies.mistakes[suspect].rule;
        let agrees = |&(case, _): &(usize, Fit)| {
            let cited = self.comparison.cited(case);
            cited.first().is_none_or(|&likeliest| likeliest == rule)
        };
        proofs.len() >= 2 && proofs.iter().any(agrees)
    }

    /// Whether `rest` and some other suspect give the `proofs` too, and are refuted no more.
    fn has_a_rival(&self, rest: &[usize], proofs: &[(usize, Fit)]) -> Result<bool> {
        let tolerated = match self.is_whole() {
            true => Fit::Tangled,
            false => Fit::Unexplained,
        };
        let elsewhere = (self.fits.iter()).map(|&(case, fit)| (case, fit.max(tolerated)));
        let others = self.comparison.suspects.iter();
        'others: for &other in others.filter(|other| !self.set.contains(other)) {
            let set = with(rest, other);
            for (case, worst) in proofs.iter().copied().chain(elsewhere.clone()) {
                if self.comparison.fit(&set, case)? > worst {
                    continue 'others;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}
