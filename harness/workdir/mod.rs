//! Folders that hold other people's files: temporary, of limited size, and with no way out.

pub(crate) mod archive;
pub(crate) mod links;
mod scratch;
pub(crate) mod tarball;
pub(crate) mod tree;

pub(crate) use self::scratch::{Scratch, open_to_all, open_up, remove_any, remove_tree};

/// Why a submission's files cannot be taken. The one error here that is the team's own.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(pub String);

/// Sets a [`Refusal`] apart from a failure of the harness.
pub(crate) fn refusable<T>(result: anyhow::Result<T>) -> anyhow::Result<Result<T, String>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => Ok(Err(error.downcast::<Refusal>()?.0)),
    }
}

/// A path of a submission, fit for a message.
pub(crate) fn shown(path: &std::path::Path) -> String {
    match &*path.to_string_lossy() {
        "" => ".".to_owned(),
        path => crate::text::printable_line(&crate::text::cut(path, 120)),
    }
}

/// The first few of some paths, and how many more there are.
pub(crate) fn some_of(paths: &[impl AsRef<std::path::Path>]) -> String {
    let (first, rest) = paths.split_at(paths.len().min(4));
    let first = crate::text::joined(first.iter().map(|path| shown(path.as_ref())), ", ");
    match rest.len() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
