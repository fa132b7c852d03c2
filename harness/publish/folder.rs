//! Writing a copy into a folder, where it replaces only what an earlier copy put there.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::files::Files;
use crate::harness::os::files::{
    MOST_OF_RECORDS, is_below, is_litter, name_of, read, resolved, write_whole,
};
use crate::harness::workdir::remove_tree;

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
    if let Some(source) = sources.iter().find(|source| lies_in(out, source)) {
        bail!(
            "the copy is made from {}, so it cannot be written inside it",
            resolved(source).display()
        );
    }
    Ok(())
}

/// Whether a path is a folder or within it, though neither need exist.
pub(crate) fn lies_in(path: &Path, folder: &Path) -> bool {
    resolved(path).starts_with(resolved(folder))
}

/// Makes the new copy beside the old one, and then has the two change places in one step.
pub(super) fn write(files: &Files, out: &Path) -> Result<()> {
    let real = resolved(out);
    let name = name_of(&real);
    let [draft, aside] =
        ["draft", "old"].map(|it| real.with_file_name(format!(".{name}.testfest-{it}")));
    let unable = || format!("cannot replace {}", out.display());
    if aside.exists() && !real.exists() {
        fs::rename(&aside, &real).with_context(unable)?;
    }
    require_replaceable(files, out)?;
    let is_here = lies_in(".".as_ref(), out);
    let clear = || remove_tree(&draft).and(remove_tree(&aside));
    let replace = || {
        clear()?;
        link_all(&real, &draft).with_context(unable)?;
        update(files, &draft)?;
        exchange(&draft, &real, &aside).with_context(unable)?;
        // The user's shell must not be left in a folder that is gone.
        if is_here && update(files, &draft).is_ok() {
            exchange(&draft, &real, &aside).with_context(unable)?;
        }
        anyhow::Ok(())
    };
    replace().and(clear())
}

/// Makes `twin` hold all that `folder` does, if that exists, without taking room.
fn link_all(folder: &Path, twin: &Path) -> io::Result<()> {
    fs::create_dir_all(twin)?;
    if !folder.exists() {
        return Ok(());
    }
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let there = twin.join(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(&there)?;
            fs::set_permissions(there, entry.metadata()?.permissions())?;
        } else if fs::hard_link(entry.path(), &there).is_err() {
            fs::copy(entry.path(), there)?;
        }
    }
    Ok(())
}

/// Swaps two folders. Where the file system cannot, `out` lies `aside` for a moment.
fn exchange(draft: &Path, out: &Path, aside: &Path) -> io::Result<()> {
    match renameat_with(CWD, draft, CWD, out, RenameFlags::EXCHANGE) {
        _ if !out.exists() => fs::rename(draft, out),
        Err(Errno::INVAL | Errno::NOTSUP | Errno::NOSYS) => {
            fs::rename(out, aside)?;
            fs::rename(draft, out)?;
            fs::rename(aside, draft)
        }
        swapped => Ok(swapped?),
    }
}

/// Fails if what an earlier copy put into `out` was edited since, or another file is in the way.
fn require_replaceable(files: &Files, out: &Path) -> Result<()> {
    let earlier = earlier_files(out)?;
    let paths = files.iter().map(|(path, _)| path);
    for path in paths.chain(earlier.keys().map(PathBuf::as_path)) {
        let (full, new) = (out.join(path), files.get(path).map(|it| hash(&it.bytes)));
        let is_ours = |now: String| [earlier.get(path), new.as_ref()].contains(&Some(&now));
        let is_free = full
            .symlink_metadata()
            .is_err_and(|it| it.kind() == ErrorKind::NotFound);
        ensure!(
            is_free || hash_of_file(&full).is_some_and(is_ours),
            "{} is not as `publish` wrote it, so nothing was changed: move it away, or delete it",
            full.display()
        );
    }
    Ok(())
}

/// Makes a folder that nobody looks at yet into the copy, a file at a time.
pub(super) fn update(files: &Files, out: &Path) -> Result<()> {
    let earlier = earlier_files(out)?;
    let hashes = files
        .iter()
        .map(|(path, it)| (path.to_owned(), hash(&it.bytes)));
    let manifest = serde_json::to_string_pretty(&Manifest {
        format: FORMAT,
        files: hashes.collect(),
    })?;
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
    let manifest = out.join(MANIFEST);
    let file = manifest.is_file().then(|| read(&manifest, MOST_OF_RECORDS));
    let file = file.transpose()?.unwrap_or_default();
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
    ensure!(
        files.keys().all(|path| is_below(path)),
        "{shown}/{MANIFEST} names a file outside its folder"
    );
    Ok(files)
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
    blake3::hash(bytes).to_string()
}

fn hash_of_file(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| fs::File::open(path))?.ok()?;
    Some(
        blake3::Hasher::new()
            .update_reader(file)
            .ok()?
            .finalize()
            .to_string(),
    )
}
