//! One team's tests, scored as in a fest, with nothing said that gives an answer away.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::Result;
use tracing::debug;

use super::copies::{gist, public_inputs};
use super::{arguments, caught_by, described};
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::Case;
use crate::harness::os::deadline;
use crate::harness::record::scheme::Visibility;
use crate::harness::record::score::suite_tally;
use crate::harness::record::{Originals, Remark, Worth};
use crate::harness::run::session::Budget;
use crate::harness::suite::{Problem, Suite, Test};

struct Appraiser<'a> {
    assignment: &'a Assignment,
    staff: &'a Suite,
    shipped: HashSet<String>,
    public: Vec<&'a Arc<Case>>,
    originals: Originals,
}

/// What `suite` earns. `cases` are those that the `staff`'s suite made, or at least the public ones.
pub(crate) fn appraise<'a>(
    assignment: &'a Assignment,
    suite: &Suite,
    staff: &'a Suite,
    cases: impl Iterator<Item = &'a Arc<Case>>,
    budget: Budget,
) -> Worth {
    let course = &assignment.course;
    let is_public = |case: &&Arc<Case>| {
        course.scheme.visibility(assignment.test_name(&case.name)) == Visibility::Public
    };
    let mut appraiser = Appraiser {
        assignment,
        staff,
        shipped: public_inputs(assignment),
        public: cases.filter(is_public).collect(),
        originals: Originals::default(),
    };
    let most = course.grading.max_tests;
    let (mut earning, mut remarks) = (Vec::new(), Vec::new());
    for test in suite.tests.iter().take(most) {
        match budget.spend(|| appraiser.try_test(test)) {
            Ok(Some(Ok(catches))) => earning.push(catches),
            Ok(Some(Err(remark))) => remarks.push(remark),
            Ok(None) => remarks.push(remark(test, "the time budget ran out first")),
            // One odd test must not cost the program its points, and the error may quote an answer.
            Err(error) => {
                debug!("{error:#}");
                remarks.push(remark(test, "a program of the staff's failed on it"));
            }
        }
    }
    let why = format!("only the first {most} tests count, so none from this one on");
    remarks.extend(suite.tests.get(most).map(|test| remark(test, &why)));
    remarks.extend(
        suite
            .strays
            .iter()
            .map(|stray| invalid(stray.summary.clone())),
    );

    let mutants = assignment.mutants();
    let missed = mutants.iter().enumerate();
    let missed = missed.filter(|(index, _)| earning.iter().all(|catches| !catches.contains(index)));
    let place = format!(" in {}/", course.layout.tests);
    Worth {
        earning: earning.len(),
        tally: suite_tally(earning.iter(), mutants.len(), most),
        missed: (!mutants.is_empty()).then(|| missed.map(|(_, it)| described(it)).collect()),
        remarks,
        advice: format!("A test is {}.", course.naming.description(&place)),
    }
}

impl Appraiser<'_> {
    /// The mutants that the test catches, or why it earns nothing.
    fn try_test(&mut self, test: &Test) -> Result<Result<BTreeSet<usize>, Remark>> {
        let assignment = self.assignment;
        deadline::heed()?;
        if let Some(problem) = arguments::objection(&assignment.course, test, self.staff) {
            return Ok(Err(Remark {
                text: problem.report,
                is_invalid: false,
            }));
        }
        let case = match assignment.validate_as_a_teams(test, test.name.clone(), self.staff)? {
            Validity::Valid(case) => case,
            Validity::Skipped(rule) => {
                return Ok(Err(remark(test, &format!("it {}", rule.why_skipped()))));
            }
            Validity::Unpaired(problem) => return Ok(Err(invalid(problem.report))),
            // That of a unit test is discreet already.
            Validity::Invalid(problem) if assignment.course.naming.framework.is_some() => {
                return Ok(Err(invalid(problem.report)));
            }
            Validity::Invalid(_) => return Ok(Err(invalid(self.discreet_problem(test)?.report))),
        };
        let asks = |case: &Case| {
            anyhow::Ok(
                gist(assignment, case)?.unwrap_or_else(|| case.input.fingerprint().to_string()),
            )
        };
        let (asked, catches) = (asks(&case)?, caught_by(assignment, &case)?);
        for public in &self.public {
            // The mutants are slow, so they are not asked about a test that is plainly another.
            if asks(public)? == asked {
                let meaning = (asked.clone(), caught_by(assignment, public)?);
                self.originals
                    .publish(assignment.test_name(&public.name), meaning);
            }
        }
        let is_shipped = self.shipped.contains(&case.input.canonical);
        let copy = self
            .originals
            .enter(&test.name, (asked, catches.clone()), is_shipped);
        Ok(copy.map_or(Ok(catches), |copy| Err(remark(test, &format!("it {copy}")))))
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
            (Validity::Valid(_), _) if format.scripted().is_some() => {
                Problem::new(&test.input.shown, "it does not expect the right answer")
            }
            (Validity::Valid(case), Ok(file)) => {
                match format.read_answer(&case.input, &file.read(format.sizes().answer)?) {
                    Ok(_) => Problem::of_file(file, "it is not the right answer".to_owned()),
                    Err(invalid) => Problem::at(&file.shown, &invalid),
                }
            }
            _ => Problem::new(
                &test.input.shown,
                "the staff's solution gives no answer to it",
            ),
        })
    }
}

fn remark(test: &Test, why: &str) -> Remark {
    Remark {
        text: Problem::new(&test.input.shown, why).report,
        is_invalid: false,
    }
}

fn invalid(text: String) -> Remark {
    Remark {
        text,
        is_invalid: true,
    }
}
