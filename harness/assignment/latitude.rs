//! What an assignment leaves open.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::mutant::Mistake;

/// Some fair readings, in the order of the rule set.
pub(super) type Readings = Vec<&'static Mistake>;

/// The fair readings of the rulings that an assignment leaves out.
pub(super) struct Latitude {
    pub all: Readings,
    /// Those of the last right answer that needed any. The next is likely from the same program.
    recent: Mutex<Readings>,
}

impl Latitude {
    pub fn new(all: Readings) -> Self {
        let recent = Mutex::default();
        Self { all, recent }
    }

    pub fn recent(&self) -> MutexGuard<'_, Readings> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
