//! The report on a program that is mostly yet to be written: what to build first, and no more.

use super::failure::on_one_screen;
use crate::harness::record::{Counts, Record};
use crate::harness::report::{Paint, wrapped};
use crate::text::{counted, cut, printable_line};

/// With fewer failures, a report of them all is short enough.
const MANY: usize = 20;

/// In place of the bugs and their summary, if most cases fail, for several causes not all known.
pub(super) fn first_to_build(record: &Record, paint: Paint) -> Option<String> {
    let (Counts { passed, failed, .. }, bugs) = (Counts::of([record]), record.bugs());
    let is_diagnosed = bugs.iter().all(|bug| bug.smallest().diagnosis().is_some());
    if failed <= passed || failed < MANY || bugs.len() < 2 || is_diagnosed {
        return None;
    }
    let first = (bugs.iter().rev()).max_by_key(|bug| bug.failures.len())?;
    let example = first.smallest();
    let what = match example.blamed() {
        Some(rule) => format!("Build {rule} first"),
        None => format!("Mend this first ({})", cut(&example.headline, 100)),
    };
    let advice = format!(
        "Most cases fail, so only one is shown. {}: it holds up {}. With --verbose, all are shown.",
        paint.strong(printable_line(&what)),
        counted(first.failures.len(), "case"),
    );
    Some(on_one_screen(example, paint) + "\n" + &wrapped(&advice, 0))
}
