//! Confining the staff's programs, which in a fest read what students wrote.

use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::bubblewrap::words;
use super::{ROOM_TO_RUN, Sandbox, seems_not_set_up};
use crate::harness::assignment::{Contract, Role};
use crate::harness::model::Input;
use crate::harness::os::{Launch, Outcome, lock};
use crate::harness::report::excerpt;
use crate::harness::subject::{Form, Program, Subject};

/// On how many of the staff's inputs it must be seen to work when confined.
const TRIALS: usize = 3;

impl Sandbox {
    /// Takes the network, and the right to write, from a staff program if it works without.
    ///
    /// If it does not, `warn` is told so before the solution is given anybody's input.
    pub fn guarded(
        &self,
        contract: &Contract,
        launch: &Launch,
        role: Role,
        warn: fn(&str),
    ) -> Arc<dyn Subject> {
        let free = contract.course.staff_program(launch, role);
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
        let trials = tests.iter().filter_map(|test| contract.trial(test, role));
        Arc::new(Guarded {
            confined: Program::new(confined, contract.course.limits_of(role), Form::Canonical),
            free,
            trials: trials.take(TRIALS).collect(),
            role,
            works_confined: Mutex::default(),
            warn,
        })
    }
}

struct Guarded {
    confined: Program,
    free: Arc<dyn Subject>,
    trials: Vec<Input>,
    role: Role,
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
                "{} reads the teams' inputs unconfined, with all your rights: {why}",
                self.role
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
