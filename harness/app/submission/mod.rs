//! Submissions as students hand them in, from a folder or a zip to a subject.
//!
//! ```text
//! Roster ──hand-in──▶ collect ──copy──▶ build ──built──▶ subject
//! ```
//!
//! An `Err` is always the harness's failure. What is wrong with a submission is data.

mod archive;
mod build;
mod built;
mod collect;
mod course_site;
mod entry_point;
mod fingerprint;
mod layout;
mod links;
mod roster;
mod sandbox;
mod scratch;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use self::build::build;
pub(crate) use self::built::{Built, Status};
pub(crate) use self::collect::{Collected, collect};
pub(crate) use self::roster::{HandIn, Roster};
pub(crate) use self::sandbox::Sandbox;
pub(crate) use self::scratch::{Scratch, remove_tree};

/// Why a submission's files cannot be taken. The one error here that is the team's own.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Refusal(String);

/// Sets a [`Refusal`] apart from a failure of the harness.
fn refusable<T>(result: anyhow::Result<T>) -> anyhow::Result<Result<T, String>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => Ok(Err(error.downcast::<Refusal>()?.0)),
    }
}

/// A path of a submission, fit for a message.
fn shown(path: &std::path::Path) -> String {
    match &*path.to_string_lossy() {
        "" => ".".to_owned(),
        path => crate::text::printable_line(&crate::text::cut(path, 120)),
    }
}

/// The first few of some paths, and how many more there are.
fn some_of(paths: &[impl AsRef<std::path::Path>]) -> String {
    let (first, rest) = paths.split_at(paths.len().min(4));
    let first = crate::text::joined(first.iter().map(|path| shown(path.as_ref())), ", ");
    match rest.len() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
