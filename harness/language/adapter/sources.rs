//! The source files of a submission, however they were saved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::harness::language::files_within;
use crate::harness::os::files::read_regular;
use crate::text::{Decoded, printable_line};

/// A larger file is nobody's source code.
const LARGEST: usize = 1 << 20;
/// Words in a path which say that the file is not the one that its author means.
const SIDELINES: [&str; 12] = [
    "backup", "backups", "bak", "bin", "build", "copy", "old", "out", "spec", "target", "test",
    "tests",
];

/// One file of code.
pub(crate) struct Source {
    /// Within the submission.
    pub path: PathBuf,
    /// With LF line ends.
    pub text: String,
}

impl Source {
    /// The file at `path` in `folder`, unless it is too large to be one.
    pub(super) fn read(folder: &Path, path: &Path) -> Result<Option<Self>> {
        let file = folder.join(path);
        let bytes = read_regular(&file, LARGEST);
        let bytes = bytes.with_context(|| format!("cannot read {}", file.display()))?;
        Ok((bytes.len() <= LARGEST).then(|| Self {
            path: path.to_owned(),
            text: Decoded::source_code(&bytes).with_line_feeds().into_owned(),
        }))
    }

    /// The path, fit for a message and for a field of a line.
    pub fn name(&self) -> String {
        printable_line(&self.path.to_string_lossy())
    }

    /// Whether its path marks it as a leftover or a test.
    pub fn is_sidelined(&self) -> bool {
        let path = self.path.to_string_lossy().to_lowercase();
        path.split(|c: char| !c.is_alphabetic())
            .any(|word| SIDELINES.contains(&word))
    }
}

/// Every file with this extension, the shallowest first. Links and litter are passed over.
pub(super) fn within(folder: &Path, extension: &str) -> Result<Vec<Source>> {
    let has_it = |path: &Path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    let mut paths = files_within(folder, has_it)?;
    paths.sort_by_key(|path| path.components().count());
    let sources = paths.iter().map(|path| Source::read(folder, path));
    sources.filter_map(Result::transpose).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("old/GameEntry.java", true)]
    #[case("GameEntry - Copy.java", true)]
    #[case("spit_spec.rb", true)]
    #[case("golden/src/GameEntry.java", false)]
    fn only_a_whole_word_sidelines_a_file(#[case] path: &str, #[case] is_sidelined: bool) {
        let (path, text) = (path.into(), String::new());
        assert_eq!(Source { path, text }.is_sidelined(), is_sidelined);
    }
}
