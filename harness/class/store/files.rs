//! Reading and writing the store's files, any of which may be missing.

use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::harness::os::files::{open_within, write_whole_with};
use crate::harness::workdir::tree::entries;

/// The results of a large class outgrow the limit on other records.
const LARGEST: usize = 2 << 30;

/// Enough of any stored file to tell its version.
#[derive(Serialize, Deserialize)]
pub(super) struct Versioned {
    pub format: u32,
}

/// What is in a folder, by name. A missing folder is empty.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let names = if_present(entries(folder), folder)?.unwrap_or_default();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// What was read from `path`, or `None` if there is no such file.
pub(crate) fn if_present<T>(read: io::Result<T>, path: &Path) -> Result<Option<T>> {
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read
            .map(Some)
            .with_context(|| format!("cannot read {}", path.display())),
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let file = if_present(open_within(path, LARGEST), path)?;
    let value = file.map(|file| serde_json::from_reader(BufReader::new(file)));
    value
        .transpose()
        .with_context(|| format!("{} is damaged; remove it to go on", path.display()))
}

/// Like [`read_json`], for a file that says its own version.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path, known: u32) -> Result<Option<T>> {
    match read_json(path)? {
        Some(Versioned { format }) if format != known => bail!(
            "{} is in format {format}, and this testfest reads format {known}: \
             use the version that wrote it, or another --out",
            path.display()
        ),
        _ => read_json(path),
    }
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole_with(path, |file| {
        serde_json::to_writer(&mut *file, value)?;
        writeln!(file)
    })
}
