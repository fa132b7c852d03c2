//! Reading and writing files: bounded, whole, and without the litter of editors.

use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};

/// Makes or replaces a file in one step, with any folders that it needs.
pub(crate) fn write_whole(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write_whole_with(path, |file| file.write_all(content.as_ref()))
}

/// Like [`write_whole`], for content that is too large to hold.
pub(crate) fn write_whole_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, write).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &fs::File| {
        let mut buffered = io::BufWriter::new(file);
        write(&mut buffered)?;
        buffered.flush()
    };
    // A rename would put a plain file in the place of `/dev/stdout`, a pipe or a link.
    if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fill(&fs::File::create(path)?);
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let as_umask_allows = fs::Permissions::from_mode(0o666);
    let draft = tempfile::Builder::new()
        .permissions(as_umask_allows)
        .tempfile_in(folder)?;
    fill(draft.as_file())?;
    draft.persist(path)?;
    Ok(())
}

/// Reads to the end, or to one byte past `limit`.
pub(crate) fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    // Enough for most documents in one read.
    let mut bytes = Vec::with_capacity(4096);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether a file or folder was left by an editor, a system or version control.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.starts_with("~$")
        || ["~", ".bak", ".orig", ".swp"]
            .iter()
            .any(|ending| name.ends_with(ending))
        || ["__MACOSX", "CVS", "Thumbs.db", "desktop.ini"].contains(&name)
}
