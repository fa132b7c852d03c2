//! Telling that the machine's software has changed, so that nothing stored outlives it.

use std::collections::BTreeSet;
use std::env;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::key::Key;

/// One of these changes with whatever the system's package manager does.
const SYSTEM: [&str; 6] = [
    "/var/lib/dpkg/status",
    "/var/lib/rpm",
    "/var/lib/pacman/local",
    "/lib/apk/db/installed",
    "/etc/alternatives",
    "/etc/ld.so.cache",
];

/// How far below a `lib` its packages lie, as in `ruby/gems/3.1.0/gems/rake-13.0.6`.
const DEPTH: usize = 5;

/// What is in one of these is a package, which is installed and removed whole.
const PACKAGES: [&str; 3] = ["site-packages", "dist-packages", "node_modules"];

/// A hash of the commands and libraries that programs can use, and of all in the `binds`.
///
/// The `fests` own folders may lie in those, and are left out.
pub(crate) fn stamp(binds: &[PathBuf], fests: [&PathBuf; 2]) -> String {
    let mut path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    path.retain(|folder| folder.is_absolute());
    path.extend(["/usr/local/bin", "/usr/bin"].map(PathBuf::from));
    let key = Key::new().and_all(path.iter().map(|it| it.as_os_str().as_encoded_bytes()));

    let real = |path: &PathBuf| path.canonicalize().ok();
    let commands: BTreeSet<_> = path.iter().filter_map(real).collect();
    let prefixes = commands.iter().filter(|it| it.ends_with("bin"));
    let mut libraries: BTreeSet<_> = prefixes.map(|it| it.with_file_name("lib")).collect();
    // The package manager speaks for it.
    libraries.remove(Path::new("/usr/lib"));
    let left_out: Vec<_> = fests.into_iter().filter_map(real).collect();
    let is_wanted = |entry: &DirEntry| {
        entry.file_name() != "__pycache__" && !left_out.iter().any(|it| it == entry.path())
    };
    let is_in_a_package = |entry: &DirEntry| {
        let holder = entry.path().ancestors().nth(2);
        holder.is_some_and(|holder| PACKAGES.iter().any(|name| holder.ends_with(name)))
    };
    let walk = |top: &Path, depth| WalkDir::new(top).max_depth(depth).into_iter();

    let mut entries = Vec::new();
    for top in binds.iter().filter_map(real) {
        entries.extend(walk(&top, usize::MAX).filter_entry(is_wanted).flatten());
    }
    for top in &commands {
        entries.extend(walk(top, 1).filter_entry(is_wanted).flatten());
    }
    for top in &libraries {
        let is_wanted = |entry: &DirEntry| is_wanted(entry) && !is_in_a_package(entry);
        entries.extend(walk(top, DEPTH).filter_entry(is_wanted).flatten());
    }
    let mut lines: Vec<_> = entries.iter().map(line).collect();
    lines.sort_unstable();
    let system = SYSTEM.iter().flat_map(|path| Path::new(path).metadata());
    key.and(lines.concat())
        .and_all(system.map(version))
        .finish()
}

fn line(entry: &DirEntry) -> String {
    // A folder's time moves with every cache that is written in it.
    let file = entry.path().metadata().ok().filter(Metadata::is_file);
    let version = file.map(version).unwrap_or_default();
    format!("{} {version}\n", entry.path().display())
}

fn version(of: Metadata) -> String {
    format!("{} {}.{}", of.len(), of.mtime(), of.mtime_nsec())
}
