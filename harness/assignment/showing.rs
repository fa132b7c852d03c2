//! The rules behind a case. Where no reference cites them, it shows those whose mutants it catches.
//!
//! Asking such a mutant starts a process, so none is asked about a case until something needs it.

use std::sync::Arc;

use anyhow::Result;

use super::oracle::{Reply, Solution};
use super::{Assignment, judge_mutant};
use crate::Rule;
use crate::contract::Reason;
use crate::harness::model::{Case, Difference, Grounds};
use crate::mutant::Mistake;
use crate::rule::Trace;
use crate::text::printable_line;

impl Assignment {
    /// The case, with the rules in force that it depends on even if only mutants can tell.
    pub fn traced(&self, case: &Arc<Case>) -> Result<Arc<Case>> {
        if case.grounds != Grounds::ShownByMutants {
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

    /// Why a case's step is what it is, unless the staff overrule the reference there.
    ///
    /// It cites only rules in force.
    pub fn grounds(&self, case: &Case, difference: &Difference) -> Option<Reason> {
        let grounds = || self.oracle.grounds(&case.input, difference);
        let mut grounds = case.is_explained().then(grounds)??;
        let cited = grounds.rules.rules().iter().copied();
        grounds.rules = cited.filter(|rule| self.rules.includes(rule)).collect();
        let followed = self.latitude.iter().filter(|it| difference.follows(it));
        for Mistake { as_if, rule, .. } in followed {
            let gap = if grounds.working.is_empty() { "" } else { "\n" };
            let ruling = rule.name();
            grounds.working += &format!(
                "{gap}The expected step is as if {as_if}: the answer reads {ruling} so, which is fair."
            );
        }
        Some(grounds)
    }

    /// A case's answer with its reasons. A mutant's rule goes where the mutant first goes wrong.
    pub fn solution(&self, case: &Case) -> Result<Solution> {
        if case.grounds == Grounds::Cited
            && let Some(solution) = self.oracle.solve(&case.input)?
        {
            return Ok(solution);
        }
        let answer = self.expected(case)?.into_owned();
        let mut reasons = vec![Reason::default(); answer.steps.len()];
        if self.format.scripted().is_some() {
            for (reason, step) in reasons.iter_mut().zip(case.input.canonical.lines()) {
                reason.action = printable_line(step.trim_start_matches(">>> "));
            }
        }
        for mistake in self.mistakes().into_iter().filter(|_| case.is_explained()) {
            let (step, instead) = match self.reply(&case.input, &[mistake])? {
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
                let reply = self.reply(&case.input, &[mistake])?;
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
        for reading in self.readings_as_programs() {
            if let Reply::Answer(answer) = self.reply(&case.input, &[reading])? {
                answers.push(format!("{} {}", reading.name, answer.fingerprint()));
            }
        }
        Ok(answers)
    }

    /// Whether the mutant that makes a mistake fails a case.
    pub fn catches(&self, case: &Case, mistake: &'static Mistake) -> Result<bool> {
        // Where the staff overrule our reference, our mutants fail whatever their mistakes.
        Ok(case.is_explained()
            && judge_mutant(self, case, &[mistake])?.is_some_and(|it| it.verdict.is_failure()))
    }
}

fn instead(difference: &Difference) -> String {
    match (&difference.objection, &difference.actual) {
        (Some(why), _) => format!("the checker would say: {}", why.replace('\n', " / ")),
        (None, Some(actual)) => format!("this would be {actual}"),
        (None, None) => "the answer would end before this".to_owned(),
    }
}
