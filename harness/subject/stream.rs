//! One process that answers many inputs, a line each.

use anyhow::{Context, Result};

use crate::harness::language::runtime;
use crate::harness::os::crowd::Seat;
use crate::harness::os::process::{Process, Until};
use crate::harness::os::{Launch, Limits, Outcome};

/// A running program that takes one document a line. Dropping it kills the program.
pub(crate) struct Stream {
    process: Process,
    /// Dropped after the process.
    _needs: Box<dyn Send>,
}

impl Stream {
    pub fn start(launch: &Launch, limits: Limits) -> Result<Self> {
        Ok(Self {
            process: Process::start(&runtime::told(launch, limits), None, limits)?,
            _needs: Box::new(()),
        })
    }

    /// Holds on to something, such as a temporary folder, for as long as the program runs.
    pub fn keeping(mut self, needs: impl Send + 'static) -> Self {
        self._needs = Box::new(needs);
        self
    }

    /// Whether the next line that it prints can be trusted to answer the next input.
    pub fn is_ready(&mut self) -> bool {
        self.process.is_idle()
    }

    /// Sends a request and waits for a reply of this many lines.
    pub fn ask(&mut self, request: &str, lines: usize) -> Result<Outcome> {
        self.watch(Until::Reply(request.as_bytes(), lines))
    }

    /// Sends a request with limits of its own, and waits for a reply that ends in `last`.
    pub fn ask_until(&mut self, request: &str, last: &str, limits: Limits) -> Result<Outcome> {
        self.process.limits = limits;
        self.watch(Until::Closing(request.as_bytes(), last.as_bytes()))
    }

    fn watch(&mut self, until: Until<'_>) -> Result<Outcome> {
        let _seat = Seat::take();
        (self.process.watch(until)).context("cannot watch the program")
    }
}
