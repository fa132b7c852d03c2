//! Telling an archive that lies beside its own unpacked copy from a second submission.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

use super::collect::allowance;
use super::origin::Origin;
use super::wrapping;
use crate::harness::course::Course;
use crate::harness::os::files::is_sure_litter;
use crate::harness::workdir::Scratch;
use crate::harness::workdir::tree::{Tree, entries, listing};

/// Whether the two hold the same files. One that cannot be read is nobody's twin.
pub(super) fn are_twins(origin: &Origin, folder: &Path, archive: &Path) -> bool {
    let name = Path::new(archive.file_name().unwrap_or_default());
    let unpacked = content(origin, folder, Path::new("")).ok();
    unpacked.is_some() && unpacked == content(origin, archive, name).ok()
}

/// The path and hash of each file, below any folders that only wrap them.
fn content(origin: &Origin, path: &Path, place: &Path) -> Result<Vec<(String, [u8; 32])>> {
    let (scratch, course) = (Scratch::new()?, Course::default());
    let mut root = scratch.path().join("twin");
    let mut tree = Tree::new(&root, allowance(&course.layout))?.without(is_sure_litter);
    origin.pour(&[(path.to_owned(), place.to_owned())], &mut tree)?;
    wrapping::unwrap(&mut tree, &course, false)?;
    tree.finish(|_| false)?;
    let is_folder = |path: &PathBuf| path.is_dir() && !path.is_symlink();
    while let [only] = &entries(&root)?[..]
        && is_folder(&root.join(only))
    {
        root.push(only);
    }
    let mut files = Vec::new();
    for (path, metadata) in listing(&root)?.iter().filter(|(_, it)| !it.is_dir()) {
        let (full, mut hasher) = (root.join(path), blake3::Hasher::new());
        match metadata.is_file() {
            true => hasher.update_reader(File::open(full)?)?,
            false => hasher.update(fs::read_link(full)?.as_os_str().as_encoded_bytes()),
        };
        let name = path.to_string_lossy().nfc().collect();
        files.push((name, hasher.finalize().into()));
    }
    files.sort_unstable();
    Ok(files)
}
