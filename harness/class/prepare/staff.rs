//! The staff's own programs, each asked anew in every fest.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::retry::{RetriedIfFailed, RetriedIfKilled};
use crate::harness::assignment::{Assignment, Role};
use crate::harness::class::setup::Setup;
use crate::harness::class::store::answers::Remembered;
use crate::harness::class::store::key::Key;
use crate::harness::run::hunt::Survey;
use crate::harness::submission::{assignment_with, made_mutants};

/// An assignment whose programs are run once on each input.
pub(crate) struct Staff {
    pub assignment: Assignment,
    runs: Arc<AtomicUsize>,
}

impl Staff {
    /// The folder `answers` holds nothing from an earlier fest.
    pub fn of(setup: &Setup, answers: &Path) -> Result<Self> {
        let runs = Arc::<AtomicUsize>::default();
        // The assignment keeps these, since it makes a mutant ready only when it needs one.
        let kept = (answers.to_owned(), runs.clone());
        let (contract, sandbox) = (setup.contract.clone(), setup.sandbox.clone());
        let mut assignment = assignment_with(contract, sandbox, move |launch, role, subject| {
            let (answers, runs) = &kept;
            let subject = Arc::new(RetriedIfKilled(subject));
            if matches!(role, Role::Validator | Role::Checker) {
                // Their failure is an error, which stops the fest.
                return Ok(subject);
            }
            let subject = RetriedIfFailed(subject, role);
            let args = launch.args.iter().map(|arg| arg.as_encoded_bytes());
            let variables = launch
                .environment
                .iter()
                .flat_map(|(name, value)| [name, value]);
            let name = Key::new()
                .and([u8::from(role == Role::Solution)])
                .and(launch.program.as_os_str().as_encoded_bytes())
                .and_all(args)
                .and_all(variables.map(|word| word.as_encoded_bytes()));
            let folder = answers.join(name.finish());
            Ok(Arc::new(Remembered::new(subject, folder, runs.clone())))
        })?;
        assignment.sandbox = Some(setup.sandbox.clone());
        let made = made_mutants(
            &setup.contract,
            Survey {
                assignment: &assignment,
                jobs: setup.settings.jobs,
                progress: setup.settings.progress,
            },
        )?;
        let assignment = assignment.with_mutants(made);
        Ok(Self { assignment, runs })
    }

    /// How often one of the programs had to be run.
    pub fn runs(&self) -> usize {
        self.runs.load(Relaxed)
    }
}
