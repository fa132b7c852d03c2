//! Temporary folders, and removing folders that resist.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::harness::os::children::{OnInterrupt, on_interrupt};

/// A temporary folder that is removed when dropped, and on Ctrl-C.
pub(crate) struct Scratch {
    path: PathBuf,
    _on_interrupt: OnInterrupt,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let made = tempfile::Builder::new()
            .prefix("testfest-")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir();
        let path = made
            .and_then(|folder| folder.keep().canonicalize())
            .context("cannot make a temporary folder")?;
        let doomed = path.clone();
        let _on_interrupt = on_interrupt(move || {
            // Another thread may still be adding files.
            let _is_gone = (0..10).any(|_| remove_tree(&doomed).is_ok());
        });
        Ok(Self {
            path,
            _on_interrupt,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl std::fmt::Debug for Scratch {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(formatter)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _nobody_to_tell = remove_tree(&self.path);
    }
}

/// Removes a folder, if it exists, whatever permissions a program has left in it.
pub(crate) fn remove_tree(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            open_up(folder);
            fs::remove_dir_all(folder)
                .with_context(|| format!("cannot remove {}", folder.display()))
        }
        _ => Ok(()),
    }
}

/// Removes whatever has this name, if anything does. A link is not followed.
pub(crate) fn remove_any(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => remove_tree(path),
        Ok(_) => fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display())),
        Err(_) => Ok(()),
    }
}

/// Lets the owner read and change all that is in a folder. Links are not followed.
pub(crate) fn open_up(folder: &Path) {
    // Not by walkdir, which reads a folder before its permissions could be changed.
    let mut to_visit = vec![folder.to_owned()];
    while let Some(path) = to_visit.pop() {
        let Ok(metadata) = fs::symlink_metadata(&path) else {
            continue;
        };
        let mode = metadata.permissions().mode();
        let needed = if metadata.is_dir() { 0o700 } else { 0o600 };
        if !metadata.is_symlink() && mode & needed != needed {
            let _shows_when_used =
                fs::set_permissions(&path, fs::Permissions::from_mode(mode | needed));
        }
        if metadata.is_dir() {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            to_visit.extend(entries.map(|entry| entry.path()));
        }
    }
}

/// Lets anybody who gets as far as a file or folder of ours read all of it. Links are not followed.
pub(crate) fn open_to_all(path: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(path) {
        let entry = entry?;
        let mode = entry.metadata()?.permissions().mode();
        let for_others = (mode & 0o500) >> 6;
        if !entry.path_is_symlink() && mode & for_others != for_others {
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(mode | for_others))?;
        }
    }
    Ok(())
}
