//! What tells one program from another, and a copy of testfest from a student's work.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::harness::os::files::name_of;
use crate::harness::workdir::tree::listing;

/// In our manifest, and through this constant in our binary under any name.
const MARK: &str = env!("CARGO_PKG_DESCRIPTION");

/// A hash of every file of a copy and of which is the working `directory`, and the files that
/// are testfest or part of its source.
pub(super) fn fingerprint(root: &Path, directory: &Path) -> Result<(String, Vec<PathBuf>)> {
    let mut hasher = blake3::Hasher::new();
    // No path holds a zero byte.
    hasher.update(directory.as_os_str().as_bytes()).update(&[0]);
    let mut kits = Vec::new();
    for (path, metadata) in listing(root)? {
        let full = root.join(&path);
        let unreadable = || format!("cannot read {}", full.display());
        let (kind, content) = if metadata.is_file() {
            let (content, is_marked) = read(&full).with_context(unreadable)?;
            let name = name_of(&path);
            let is_crate = name.starts_with("testfest-") && name.ends_with(".crate");
            kits.extend((is_marked || is_crate || name == "testfest").then(|| path.clone()));
            let is_runnable = metadata.permissions().mode() & 0o100 != 0;
            (if is_runnable { b'x' } else { b'f' }, content)
        } else if metadata.is_symlink() {
            let target = fs::read_link(&full).with_context(unreadable)?;
            (b'l', blake3::hash(target.as_os_str().as_bytes()))
        } else {
            (b'd', blake3::hash(&[]))
        };
        hasher.update(path.as_os_str().as_bytes());
        hasher.update(&[0, kind]).update(content.as_bytes());
    }
    Ok((hasher.finalize().to_string(), kits))
}

/// A file's hash, and whether it has the mark.
fn read(path: &Path) -> io::Result<(blake3::Hash, bool)> {
    let mut file = File::open(path)?;
    let (mut hasher, mut is_marked) = (blake3::Hasher::new(), false);
    let mut window = Vec::new();
    loop {
        // The mark may lie across two reads.
        window.drain(..window.len().saturating_sub(MARK.len()));
        let overlap = window.len();
        if file.by_ref().take(1 << 16).read_to_end(&mut window)? == 0 {
            return Ok((hasher.finalize(), is_marked));
        }
        hasher.update(&window[overlap..]);
        is_marked = is_marked || memchr::memmem::find(&window, MARK.as_bytes()).is_some();
    }
}
