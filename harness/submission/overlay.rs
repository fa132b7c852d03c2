//! Laying the staff's files over a submission.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::layout::{MAKEFILES, is_makefile};
use crate::harness::os::files::is_sure_litter;
use crate::harness::workdir::{remove_any, some_of};

/// Copies `overlay` into the folder `onto`, and tells the team which of its files gave way.
///
/// Nothing is written through a link of the team's. A failure is the staff's, never a refusal.
pub(super) fn lay(overlay: &Path, onto: &Path) -> Result<Option<String>> {
    let replaced = copy(overlay, onto)
        .with_context(|| format!("cannot lay the overlay {}", overlay.display()))?;
    let note = || format!("the course's files replaced {}", some_of(&replaced));
    Ok((!replaced.is_empty()).then(note))
}

fn copy(overlay: &Path, onto: &Path) -> Result<Vec<PathBuf>> {
    let mut replaced = Vec::new();
    let mut clear = |path: &Path| {
        let full = onto.join(path);
        replaced.extend(full.symlink_metadata().is_ok().then(|| path.to_owned()));
        remove_any(&full)
    };
    let walk = WalkDir::new(overlay).follow_links(true).min_depth(1);
    let walk = walk.sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_sure_litter(entry.file_name())) {
        let entry = entry?;
        let path = entry.path().strip_prefix(overlay)?;
        let place = onto.join(path);
        if entry.file_type().is_dir() {
            if !place.symlink_metadata().is_ok_and(|found| found.is_dir()) {
                clear(path)?;
                fs::create_dir(&place)?;
            }
            continue;
        }
        let is_regular = entry.file_type().is_file();
        anyhow::ensure!(is_regular, "{} is not a regular file", path.display());
        clear(path)?;
        if is_makefile(&entry.file_name().to_string_lossy()) {
            // `make` would prefer the team's `makefile` to the staff's `Makefile`.
            let rivals = MAKEFILES.map(|name| path.with_file_name(name));
            let mut rivals = rivals.iter().filter(|it| !overlay.join(it).exists());
            rivals.try_for_each(|rival| clear(rival))?;
        }
        let is_runnable = entry.metadata()?.permissions().mode() & 0o111 != 0;
        let mut options = File::options();
        let mode = if is_runnable { 0o755 } else { 0o644 };
        options.write(true).create_new(true).mode(mode);
        File::open(entry.path())
            .and_then(|mut file| io::copy(&mut file, &mut options.open(&place)?))
            .with_context(|| format!("cannot copy {}", path.display()))?;
    }
    Ok(replaced)
}
