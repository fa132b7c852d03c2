//! How good a suite is: what is valid in it, and which wrong programs it catches.

pub(crate) mod arguments;
pub(crate) mod copies;
pub(crate) mod worth;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use crate::Rule;
use crate::harness::assignment::{Assignment, Mutant, Validity, judge};
use crate::harness::model::Case;
use crate::harness::os::parallel;
use crate::harness::record;
use crate::harness::suite::{Problem, Suite};
use crate::text::printable_line;

pub(crate) struct Audit {
    pub tests: Vec<Audited>,
    pub strays: Vec<Problem>,
    pub mutants: Vec<Mutant>,
}

pub(crate) struct Audited {
    pub name: String,
    pub validity: Validity,
    /// Indices into [`Audit::mutants`].
    pub catches: BTreeSet<usize>,
}

/// Which of the assignment's mutants fail a case, by index.
pub(crate) fn caught_by(assignment: &Assignment, case: &Case) -> Result<BTreeSet<usize>> {
    let mut caught = BTreeSet::new();
    for (index, mutant) in assignment.mutants().iter().enumerate() {
        let fails = match mutant {
            Mutant::Known(mistake) => assignment.catches(case, mistake)?,
            Mutant::Program(_, program) | Mutant::Made(_, program) => {
                let outcome = program.run(&case.input)?;
                judge(assignment, case, &outcome)?.verdict.is_failure()
            }
        };
        caught.extend(fails.then_some(index));
    }
    Ok(caught)
}

/// A mutant as a record names it.
pub(crate) fn described(mutant: &Mutant) -> record::Mutant {
    mutant.mistake().map_or_else(
        || record::Mutant {
            name: printable_line(mutant.name()),
            ..record::Mutant::default()
        },
        Into::into,
    )
}

impl Audit {
    pub fn of(assignment: &Assignment, suite: Suite, jobs: usize) -> Result<Self> {
        let tests = parallel::map(jobs, &suite.tests, |test| {
            let validity = match assignment.validate_steadily(test, assignment.case_name(test))? {
                Validity::Valid(case) => Validity::Valid(assignment.traced(&case)?),
                other => other,
            };
            let catches = validity.as_case().map(|case| caught_by(assignment, case));
            Ok(Audited {
                name: test.name.clone(),
                catches: catches.transpose()?.unwrap_or_default(),
                validity,
            })
        })?;
        Ok(Self {
            tests,
            strays: suite.strays,
            mutants: assignment.mutants().to_vec(),
        })
    }

    pub fn valid(&self) -> impl Iterator<Item = (&Audited, &Arc<Case>)> {
        self.tests
            .iter()
            .filter_map(|test| Some((test, test.validity.as_case()?)))
    }

    /// A warning for each mutant that every test catches only by its breaking down.
    pub fn broken_mutants(&self, assignment: &Assignment) -> Result<Vec<String>> {
        let cases: Vec<_> = self.valid().map(|(_, case)| case.clone()).collect();
        assignment.broken_mutants(&cases)
    }

    /// Every invalid test and stray file.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let invalid = self.tests.iter().filter_map(|test| match &test.validity {
            Validity::Invalid(problem) | Validity::Unpaired(problem) => Some(problem),
            Validity::Valid(_) | Validity::Skipped(_) => None,
        });
        invalid.chain(&self.strays)
    }

    pub fn survivors(&self) -> Vec<&Mutant> {
        let is_caught = |index: &usize| self.tests.iter().any(|test| test.catches.contains(index));
        self.mutants
            .iter()
            .enumerate()
            .filter(|(index, _)| !is_caught(index))
            .map(|(_, mutant)| mutant)
            .collect()
    }

    /// The valid tests that depend on a rule and catch a mutant of it, the smallest first.
    pub fn showing(&self, rule: &Rule) -> Vec<&Audited> {
        let breaks_it = |&index: &usize| {
            self.mutants[index]
                .mistake()
                .is_some_and(|mistake| mistake.rule == rule)
        };
        let shows = |(test, case): &(&Audited, &Arc<Case>)| {
            case.depends_on.contains(&rule) && test.catches.iter().any(breaks_it)
        };
        let mut tests: Vec<_> = self.valid().filter(shows).collect();
        tests.sort_by_key(|(_, case)| case.input.bulk());
        tests.into_iter().map(|(test, _)| test).collect()
    }

    /// Tests that could all be removed without letting one more mutant through, and why.
    pub fn superfluous(&self) -> Vec<(&Audited, String)> {
        let valid: Vec<_> = self.valid().collect();
        let mut kept: BTreeSet<_> = (0..valid.len()).collect();
        let mut weakest_first: Vec<_> = (0..valid.len()).rev().collect();
        weakest_first.sort_by_key(|&index| valid[index].0.catches.len());
        let mut found = Vec::new();
        for index in weakest_first {
            let (test, case) = valid[index];
            let others = || {
                kept.iter()
                    .filter(|&&other| other != index)
                    .map(|&other| valid[other])
            };
            let twin = valid[..index]
                .iter()
                .find(|(_, other)| other.input.identity() == case.input.identity());
            let why = if let Some((twin, _)) = twin {
                format!("means the same as {}", twin.name)
            } else if self.mutants.is_empty() {
                continue;
            } else if test.catches.is_empty() {
                "catches no mutant".to_owned()
            } else if test
                .catches
                .iter()
                .all(|mutant| others().any(|(other, _)| other.catches.contains(mutant)))
            {
                "catches only what other tests catch".to_owned()
            } else {
                continue;
            };
            kept.remove(&index);
            found.push((index, why));
        }
        found.sort();
        found
            .into_iter()
            .map(|(index, why)| (valid[index].0, why))
            .collect()
    }
}
