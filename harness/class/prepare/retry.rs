//! Keeping a signal from outside, or a hiccup of the staff's programs, off a team's record.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use crate::harness::assignment::Role;
use crate::harness::model::{Input, Terms};
use crate::harness::os::{Ending, Outcome};
use crate::harness::subject::{Obstacle, Stream, Subject};

/// Long enough for a signal that was sent to a whole job to reach the harness too.
const PAUSE: Duration = Duration::from_millis(100);

/// A subject that is run once more if it was killed, since a verdict is stored for good.
///
/// A batch system that cancels a job, or a machine that runs out of memory, may reach the program
/// before the harness.
pub(super) struct RetriedIfKilled(pub Arc<dyn Subject>);

impl Subject for RetriedIfKilled {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let outcome = self.0.run(input)?;
        if let Ending::Signalled(SIGHUP | SIGINT | SIGKILL | SIGTERM) = outcome.ending {
            std::thread::sleep(PAUSE);
            return self.0.run(input);
        }
        Ok(outcome)
    }

    fn run_warm(&self, input: &Input) -> Result<Option<Outcome>> {
        self.0.run_warm(input)
    }

    fn stream(&self, terms: &Terms) -> Result<Option<Stream>> {
        self.0.stream(terms)
    }

    fn obstacle(&self, kind: &str) -> Option<Obstacle> {
        self.0.obstacle(kind)
    }
}

/// One of the staff's programs, whose failure is believed only the second time.
pub(super) struct RetriedIfFailed(pub Arc<dyn Subject>, pub Role);

impl Subject for RetriedIfFailed {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let outcome = self.0.run(input)?;
        match outcome.ending {
            ending if input.terms.is_met_by(ending) => Ok(outcome),
            // Many a wrong program loops on purpose, and its timeout costs no team anything.
            Ending::Timeout(_) if self.1 == Role::WrongProgram => Ok(outcome),
            _ => self.0.run(input),
        }
    }
}
