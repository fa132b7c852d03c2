//! Runs that share the machine, and confirming a timeout with the machine to oneself.

use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use anyhow::Result;

use super::{Ending, Launch, Limits, Outcome};

/// Shared by ordinary runs, and exclusive for a run that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());
static STARTED: AtomicUsize = AtomicUsize::new(0);
static FINISHED: AtomicUsize = AtomicUsize::new(0);

impl Launch {
    /// Like [`Launch::run`], but a timeout met while other programs ran is confirmed alone.
    pub fn run_fairly(&self, input: &[u8], limits: Limits) -> Result<Outcome> {
        match in_company(|| self.run(input, limits)) {
            (
                Ok(Outcome {
                    ending: Ending::Timeout(_),
                    ..
                }),
                true,
            ) => {
                let _alone = MACHINE.write();
                self.run(input, limits)
            }
            (outcome, _) => outcome,
        }
    }
}

/// Does `work` beside other runs, and tells whether there were any.
pub(crate) fn in_company<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let _shared = MACHINE.read();
    let finished_before = FINISHED.load(SeqCst);
    STARTED.fetch_add(1, SeqCst);
    let result = work();
    let had_company = STARTED.load(SeqCst) > finished_before + 1;
    FINISHED.fetch_add(1, SeqCst);
    (result, had_company)
}
