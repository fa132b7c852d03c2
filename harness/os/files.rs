//! Reading, writing and finding files: bounded, whole, and without the litter of editors.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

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

/// [`read_up_to`] for a regular file. Nothing else is opened: a named pipe would wait for ever.
pub(crate) fn read_regular(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => read_up_to(fs::File::open(path)?, limit),
        Err(error) if !path.is_symlink() => Err(error),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

/// What stopped a [`walk`].
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}", folder.display())]
pub(crate) struct Unreadable {
    pub folder: PathBuf,
    pub source: io::Error,
}

/// What lies below `folder`, in order, each with its path from there. Links are not followed.
///
/// A folder comes before its content, and one that is not wanted takes its content with it.
pub(crate) fn walk(
    folder: &Path,
    is_wanted: impl FnMut(&DirEntry) -> bool,
) -> impl Iterator<Item = Result<(PathBuf, DirEntry), Unreadable>> {
    // With the slash, a file is an error and not an empty folder.
    let entries = WalkDir::new(folder.join(""))
        .min_depth(1)
        .sort_by_file_name();
    entries
        .into_iter()
        .filter_entry(is_wanted)
        .map(move |entry| {
            let entry = entry.map_err(|error| Unreadable::of(error, folder))?;
            let within = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            Ok((within.to_owned(), entry))
        })
}

impl Unreadable {
    /// The place and the cause of an error in a walk of `top`.
    pub fn of(error: walkdir::Error, top: &Path) -> Self {
        Self {
            folder: error.path().unwrap_or(top).to_owned(),
            source: error
                .into_io_error()
                .unwrap_or(rustix::io::Errno::LOOP.into()),
        }
    }
}

/// Whether a file or folder is hidden, or was left by an editor, a desktop or version control.
pub(crate) fn is_litter(name: &str) -> bool {
    let endings = ["~", ".bak", ".orig", ".swp"];
    is_sure_litter(name.as_ref())
        || name.starts_with(['.', '#'])
        || name.starts_with("~$")
        || name == "CVS"
        || endings.iter().any(|ending| name.ends_with(ending))
}

/// The litter that no program can need, as it may need `.mvn` or `table.orig`.
pub(crate) fn is_sure_litter(name: &OsStr) -> bool {
    let of_version_control = [".git", ".hg", ".svn"];
    let of_desktops = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
    let mut names = of_version_control.into_iter().chain(of_desktops);
    name.as_encoded_bytes().starts_with(b"._") || names.any(|litter| name == litter)
}
