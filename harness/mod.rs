//! Everything that touches the world: files, processes, clocks and terminals.
//!
//! Every command takes the same way through:
//!
//! ```text
//! suite ──case──▶ subject ──outcome──▶ judge ──judgement──▶ report
//! ```

// The floors serve `app` too. The default build, which has it, finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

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
