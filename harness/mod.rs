//! Everything that touches the world: files, processes, clocks and terminals.
//!
//! Every command takes the same way through:
//!
//! ```text
//! suite ──case──▶ subject ──outcome──▶ judge ──judgement──▶ record ──▶ report
//! ```

mod assignment;
mod class;
pub(crate) mod cli;
mod course;
pub(crate) mod format;
mod language;
mod model;
mod os;
mod publish;
mod record;
mod report;
mod run;
mod sandbox;
#[cfg(test)]
mod self_check;
mod subject;
mod submission;
mod suite;
pub(crate) mod trials;
mod workdir;
