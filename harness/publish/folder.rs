//! Writing a copy into a folder, where it replaces only what an earlier copy put there.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::harness::os::files::{is_litter, write_whole};

/// Marks a folder as a published copy.
const MANIFEST: &str = "published.json";
const FORMAT: u32 = 1;

/// Fields are only added.
#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The BLAKE3 hash of each file that was written.
    files: BTreeMap<PathBuf, String>,
}

/// Else the next copy would hold this one.
pub(super) fn keep_apart(out: &Path, sources: &[PathBuf]) -> Result<()> {
    let out = path::absolute(out)?;
    let nearest = out.ancestors().find_map(|it| it.canonicalize().ok());
    for source in sources.iter().flat_map(|it| it.canonicalize()) {
        ensure!(
            !nearest.as_ref().is_some_and(|it| it.starts_with(&source)),
            "the copy is made from {}, so it cannot be written inside it",
            source.display()
        );
    }
    Ok(())
}

pub(super) fn write(files: &Files, out: &Path) -> Result<()> {
    let earlier = earlier_files(out)?;
    let paths = files.iter().map(|(path, _)| path);
    for path in paths.chain(earlier.keys().map(PathBuf::as_path)) {
        let new = files.get(path).map(|content| hash(&content.bytes));
        require_ours(&out.join(path), [earlier.get(path), new.as_ref()])?;
    }
    let hashes = files
        .iter()
        .map(|(path, it)| (path.to_owned(), hash(&it.bytes)));
    let manifest = serde_json::to_string_pretty(&Manifest {
        format: FORMAT,
        files: hashes.collect(),
    })?;
    // In this order, a copy that was cut short is still known for one.
    if earlier.is_empty() {
        write_whole(&out.join(MANIFEST), &manifest)?;
    }
    for path in earlier.keys().filter(|path| files.get(path).is_none()) {
        remove(out, path)?;
    }
    for (path, content) in files.iter() {
        let path = out.join(path);
        write_whole(&path, &content.bytes)?;
        if content.is_runnable {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
        }
    }
    write_whole(&out.join(MANIFEST), manifest + "\n")
}

/// What an earlier copy put into a folder. With no such copy, the folder must be empty.
fn earlier_files(out: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let shown = out.display();
    let mut entries = match fs::read_dir(out) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        entries => entries.with_context(|| format!("cannot use the folder {shown}"))?,
    };
    let file = fs::read(out.join(MANIFEST)).unwrap_or_default();
    let Ok(Manifest { format, files }) = serde_json::from_slice(&file) else {
        // A new clone of an empty repository has only `.git`.
        ensure!(
            entries.all(|it| it.is_ok_and(|it| is_litter(&it.file_name().to_string_lossy()))),
            "{shown} holds other files and is no published copy, so it was left alone: \
             give --out a new folder"
        );
        return Ok(BTreeMap::new());
    };
    ensure!(
        format == FORMAT,
        "{shown} was published by a newer testfest"
    );
    let stays_inside = |path: &PathBuf| {
        path.components()
            .all(|it| matches!(it, Component::Normal(_)))
    };
    ensure!(
        files.keys().all(stays_inside),
        "{shown}/{MANIFEST} names a file outside its folder"
    );
    Ok(files)
}

/// Fails if there is a file at `path` that has neither of these hashes.
fn require_ours(path: &Path, hashes: [Option<&String>; 2]) -> Result<()> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => Ok(()),
        Ok(bytes) if hashes.contains(&Some(&hash(&bytes))) => Ok(()),
        _ => bail!(
            "{} is not as `publish` wrote it, so nothing was changed: move it away, or delete it",
            path.display()
        ),
    }
}

/// Removes a file, and the folders that it leaves empty, whose names may be those of groups.
fn remove(out: &Path, file: &Path) -> Result<()> {
    let path = out.join(file);
    if path.exists() {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    let mut folders = file.ancestors().skip(1).filter(|it| *it != Path::new(""));
    let _until_one_is_not_empty = folders.try_for_each(|it| fs::remove_dir(out.join(it)));
    Ok(())
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}
