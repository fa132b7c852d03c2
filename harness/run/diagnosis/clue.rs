//! Which rule one wrong answer points to.
//!
//! That is the rule which the reference finds likeliest, by what differs, unless a mutant that the
//! program is much like goes wrong there too. Without such a reference, there are only the mutants.

use std::collections::HashMap;

use anyhow::Result;

use super::comparison::{Comparison, spread};
use super::symptom::{Fit, Symptom};
use crate::Rule;

/// The weight with which a mutant's word counts for more than the reference's.
const CONVINCING: f64 = 0.75;
/// The least weight with which a mutant's word counts for anything by itself.
const CREDIBLE: f64 = 0.45;
/// What is left of the credit of a mutant that also fails cases which the program did not answer.
const UNSEEN: f64 = 0.7;

/// What one wrong answer tells.
pub(super) struct Clue {
    pub case: usize,
    /// The rule that it points to.
    pub rule: &'static Rule,
    /// Others that it points to just as well.
    pub equals: Vec<&'static Rule>,
    /// Whether it is more than the best of some poor guesses.
    pub is_firm: bool,
    /// The rules that decide the wrong step, or else those whose mutants the case catches.
    behind: Vec<&'static Rule>,
    /// The rules that decide any step.
    reached: Vec<&'static Rule>,
}

impl Clue {
    /// One for each of these cases that points to any rule.
    pub fn in_cases(comparison: &Comparison<'_>, wrong: &[usize]) -> Result<Vec<Self>> {
        let mut witnesses = Witnesses {
            comparison,
            credits: HashMap::new(),
        };
        // The sample comes first, and says which mutants are worth asking about the rest.
        let mut wrong = wrong.to_vec();
        wrong.sort_by_cached_key(|case| !comparison.sample.contains(case));
        let clues = wrong.into_iter().map(|case| Self::of(case, &mut witnesses));
        clues.filter_map(Result::transpose).collect()
    }

    fn of(case: usize, witnesses: &mut Witnesses<'_>) -> Result<Option<Self>> {
        let comparison = witnesses.comparison;
        let cited = comparison.cited(case);
        // A step that no cited rule decides is a matter of the format.
        if cited.is_empty() && comparison.is_cited(case) {
            return Ok(None);
        }
        let words = witnesses.on(case)?;
        let weight = words.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
        let strongest = words.iter().filter(|word| word.1 >= 0.95 * weight);
        let mut rules: Vec<_> = strongest.map(|&(rule, _)| rule).collect();
        if let Some(likeliest) = cited.first()
            && (weight < CONVINCING || rules.contains(likeliest))
        {
            rules = vec![likeliest];
        }
        Ok(rules.split_first().map(|(&rule, equals)| Self {
            case,
            rule,
            equals: equals.to_vec(),
            is_firm: !cited.is_empty() || weight >= CREDIBLE,
            behind: match cited.is_empty() {
                true => words.iter().map(|&(rule, _)| rule).collect(),
                false => cited,
            },
            reached: comparison.replies.cases[case].depends_on.clone(),
        }))
    }

    /// How well a bug against `rule` would account for this failure: from 0 to 1.
    pub fn bearing(&self, rule: &Rule) -> f64 {
        match (self.behind.contains(&rule), self.reached.contains(&rule)) {
            (true, _) => 1.0,
            (false, true) => 0.5,
            (false, false) => 0.0,
        }
    }
}

/// The mutants, as witnesses for their rules.
struct Witnesses<'a> {
    comparison: &'a Comparison<'a>,
    credits: HashMap<usize, f64>,
}

impl Witnesses<'_> {
    /// Each rule with a mutant that goes wrong on a case as the program does, and its best's weight.
    fn on(&mut self, case: usize) -> Result<Vec<(&'static Rule, f64)>> {
        let comparison = self.comparison;
        let is_sampled = comparison.sample.contains(&case);
        let mut words: Vec<(&Rule, f64)> = Vec::new();
        for &suspect in &comparison.suspects {
            let is_credible = self.credits.get(&suspect).is_some_and(|&it| it >= CREDIBLE);
            if !is_sampled && !is_credible || self.likeness(suspect, case)? == 0.0 {
                continue;
            }
            let weight = self.likeness(suspect, case)? * self.credit(suspect)?;
            let rule = comparison.replies.mistakes[suspect].rule;
            match words.iter_mut().find(|word| word.0 == rule) {
                Some(word) => word.1 = word.1.max(weight),
                None => words.push((rule, weight)),
            }
        }
        Ok(words)
    }

    /// How like a mutant's answer the program's is, if that is wrong: from 0 to 1.
    fn likeness(&self, suspect: usize, case: usize) -> Result<f64> {
        let comparison = self.comparison;
        let (symptom, seen) = (comparison.alone(suspect, case)?, comparison.seen(case));
        Ok(match symptom.fit(seen) {
            _ if !seen.is_wrong() => 0.0,
            Fit::Exact => 1.0,
            Fit::SameStart => 0.8,
            // There, to catch a mutant is the only way in which a case shows a rule.
            _ if symptom.is_failure() && !comparison.is_cited(case) => 0.7,
            Fit::SameStep => 0.4,
            Fit::Tangled | Fit::Unexplained | Fit::Refuted => 0.0,
        })
    }

    /// How far the program bears a mutant out, on the cases that catch the mutant: from 0 to 1.
    fn credit(&mut self, suspect: usize) -> Result<f64> {
        if let Some(&known) = self.credits.get(&suspect) {
            return Ok(known);
        }
        let comparison = self.comparison;
        let (mut alike, mut refuted) = (0.0, 0.0);
        for &case in &comparison.sample {
            let likeness = self.likeness(suspect, case)?;
            alike += likeness;
            if likeness == 0.0 && comparison.fit_alone(suspect, case)? == Fit::Refuted {
                refuted += 1.0;
            }
        }
        // One case alike is not yet full credit.
        let mut credit = alike / (alike + refuted + 0.25);
        if credit >= CREDIBLE && self.fails_an_unanswered_case(suspect)? {
            credit *= UNSEEN;
        }
        self.credits.insert(suspect, credit);
        Ok(credit)
    }

    /// Of two mutants that fit alike, the likelier is the one that claims nothing unseen.
    fn fails_an_unanswered_case(&self, suspect: usize) -> Result<bool> {
        let comparison = self.comparison;
        let mut unanswered = Vec::from_iter(0..comparison.judgements.len());
        unanswered.retain(|&case| comparison.seen(case) == Symptom::Unknown);
        for case in spread(&unanswered, comparison.sample.len()) {
            if comparison.alone(suspect, case)?.is_failure() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
