//! Telling that all of a hunt's findings are one known mistake.

use std::sync::Arc;

use anyhow::Result;

use super::Haul;
use super::finding::name_for;
use crate::harness::assignment::Assignment;
use crate::harness::os::parallel;
use crate::harness::run::diagnosis::{Diagnoser, Symptom};
use crate::mutant::Mistake;

impl Haul {
    /// The only mutant that does just what the subject did, on the findings and on the cases tried.
    ///
    /// If there is one, the smallest finding stays and stands for the others.
    pub fn diagnose(
        &mut self,
        assignment: &Assignment,
        jobs: usize,
    ) -> Result<Option<&'static Mistake>> {
        let is_generated = assignment.course.generator.is_none() && !self.outcomes.is_empty();
        if self.findings.is_empty() || !is_generated {
            return Ok(None);
        }
        // The findings come first, since they rule out most mutants at once.
        let (mut cases, mut symptoms): (Vec<_>, Vec<_>) = self
            .findings
            .iter()
            .map(|finding| (finding.case.clone(), Symptom::of(&finding.judgement)))
            .unzip();
        if symptoms.contains(&Symptom::Other) {
            return Ok(None);
        }
        let drawn = parallel::map(jobs, &self.outcomes, |&(ticket, symptom)| {
            Ok(ticket.draw(assignment)?.map(|drawn| (drawn.case, symptom)))
        })?;
        for (case, symptom) in drawn.into_iter().flatten() {
            cases.push(case);
            symptoms.push(symptom);
        }
        let mistake = Diagnoser::new(assignment, &cases).diagnose(&symptoms)?;
        if let Some(mistake) = mistake {
            let count = self.findings.iter().map(|finding| finding.count).sum();
            self.findings.truncate(1);
            let finding = &mut self.findings[0];
            let (kind, verdict, _) = finding.signature(assignment);
            finding.count = count;
            Arc::make_mut(&mut finding.case).name =
                name_for(assignment, (kind, verdict, Some(mistake.rule.name())));
        }
        Ok(mistake)
    }
}
