//! One process that answers many inputs, a line each.

use std::process::Stdio;

use anyhow::{Context, Result};

use crate::harness::os::process::{Process, Until};
use crate::harness::os::{Launch, Limits, Outcome, in_company};

/// A running program that takes one document a line. Dropping it kills the program.
pub(crate) struct Stream {
    process: Process,
    /// Dropped after the process.
    _needs: Box<dyn Send>,
}

impl Stream {
    pub fn start(launch: &Launch, limits: Limits) -> Result<Self> {
        Ok(Self {
            process: Process::start(launch, Stdio::piped(), limits)?,
            _needs: Box::new(()),
        })
    }

    /// Holds on to something, such as a temporary folder, for as long as the program runs.
    #[cfg(feature = "cli")]
    pub fn keeping(mut self, needs: impl Send + 'static) -> Self {
        self._needs = Box::new(needs);
        self
    }

    /// Whether the next line that it prints can be trusted to answer the next input.
    pub fn is_ready(&mut self) -> bool {
        self.process.is_idle()
    }

    /// Sends a line and waits for the reply.
    pub fn ask(&mut self, line: &str) -> Result<Outcome> {
        let (outcome, _) = in_company(|| self.process.watch(Until::Reply(line.as_bytes())));
        outcome.context("cannot watch the program")
    }
}
