//! Finding the unit tests that a team hands in.

use std::path::{Path, PathBuf};

use crate::harness::format::unit::text_of;
use crate::harness::language::framework::{FRAMEWORKS, Framework};
use crate::harness::os::files::read_regular;
use crate::harness::workdir::some_of;

/// A larger file is nobody's tests.
const LARGEST: usize = 1 << 20;
/// Where the frameworks' users keep their tests.
const FOLDERS: [&str; 3] = ["spec", "test", "tests"];

/// Those of the `files` in `root` that are the `wanted` framework's suite. Any other's get a note.
pub(super) fn unit_tests<'a>(
    root: &Path,
    files: &[&'a PathBuf],
    wanted: Option<&Framework>,
    notes: &mut Vec<String>,
) -> Vec<&'a PathBuf> {
    let framework_of = |path: &Path| {
        let framework = *FRAMEWORKS.iter().find(|it| it.reads(path))?;
        let file = Some(root.join(path)).filter(|it| !it.is_symlink())?;
        let text = text_of(&read_regular(&file, LARGEST).ok()?);
        let methods = framework.methods(path, &text);
        let is_sure = wanted == Some(framework) || methods.iter().any(|it| it.name != "all");
        (is_sure && !methods.is_empty()).then_some(framework)
    };
    let (mut suite, mut unrun) = (Vec::new(), Vec::new());
    for &path in files {
        let is_with_tests = |wanted: &Framework| {
            let is_for_tests = |name| FOLDERS.iter().any(|it| name == *it);
            let stem = path.file_stem().unwrap_or_default();
            path.iter()
                .map(|it| it.to_ascii_lowercase())
                .any(is_for_tests)
                || stem == "test_helper"
                || wanted
                    .companions
                    .iter()
                    .any(|it| path.ends_with(it) && stem != "__init__")
        };
        match framework_of(path) {
            Some(framework) if Some(framework) != wanted => unrun.push(path),
            Some(_) => suite.push(path),
            None => suite.extend(wanted.is_some_and(is_with_tests).then_some(path)),
        }
    }
    if !unrun.is_empty() {
        let files = some_of(&unrun);
        notes.push(format!(
            "this course does not run the unit tests in {files}, so they earn nothing"
        ));
    }
    suite
}
