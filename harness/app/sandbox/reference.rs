//! Confining the staff's solution, which in a fest reads inputs that students wrote.

use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::bubblewrap::words;
use super::{ROOM_TO_RUN, Sandbox, seems_not_set_up};
use crate::harness::assignment::Contract;
use crate::harness::model::Input;
use crate::harness::os::{Launch, Outcome, lock};
use crate::harness::report::excerpt;
use crate::harness::subject::{Form, Program, Subject};
use crate::xml::MAX_INPUT;

/// On how many of the staff's inputs it must be seen to work when confined.
const TRIALS: usize = 3;

impl Sandbox {
    /// Takes the network, and the right to write, from the staff's solution if it works without.
    ///
    /// If it does not, `warn` is told so before the solution is given anybody's input.
    pub fn guarded(
        &self,
        contract: &Contract,
        launch: &Launch,
        warn: fn(&str),
    ) -> Arc<dyn Subject> {
        let free = contract.course.staff_program(launch);
        let Some(bubblewrap) = &self.0 else {
            return free;
        };
        // It may need any file, since it was not written for a sandbox.
        let mut args = words(&format!(
            "--ro-bind / / --proc /proc --dev /dev --size {ROOM_TO_RUN} --tmpfs /dev/shm \
             --remount-ro /dev --setenv TMPDIR /dev/shm -- /bin/sh -c"
        ));
        args.extend([
            "\"$@\"; exit".into(),
            "sh".into(),
            OsString::from(&launch.program),
        ]);
        let confined = Launch {
            directory: launch.directory.clone(),
            environment: launch.environment.clone(),
            ..bubblewrap.isolated([args, launch.args.clone()].concat())
        };
        let tests = contract
            .suite()
            .map(|suite| suite.tests)
            .unwrap_or_default();
        let files = tests.iter().flat_map(|test| test.input.read(MAX_INPUT));
        let inputs = files.flat_map(|file| contract.rulebook.admit(&file));
        Arc::new(Guarded {
            confined: Program::new(confined, contract.course.limits, Form::Canonical),
            free,
            trials: inputs
                .filter(|input| !input.is_random)
                .take(TRIALS)
                .collect(),
            works_confined: Mutex::default(),
            warn,
        })
    }
}

struct Guarded {
    confined: Program,
    free: Arc<dyn Subject>,
    trials: Vec<Input>,
    /// Found out at the first input, so that a fest with nothing to do runs nothing.
    works_confined: Mutex<Option<bool>>,
    warn: fn(&str),
}

impl Guarded {
    fn works_confined(&self) -> Result<bool> {
        let mut known = lock(&self.works_confined);
        if let Some(works) = *known {
            return Ok(works);
        }
        let hindrance = self.hindrance()?;
        if let Some(why) = &hindrance {
            (self.warn)(&format!(
                "the staff's solution reads the teams' inputs unconfined, with all your rights: {why}"
            ));
        }
        Ok(*known.insert(hindrance.is_none()))
    }

    /// Why the solution cannot be trusted to work when confined, if it cannot.
    fn hindrance(&self) -> Result<Option<String>> {
        for input in &self.trials {
            let [confined, free] = [self.confined.run(input)?, self.free.run(input)?];
            if (confined.ending, &confined.stdout) != (free.ending, &free.stdout) {
                let why = "with no network, and only $TMPDIR to write in, it answers differently";
                let said = excerpt(&confined.stderr, 5);
                return Ok(Some(format!("{why}\n{said}").trim_end().to_owned()));
            }
        }
        let why = "the staff's suite has no input to try it on confined";
        Ok(self.trials.is_empty().then(|| why.to_owned()))
    }
}

impl Subject for Guarded {
    fn run(&self, input: &Input) -> Result<Outcome> {
        if !self.works_confined()? {
            return self.free.run(input);
        }
        let outcome = self.confined.run(input)?;
        anyhow::ensure!(!seems_not_set_up(&outcome), "{}", outcome.stderr.trim());
        Ok(outcome)
    }
}
