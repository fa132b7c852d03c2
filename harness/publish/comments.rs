//! The comments of the students' copy, with no evidence but what its own tests give.

use std::collections::HashSet;

use anyhow::Result;

use super::files::Files;
use crate::harness::assignment::Contract;
use crate::harness::course::bugs;
use crate::harness::run::bugs::id_of;
use crate::harness::suite::Test;

/// Adds a file of the bugs that the `public` tests can tell, if there are any.
///
/// It gives whether it did, and the titles of the other bugs.
pub(super) fn add(
    files: &mut Files,
    staff: &Contract,
    public: &[Test],
) -> Result<(bool, Vec<String>)> {
    if staff.course.bugs.is_empty() {
        return Ok((false, Vec::new()));
    }
    // With no suite of the course's, students have the fixtures.
    let fixtures = match staff.course.suite {
        Some(_) => Vec::new(),
        None => staff.suite()?.tests,
    };
    let inputs = public
        .iter()
        .chain(&fixtures)
        .flat_map(|it| staff.input_of(it));
    let ids: HashSet<_> = inputs.map(|input| id_of(&input)).collect();
    let (mut told, mut untold) = (Vec::new(), Vec::new());
    for bug in &staff.course.bugs {
        match bug.narrowed(|case| ids.contains(case)) {
            Some(bug) => told.push((bugs::evidence(&bug), bug.comment)),
            None => untold.push(bug.title.clone()),
        }
    }
    if !told.is_empty() {
        // A title may quote any test.
        let entries = told
            .iter()
            .map(|(evidence, comment)| ["", comment, evidence]);
        files.add(bugs::FILE_NAME, bugs::write(entries), false)?;
    }
    Ok((!told.is_empty(), untold))
}
