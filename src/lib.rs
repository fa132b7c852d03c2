//! A conformance kit for programming assignments, with three games built in.
//!
//! [`eliminate`], [`ingenious`] and [`spit`] each have traits shaped like the assignment's own
//! interface, and references that implement them and say which [`Rule`] decided each action.
//!
//! To run the fixtures against types of your own, make a test target with `harness = false` and
//! hand them to [`Conformance`]. Here the reference stands in for yours:
//!
//! ```no_run
//! use testfest::{Conformance, spit};
//! # use spit::ReferencePile as MyPile;
//!
//! fn main() -> std::process::ExitCode {
//!     Conformance::new().with(spit::pile::<MyPile>()).run()
//! }
//! ```
//!
//! `Conformance::run_contract` does the same for an assignment of your own. The default feature
//! `cli` adds the `testfest` program, which checks implementations in any language and holds test
//! fests. A dev-dependency can leave it off.

mod contract;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
#[path = "../harness/mod.rs"]
mod harness;
mod invalid;
mod mutant;
mod rule;
#[cfg(test)]
mod seeded;
mod text;
mod xml;

pub mod eliminate;
pub mod ingenious;
pub mod spit;

pub use contract::Implementation;
pub use harness::cli::command_line;
#[cfg(fuzzing)]
pub use harness::format::fuzzing::fuzz_formats;
pub use harness::trials::{Conformance, test_references};
pub use rule::{Level, Rule};
