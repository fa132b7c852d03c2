//! Everything that touches the world: files, processes, clocks and terminals.
//!
//! Every command takes the same way through:
//!
//! ```text
//! suite ──case──▶ subject ──outcome──▶ judge ──judgement──▶ record ──▶ report
//! ```

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod assignment;
#[cfg(feature = "cli")]
mod class;
#[cfg(feature = "cli")]
pub(crate) mod cli;
mod course;
pub(crate) mod format;
mod language;
mod model;
mod os;
#[cfg(feature = "cli")]
mod publish;
mod record;
mod report;
mod run;
#[cfg(feature = "cli")]
mod sandbox;
#[cfg(test)]
mod self_check;
mod subject;
#[cfg(feature = "cli")]
mod submission;
mod suite;
pub(crate) mod trials;
mod workdir;
