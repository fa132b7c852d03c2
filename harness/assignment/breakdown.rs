//! Telling that one of the staff's programs has broken down, so that it decides no grade unseen.

use std::sync::Arc;

use anyhow::Result;

use super::complaint::shortfall;
use super::{Assignment, Mutant};
use crate::harness::language::runtime::has_a_trace;
use crate::harness::model::Case;
use crate::harness::os::{Ending, Outcome};
use crate::text::printable_line;

/// Whether a run ended as no program does that answers an input or refuses it.
fn has_broken_down(outcome: &Outcome) -> bool {
    match outcome.ending {
        Ending::Exited(0) => false,
        // A shell's statuses for a command that cannot be run, and for a signal.
        Ending::Exited(126..=159) => true,
        Ending::Exited(_) => has_a_trace(&outcome.stderr),
        _ => true,
    }
}

impl Assignment {
    /// How a fair reading that is a program breaks down on a case, if one does.
    pub(super) fn broken_reading(&self, case: &Case) -> Result<Option<String>> {
        for reading in self.readings_as_programs() {
            if let Some(outcome) = self.oracle.run(&case.input, &[reading])?
                && !case.input.terms.is_met_by(outcome.ending)
                && has_broken_down(&outcome)
            {
                let how = shortfall(&case.input.terms, &outcome);
                return Ok(Some(format!("the reading {} {how}", reading.name)));
            }
        }
        Ok(None)
    }

    /// A warning for each mutant that is a program and ends well on none of these cases.
    pub fn broken_mutants(&self, cases: &[Arc<Case>]) -> Result<Vec<String>> {
        let warning = |mutant: &Mutant| -> Result<Option<String>> {
            let mut first = None;
            for Case { input, .. } in cases.iter().map(|case| &**case) {
                let outcome = match mutant {
                    Mutant::Known(mistake) => self.oracle.run(input, &[mistake])?,
                    Mutant::Program(_, program) => Some(program.run(input)?),
                    Mutant::Made(..) => None,
                };
                match outcome {
                    Some(run) if !input.terms.is_met_by(run.ending) || has_broken_down(&run) => {
                        first.get_or_insert_with(|| shortfall(&input.terms, &run));
                    }
                    _ => return Ok(None),
                }
            }
            Ok(first.map(|how| {
                printable_line(&format!(
                    "the mutant {} runs to its end on none of the tests, so it may be broken, \
                     and any test catches it: it {how}",
                    mutant.name()
                ))
            }))
        };
        let warnings = self.mutants().iter().map(warning);
        warnings.filter_map(Result::transpose).collect()
    }
}
