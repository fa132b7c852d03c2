//! The folders of the toolchains that the `PATH` finds outside the system's own.

use std::path::{Path, PathBuf};
use std::{env, fs, iter};

use crate::harness::language;
use crate::harness::os::find_on_path;

/// A folder that has one of these beside its `bin` holds nothing but a toolchain.
const SIGNS: [&str; 5] = ["conda-meta", "pyvenv.cfg", "release", "shims", "VERSION"];
/// What is shown of any other folder above a `bin`.
const PARTS: [&str; 5] = ["include", "lib", "lib64", "libexec", "share"];
/// What tells a launcher which toolchain to start.
const VARIABLES: [&str; 4] = [
    "JAVA_HOME",
    "PYENV_VERSION",
    "RBENV_VERSION",
    "RUSTUP_TOOLCHAIN",
];

/// The folders of programs: those on the `PATH`, and those to which the languages' tools link.
pub(super) fn bins(interpreters: &[PathBuf]) -> Vec<PathBuf> {
    let tools = language::every(|it| it.packages).filter_map(|(tool, _)| find_on_path(tool));
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let targets = tools.chain(interpreters.iter().cloned());
    let targets = targets.flat_map(|tool| iter::successors(Some(tool), follow).take(8));
    let targets = targets.filter_map(|tool| Some(tool.parent()?.to_owned()));
    let path = env::var_os("PATH").unwrap_or_default();
    let bins = env::split_paths(&path).chain(targets);
    Vec::from_iter(bins.filter(|bin| bin.is_absolute() && !bin.starts_with("/etc")))
}

/// The folders that the programs in `bin`, a real path, may need.
pub(super) fn needed_by(bin: &Path) -> Vec<PathBuf> {
    let mut folders = vec![bin.to_owned()];
    let is_installed = bin.ends_with("bin") || bin.ends_with("shims");
    let Some(top) = bin.parent().filter(|_| is_installed) else {
        return folders;
    };
    // A JDK from conda needs the libraries around it.
    let conda = top.ancestors().find(|it| it.join(SIGNS[0]).is_dir());
    let is_whole = SIGNS.iter().any(|sign| top.join(sign).exists());
    folders.extend(conda.or(is_whole.then_some(top)).map(Path::to_owned));
    // Those of a home folder are its owner's own, but for the packages in `.local/lib`.
    let parts = match env::home_dir().and_then(|home| home.canonicalize().ok()) {
        Some(home) if top == home => &[],
        Some(home) if top == home.join(".local") => &["lib"][..],
        _ => &PARTS,
    };
    folders.extend(parts.iter().map(|part| top.join(part)));
    folders.extend(rustup_home().filter(|_| bin.join("rustup").exists()));
    folders
}

/// The variables that the launchers need, with a home folder that is not the user's.
pub(super) fn variables() -> impl Iterator<Item = (&'static str, PathBuf)> {
    let set = VARIABLES.map(|name| Some((name, env::var_os(name)?.into())));
    let rustup = rustup_home().map(|home| ("RUSTUP_HOME", home));
    set.into_iter().flatten().chain(rustup)
}

fn rustup_home() -> Option<PathBuf> {
    let set = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = set.or_else(|| Some(env::home_dir()?.join(".rustup")))?;
    home.canonicalize().ok()
}
