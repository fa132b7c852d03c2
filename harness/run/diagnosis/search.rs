//! Looking for the smallest set of suspects that gives a program's answers.
//!
//! There are too many sets to try, so the search goes from the best set so far to those with one
//! suspect more or less. Mistakes made together first go wrong where the first of them does alone,
//! so what each does alone says which are worth adding.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::comparison::{Comparison, Set, spread, with, without};
use super::symptom::Fit;

/// How many additions to a set are tried on the whole sample.
const SHORTLIST: usize = 3;
/// On how many of the cases that a set gets wrong every addition to it is tried.
const PROBES: usize = 6;
/// After how many sets in a row that lead to nothing better the search ends.
const PATIENCE: usize = 3;
const MOST_MISTAKES: usize = 10;

/// A set, ordered from the best: the closest, and then the smallest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Tried {
    cost: usize,
    size: usize,
    set: Set,
}

struct Search<'a> {
    comparison: &'a Comparison<'a>,
    tried: HashSet<Set>,
    open: BTreeSet<Tried>,
    best: Tried,
}

/// The set that comes closest to the program.
pub(super) fn closest(comparison: &Comparison<'_>) -> Result<Set> {
    let mut search = Search {
        comparison,
        tried: HashSet::new(),
        open: BTreeSet::new(),
        best: Tried {
            cost: usize::MAX,
            size: 0,
            set: Set::new(),
        },
    };
    search.try_set(Set::new())?;
    let mut patience = PATIENCE;
    while let Some(next) = search.open.pop_first() {
        let before = search.best.clone();
        search.go_on_from(&next)?;
        if search.best < before {
            patience = PATIENCE;
        } else if patience == 1 || search.best.cost == 0 {
            break;
        } else {
            patience -= 1;
        }
    }
    Ok(search.best.set)
}

impl Search<'_> {
    fn try_set(&mut self, set: Set) -> Result<()> {
        let size = set.len();
        if size > MOST_MISTAKES || !self.tried.insert(set.clone()) {
            return Ok(());
        }
        // A set that is far worse than the best is no way to a better one.
        let limit = self.best.cost.saturating_mul(2);
        if let Some(cost) = self.comparison.cost(&set, &self.comparison.sample, limit)? {
            let tried = Tried { cost, size, set };
            self.best = self.best.clone().min(tried.clone());
            self.open.insert(tried);
        }
        Ok(())
    }

    fn go_on_from(&mut self, from: &Tried) -> Result<()> {
        let before = self.best.cost;
        for &suspect in &from.set {
            self.try_set(without(&from.set, suspect))?;
        }
        let mut misfits = Vec::new();
        for &case in &self.comparison.sample {
            let fit = self.comparison.fit(&from.set, case)?;
            misfits.extend((fit != Fit::Exact).then_some(case));
        }
        self.add_to(&from.set, |search, suspect| {
            search.expected_gain(&from.set, suspect, &misfits)
        })?;
        // A mistake that shows only beside another promises nothing by itself.
        if self.best.cost == before && !from.set.is_empty() {
            let probes = spread(&misfits, PROBES);
            self.add_to(&from.set, |search, suspect| {
                search.probed_gain(&from.set, suspect, &probes)
            })?;
        }
        Ok(())
    }

    /// Tries the additions that gain the most.
    fn add_to(
        &mut self,
        set: &[usize],
        gain: impl Fn(&Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let mut gains = Vec::new();
        for &suspect in &self.comparison.suspects {
            let larger = with(set, suspect);
            if self.best.cost > 0 && !set.contains(&suspect) && !self.tried.contains(&larger) {
                gains.push((gain(self, suspect)?, larger));
            }
        }
        gains.retain(|(gain, _)| *gain > 0);
        gains.sort_by_key(|(gain, _)| std::cmp::Reverse(*gain));
        let mut shortlist = gains.into_iter().take(SHORTLIST);
        shortlist.try_for_each(|(_, larger)| self.try_set(larger))
    }

    /// By how much a suspect should lower a set's cost, going by what it does alone.
    fn expected_gain(&self, set: &[usize], suspect: usize, misfits: &[usize]) -> Result<usize> {
        let comparison = self.comparison;
        let mut gain = 0;
        for &case in misfits {
            let fit = comparison.fit(set, case)?;
            if fit != Fit::Refuted {
                let alone = comparison.fit_alone(suspect, case)?;
                gain += fit.cost().saturating_sub(alone.cost());
            }
        }
        for &case in &comparison.sample {
            if gain == 0 {
                break;
            }
            if comparison.fit_alone(suspect, case)? == Fit::Refuted {
                let loss = Fit::Refuted.cost() - comparison.fit(set, case)?.cost();
                gain = gain.saturating_sub(loss);
            }
        }
        Ok(gain)
    }

    /// By how much a suspect does lower a set's cost, on a few cases.
    fn probed_gain(&self, set: &[usize], suspect: usize, probes: &[usize]) -> Result<usize> {
        let cost = |set: &[usize], limit| self.comparison.cost(set, probes, limit);
        let before = cost(set, usize::MAX)?.unwrap_or_default();
        let Some(after) = cost(&with(set, suspect), before)?.filter(|&after| after < before) else {
            return Ok(0);
        };
        // Many suspects fit a few cases. The likeliest is the one that is refuted the least.
        let Comparison { sample, .. } = self.comparison;
        let mut unrefuted = 0;
        for &case in sample {
            unrefuted += usize::from(self.comparison.fit_alone(suspect, case)? != Fit::Refuted);
        }
        Ok((before - after) * unrefuted)
    }
}
