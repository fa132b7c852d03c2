//! Submissions as students hand them in, from a folder or an archive to a subject.
//!
//! ```text
//! Roster ──hand-in──▶ collect ──copy──▶ build ──built──▶ subject
//! ```
//!
//! An `Err` is always the harness's failure. What is wrong with a submission is data.

mod build;
mod built;
mod clone;
mod collect;
mod course_site;
mod entry_point;
mod fingerprint;
mod hand_in;
mod layout;
mod leftovers;
mod mutants;
mod origin;
mod other_weeks;
mod overlay;
mod remarks;
mod roster;
mod staff;
mod submitter;
#[cfg(test)]
mod tests;
mod twins;
mod unit_tests;
mod wrapping;

pub(crate) use self::build::build;
pub(crate) use self::built::{Built, Status};
pub(crate) use self::collect::{Collected, collect};
pub(crate) use self::course_site::{Expected, Site, clock_time};
pub(crate) use self::hand_in::{HandIn, shown_time};
pub(crate) use self::mutants::{Mutator, made_mutants, with_nothing_hidden};
pub(crate) use self::roster::{Roster, STAFF};
pub(crate) use self::staff::{assignment, assignment_with, called};
pub(crate) use self::submitter::{Moment, Submitter};
