//! `--save`: a finding as a test, on the terms on which it was found.

use std::path::Path;

use anyhow::Result;

use crate::harness::assignment::Assignment;
use crate::harness::course::Course;
use crate::harness::model::{Case, Terms};
use crate::harness::os::files::write_whole;
use crate::harness::record::Failure;
use crate::harness::suite::{Suite, Test};

const UNVOUCHED: &str = "no validator has vouched for this input, so see that it is a fair one";

/// What a finding's test says of itself. The finding is marked too, if it may not be valid.
pub(crate) fn about(assignment: &Assignment, failure: &mut Failure) -> String {
    let about = match failure.blamed() {
        Some(rule) => format!("Found by testfest hunt. It shows {rule}"),
        None => format!(
            "Found by testfest hunt, with the verdict {}",
            failure.verdict
        ),
    };
    if assignment.vouches_for_inputs() {
        return about + ".";
    }
    failure.notes.push(UNVOUCHED.to_owned());
    about + "; no validator has vouched for it."
}

/// Writes a case as a test unless the folder has it, and gives enough of its name to pick it out.
pub(crate) fn save(
    assignment: &Assignment,
    case: &Case,
    about: &str,
    folder: &Path,
) -> Result<String> {
    let (course, terms) = (&assignment.course, &case.input.terms);
    let saved = folder
        .is_dir()
        .then(|| Suite::in_folder(folder, &course.naming));
    let is_the_same = |test: &Test| {
        let input = assignment.input_of(test);
        input.is_ok_and(|it| it.identity() == case.input.identity())
    };
    let tests = saved.transpose()?.unwrap_or_default().tests;
    if let Some(test) = tests.into_iter().find(is_the_same) {
        return Ok(test.name);
    }
    let (group, own_args) = home(course, terms);
    let own_args = shell_words::join(own_args);
    // Named after its content, so that saving never replaces a different test.
    let hash = blake3::hash(&[case.input.sent(), own_args.as_bytes()].concat()).to_hex();
    let kind = case.name.rsplit('/').next().unwrap_or_default();
    let stem = format!("{kind}-{}", &hash[..8]);
    let [input, expected] = course.naming.file_names(&stem);
    let folder = folder.join(group);
    if let Some(format) = assignment.format.scripted() {
        // Students see a case's title, but not the comment under it.
        let title = format!("A case that testfest found\n# {about}");
        let text = format.written(&case.input, &*assignment.expected(case)?, &title);
        return write_whole(&folder.join(input), text).map(|()| stem);
    }
    if !case.input.is_random && case.has_answer() {
        let answer = assignment.reference()?.run(&case.input)?.stdout;
        write_whole(&folder.join(expected), answer)?;
    }
    if !own_args.is_empty() {
        write_whole(&folder.join(format!("{input}.args")), own_args + "\n")?;
    }
    write_whole(
        &folder.join(input),
        assignment.format.write(&case.input, about),
    )?;
    Ok(stem)
}

/// The first folder of a suite in which a test has these terms, with the arguments that it adds.
fn home<'a>(course: &'a Course, terms: &'a Terms) -> (&'a str, &'a [String]) {
    let groups = course.groups.iter().map(|group| &*group.folder);
    let homes = [""].into_iter().chain(groups).filter_map(|folder| {
        let there = course.terms_at(&format!("{folder}/test"));
        let is_alike = (there.status, there.time) == (terms.status, terms.time);
        let own = terms.args.strip_prefix(there.args.as_slice());
        Some((folder, own.filter(|_| is_alike)?))
    });
    homes.min_by_key(|(_, own)| own.len()).unwrap_or(("", &[]))
}
