//! Unpacking the archives that hold a submission, as opposed to those that it holds.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::layout::{Survey, folder_of};
use crate::harness::course::Course;
use crate::harness::language::Language;
use crate::harness::workdir::archive::{Zip, archive_stem, is_archive, is_zip};
use crate::harness::workdir::tarball;
use crate::harness::workdir::tree::Tree;

/// How deep an archive may lie in others.
const MOST_WRAPPINGS: usize = 3;

/// Puts the content of each such archive in its place. An upload to a course site is always one.
pub(super) fn unwrap(tree: &mut Tree, course: &Course, is_uploaded: bool) -> Result<()> {
    for round in 0..MOST_WRAPPINGS {
        for archive in wrappings(tree.root(), course, is_uploaded && round == 0)? {
            unpack(tree, &archive, course)?;
        }
    }
    Ok(())
}

fn wrappings(root: &Path, course: &Course, are_uploads: bool) -> Result<Vec<PathBuf>> {
    let survey = Survey::of(root, course)?;
    let mut languages = survey.files.iter().filter_map(|path| Language::of(path));
    let has_classes = languages.any(|language| language.adapter.is_some());
    let has_program = has_classes || !survey.programs().is_empty();
    let is_upload = |path: &Path| are_uploads && path.iter().count() == 1;
    let is_packed = |path: &Path| is_archive(path) && survey.is_input(path).is_none();
    let wraps = |path: &&PathBuf| is_packed(path) && (!has_program || is_upload(path));
    Ok(survey.files.iter().filter(wraps).cloned().collect())
}

fn unpack(tree: &mut Tree, path: &Path, course: &Course) -> Result<()> {
    let (folder, stem) = (folder_of(path), archive_stem(path).unwrap_or_default());
    let holds_tests = stem.eq_ignore_ascii_case(&course.layout.tests);
    let place = |entry: &Path| {
        // `Tests.zip` may hold the folder or only its files.
        let first = entry.iter().next().unwrap_or_default();
        match holds_tests && !first.eq_ignore_ascii_case(stem) {
            true => folder.join(stem).join(entry),
            false => folder.join(entry),
        }
    };
    let file = tree.take(path)?;
    match is_zip(path) {
        true => Zip::open(file, path)?.unpack(tree, |entry| Some(place(entry))),
        false => tarball::unpack(file, path, tree, place),
    }
}
