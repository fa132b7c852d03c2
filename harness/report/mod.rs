//! Telling people and their scripts what happened.

mod failure;
mod layout;

#[cfg(feature = "cli")]
pub(crate) mod markdown;
#[cfg(feature = "cli")]
mod results;
#[cfg(feature = "cli")]
pub(crate) mod snapshots;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub(crate) use self::failure::{Failure, answer_snapshot, behaves_as};
pub(crate) use self::layout::{
    Paint, defused, excerpt, indented, rule_with_text, shell_line, wrapped,
};
#[cfg(feature = "cli")]
pub(crate) use self::results::{CaseResult, Counts, Results};
