//! Blaming rules for the wrong answers that no known mistake gives.
//!
//! Each failure points to one rule. But a bug also fails cases that point elsewhere, so a rule is
//! blamed only if no other that failures point to would account for its failures too.

use std::cmp::Reverse;

use anyhow::Result;

use super::Culprit;
use super::clue::Clue;
use super::comparison::Comparison;
use crate::Rule;

// These three were chosen on programs whose planted mutants were hidden, as the self-check makes.
/// How much it adds to a rule's doubt that a rival has more failures pointing to it.
const OUTNUMBERED: f64 = 1.5;
/// How much it takes from that doubt if all failures point to the rule.
const PROMINENT: f64 = 3.0;
/// The most doubt with which a rule is blamed.
const DOUBT: f64 = 0.15;

/// The culprit of each of these cases, which have wrong answers, if it points to any rule.
pub(super) fn culprits(
    comparison: &Comparison<'_>,
    wrong: &[usize],
) -> Result<Vec<(usize, Culprit)>> {
    let clues = Clue::in_cases(comparison, wrong)?;
    let mut leads: Vec<Lead<'_>> = Vec::new();
    for rule in comparison.replies.assignment.rules_in_force() {
        let own: Vec<_> = clues.iter().filter(|clue| clue.rule == rule).collect();
        if !own.is_empty() {
            let depends =
                |&&case: &&usize| comparison.replies.cases[case].depends_on.contains(&rule);
            let behind = clues.iter().filter(|it| it.bearing(rule) == 1.0).count();
            let cases = comparison.cases.iter().filter(depends).count();
            leads.push(Lead {
                rule,
                clues: own,
                failing: behind as f64 / (cases.max(behind) + 1) as f64,
            });
        }
    }
    leads.sort_by_key(|lead| Reverse(lead.clues.len()));

    let rivals: Vec<_> = (leads.iter())
        .map(|lead| lead.rival(&leads, clues.len()))
        .collect();
    let mut culprits = Vec::new();
    for (lead, rival) in leads.iter().zip(&rivals) {
        let culprit = match rival {
            // All that one bug may account for goes together.
            Some(stronger) => {
                let both = leads.iter().zip(&rivals);
                let alike = both.filter(|(lead, its)| *its == rival || lead.rule == *stronger);
                Culprit::Candidates(alike.map(|(lead, _)| lead.rule).collect())
            }
            None => lead.culprit(),
        };
        culprits.extend(lead.clues.iter().map(|clue| (clue.case, culprit.clone())));
    }
    Ok(culprits)
}

/// A rule, with the failures that point to it.
struct Lead<'a> {
    rule: &'static Rule,
    clues: Vec<&'a Clue>,
    /// The share of the cases that depend on the rule which go wrong in a step that it decides.
    failing: f64,
}

impl Lead<'_> {
    /// The rule that casts too much doubt on this one, if any does. There are `all` failures.
    fn rival(&self, leads: &[Self], all: usize) -> Option<&'static Rule> {
        let own = self.clues.len() as f64;
        let strongest = |clue: &&Clue| {
            let others = leads.iter().filter(|other| other.rule != self.rule);
            let doubts = others.map(|other| {
                let theirs = other.clues.len() as f64;
                let strength = other.failing + OUTNUMBERED * theirs / (own + theirs);
                (clue.bearing(other.rule) * strength, other.rule)
            });
            doubts.max_by(|one, other| one.0.total_cmp(&other.0))
        };
        // One failure that no other rule accounts for is enough.
        let doubts = self.clues.iter().filter_map(strongest);
        let (doubt, rival) = doubts.min_by(|one, other| one.0.total_cmp(&other.0))?;
        (doubt - PROMINENT * own / all as f64 > DOUBT).then_some(rival)
    }

    /// The rule, unless none of its failures points to it firmly and to it alone.
    fn culprit(&self) -> Culprit {
        let shared = |rule: &&Rule| self.clues.iter().all(|clue| clue.equals.contains(rule));
        let equals = self.clues[0].equals.iter().copied().filter(shared);
        let rules: Vec<_> = [self.rule].into_iter().chain(equals).collect();
        match rules.len() == 1 && self.clues.iter().any(|clue| clue.is_firm) {
            true => Culprit::Rule(self.rule),
            false => Culprit::Candidates(rules),
        }
    }
}
