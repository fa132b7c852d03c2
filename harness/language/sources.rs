//! The source files of a submission, however they were saved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::harness::os::files::{is_litter, read_regular, walk};
use crate::text::printable_line;

/// A larger file is nobody's source code.
const LARGEST: usize = 1 << 20;
/// Words in a path which say that the file is not the one that its author means.
const SIDELINES: [&str; 12] = [
    "backup", "backups", "bak", "bin", "build", "copy", "old", "out", "spec", "target", "test",
    "tests",
];

/// One file of code.
pub(super) struct Source {
    /// Within the submission.
    pub path: PathBuf,
    /// With LF line ends.
    pub text: String,
}

impl Source {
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
    let mut sources = Vec::new();
    for found in walk(folder, |it| !is_litter(&it.file_name().to_string_lossy())) {
        let (path, entry) = found?;
        let ending = path.extension().unwrap_or_default();
        if entry.file_type().is_file() && ending.eq_ignore_ascii_case(extension) {
            let bytes = read_regular(entry.path(), LARGEST)
                .with_context(|| format!("cannot read {}", entry.path().display()))?;
            if bytes.len() <= LARGEST {
                let text = decode(&bytes);
                sources.push(Source { path, text });
            }
        }
    }
    sources.sort_by_key(|source| source.path.components().count());
    Ok(sources)
}

/// By the byte order mark, else as UTF-8 if it is that, else as windows-1252.
fn decode(bytes: &[u8]) -> String {
    let is_utf8 = Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let (text, ..) = if is_utf8 { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(b"// caf\xc3\xa9\n")]
    #[case(b"\xef\xbb\xbf// caf\xc3\xa9\r\n")]
    #[case(b"// caf\xe9\r")]
    #[case(b"\xff\xfe/\0/\0 \0c\0a\0f\0\xe9\0\r\0\n\0")]
    fn every_way_of_saving_gives_the_same_text(#[case] bytes: &[u8]) {
        assert_eq!(decode(bytes), "// café\n");
    }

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
