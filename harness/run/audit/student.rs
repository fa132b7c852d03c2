//! One student's tests, scored as in a fest, with nothing said that gives an answer away.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use tracing::debug;

use super::copies::{gist, public_inputs};
use super::{arguments, caught_by};
use crate::harness::assignment::{Assignment, Mutant, Validity};
use crate::harness::model::Case;
use crate::harness::os::deadline;
use crate::harness::record::scheme::Visibility;
use crate::harness::record::score::suite_tally;
use crate::harness::suite::{Problem, Suite, Test};

/// What a student's tests earn, and why no more.
pub(crate) struct StudentAudit {
    /// How many tests earn something.
    pub earning: usize,
    /// The mutants caught out of all, or with no mutants the tests out of as many as count.
    pub tally: (usize, usize),
    pub missed: Vec<Mutant>,
    /// Why each of the other tests earns nothing. Printable.
    pub remarks: Vec<String>,
}

/// A test that is valid.
struct Sound {
    name: String,
    case: Arc<Case>,
    catches: BTreeSet<usize>,
}

struct Auditor<'a> {
    assignment: &'a Assignment,
    staff_have_args: bool,
    shipped: HashSet<String>,
    public: Vec<&'a Arc<Case>>,
    earning: Vec<Sound>,
}

impl StudentAudit {
    /// Audits `suite` until `end`. `cases` are those that the `staff`'s suite made.
    pub fn of<'a>(
        assignment: &'a Assignment,
        suite: &Suite,
        staff: &Suite,
        cases: impl Iterator<Item = &'a Arc<Case>>,
        end: Option<Instant>,
    ) -> Self {
        let course = &assignment.course;
        let is_public = |case: &&Arc<Case>| {
            course.scheme.visibility(assignment.test_name(&case.name)) == Visibility::Public
        };
        let mut auditor = Auditor {
            assignment,
            staff_have_args: staff.tests.iter().any(|test| test.args.is_some()),
            shipped: public_inputs(assignment),
            public: cases.filter(is_public).collect(),
            earning: Vec::new(),
        };
        let most = course.grading.max_tests;
        let mut remarks = Vec::new();
        for test in suite.tests.iter().take(most) {
            match deadline::within(end, || auditor.try_test(test)) {
                Ok(Some(Ok(sound))) => auditor.earning.push(sound),
                Ok(Some(Err(problem))) => remarks.push(problem.report),
                Ok(None) => remarks.push(fault(test, "the time budget ran out first").report),
                // One odd test must not cost the program its points, and the error may quote an answer.
                Err(error) => {
                    debug!("{error:#}");
                    remarks.push(fault(test, "a program of the staff's failed on it").report);
                }
            }
        }
        if let Some(test) = suite.tests.get(most) {
            let cause = format!("only the first {most} tests count, so none from this one on");
            remarks.push(fault(test, &cause).report);
        }
        remarks.extend(suite.strays.iter().map(|stray| stray.summary.clone()));

        let (earning, mutants) = (auditor.earning, assignment.mutants());
        let is_missed = |index: &usize| earning.iter().all(|test| !test.catches.contains(index));
        let missed = (0..mutants.len()).filter(is_missed);
        Self {
            earning: earning.len(),
            tally: suite_tally(earning.iter().map(|it| &it.catches), mutants.len(), most),
            missed: missed.map(|index| mutants[index].clone()).collect(),
            remarks,
        }
    }
}

impl Auditor<'_> {
    /// The test with what it catches, or why it earns nothing.
    fn try_test(&self, test: &Test) -> Result<Result<Sound, Problem>> {
        let assignment = self.assignment;
        deadline::heed()?;
        if let Some(problem) = arguments::objection(&assignment.course, test, self.staff_have_args)
        {
            return Ok(Err(problem));
        }
        let case = match assignment.validate(test, test.name.clone())? {
            Validity::Valid(case) => case,
            Validity::Skipped(rule) => {
                return Ok(Err(fault(test, &format!("it {}", rule.why_skipped()))));
            }
            Validity::Unpaired(problem) => return Ok(Err(problem)),
            Validity::Invalid(_) => return self.discreet_problem(test).map(Err),
        };
        let sound = Sound {
            name: test.name.clone(),
            catches: caught_by(assignment, &case)?,
            case,
        };
        Ok(match self.original_of(&sound)? {
            Some(original) => Err(fault(test, &format!("it means the same as {original}"))),
            None => Ok(sound),
        })
    }

    /// What is wrong with an invalid test, with nothing in it that the solution printed.
    ///
    /// Else the autograder would answer any input, such as a guess at a hidden one.
    fn discreet_problem(&self, test: &Test) -> Result<Problem> {
        let (validity, format) = (
            self.assignment.validate_input(test)?,
            &self.assignment.format,
        );
        Ok(match (validity, &test.expected) {
            (Validity::Invalid(problem), _) if !problem.stumps_staff => problem,
            (Validity::Valid(case), Ok(file)) => {
                match format.read_answer(&case.input, &file.read(format.sizes().answer)?) {
                    Ok(_) => Problem::of_file(file, "it is not the right answer".to_owned()),
                    Err(invalid) => Problem::at(&file.shown, &invalid),
                }
            }
            _ => fault(test, "the staff's solution gives no answer to it"),
        })
    }

    /// The shipped, public or earlier test of which this is a copy, in any spelling.
    fn original_of(&self, test: &Sound) -> Result<Option<String>> {
        let (assignment, input) = (self.assignment, &test.case.input);
        if self.shipped.contains(&input.canonical) {
            return Ok(Some("a test that testfest ships".to_owned()));
        }
        let own_gist = gist(assignment, &test.case)?;
        let is_same = |other: &Case| {
            let is_respelled = own_gist.is_some()
                && own_gist == gist(assignment, other)?
                && test.catches == caught_by(assignment, other)?;
            anyhow::Ok(is_respelled || other.input.identity() == input.identity())
        };
        for case in &self.public {
            if is_same(case)? {
                let name = assignment.test_name(&case.name);
                return Ok(Some(format!("the public test {name}")));
            }
        }
        for earlier in &self.earning {
            if is_same(&earlier.case)? {
                return Ok(Some(earlier.name.clone()));
            }
        }
        Ok(None)
    }
}

fn fault(test: &Test, cause: &str) -> Problem {
    Problem::new(&test.input.shown, cause)
}
