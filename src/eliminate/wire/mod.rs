//! The wire format: one kind of question for each input root.

mod blame;
mod dice;
mod engine;
mod entry;
mod steps;

pub(super) use dice::{DiceTrial, ROLLS};
pub(super) use engine::Script;
pub(super) use entry::EntryScript;
