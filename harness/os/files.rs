//! Reading, writing and finding files: bounded, whole, and without the litter of editors.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use crate::text::Decoded;

/// The most that is read of a file that people write, such as `contract.toml`.
pub(crate) const MOST_OF_SETTINGS: usize = 4 << 20;
/// The most that is read of a file that testfest wrote, such as `recorded.json`.
pub(crate) const MOST_OF_RECORDS: usize = 256 << 20;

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

/// Like [`write_whole`], for secrets: on Linux the draft has no name, so a kill leaves none of it.
pub(crate) fn write_unseen(path: &Path, content: &[u8]) -> Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;

    let write = || {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        let mut draft = tempfile::tempfile_in(folder)?;
        draft.write_all(content)?;
        let handle = format!("/proc/self/fd/{}", draft.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        tempfile::Builder::new()
            .make_in(folder, link)?
            .persist(path)?;
        io::Result::Ok(())
    };
    let is_plain = fs::symlink_metadata(path).map_or(true, |it| it.is_file());
    match is_plain && write().is_ok() {
        true => Ok(()),
        false => write_whole(path, content),
    }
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

/// A whole file, or an error that names it and says why not.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_within(path, limit).with_context(|| format!("cannot read {}", path.display()))
}

/// A file to be read bit by bit, unless it is over the `limit`.
pub(crate) fn open_within(path: &Path, limit: usize) -> io::Result<io::Take<fs::File>> {
    let file = fs::File::open(path)?;
    match file.metadata()?.len() <= limit as u64 {
        true => Ok(file.take(limit as u64 + 1)),
        false => Err(too_large(limit)),
    }
}

fn too_large(limit: usize) -> io::Error {
    let why = format!("it is larger than the limit of {} MiB", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, why)
}

/// A whole file or pipe. One that says that it is over the `limit` is not read at all.
pub(crate) fn read_within(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let bytes = read_up_to(open_within(path, limit)?, limit)?;
    match bytes.len() <= limit {
        true => Ok(bytes),
        false => Err(too_large(limit)),
    }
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

/// The start of a regular file, to be searched for words. Empty if it cannot be read.
pub(crate) fn text_of(path: &Path, limit: usize) -> String {
    let bytes = read_regular(path, limit).unwrap_or_default();
    Decoded::utf8(&bytes).text.into_owned()
}

/// The last name in a path.
pub(crate) fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// Whether a path is only names, and so leads down from wherever it starts.
pub(crate) fn is_below(path: &Path) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    path.components().all(is_name)
}

/// The absolute path without links, or an error that names it.
pub(crate) fn real(path: &Path) -> Result<PathBuf> {
    let real = path.canonicalize();
    real.with_context(|| format!("cannot read {}", path.display()))
}

/// The same, whether or not its end exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut full = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        if part == Component::ParentDir {
            full.pop();
        } else {
            full.push(part);
            full = full.canonicalize().unwrap_or(full);
        }
    }
    full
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
