//! The staff's own programs, each asked anew in every fest.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::retry::{RetriedIfFailed, RetriedIfKilled};
use crate::harness::assignment::{Assignment, Role};
use crate::harness::class::setup::Setup;
use crate::harness::class::store::answers::Remembered;
use crate::harness::class::store::key::Key;
use crate::harness::course::source_of;
use crate::harness::os::{Launch, lock};
use crate::harness::report::excerpt;
use crate::harness::sandbox::Sandbox;
use crate::harness::subject::Subject;
use crate::harness::submission::assignment_with;

/// On how many of the staff's inputs a program is tried, both confined and not.
const TRIALS: usize = 3;

/// An assignment whose programs are run once on each input.
pub(crate) struct Staff {
    pub assignment: Assignment,
    pub warnings: Vec<String>,
    runs: Arc<AtomicUsize>,
}

impl Staff {
    /// The folder `answers` holds nothing from an earlier fest.
    pub fn of(setup: &Setup, answers: &Path) -> Result<Self> {
        let runs = Arc::<AtomicUsize>::default();
        let warnings = Arc::<Mutex<Vec<String>>>::default();
        // The assignment keeps these, since it makes a mutant ready only when it needs one.
        let kept = (
            setup.clone(),
            answers.to_owned(),
            runs.clone(),
            warnings.clone(),
        );
        let sandbox = match setup.settings.confines_reference {
            true => setup.sandbox.clone(),
            false => Sandbox::none(),
        };
        let assignment = assignment_with(
            setup.contract.clone(),
            sandbox,
            move |launch, role, free| {
                let (setup, answers, runs, warnings) = &kept;
                let subject = guarded(setup, launch, role, free, &mut lock(warnings))?;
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
            },
        )?;
        let warnings = lock(&warnings).clone();
        Ok(Self {
            assignment,
            warnings,
            runs,
        })
    }

    /// How often one of the programs had to be run.
    pub fn runs(&self) -> usize {
        self.runs.load(Relaxed)
    }
}

/// The program in its sandbox, unless an option or else a new warning says that it is not.
fn guarded(
    setup: &Setup,
    launch: &Launch,
    role: Role,
    free: Arc<dyn Subject>,
    warnings: &mut Vec<String>,
) -> Result<Arc<dyn Subject>> {
    let (contract, settings) = (&setup.contract, &setup.settings);
    if source_of(launch).is_some() {
        // It has a submission's sandbox already.
        return Ok(free);
    }
    let confined = setup
        .sandbox
        .confine(launch, contract.course.limits_of(role));
    let is_confined = settings.confines_reference && role != Role::WrongProgram;
    let Some(confined) = confined.filter(|_| is_confined) else {
        return Ok(free);
    };
    let tests = contract.suite()?.tests;
    let inputs = tests.iter().filter_map(|test| contract.trial(test, role));
    let mut trials = inputs
        .take(TRIALS)
        .map(|it| confined.hindered_on(&*free, &it));
    let Some(hindered) = trials.find_map(Result::transpose).transpose()? else {
        return Ok(Arc::new(confined));
    };
    let warning = format!(
        "{role} reads the teams' inputs unconfined, with all your rights: with no network, and \
         only $TMPDIR to write in, it answers differently\n{}",
        excerpt(&hindered.stderr, 5)
    );
    let warning = warning.trim_end().to_owned();
    (settings.warn)(&warning);
    warnings.push(warning);
    Ok(free)
}
