//! A folder being filled from a source that cannot be trusted: nothing lands outside it, and
//! nothing beyond an allowance.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{Refusal, links, remove_tree, shown, some_of};
use crate::harness::os::files::{Unreadable, is_below, walk};

const DEEPEST: usize = 32;
const LONGEST_PATH: usize = 768;

/// How much a folder holds, or may hold.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Size {
    pub bytes: u64,
    /// Folders and links count too.
    pub files: u64,
}

/// What is kept of a file besides its content. `make` and Python's caches go by the time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stamp {
    pub is_runnable: bool,
    pub modified: Option<SystemTime>,
}

/// Links are made last, so that nothing is ever written through one.
pub(crate) struct Tree {
    root: PathBuf,
    allowance: Size,
    used: Size,
    is_unwanted: fn(&OsStr) -> bool,
    folders: HashSet<PathBuf>,
    /// Each with its target.
    links: Vec<(PathBuf, PathBuf)>,
    left_out: BTreeMap<&'static str, Vec<PathBuf>>,
}

impl Tree {
    /// Starts afresh at `root`.
    pub fn new(root: &Path, allowance: Size) -> Result<Self> {
        remove_tree(root)?;
        fs::create_dir_all(root).with_context(|| format!("cannot make {}", root.display()))?;
        Ok(Self {
            root: root.to_owned(),
            allowance,
            used: Size::default(),
            is_unwanted: |_| false,
            folders: HashSet::from([PathBuf::new()]),
            links: Vec::new(),
            left_out: BTreeMap::new(),
        })
    }

    /// Passes over files and folders with these names, without a word.
    pub fn without(mut self, is_unwanted: fn(&OsStr) -> bool) -> Self {
        self.is_unwanted = is_unwanted;
        self
    }

    /// Copies the whole of a folder that was a tree already.
    pub fn duplicate(from: &Path, to: &Path) -> Result<()> {
        let (bytes, files) = (u64::MAX, u64::MAX);
        let mut tree = Self::new(to, Size { bytes, files })?;
        tree.copy(from, Path::new(""))?;
        tree.finish(|_| true).map(drop)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn allowance(&self) -> Size {
        self.allowance
    }

    /// Copies a file, or a folder with all in it, to `to`. Only `from` itself may be a link.
    pub fn copy(&mut self, from: &Path, to: &Path) -> Result<()> {
        let from = from.canonicalize().map_err(|error| unreadable(to, error))?;
        let place = |source: &Path| match source.strip_prefix(&from) {
            Ok(inside) if source != from => to.join(inside),
            _ => to.to_owned(),
        };
        let mut entries = WalkDir::new(&from).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry.map_err(|error| Unreadable::of(error, &from)) {
                Ok(entry) => entry,
                Err(Unreadable { folder, source }) => {
                    self.cannot_read(&place(&folder), source)?;
                    continue;
                }
            };
            let (source, path) = (entry.path(), place(entry.path()));
            let Ok(metadata) = entry.metadata() else {
                self.leave_out(&path, UNREADABLE)?;
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                continue;
            };
            if metadata.is_dir() {
                if !self.add_folder(&path)? {
                    entries.skip_current_dir();
                }
            } else if let Ok(target) = fs::read_link(source) {
                let inside = target.strip_prefix(&from);
                let moved = inside.map(|it| links::relative(&path, &to.join(it)));
                self.add_link(&path, moved.as_ref().unwrap_or(&target))?;
            } else if metadata.is_file() {
                let stamp = Stamp {
                    is_runnable: metadata.permissions().mode() & 0o111 != 0,
                    modified: metadata.modified().ok(),
                };
                match File::open(source) {
                    Ok(file) => self.add_file(&path, file, metadata.len(), stamp)?,
                    Err(error) => self.cannot_read(&path, error)?,
                }
            } else {
                self.leave_out(&path, "not a regular file")?;
            }
        }
        Ok(())
    }

    /// Makes a folder and those above it, and tells whether it is there now.
    pub fn add_folder(&mut self, path: &Path) -> Result<bool> {
        if !self.admits(path)? {
            return Ok(false);
        }
        let mut folder = PathBuf::new();
        for name in path {
            folder.push(name);
            if !self.folders.contains(&folder) {
                self.spend(0, 1)?;
                let made = fs::create_dir(self.root.join(&folder));
                if self.made(path, made)?.is_none() {
                    return Ok(false);
                }
                self.folders.insert(folder.clone());
            }
        }
        Ok(true)
    }

    /// Adds a file that claims to have `length` bytes. Those that it really has are counted.
    pub fn add_file(
        &mut self,
        path: &Path,
        mut content: impl Read,
        length: u64,
        stamp: Stamp,
    ) -> Result<()> {
        if !self.makes_room_for(path)? {
            return Ok(());
        }
        self.spend(length, 0)?;
        self.used.bytes -= length;
        let mut options = File::options();
        let mode = if stamp.is_runnable { 0o755 } else { 0o644 };
        options.write(true).create(true).truncate(true).mode(mode);
        let target = self.root.join(path);
        let Some(mut file) = self.made(path, options.open(&target))? else {
            return Ok(());
        };
        let unwritable = || format!("cannot write {}", target.display());
        let mut buffer = [0; 65536];
        loop {
            let count = match content.read(&mut buffer) {
                Ok(0) => break,
                Ok(count) => count,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(unreadable(path, error)),
            };
            self.spend(count as u64, 0)?;
            file.write_all(&buffer[..count]).with_context(unwritable)?;
        }
        if let Some(time) = stamp.modified {
            let _not_every_time_can_be_stored = file.set_modified(time);
        }
        Ok(())
    }

    pub fn add_link(&mut self, path: &Path, target: &Path) -> Result<()> {
        if target.as_os_str().is_empty() || target.as_os_str().len() > LONGEST_PATH {
            self.leave_out(path, OUTSIDE)?;
        } else if self.makes_room_for(path)? {
            self.links.push((path.to_owned(), target.to_owned()));
        }
        Ok(())
    }

    /// Takes a file out again. It can be read for as long as it stays open.
    pub fn take(&mut self, path: &Path) -> Result<File> {
        let path = self.root.join(path);
        let take = || {
            let file = File::open(&path)?;
            fs::remove_file(&path)?;
            io::Result::Ok((file.metadata()?.len(), file))
        };
        let (length, file) = take().with_context(|| format!("cannot read {}", path.display()))?;
        self.used.bytes = self.used.bytes.saturating_sub(length);
        Ok(file)
    }

    pub fn leave_out(&mut self, path: &Path, why: &'static str) -> Result<()> {
        self.spend(0, 1)?;
        let paths = self.left_out.entry(why).or_default();
        paths.push(shown(path).into());
        Ok(())
    }

    /// Makes the links, and tells what was left out and how much was not.
    ///
    /// A link that leads outside is kept only if its target `is_harmless`.
    pub fn finish(mut self, is_harmless: impl Fn(&Path) -> bool) -> Result<(Vec<String>, Size)> {
        let mut made = Vec::new();
        for (path, target) in std::mem::take(&mut self.links) {
            let link = symlink(&target, self.root.join(&path));
            made.extend(self.made(&path, link)?.map(|()| path));
        }
        made.retain(|path| {
            let full = self.root.join(path);
            links::resolve(&self.root, path).is_none()
                && !full.canonicalize().is_ok_and(|real| is_harmless(&real))
        });
        for path in made {
            let full = self.root.join(&path);
            fs::remove_file(&full).with_context(|| format!("cannot remove {}", full.display()))?;
            self.left_out.entry(OUTSIDE).or_default().push(path);
        }
        let note = |(why, paths): (&&str, &Vec<_>)| format!("left out {}: {why}", some_of(paths));
        Ok((self.left_out.iter().map(note).collect(), self.used))
    }

    fn makes_room_for(&mut self, path: &Path) -> Result<bool> {
        let folder = path.parent().unwrap_or(path);
        let has_room = self.admits(path)? && self.add_folder(folder)?;
        self.spend(0, has_room.into())?;
        Ok(has_room)
    }

    fn admits(&mut self, path: &Path) -> Result<bool> {
        if !is_below(path) {
            self.leave_out(path, "a path that leads outside the submission")?;
        } else if path.iter().any(self.is_unwanted) {
            return Ok(false);
        } else if path.iter().count() > DEEPEST || path.as_os_str().len() > LONGEST_PATH {
            self.leave_out(path, "nested too deeply")?;
        } else {
            return Ok(true);
        }
        Ok(false)
    }

    fn spend(&mut self, bytes: u64, files: u64) -> Result<()> {
        self.used.bytes = self.used.bytes.saturating_add(bytes);
        self.used.files += files;
        let Size { bytes, files } = self.allowance;
        if self.used.bytes > bytes {
            bail!(Refusal(format!("it holds more than {} MiB", bytes >> 20)));
        } else if self.used.files > files {
            bail!(Refusal(format!("it holds more than {files} files")));
        }
        Ok(())
    }

    /// Sets a name that cannot be used apart from a disk that cannot be written.
    fn made<T>(&mut self, path: &Path, result: io::Result<T>) -> Result<Option<T>> {
        use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory};

        let why = match result {
            Ok(made) => return Ok(Some(made)),
            Err(error) => match error.kind() {
                AlreadyExists | IsADirectory => "something else has that name",
                InvalidFilename | InvalidInput => "not a usable file name",
                _ => {
                    let path = shown(&self.root.join(path));
                    return Err(error).context(format!("cannot write {path}"));
                }
            },
        };
        self.leave_out(path, why).map(|()| None)
    }

    fn cannot_read(&mut self, path: &Path, error: io::Error) -> Result<()> {
        match error.kind() {
            ErrorKind::PermissionDenied => self.leave_out(path, UNREADABLE),
            _ => Err(unreadable(path, error)),
        }
    }
}

const OUTSIDE: &str = "a symbolic link that leads outside the submission";
const UNREADABLE: &str = "not readable";

/// Damaged data is the team's fault, and a failing machine is not.
pub(crate) fn unreadable(path: &Path, error: io::Error) -> anyhow::Error {
    let place = format!("cannot read {}", shown(path));
    let is_the_files_fault = error.raw_os_error().is_none()
        || matches!(
            error.kind(),
            ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::InvalidInput
        );
    if is_the_files_fault {
        Refusal(format!("{place}: {error}")).into()
    } else {
        anyhow::Error::new(error).context(place)
    }
}

/// The names in a folder, in order.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into()));
    let mut names = names.collect::<io::Result<Vec<PathBuf>>>()?;
    names.sort();
    Ok(names)
}

/// All that is in one of our own folders, each folder before its content. Links are not followed.
pub(crate) fn listing(root: &Path) -> Result<Vec<(PathBuf, fs::Metadata)>> {
    let described = walk(root, |_| true).map(|found| {
        let (path, entry) = found?;
        let metadata = entry.metadata().map_err(|it| Unreadable::of(it, root));
        Ok((path, metadata?))
    });
    described.collect()
}
