//! From a test to a case that can be trusted: nobody is failed by a wrong test.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};

use super::Assignment;
use super::complaint::complaint;
use super::expected::hold;
use crate::Rule;
use crate::harness::model::{Answer, Case, Expected, Input};
use crate::harness::subject::Subject;
use crate::harness::suite::{File, Problem, Test};
use crate::rule::Trace;
use crate::xml::{MAX_ANSWER, MAX_INPUT};

/// What a test turns out to be.
pub(crate) enum Validity {
    Valid(Arc<Case>),
    /// It depends on this rule, which is left out and has no fair readings to judge it by. Such a
    /// test is never called invalid.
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

impl Assignment {
    /// Checks a test's input, and its expected file against the reference. The case is called `name`.
    pub fn validate(&self, test: &Test, name: String) -> Result<Validity> {
        let file = match test.input.read(MAX_INPUT) {
            Ok(file) => file,
            Err(error) => return Ok(Validity::Invalid(unreadable(&test.input, &error))),
        };
        if self.require_reference().is_err() {
            return self.take_on_trust(test, name, &file);
        }
        let validity = self.case_in(&file, name, &test.input.shown)?;
        let Validity::Valid(case) = &validity else {
            return Ok(validity);
        };
        Ok(match &test.expected {
            Ok(file) => self
                .objection(case, file)?
                .map_or(validity, Validity::Invalid),
            Err(_) if case.input.is_random => validity,
            Err(partner) => Validity::Unpaired(Problem::no_partner(&test.input, partner)),
        })
    }

    /// Admits an input, which messages call `shown`, and asks the reference for its answer.
    pub fn case_in(&self, file: &[u8], name: String, shown: &str) -> Result<Validity> {
        match self.rulebook.admit(file) {
            Ok(input) => self.case_for(input, name, shown),
            Err(invalid) => Ok(match invalid.flaw.ruling {
                Some(ruling) if !self.rules.includes(ruling) => Validity::Skipped(ruling),
                _ => Validity::Invalid(Problem::at(shown, &invalid)),
            }),
        }
    }

    /// The case of an input that the kit made itself, if it is valid under the rules in force.
    pub fn unnamed_case(&self, input: Input) -> Result<Option<Arc<Case>>> {
        Ok(self.case_for(input, String::new(), "")?.as_case().cloned())
    }

    fn case_for(&self, input: Input, name: String, shown: &str) -> Result<Validity> {
        let solution = self.rulebook.solve(&input)?;
        let reasons = solution.iter().flat_map(|solution| &solution.reasons);
        let cited: Trace = reasons.flat_map(|why| why.rules.rules()).copied().collect();
        let (in_force, left_out): (Vec<_>, Vec<_>) =
            (cited.rules().iter().copied()).partition(|rule| self.rules.includes(rule));
        if let Some(rule) = left_out.iter().find(|rule| !self.can_judge(rule)) {
            return Ok(Validity::Skipped(rule));
        }
        let staff = self.solution.as_deref().filter(|_| !input.is_random);
        let theirs = match staff.map(|staff| self.ask(staff, &input)).transpose()? {
            Some(Err(cause)) => {
                return Ok(Validity::Invalid(Problem {
                    stumps_staff: true,
                    ..Problem::new(shown, &cause)
                }));
            }
            theirs => theirs.and_then(Result::ok),
        };
        let case = |expected, is_explained| Case {
            name,
            input,
            expected,
            depends_on: in_force,
            is_explained,
            departures: OnceLock::new(),
        };
        let case = match (solution, theirs) {
            (Some(ours), None) => case(Expected::Solved(ours.answer), true),
            (None, Some((printed, theirs))) => case(hold(&printed, theirs)?, false),
            (Some(ours), Some((_, theirs))) => {
                let mut case = case(Expected::Solved(ours.answer), true);
                if self.compare(&case, &theirs)?.is_some() {
                    // The staff overrule our reference, and so all its readings.
                    if let Some(ruling) = left_out.first() {
                        return Ok(Validity::Skipped(ruling));
                    }
                    (case.expected, case.is_explained) = (Expected::Solved(theirs), false);
                }
                case
            }
            (None, None) => bail!("this assignment has no reference"),
        };
        Ok(match self.uncombined_ruling(&case)? {
            Some(ruling) => Validity::Skipped(ruling),
            None => Validity::Valid(Arc::new(case)),
        })
    }

    /// The staff solution's answer as printed and as read, or why it gives none.
    fn ask(&self, staff: &dyn Subject, input: &Input) -> Result<Result<(Vec<u8>, Answer), String>> {
        let outcome = staff
            .run(input)
            .context("cannot run the staff's solution")?;
        if !outcome.ending.is_clean() {
            let complaint = complaint(&outcome);
            let colon = if complaint.is_empty() { "" } else { ": " };
            let ending = outcome.ending;
            return Ok(Err(format!(
                "the staff's solution {ending}{colon}{complaint}"
            )));
        }
        let answer = self.rulebook.read_answer(input, &outcome.stdout);
        let answer = answer.map(|answer| (outcome.stdout, answer));
        Ok(answer.map_err(|invalid| format!("the staff's solution gives no answer: {invalid}")))
    }

    /// With no reference, as when students get the tests but not the solution, the file decides.
    fn take_on_trust(&self, test: &Test, name: String, file: &[u8]) -> Result<Validity> {
        let expected = match &test.expected {
            Ok(expected) => expected,
            Err(partner) => {
                return Ok(Validity::Unpaired(Problem::no_partner(
                    &test.input,
                    partner,
                )));
            }
        };
        let input = self.rulebook.admit(file);
        let input = input.map_err(|invalid| Problem::at(&test.input.shown, &invalid));
        let read = input.and_then(|input| Ok((self.read_expected(&input, expected)?, input)));
        Ok(match read {
            Ok(((printed, answer), input)) => Validity::Valid(Arc::new(Case {
                name,
                input,
                expected: hold(&printed, answer)?,
                depends_on: Vec::new(),
                is_explained: false,
                departures: OnceLock::new(),
            })),
            Err(problem) => Validity::Invalid(problem),
        })
    }

    /// An expected file as written and as read.
    fn read_expected(&self, input: &Input, file: &File) -> Result<(Vec<u8>, Answer), Problem> {
        let bytes = file
            .read(MAX_ANSWER)
            .map_err(|error| unreadable(file, &error))?;
        let answer = self.rulebook.read_answer(input, &bytes);
        let answer = answer.map_err(|invalid| Problem::at(&file.shown, &invalid))?;
        Ok((bytes.into_owned(), answer))
    }

    /// What is wrong with an expected file, if anything is.
    fn objection(&self, case: &Case, file: &File) -> Result<Option<Problem>> {
        let answer = match self.read_expected(&case.input, file) {
            Ok((_, answer)) => answer,
            Err(problem) => return Ok(Some(problem)),
        };
        let Some(difference) = self.compare(case, &answer)? else {
            return Ok(None);
        };
        let grounds = self.grounds(case, &difference).unwrap_or_default();
        let rule = grounds.rules.rules().first();
        let cause = format!(
            "step {} is {}, but the reference answers {}{}",
            difference.step + 1,
            difference.actual.as_deref().unwrap_or("missing"),
            difference.expected.as_deref().unwrap_or("nothing more"),
            rule.map(|rule| format!(" ({})", rule.name()))
                .unwrap_or_default(),
        );
        Ok(Some(Problem::of_file(file, cause)))
    }
}

fn unreadable(file: &File, error: &std::io::Error) -> Problem {
    Problem::of_file(file, format!("cannot be read: {error}"))
}
