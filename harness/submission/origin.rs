//! The folder or archive in which submissions lie.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::harness::language::Language;
use crate::harness::os::files::is_sure_litter;
use crate::harness::workdir::archive::{Zip, is_archive, is_zip};
use crate::harness::workdir::tree::{self, Size, Tree, unreadable};
use crate::harness::workdir::{Scratch, tarball};
use crate::text::Decoded;

/// For the tar file of a whole class.
const CLASS: Size = Size {
    bytes: 16 << 30,
    files: 2_000_000,
};
const LARGEST_READ: Size = Size {
    bytes: 256 << 20,
    files: 1,
};

/// A folder or a zip.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    path: PathBuf,
    /// Holds `path`, if that was unpacked.
    _scratch: Option<Arc<Scratch>>,
}

/// A file or folder directly in a folder of an origin.
pub(super) struct Entry {
    pub path: PathBuf,
    pub name: String,
    pub is_folder: bool,
}

impl Entry {
    pub fn holds_files(&self) -> bool {
        self.is_folder || is_archive(&self.path)
    }

    pub fn may_be_team(&self) -> bool {
        self.holds_files() || Language::of(&self.path).is_some()
    }
}

impl Origin {
    pub fn at(folder: &Path) -> Self {
        Self {
            path: folder.to_owned(),
            _scratch: None,
        }
    }

    /// A tar file is unpacked here and now, since it can only be read from its start.
    pub fn open(path: &Path) -> Result<Self> {
        let is_folder = path.metadata()?.is_dir();
        ensure!(
            is_folder || path.is_file() && is_archive(path),
            "it is neither a folder nor a .zip, .tar or .tar.gz"
        );
        if is_folder || is_zip(path) {
            return Ok(Self::at(path));
        }
        let scratch = Scratch::new()?;
        let mut tree = Tree::new(&scratch.path().join("class"), CLASS)?;
        tarball::unpack(File::open(path)?, path, &mut tree, Path::to_owned)?;
        let path = tree.root().to_owned();
        tree.finish(|_| false)?;
        Ok(Self {
            path,
            _scratch: Some(Arc::new(scratch)),
        })
    }

    /// An archive that lies in this folder.
    pub fn open_within(&self, archive: &Path) -> Result<Self> {
        let inner = Self::open(&self.path.join(archive))?;
        Ok(Self {
            _scratch: inner._scratch.or(self._scratch.clone()),
            path: inner.path,
        })
    }

    /// What lies directly in the folder `within`, less litter and hidden files.
    pub fn entries(&self, within: &Path) -> Result<Vec<Entry>> {
        let mut found: BTreeMap<PathBuf, bool> = BTreeMap::new();
        if self.path.is_dir() {
            let folder = self.path.join(within);
            let names = tree::entries(&folder)?.into_iter();
            found.extend(names.map(|name| (name.clone(), folder.join(name).is_dir())));
        } else {
            for (path, is_folder) in self.zip()?.entries {
                let mut parts = path
                    .strip_prefix(within)
                    .unwrap_or("".as_ref())
                    .components();
                if let Some(first) = parts.next() {
                    // `..` and `/` are nobody's folder.
                    let is_plain = matches!(first, Component::Normal(_));
                    *found.entry(first.as_os_str().into()).or_default() |=
                        is_plain && (is_folder || parts.next().is_some());
                }
            }
        }
        let entries = found.into_iter().map(|(name, is_folder)| Entry {
            path: within.join(&name),
            name: name.to_string_lossy().into_owned(),
            is_folder,
        });
        let is_hidden =
            |name: &str| name.starts_with('.') && name != ".." || is_sure_litter(name.as_ref());
        Ok(entries.filter(|entry| !is_hidden(&entry.name)).collect())
    }

    /// Whether anything has this path.
    pub fn has(&self, path: &Path) -> Result<bool> {
        Ok(match self.path.is_dir() {
            true => self.path.join(path).symlink_metadata().is_ok(),
            false => self.zip()?.entries.iter().any(|it| it.0.starts_with(path)),
        })
    }

    /// Whether pouring this path would follow no link at its end, and find something.
    pub fn has_unlinked(&self, path: &Path) -> Result<bool> {
        Ok(self.has(path)? && !self.path.join(path).is_symlink())
    }

    /// Adds files and folders to `tree`, each at the second path of its pair.
    pub fn pour(&self, parts: &[(PathBuf, PathBuf)], tree: &mut Tree) -> Result<()> {
        if self.path.is_dir() {
            let mut parts = parts.iter();
            return parts.try_for_each(|(path, place)| tree.copy(&self.path.join(path), place));
        }
        self.zip()?.unpack(tree, |entry| {
            parts.iter().find_map(|(path, place)| {
                let within = entry.strip_prefix(path).ok()?;
                Some(place.components().chain(within.components()).collect())
            })
        })
    }

    /// The text of one of a course site's own files.
    pub fn read(&self, file: &Path) -> Result<String> {
        let scratch = Scratch::new()?;
        let mut tree = Tree::new(&scratch.path().join("read"), LARGEST_READ)?;
        self.pour(&[(file.to_owned(), "file".into())], &mut tree)?;
        let bytes = std::fs::read(tree.root().join("file"))?;
        Ok(Decoded::utf8(&bytes).text.into_owned())
    }

    fn zip(&self) -> Result<Zip> {
        let name = Path::new(self.path.file_name().unwrap_or_default());
        let file = File::open(&self.path).map_err(|error| unreadable(name, error))?;
        Zip::open(file, name)
    }
}
