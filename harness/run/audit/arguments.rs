//! Which arguments a team's test may hand to the staff's solution and to every other team's program.

use std::path::Path;

use crate::harness::course::Course;
use crate::harness::suite::{Problem, Suite, Test};
use crate::text::snippet;

/// What is wrong with the file of arguments of a team's test, if it has one.
pub(crate) fn objection(course: &Course, test: &Test, staff: &Suite) -> Option<Problem> {
    let file = test.args.as_ref()?;
    if staff.tests.iter().all(|test| test.args.is_none()) {
        let cause = "none of the staff's tests has arguments of its own, so no team's may";
        return Some(Problem::of_file(file, cause.to_owned()));
    }
    let args = course.terms_of(test).ok()?.args;
    let own = &args[course.terms_at(&test.name).args.len()..];
    let folder = course
        .reference
        .as_ref()
        .and_then(|launch| launch.directory.as_deref());
    let arg = own
        .iter()
        .find(|arg| names_a_file(arg, folder.unwrap_or(".".as_ref())))?;
    let cause = format!(
        "\"{}\" names a file on the staff's machine; only {{input}} is the same for every program",
        snippet(arg)
    );
    Some(Problem::of_file(file, cause))
}

/// The solution's answer is shown to the team, so it must not be made to read the staff's files.
fn names_a_file(arg: &str, folder: &Path) -> bool {
    // As in `--from=FILE` and `-fFILE`.
    let value = arg.split_once('=').map(|(_, value)| value);
    let attached = arg
        .get(2..)
        .filter(|_| arg.starts_with('-') && !arg.starts_with("--"));
    let mut words = [Some(arg), value, attached].into_iter().flatten();
    // These are far more often an operator or a separator than a folder.
    words.any(|word| !matches!(word, "" | "." | ".." | "/" | "//") && folder.join(word).exists())
}
