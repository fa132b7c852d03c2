//! Where no reference cites rules, mutants do: a case shows a rule if it catches a mutant of it.
//!
//! Each question here starts processes, so none is asked of a case until something needs it.

use std::sync::Arc;

use anyhow::Result;

use super::Assignment;
use super::rulebook::{Reply, Solution};
use crate::Rule;
use crate::contract::Reason;
use crate::harness::model::{Case, Difference};
use crate::mutant::Mistake;
use crate::rule::Trace;

impl Assignment {
    /// The case, with the rules in force that it depends on even if only mutants can tell.
    pub fn traced(&self, case: &Arc<Case>) -> Result<Arc<Case>> {
        if self.cites_rules() {
            return Ok(case.clone());
        }
        let mut shown = Trace::default();
        for mistake in self.mistakes() {
            if !shown.cites(mistake.rule) && self.catches(case, mistake)? {
                shown.cite(mistake.rule);
            }
        }
        Ok(Arc::new(Case {
            depends_on: shown.rules().to_vec(),
            ..Case::clone(case)
        }))
    }

    /// A case's answer, with each rule at the step where one of its mutants first goes wrong.
    pub fn solution_by_mutants(&self, case: &Case) -> Result<Solution> {
        let answer = self.expected(case)?.into_owned();
        let mut reasons = vec![Reason::default(); answer.steps.len()];
        for mistake in self.mistakes() {
            let (step, instead) = match self.solve_with(&case.input, &[mistake])? {
                Reply::Answer(theirs) => match self.compare(case, &theirs)? {
                    Some(difference) => (difference.step, instead(&difference)),
                    None => continue,
                },
                Reply::NeverStops => (0, "the program would never stop".to_owned()),
                Reply::NoAnswer => (0, "the program would not end as it should".to_owned()),
                Reply::Unknown => continue,
            };
            reasons.resize_with(reasons.len().max(step + 1), Reason::default);
            reasons[step].rules.cite(mistake.rule);
            reasons[step].working += &format!("If {}, {instead}.\n", mistake.as_if);
        }
        Ok(Solution { answer, reasons })
    }

    /// A rule left out that keeps a case from being judged, where only mutants can tell.
    ///
    /// That is a rule which the case shows, or a ruling with a reading that gives no answer to it.
    pub(super) fn shown_and_left_out(&self, case: &Case) -> Result<Option<&'static Rule>> {
        for recipe in &self.course.recipes {
            let (mistake, rule) = (recipe.mistake, recipe.mistake.rule);
            let is_in_the_way = if self.rules.includes(rule) {
                false
            } else if self.can_judge(rule) {
                let reply = self.solve_with(&case.input, &[mistake])?;
                matches!(reply, Reply::NeverStops | Reply::NoAnswer)
            } else {
                self.catches(case, mistake)?
            };
            if is_in_the_way {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    /// What the readings that are the staff's programs answer, since their files may change unseen.
    pub fn answers_of_readings(&self, case: &Case) -> Result<Vec<String>> {
        let mut answers = Vec::new();
        for reading in self.readings().into_iter().filter(|_| !self.cites_rules()) {
            if let Reply::Answer(answer) = self.solve_with(&case.input, &[reading])? {
                answers.push(format!("{} {}", reading.name, answer.fingerprint()));
            }
        }
        Ok(answers)
    }

    /// Whether the mutant that makes a mistake fails a case.
    pub fn catches(&self, case: &Case, mistake: &'static Mistake) -> Result<bool> {
        Ok(match self.solve_with(&case.input, &[mistake])? {
            Reply::Answer(answer) => self.compare(case, &answer)?.is_some(),
            Reply::NeverStops | Reply::NoAnswer => true,
            Reply::Unknown => false,
        })
    }
}

fn instead(difference: &Difference) -> String {
    match (&difference.objection, &difference.actual) {
        (Some(why), _) => format!("the checker would say: {}", why.replace('\n', " / ")),
        (None, Some(actual)) => format!("this would be {actual}"),
        (None, None) => "the answer would end before this".to_owned(),
    }
}
