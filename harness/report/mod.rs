//! Telling people and their scripts what happened. Each report is a function of the record alone.

mod close_up;
mod exit;
pub(crate) mod github;
pub(crate) mod gradescope;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
mod layout;
pub(crate) mod markdown;
mod sections;
pub(crate) mod snapshots;
pub(crate) mod terminal;
mod unfinished;

pub(crate) use self::exit::exit_with;
pub(crate) use self::layout::{Paint, SCREEN, defused, excerpt, indented, wrapped};
pub(crate) use self::terminal::rule_with_text;
pub(crate) use self::unfinished::first_to_build;
