//! Confining the staff's programs, which in a fest read what students wrote.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::Result;

use super::bubblewrap::words;
use super::{ROOM_TO_RUN, Sandbox, seems_not_set_up};
use crate::harness::assignment::{Contract, Role};
use crate::harness::model::Input;
use crate::harness::os::{Launch, Outcome};
use crate::harness::report::excerpt;
use crate::harness::subject::{Form, Program, Subject};

/// On how many of the staff's inputs it is tried, both confined and not.
const TRIALS: usize = 3;

impl Sandbox {
    /// A staff program without the network or the right to write, if there is a sandbox.
    pub fn confine(&self, contract: &Contract, launch: &Launch, role: Role) -> Option<Confined> {
        let bubblewrap = self.walls()?;
        // It may need any file, since it was not written for a sandbox.
        let mut args = [
            words("--ro-bind / / --proc /proc --dev /dev"),
            bubblewrap.tmpfs("/dev/shm", ROOM_TO_RUN),
            words("--remount-ro /dev --setenv TMPDIR /dev/shm -- /bin/sh -c"),
        ]
        .concat();
        args.extend(["\"$@\"; exit", "sh"].map(OsString::from));
        let program = Program::new(
            launch.clone(),
            contract.course.limits_of(role),
            Form::Canonical,
        );
        Some(Confined {
            program: program.within(bubblewrap.isolated(args)),
            free: contract.course.staff_program(launch, role),
            role,
        })
    }
}

/// One of the staff's programs in its sandbox.
pub(crate) struct Confined {
    program: Program,
    free: Arc<dyn Subject>,
    role: Role,
}

impl Confined {
    /// Why it cannot work when confined, if trials on the staff's own inputs show that.
    pub fn hindrance(&self, contract: &Contract) -> Result<Option<String>> {
        let tests = contract.suite()?.tests;
        let inputs = tests
            .iter()
            .filter_map(|test| contract.trial(test, self.role));
        for input in inputs.take(TRIALS) {
            if let Some(confined) = self.hindered_on(&input)? {
                let why = "with no network, and only $TMPDIR to write in, it answers differently";
                let said = excerpt(&confined.stderr, 5);
                return Ok(Some(format!("{why}\n{said}").trim_end().to_owned()));
            }
        }
        Ok(None)
    }

    /// What it does when confined, if that is never the answer that it always gives when free.
    ///
    /// So neither a hiccup nor an answer that varies is taken for the sandbox's doing.
    fn hindered_on(&self, input: &Input) -> Result<Option<Outcome>> {
        let answer = self.free.run(input)?;
        let is_same =
            |other: &Outcome| (other.ending, &other.stdout) == (answer.ending, &answer.stdout);
        if !input.terms.is_met_by(answer.ending) || is_same(&self.program.run(input)?) {
            return Ok(None);
        }
        let [confined, free] = [self.program.run(input)?, self.free.run(input)?];
        Ok((is_same(&free) && !is_same(&confined)).then_some(confined))
    }
}

impl Subject for Confined {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let outcome = self.program.run(input)?;
        anyhow::ensure!(!seems_not_set_up(&outcome), "{}", outcome.stderr.trim());
        Ok(outcome)
    }
}
