//! Tests that are code, and so may be unsteady, or say what they should not.

use anyhow::Result;

use super::{Assignment, Validity};
use crate::harness::format::unit::has_passed;
use crate::harness::model::Input;
use crate::harness::suite::{Problem, Test};

/// One that fails 11 times in 36 gets through once in 2,000 times.
const RUNS: usize = 21;

impl Assignment {
    /// Validates a test for grading. A unit test must pass on the solution time after time.
    pub fn validate_steadily(&self, test: &Test, name: String) -> Result<Validity> {
        let validity = self.validate(test, name)?;
        let solution =
            (self.solution.as_deref()).filter(|_| self.course.naming.framework.is_some());
        let Some(solution) = solution else {
            return Ok(validity);
        };
        let mut passes = match &validity {
            Validity::Valid(_) => 1,
            Validity::Invalid(problem) if !problem.stumps_staff => 0,
            _ => return Ok(validity),
        };
        let Ok(input) = self.input_of(test) else {
            return Ok(validity);
        };
        // So that no answer is remembered.
        let input = Input {
            is_random: true,
            ..input
        };
        for runs in 2..=RUNS {
            passes += usize::from(has_passed(&solution.run(&input)?.stdout));
            if passes != 0 && passes != runs {
                let cause = "it is unsteady: the solution passes it on some runs and fails it on \
                    others, so make it depend on no chance, clock or order";
                return Ok(invalid(test, cause));
            }
        }
        Ok(validity)
    }

    /// The same for a team's, of which the problem quotes nothing that the solution printed.
    pub(super) fn validate_confined(&self, test: &Test, name: String) -> Result<Validity> {
        Ok(match self.validate_steadily(&test.confined(), name)? {
            Validity::Invalid(problem) if problem.stumps_staff => {
                let cause = "it does not come to its end on the solution: it exits, crashes or meets a limit";
                invalid(test, cause)
            }
            validity => validity,
        })
    }
}

fn invalid(test: &Test, cause: &str) -> Validity {
    let method = test.name.rsplit('/').next().unwrap_or_default();
    Validity::Invalid(Problem::of_file(&test.input, format!("{method}: {cause}")))
}
