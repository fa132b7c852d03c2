//! Confining the staff's programs, which in a fest read what students wrote.

use std::ffi::OsString;

use anyhow::Result;

use super::bubblewrap::words;
use super::{ROOM_TO_RUN, Sandbox, seems_not_set_up};
use crate::harness::model::Input;
use crate::harness::os::{Launch, Limits, Outcome};
use crate::harness::subject::{Form, Program, Subject};

impl Sandbox {
    /// A staff program without the network or the right to write, if there is a sandbox.
    pub fn confine(&self, launch: &Launch, limits: Limits) -> Option<Confined> {
        let bubblewrap = self.walls()?;
        // It may need any file, since it was not written for a sandbox.
        let mut args = [
            words("--ro-bind / / --proc /proc --dev /dev"),
            bubblewrap.tmpfs("/dev/shm", ROOM_TO_RUN),
            words("--remount-ro /dev --setenv TMPDIR /dev/shm -- /bin/sh -c"),
        ]
        .concat();
        args.extend(["\"$@\"; exit", "sh"].map(OsString::from));
        let program = Program::new(launch.clone(), limits, Form::Canonical);
        Some(Confined(program.within(bubblewrap.isolated(args))))
    }
}

/// One of the staff's programs in its sandbox.
pub(crate) struct Confined(Program);

impl Confined {
    /// What it does when confined, if that is never the answer that it always gives when `free`.
    ///
    /// So neither a hiccup nor an answer that varies is taken for the sandbox's doing.
    pub fn hindered_on(&self, free: &dyn Subject, input: &Input) -> Result<Option<Outcome>> {
        let answer = free.run(input)?;
        let is_same =
            |other: &Outcome| (other.ending, &other.stdout) == (answer.ending, &answer.stdout);
        if !input.terms.is_met_by(answer.ending) || is_same(&self.0.run(input)?) {
            return Ok(None);
        }
        let [confined, free] = [self.0.run(input)?, free.run(input)?];
        Ok((is_same(&free) && !is_same(&confined)).then_some(confined))
    }
}

impl Subject for Confined {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let outcome = self.0.run(input)?;
        anyhow::ensure!(!seems_not_set_up(&outcome), "{}", outcome.stderr.trim());
        Ok(outcome)
    }
}
