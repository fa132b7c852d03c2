//! The source files of a submission, however they were saved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::harness::language::WORKSHOP;
use crate::harness::language::protocol::Site;
use crate::harness::os::files::{read_regular, write_whole};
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

    /// The files at these paths in `folder`, the shallowest first.
    pub fn all(folder: &Path, paths: &[PathBuf]) -> Result<Vec<Self>> {
        let sources = paths.iter().map(|path| Self::read(folder, path));
        let mut sources: Vec<_> = sources
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?;
        sources.sort_by_key(|source| source.path.components().count());
        Ok(sources)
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

impl Site<'_> {
    pub(in crate::harness::language) fn read_sources(&self) -> Result<Vec<Source>> {
        Source::all(self.folder, self.sources)
    }

    /// Writes a file beside the adapter's code.
    pub(in crate::harness::language) fn write(&self, name: &str, text: &str) -> Result<()> {
        write_whole(&self.folder.join(WORKSHOP).join(name), text)
    }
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
