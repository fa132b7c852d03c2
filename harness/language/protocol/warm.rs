//! Running a whole program in a runtime that is already started.
//!
//! The adapter is started in the program's place, by the same runtime with the same options. It
//! answers `["ready"]` with `spent` if it cannot vouch for the program at all.
//!
//! In `["main", INPUT, ARGUMENT…]`, each character of the input stands for a byte. The reply is what
//! the program printed, and then the record `ran STATUS`. Wherever a process of its
//! own might have gone otherwise, as after an exception that nothing caught, that record is left
//! out, and the case is run cold. An adapter stops a program *before* it does anything
//! that is not known to stay within its case.

use std::borrow::Cow;
use std::path::Path;

use crate::harness::language::Find;

/// Given a runtime's path and arguments, tells how to start the adapter instead, if it knows them all.
pub(crate) type Start = fn(&Path, &[String], Find<'_>) -> Option<Adapter>;

/// Stands in an argument for the folder that holds an adapter's files.
pub(crate) const FILES: &str = "{adapter}";

/// An adapter for one program.
pub(crate) struct Adapter {
    /// For the runtime.
    pub args: Vec<String>,
    /// Each with its name.
    pub files: Vec<(&'static str, Cow<'static, [u8]>)>,
}
