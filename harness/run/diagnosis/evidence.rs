//! Blaming rules for the wrong answers that no known mistake gives.
//!
//! Three things speak for a rule: the rulebook finds it behind the wrong step, one of its mutants
//! goes wrong in that step too, and the program fails the other cases that show it. Each case that
//! shows it and passes speaks against. The fewest rules that account for the failures are chosen.

use anyhow::Result;

use super::Cause;
use super::comparison::{Comparison, spread};
use super::symptom::{Fit, Symptom};
use crate::Rule;
use crate::contract::Reason;

/// How much it counts that the rulebook finds a rule the likeliest, by what differs.
const LIKELIEST: f64 = 0.5;
/// How much it counts that a rule decides the step, if every case that depends on it fails.
const CITED: f64 = 0.5;
/// What is left of the credit of a mutant that also fails cases which the program did not answer.
const UNSEEN: f64 = 0.75;
/// What a further rule must add to the support of the failures.
const WORTH_NAMING: f64 = 0.35;
/// A rule with this share of the support for the chosen one is as good a candidate.
const AS_GOOD: f64 = 0.95;

/// How strongly each failure speaks for each rule.
pub(super) struct Evidence {
    rules: Vec<&'static Rule>,
    /// Each case, with a figure for each rule.
    support: Vec<(usize, Vec<f64>)>,
}

impl Evidence {
    /// The evidence in these cases, which have wrong answers.
    pub fn in_cases(comparison: &Comparison<'_>, wrong: &[usize]) -> Result<Self> {
        let replies = comparison.replies;
        let rules: Vec<_> = replies.assignment.rules_in_force().collect();
        let place = |rule: &Rule| rules.iter().position(|&one| one == rule);
        let failing: Vec<_> = (rules.iter())
            .map(|rule| share_failed(comparison, rule))
            .collect();
        let mut credits = vec![None; replies.mistakes.len()];
        let mut support = Vec::new();
        let (sampled, others): (Vec<usize>, Vec<_>) = wrong
            .iter()
            .partition(|case| comparison.sample.contains(case));
        for (index, &case) in sampled.iter().chain(&others).enumerate() {
            let difference = comparison.observations[case].difference.as_ref();
            let grounds = difference
                .and_then(|wrong| replies.assignment.grounds(&replies.cases[case], wrong));
            let is_decided = |grounds: &Reason| !grounds.rules.rules().is_empty();
            if explains_steps(comparison) && !grounds.as_ref().is_some_and(is_decided) {
                continue;
            }
            let mut figures = vec![0.0_f64; rules.len()];
            for &suspect in &comparison.suspects {
                let credit = &mut credits[suspect];
                // Beyond the sample, only a mutant that has some credit is worth asking.
                if index >= sampled.len() && credit.is_none_or(|credit| credit < WORTH_NAMING) {
                    continue;
                }
                let likeness = likeness(comparison, suspect, case)?;
                if let Some(rule) = place(replies.mistakes[suspect].rule)
                    && likeness > 0.0
                {
                    let known = credit.map_or_else(|| credit_of(comparison, suspect), Ok)?;
                    figures[rule] = figures[rule].max(likeness * *credit.insert(known));
                }
            }
            let cited = grounds.iter().flat_map(|grounds| grounds.rules.rules());
            for (index, rule) in cited.filter_map(|rule| place(rule)).enumerate() {
                figures[rule] += CITED * failing[rule] + if index == 0 { LIKELIEST } else { 0.0 };
            }
            support.push((case, figures));
        }
        Ok(Self { rules, support })
    }

    /// The cause of each case that speaks for any rule.
    pub fn causes(&self) -> Vec<(usize, Cause)> {
        let chosen = self.fewest_rules();
        let mut causes = Vec::new();
        for &rule in &chosen {
            let own = self.support.iter().filter(|(_, figures)| {
                let best = greatest(chosen.iter().map(|&one| (one, figures[one])));
                best.is_some_and(|(best, figure)| best == rule && figure > 0.0)
            });
            let total = |rule: usize| own.clone().map(|(_, figures)| figures[rule]).sum::<f64>();
            let is_rival = |&other: &usize| other != rule && total(other) >= AS_GOOD * total(rule);
            let rivals = (0..self.rules.len()).filter(is_rival);
            let rules: Vec<_> = [rule]
                .into_iter()
                .chain(rivals)
                .map(|one| self.rules[one])
                .collect();
            let cause = match rules[..] {
                [only] if total(rule) >= WORTH_NAMING => Cause::Rule(only),
                _ => Cause::Candidates(rules),
            };
            causes.extend(own.clone().map(|(case, _)| (*case, cause.clone())));
        }
        causes
    }

    /// Adds the rule that adds the most while that is worth it, and drops any that no longer is.
    fn fewest_rules(&self) -> Vec<usize> {
        let mut chosen: Vec<usize> = Vec::new();
        while let Some((rule, gain)) =
            greatest((0..self.rules.len()).map(|rule| (rule, self.gain(&chosen, rule))))
            && gain >= WORTH_NAMING
        {
            chosen.push(rule);
        }
        for rule in chosen.clone() {
            chosen.retain(|&one| one != rule);
            if self.gain(&chosen, rule) >= WORTH_NAMING {
                chosen.push(rule);
            }
        }
        // A failure that speaks for none of those still has its candidates.
        for (_, figures) in &self.support {
            if chosen.iter().all(|&rule| figures[rule] == 0.0) {
                let best = greatest(figures.iter().copied().enumerate());
                chosen.extend(best.filter(|best| best.1 > 0.0).map(|best| best.0));
            }
        }
        chosen
    }

    fn gain(&self, chosen: &[usize], rule: usize) -> f64 {
        let gain = |(_, figures): &(usize, Vec<f64>)| {
            let so_far = chosen.iter().map(|&one| figures[one]).fold(0.0, f64::max);
            (figures[rule] - so_far).max(0.0)
        };
        self.support.iter().map(gain).sum()
    }
}

/// The first of the items with the greatest figure.
fn greatest(items: impl Iterator<Item = (usize, f64)>) -> Option<(usize, f64)> {
    items.min_by(|one, other| other.1.total_cmp(&one.1))
}

/// Whether the rulebook says which rules decide each step, as a game does.
fn explains_steps(comparison: &Comparison<'_>) -> bool {
    comparison.replies.assignment.cites_rules()
}

/// How like a mutant's answer the program's wrong answer is: from 0 to 1.
fn likeness(comparison: &Comparison<'_>, suspect: usize, case: usize) -> Result<f64> {
    let symptom = comparison.alone(suspect, case)?;
    Ok(match symptom.fit(comparison.seen(case)) {
        Fit::Exact => 1.0,
        Fit::SameStart => 0.8,
        // There, to catch a mutant is the only way in which a case shows a rule.
        _ if symptom.is_failure() && !explains_steps(comparison) => 0.7,
        Fit::SameStep => 0.4,
        Fit::Tangled | Fit::Unexplained | Fit::Refuted => 0.0,
    })
}

/// How far the program bears a mutant out, on the cases that catch the mutant: from 0 to 1.
fn credit_of(comparison: &Comparison<'_>, suspect: usize) -> Result<f64> {
    let (mut alike, mut refuted) = (0.0, 0.0);
    for &case in &comparison.sample {
        let likeness = match comparison.seen(case).is_wrong() {
            true => likeness(comparison, suspect, case)?,
            false => 0.0,
        };
        alike += likeness;
        if likeness == 0.0 && comparison.fit_alone(suspect, case)? == Fit::Refuted {
            refuted += 1.0;
        }
    }
    let credit = alike / (alike + refuted + 0.25);
    // Of two mutants that fit alike, the one that says less about what was never seen is likelier.
    let unseen = (0..comparison.observations.len())
        .filter(|&case| comparison.seen(case) == Symptom::Unknown);
    for case in spread(&unseen.collect::<Vec<_>>(), comparison.sample.len()) {
        if credit >= WORTH_NAMING && comparison.alone(suspect, case)?.is_failure() {
            return Ok(credit * UNSEEN);
        }
    }
    Ok(credit)
}

/// The share of the cases that depend on a rule which the program fails.
fn share_failed(comparison: &Comparison<'_>, rule: &Rule) -> f64 {
    let depends = |&&case: &&usize| comparison.replies.cases[case].depends_on.contains(&rule);
    let cases = comparison.cases.iter().filter(depends);
    let failed = cases
        .clone()
        .filter(|&&case| comparison.seen(case) != Symptom::Right);
    failed.count() as f64 / cases.count().max(1) as f64
}
