//! The keys that name the staff's programs.

use std::fs;
use std::path::Path;

use anyhow::ensure;

use crate::harness::assignment::Layout;
use crate::harness::os::Launch;
use crate::harness::os::files::is_litter;

/// A program on its own runs in its own folder, as a submission does. Other commands run in `folder`.
pub(super) fn command(folder: &Path, line: &str) -> anyhow::Result<Launch> {
    let program = folder.join(line);
    if program.is_file() {
        return Launch::checked(&[&program], program.parent());
    }
    Launch::from_line(line, Some(folder))
}

/// Each program in a folder, and the entry point of each folder in it.
pub(super) fn wrong_programs(
    folder: &Path,
    layout: &Layout,
) -> anyhow::Result<Vec<(String, Launch)>> {
    let mut programs = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if !is_litter(&name) && name != "__pycache__" && !name.starts_with("README") {
            let program = if path.is_dir() {
                path.join(&layout.run)
            } else {
                path
            };
            programs.push((name, Launch::checked(&[&program], program.parent())?));
        }
    }
    ensure!(
        !programs.is_empty(),
        "{} holds no programs",
        folder.display()
    );
    programs.sort_by(|(a, _), (b, _)| natord::compare(a, b));
    Ok(programs)
}
