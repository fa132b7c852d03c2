//! Submissions as students hand them in, from a folder or a zip to a subject.
//!
//! ```text
//! Roster ──hand-in──▶ collect ──copy──▶ build ──built──▶ subject
//! ```
//!
//! An `Err` is always the harness's failure. What is wrong with a submission is data.

mod build;
mod built;
mod collect;
mod course_site;
mod entry_point;
mod fingerprint;
mod layout;
mod leftovers;
mod overlay;
mod roster;
mod source_file;
#[cfg(test)]
mod tests;
mod wrapping;

pub(crate) use self::build::build;
pub(crate) use self::built::{Built, Status};
pub(crate) use self::collect::{Collected, collect};
pub(crate) use self::roster::{HandIn, Roster, STAFF};
