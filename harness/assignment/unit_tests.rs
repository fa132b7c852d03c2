//! Tests that are code, and so may be unsteady, or use what they should not.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Assignment, Validity};
use crate::harness::format::unit::{Interface, has_passed, text_of, words};
use crate::harness::model::Input;
use crate::harness::suite::{Problem, Suite, Test};

/// One that fails 11 times in 36 gets through once in 2,000 times.
const RUNS: usize = 21;
/// Where there is a sign of chance, one that fails once in 36 gets through once in 1,000 times.
const RUNS_ON_CHANCE: usize = 250;
const SIGNS_OF_CHANCE: [&str; 4] = ["rand", "shuffle", ".sample", "secrets"];
/// A slow test gets only as many of those as this allows.
const PATIENCE: Duration = Duration::from_secs(10);
/// How many times its time a test may take while all that it uses is vetted.
const VETTING: u32 = 5;

impl Assignment {
    /// Validates a test for grading. A unit test must pass on the solution time after time.
    pub fn validate_steadily(&self, test: &Test, name: String) -> Result<Validity> {
        let validity = self.validate(test, name)?;
        let (has_passed_once, runs) = match &validity {
            _ if self.course.naming.framework.is_none() => return Ok(validity),
            Validity::Valid(_) if self.smacks_of_chance(test) => (true, RUNS_ON_CHANCE),
            Validity::Valid(_) => (true, RUNS),
            Validity::Invalid(problem) if !problem.stumps_staff => (false, RUNS),
            _ => return Ok(validity),
        };
        let start = Instant::now();
        for _ in (1..runs).take_while(|&run| run < RUNS || start.elapsed() < PATIENCE) {
            match self.try_again(test, 1)? {
                Some(Ok(passes)) if passes != has_passed_once => return Ok(unsteady(test)),
                Some(Err(problem)) => return Ok(Validity::Invalid(problem)),
                _ => {}
            }
        }
        Ok(validity)
    }

    /// The same for a team's, which may use only those names of a program that the `staff`'s do.
    ///
    /// The problem quotes nothing that the solution printed.
    pub(super) fn validate_confined(
        &self,
        test: &Test,
        name: String,
        staff: &Suite,
    ) -> Result<Validity> {
        let vetted = match self.try_again(&test.confined(staff.interface()), VETTING)? {
            Some(Err(problem)) => return Ok(Validity::Invalid(problem)),
            vetted => vetted.and_then(Result::ok),
        };
        Ok(
            match self.validate_steadily(&test.confined(Interface::new()), name)? {
                Validity::Invalid(problem) if problem.stumps_staff => {
                    let cause = "it does not come to its end on the solution: it exits, crashes or meets a limit";
                    Validity::Invalid(problem_of(test, cause))
                }
                Validity::Valid(_) if vetted == Some(false) => unsteady(test),
                Validity::Valid(_) if self.is_hollow(test, staff) => {
                    let cause = "it uses nothing of the program: have it call the program and check the result";
                    Validity::Invalid(problem_of(test, cause))
                }
                validity => validity,
            },
        )
    }

    /// The interface also has the library's names, so only those count that the solution has too.
    fn is_hollow(&self, test: &Test, staff: &Suite) -> bool {
        let (interface, solution) = (staff.interface(), self.course.solution_code());
        let written = BTreeSet::from_iter(solution.iter().flat_map(|it| words(&it.1)));
        let names = interface.iter().flat_map(|it| words(it));
        let names = names.filter(|it| written.is_empty() || written.contains(it));
        !interface.is_empty() && test.is_hollow(&names.collect())
    }

    /// Whether the solution passes a test in so many `times` its time, if there are both.
    fn try_again(&self, test: &Test, times: u32) -> Result<Option<Result<bool, Problem>>> {
        let (Some(solution), Ok(input)) = (&self.solution, self.input_of(test)) else {
            return Ok(None);
        };
        // So that no answer is remembered.
        let mut input = Input {
            is_random: true,
            ..input
        };
        input.terms.time = Some(input.terms.limits(self.course.limits).time * times);
        let passes = has_passed(&input, &solution.run(&input)?.stdout);
        Ok(Some(passes.map_err(|it| test.input.problem(it))))
    }

    fn smacks_of_chance(&self, test: &Test) -> bool {
        let own = test
            .files()
            .unwrap_or_default()
            .iter()
            .map(|it| text_of(&it.1));
        let mut texts = own.chain(self.course.solution_code().into_iter().map(|it| it.1));
        texts.any(|text| {
            SIGNS_OF_CHANCE
                .iter()
                .any(|it| text.to_lowercase().contains(it))
        })
    }
}

fn unsteady(test: &Test) -> Validity {
    let cause = "it is unsteady: the solution passes it on some runs and fails it on others, so \
        make it depend on no chance, clock or order";
    Validity::Invalid(Problem {
        is_unsteady: true,
        ..problem_of(test, cause)
    })
}

fn problem_of(test: &Test, cause: &str) -> Problem {
    let method = test.name.rsplit('/').next().unwrap_or_default();
    Problem::of_file(&test.input, format!("{method}: {cause}"))
}
