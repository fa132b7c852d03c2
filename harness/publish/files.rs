//! Files that are held in memory until all of them are known.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::harness::course::is_of_a_class;
use crate::harness::os::files::{is_sure_litter, name_of};

/// Files by their paths within a folder or an archive.
#[derive(Default)]
pub(super) struct Files(BTreeMap<PathBuf, Content>);

#[derive(PartialEq)]
pub(super) struct Content {
    pub bytes: Vec<u8>,
    pub is_runnable: bool,
}

impl Files {
    /// A file may be added twice, but not another in its place.
    pub fn add(
        &mut self,
        path: impl Into<PathBuf>,
        bytes: impl Into<Vec<u8>>,
        is_runnable: bool,
    ) -> Result<()> {
        let (path, bytes) = (path.into(), bytes.into());
        let content = Content { bytes, is_runnable };
        ensure!(
            self.0.get(&path).is_none_or(|other| *other == content),
            "two different files would both be {} in the copy: rename yours",
            path.display()
        );
        self.0.insert(path, content);
        Ok(())
    }

    pub fn get(&self, path: &Path) -> Option<&Content> {
        self.0.get(path)
    }

    /// In order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Content)> {
        self.0.iter().map(|(path, content)| (&**path, content))
    }
}

/// A file, or the wanted ones below a folder, each with whether it can be run. Links are followed.
///
/// Caches, files of passwords such as `.env.local`, and a class's work are taken only by name.
pub(super) fn files_in(
    source: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<(PathBuf, bool)>> {
    let is_taken = |entry: &DirEntry| {
        let (path, name) = (entry.path(), name_of(entry.path()));
        let is_private = ["__pycache__", ".venv"].contains(&&*name) || name.starts_with(".env");
        let is_left = is_private || is_sure_litter(entry.file_name()) || is_of_a_class(path);
        entry.depth() == 0 || !is_left && is_wanted(path)
    };
    let (walk, mut files) = (WalkDir::new(source).follow_links(true), Vec::new());
    for entry in walk.into_iter().filter_entry(is_taken) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let is_runnable = entry.metadata()?.permissions().mode() & 0o100 != 0;
            files.push((entry.into_path(), is_runnable));
        }
    }
    Ok(files)
}
