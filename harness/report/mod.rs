//! Telling people and their scripts what happened.
//!
//! ```text
//! case, judgement ─┐             ┌─ blame ────▶ groups, the smallest first
//!                  ├─▶ Failure ──┤
//! a fest's results ┘             └─ sections ─▶ terminal, Markdown
//! ```

mod close_up;
mod exit;
mod failure;
pub(crate) mod github;
pub(crate) mod gradescope;
mod groups;
mod hidden;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
mod known_failures;
mod layout;
pub(crate) mod markdown;
mod results;
mod sections;
pub(crate) mod snapshots;
pub(crate) mod terminal;

pub(crate) use self::exit::exit_with;
pub(crate) use self::failure::{Citation, Failure, Picture, Step, one_of};
pub(crate) use self::groups::{Blame, Group, grouped};
pub(crate) use self::hidden::withheld_notes;
pub(crate) use self::known_failures::{KnownFailures, UNEXPECTED_PASS};
pub(crate) use self::layout::{Paint, defused, excerpt, indented, wrapped};
pub(crate) use self::results::{CaseResult, Counts, Results};
pub(crate) use self::terminal::rule_with_text;
