//! Telling archives by their names, and reading zips.

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use anyhow::Result;
use jiff::Timestamp;
use zip::result::ZipError;

use super::tree::{Stamp, Tree, unreadable};
use super::{Refusal, shown};
use crate::harness::os::files::read_up_to;

/// Enough for any path that can be used.
const LONGEST_NAME: usize = 4096;
/// The list of entries is held in memory. This is enough for some 100,000.
const LONGEST_INDEX: u64 = 16 << 20;

const ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether a file is named like an archive that can be unpacked.
pub(crate) fn is_archive(path: &Path) -> bool {
    archive_stem(path).is_some()
}

/// An archive's file name less its ending, or `None` for any other file.
pub(crate) fn archive_stem(path: &Path) -> Option<&OsStr> {
    let name = path.file_name()?.as_bytes();
    ENDINGS.iter().find_map(|ending| {
        let (stem, end) = name.split_at(name.len().checked_sub(ending.len())?);
        let fits = !stem.is_empty() && end.eq_ignore_ascii_case(ending.as_bytes());
        fits.then(|| OsStr::from_bytes(stem))
    })
}

/// An open zip.
pub(crate) struct Zip {
    archive: zip::ZipArchive<Rationed>,
    /// As messages name it.
    name: PathBuf,
    /// The path of each entry, and whether it is a folder.
    pub entries: Vec<(PathBuf, bool)>,
}

impl Zip {
    pub fn open(file: File, name: &Path) -> Result<Self> {
        let damaged = |error| damaged(name, error);
        let length = file.metadata()?.len();
        let ration = Rc::new(Cell::new(LONGEST_INDEX));
        let file = Rationed(BufReader::new(file), ration.clone());
        let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
        // Entries that overlap could make a small zip take hours.
        ration.set(length.saturating_mul(3));
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            // Many tools write UTF-8 without saying so, and Windows may write backslashes.
            let text = match str::from_utf8(entry.name_raw()) {
                Ok(text) => text.replace('\\', "/"),
                Err(_) => entry.name().map_err(damaged)?.replace('\\', "/"),
            };
            entries.push((without_dots(text.as_ref()), text.ends_with('/')));
        }
        Ok(Self {
            archive,
            name: name.to_owned(),
            entries,
        })
    }

    /// Adds each entry to `tree`, at the path that `place` gives it, if any.
    pub fn unpack(
        &mut self,
        tree: &mut Tree,
        place: impl Fn(&Path) -> Option<PathBuf>,
    ) -> Result<()> {
        for (index, (name, is_folder)) in self.entries.iter().enumerate() {
            let Some(path) = place(name) else {
                continue;
            };
            if *is_folder {
                tree.add_folder(&path)?;
                continue;
            }
            let entry = self.archive.by_index(index);
            let entry = entry.map_err(|error| damaged(&self.name, error))?;
            if entry.is_symlink() {
                let target = read_name(entry).map_err(|error| unreadable(&path, error))?;
                tree.add_link(&path, &target)?;
            } else {
                let stamp = Stamp {
                    is_runnable: entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0),
                    modified: entry.last_modified().and_then(as_utc),
                };
                let length = entry.size();
                tree.add_file(&path, entry, length, stamp)?;
            }
        }
        Ok(())
    }
}

/// A file of which only so many more bytes may be read.
struct Rationed(BufReader<File>, Rc<Cell<u64>>);

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(file, ration) = self;
        let count = file.read(buffer)?;
        let left = ration.get().checked_sub(count as u64);
        let cause = "it is no zip, or has too many entries";
        ration.set(left.ok_or_else(|| io::Error::other(cause))?);
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.0.stream_position()
    }
}

fn damaged(name: &Path, error: ZipError) -> anyhow::Error {
    match error {
        ZipError::Io(error) => unreadable(name, error),
        error => Refusal(format!("cannot unpack {}: {error}", shown(name))).into(),
    }
}

fn as_utc(time: zip::DateTime) -> Option<SystemTime> {
    format!("{time}Z")
        .parse::<Timestamp>()
        .ok()?
        .try_into()
        .ok()
}

/// Reads a path, such as a link's target.
pub(crate) fn read_name(content: impl Read) -> io::Result<PathBuf> {
    read_up_to(content, LONGEST_NAME).map(as_path)
}

pub(super) fn as_path(mut bytes: Vec<u8>) -> PathBuf {
    bytes.truncate(bytes.iter().take_while(|&&byte| byte != 0).count());
    OsString::from_vec(bytes).into()
}

pub(super) fn without_dots(path: &Path) -> PathBuf {
    let parts = path.components();
    parts.filter(|part| *part != Component::CurDir).collect()
}
