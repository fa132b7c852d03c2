//! Files that a program is given by their paths.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::harness::model::Input;

/// A file in a temporary folder of its own, which goes when this is dropped.
pub(crate) struct Handout {
    path: PathBuf,
    _folder: TempDir,
}

impl Handout {
    pub fn new(stem: &str, extension: &str, content: &[u8]) -> Result<Self> {
        let write = || {
            let mut folder = tempfile::Builder::new();
            let closed = fs::Permissions::from_mode(0o700);
            let folder = folder.prefix("testfest-").permissions(closed).tempdir()?;
            let path = path::absolute(folder.path().join(stem).with_extension(extension))?;
            fs::write(&path, content)?;
            anyhow::Ok(Self {
                path,
                _folder: folder,
            })
        };
        write().context("cannot write a temporary file")
    }

    /// The files that the arguments of a question to the checker name.
    pub fn named_by(input: &Input) -> Vec<&Path> {
        let files = input.parsed.downcast_ref::<[Self; 3]>();
        files.into_iter().flatten().map(Self::path).collect()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
