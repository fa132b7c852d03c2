//! Files that are held in memory until all of them are known.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// Files by their paths within a folder or an archive.
#[derive(Default)]
pub(crate) struct Files(BTreeMap<PathBuf, Content>);

#[derive(PartialEq)]
pub(crate) struct Content {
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
