//! What students are told of a hidden test: the count, the verdict and the rule.
//!
//! Even an exit status could spell out the input, byte by byte.

use super::{Blame, CaseResult, Failure, Record};
use crate::harness::model::{Cause, Judgement, Verdict};

impl Record {
    /// Takes out all else, so that no report that is made of this record can give it.
    pub fn withhold_hidden(&mut self) {
        let mut count = 0;
        for index in 0..self.cases.len() {
            let test = self.test_name(&self.cases[index].name);
            if self.scheme.hides(test) {
                count += 1;
                // Still in its group, so that it is scored as before.
                let group = self.scheme.group_of(test).name;
                let name = format!("{}/{group}/hidden-{count}", self.name);
                self.cases[index] = self.cases[index].withheld(name);
            }
        }
    }
}

impl CaseResult {
    /// Made anew, and not blanked, so that whatever a result gains later stays out.
    pub fn withheld(&self, name: String) -> Self {
        let Judgement { verdict, cause, .. } = self.judgement;
        let mut judgement = match verdict {
            // Why a case was not run is about the submission, or a rule.
            Verdict::NotRun | Verdict::Skipped => {
                Judgement::new(verdict, cause, &self.judgement.message)
            }
            Verdict::Pass => Judgement::of(verdict),
            _ => Judgement::new(verdict, Cause::Output, "on a hidden test"),
        };
        if verdict == Verdict::Pass && !self.judgement.notes.is_empty() {
            let note = "the answer to a hidden test is right, but the program did not run cleanly";
            judgement.notes.push(note.to_owned());
        }
        let failure = self.failure.as_ref().map(|failure| {
            let rules = failure.rules.iter().take(1).cloned().collect();
            Failure {
                is_borne_out: failure.is_borne_out,
                candidates: failure.candidates.clone(),
                ..Failure::new(&name, &judgement, failure.blame.withheld(), rules)
            }
        });
        Self {
            is_known: self.is_known,
            failure,
            ..Self::new(name, judgement)
        }
    }
}

impl Blame {
    /// Less whatever the program had a say in.
    pub fn withheld(&self) -> Self {
        match self {
            Self::Verdict(verdict, _) if *verdict != Verdict::NotRun => Self::of(*verdict, ""),
            blame => blame.clone(),
        }
    }
}
