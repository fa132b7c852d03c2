//! From a test to a case that can be trusted: nobody is failed by a wrong test.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::Assignment;
use crate::Rule;
use crate::harness::model::{Answer, Case, Difference, Input};
use crate::harness::subject::Subject;
use crate::harness::suite::{File, Problem, Test};
use crate::text::cut;
use crate::xml::{MAX_ANSWER, MAX_INPUT};

/// What a test turns out to be.
pub(crate) enum Validity {
    Valid(Arc<Case>),
    /// It depends on this rule, which is left out. Such a test is never called invalid.
    Skipped(&'static Rule),
    /// A valid input with no expected file.
    Unpaired(Problem),
    Invalid(Problem),
}

impl Validity {
    pub fn as_case(&self) -> Option<&Arc<Case>> {
        match self {
            Validity::Valid(case) => Some(case),
            _ => None,
        }
    }
}

impl Test {
    /// Checks the input, and the expected file against the reference. The case is called `name`.
    pub fn validate(&self, assignment: &Assignment, name: String) -> Result<Validity> {
        let file = match self.input.read(MAX_INPUT) {
            Ok(file) => file,
            Err(error) => return Ok(Validity::Invalid(unreadable(&self.input, &error))),
        };
        if assignment.reference().is_err() {
            return Ok(self.taken_on_trust(assignment, name, &file));
        }
        let validity = Case::from_file(assignment, name, &file, &self.input.shown)?;
        let Validity::Valid(case) = &validity else {
            return Ok(validity);
        };
        Ok(match &self.expected {
            Ok(file) => {
                check_expected(assignment, case, file).map_or_else(Validity::Invalid, |()| validity)
            }
            Err(_) if case.input.is_random() => validity,
            Err(partner) => Validity::Unpaired(Problem::no_partner(&self.input, partner)),
        })
    }

    /// With no reference, as when students get the tests but not the solution, the file decides.
    fn taken_on_trust(&self, assignment: &Assignment, name: String, file: &[u8]) -> Validity {
        let expected = match &self.expected {
            Ok(expected) => expected,
            Err(partner) => return Validity::Unpaired(Problem::no_partner(&self.input, partner)),
        };
        let input = assignment
            .contract
            .admit(file)
            .map_err(|invalid| Problem::at(&self.input.shown, &invalid));
        let case = input.and_then(|input| {
            let expected = read_expected(assignment, &input, expected)?;
            Ok(Case {
                name,
                input,
                expected,
                depends_on: Vec::new(),
                is_explained: false,
            })
        });
        case.map_or_else(Validity::Invalid, |case| Validity::Valid(Arc::new(case)))
    }
}

fn read_expected(assignment: &Assignment, input: &Input, file: &File) -> Result<Answer, Problem> {
    let bytes = file
        .read(MAX_ANSWER)
        .map_err(|error| unreadable(file, &error))?;
    let answer = assignment.contract.read_answer(input, &bytes);
    answer.map_err(|invalid| Problem::at(&file.shown, &invalid))
}

fn check_expected(assignment: &Assignment, case: &Case, file: &File) -> Result<(), Problem> {
    let answer = read_expected(assignment, &case.input, file)?;
    let Some(difference) = Difference::between(&case.expected, &answer) else {
        return Ok(());
    };
    let grounds = difference.grounds(case);
    let rule = grounds
        .as_ref()
        .and_then(|reason| reason.rules.rules().first());
    let cause = format!(
        "step {} is {}, but the reference answers {}{}",
        difference.step + 1,
        difference.actual.as_deref().unwrap_or("missing"),
        difference.expected.as_deref().unwrap_or("nothing more"),
        rule.map(|rule| format!(" ({})", rule.name()))
            .unwrap_or_default(),
    );
    Err(Problem::of_file(file, cause))
}

fn unreadable(file: &File, error: &std::io::Error) -> Problem {
    Problem::of_file(file, format!("cannot be read: {error}"))
}

impl Case {
    /// Admits an input, which messages call `shown`, and asks the reference for its answer.
    pub fn from_file(
        assignment: &Assignment,
        name: String,
        file: &[u8],
        shown: &str,
    ) -> Result<Validity> {
        match assignment.contract.admit(file) {
            Ok(input) => Self::from_input(assignment, name, input, shown),
            Err(invalid) => Ok(match invalid.flaw.ruling {
                Some(ruling) if !assignment.rules.includes(ruling) => Validity::Skipped(ruling),
                _ => Validity::Invalid(Problem::at(shown, &invalid)),
            }),
        }
    }

    /// Asks the reference for the answer to an input.
    pub fn from_input(
        assignment: &Assignment,
        name: String,
        input: Input,
        shown: &str,
    ) -> Result<Validity> {
        let mut depends_on = Vec::new();
        let mut ours = None;
        if let Some(question) = input.question.as_deref() {
            let solution = question.solve();
            depends_on = solution.cited().rules().to_vec();
            if let Some(rule) = assignment.rules.first_left_out(&depends_on) {
                return Ok(Validity::Skipped(rule));
            }
            let answer = Answer::to(question, &solution.results).map_err(|flaw| flaw.within(""));
            ours = Some(answer.context("a bug in testfest: the reference's answer is malformed")?);
        }
        let (expected, is_explained) = match assignment.staff_solution.as_deref() {
            Some(staff) if !input.is_random() => match ask(assignment, staff, &input)? {
                Ok(theirs) => {
                    let agree = ours.is_some_and(|ours| ours.first_difference(&theirs).is_none());
                    (theirs, agree)
                }
                Err(cause) => {
                    return Ok(Validity::Invalid(Problem {
                        stumps_staff: true,
                        ..Problem::new(shown, &cause)
                    }));
                }
            },
            _ => (ours.context("this assignment has no reference")?, true),
        };
        let case = Self {
            name,
            input,
            expected,
            depends_on,
            is_explained,
        };
        Ok(Validity::Valid(Arc::new(case)))
    }
}

/// The staff solution's answer, or why it gives none.
fn ask(
    assignment: &Assignment,
    staff: &dyn Subject,
    input: &Input,
) -> Result<Result<Answer, String>> {
    let outcome = staff
        .run(input)
        .context("cannot run the staff's solution")?;
    if !outcome.ending.is_clean() {
        let complaint = outcome.stderr.trim().lines().last().unwrap_or_default();
        let complaint = cut(complaint, 200);
        let colon = if complaint.is_empty() { "" } else { ": " };
        return Ok(Err(format!(
            "the staff's solution {}{colon}{complaint}",
            outcome.ending
        )));
    }
    let answer = assignment.contract.read_answer(input, &outcome.stdout);
    Ok(answer.map_err(|invalid| format!("the staff's solution gives no answer: {invalid}")))
}
