//! Everything that touches the world: files, processes, clocks and terminals.
//!
//! Every command takes the same way through:
//!
//! ```text
//! suite ──case──▶ subject ──outcome──▶ judge ──judgement──▶ report
//! ```

#[cfg(feature = "cli")]
pub(crate) mod app;
mod assignment;
mod model;
mod os;
mod report;
mod run;
#[cfg(test)]
mod self_check;
mod subject;
mod suite;
pub(crate) mod trials;
