//! Files that a program is given by their paths.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// A file in a temporary folder of its own, which goes when this is dropped.
pub(crate) struct Handout {
    path: PathBuf,
    _folder: TempDir,
}

impl Handout {
    pub fn new(stem: &str, extension: &str, content: &[u8]) -> Result<Self> {
        let write = || {
            let folder = TempDir::with_prefix("testfest-")?;
            let path = path::absolute(folder.path().join(stem).with_extension(extension))?;
            fs::write(&path, content)?;
            anyhow::Ok(Self {
                path,
                _folder: folder,
            })
        };
        write().context("cannot write a temporary file")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
