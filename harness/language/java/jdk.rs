//! The installed JDK, and what is made once for it and then kept in the user's cache.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tracing::debug;

use crate::harness::language::Find;
use crate::harness::os::files::write_whole;

/// Where JDK 8 has its compiler.
pub(super) const TOOLS: &str = "lib/tools.jar";
/// Where later ones have all their classes.
const MODULES: &str = "lib/modules";

/// The `java` beside `javac`, since the first on the `PATH` may have no compiler.
pub(super) fn java(find: Find<'_>) -> Option<PathBuf> {
    let beside = find("javac")?.canonicalize().ok()?.with_file_name("java");
    beside.is_file().then_some(beside).or_else(|| find("java"))
}

pub(super) fn home(java: &Path) -> Result<&Path> {
    java.ancestors().nth(2).context("java is not in a JDK")
}

/// What `make` gives for the JDK that has this `java`. `recipe` is all else that it is made from.
pub(super) fn kept(
    java: &Path,
    recipe: &str,
    extension: &str,
    make: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let cache = cache_file(java, recipe).map(|file| file.with_extension(extension));
    // A JVM does not check what it is given, and would crash on something damaged.
    if let Some(kept) = cache.as_ref().and_then(|file| fs::read(file).ok())
        && let Some((made, hash)) = kept.split_last_chunk()
        && blake3::hash(made) == *hash
    {
        return Ok(made.to_vec());
    }
    let made = make()?;
    if let Some(file) = cache {
        let kept = [&made[..], blake3::hash(&made).as_bytes()].concat();
        let _ = write_whole(&file, kept).inspect_err(|error| debug!("{error:#}"));
    }
    Ok(made)
}

/// There is none for a `java` that only leads to another, which may change.
fn cache_file(java: &Path, recipe: &str) -> Option<PathBuf> {
    let home = home(java).ok()?;
    let mut marks = [MODULES, TOOLS].into_iter();
    let classes = marks.find_map(|name| fs::metadata(home.join(name)).ok())?;
    let (size, changed) = (classes.size(), classes.mtime());
    let origin = blake3::hash(format!("{java:?} {size} {changed} {recipe}").as_bytes());
    let folder = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let folder = folder.filter(|folder| folder.is_absolute());
    let folder = folder.or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(folder.join(format!("testfest/{:.32}", origin.to_hex())))
}
