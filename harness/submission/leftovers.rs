//! Binaries from a team's own machine, which `make` would take for up to date.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::entry_point::{ELF, is_for_another_system, start_of};
use super::layout::{MAKEFILES, build_scripts};
use crate::harness::course::Layout;
use crate::harness::language::is_portable;
use crate::harness::workdir::tree::listing;
use crate::harness::workdir::{links, remove_any, shown};

/// How a binary starts on Linux, on macOS for one processor or several, and on Windows.
///
/// A Java class starts as macOS's second kind does.
const MARKS: [&[u8]; 5] = [
    ELF,
    b"\xcf\xfa\xed\xfe",
    b"\xce\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"MZ",
];
/// Earlier than any zip can say.
const LONG_AGO: Duration = Duration::from_secs(86_400);

/// Sees to it that a build makes such binaries again, and tells the team of it.
///
/// With an overlay that is every binary, since it was made without the staff's files. Only the
/// entry point is removed. The others are made to look old, because one may be the program's data.
pub(super) fn outdate(root: &Path, directory: &Path, layout: &Layout) -> Result<Option<String>> {
    let scripts = [build_scripts(layout), MAKEFILES.to_vec()].concat();
    let has_script = |folder: &Path| scripts.iter().any(|name| folder.join(name).is_file());
    if !has_script(&root.join(directory)) && !layout.overlay.as_deref().is_some_and(has_script) {
        return Ok(None);
    }
    let entry_point = links::resolve(root, &directory.join(&layout.run));
    let mut removed = None;
    for (path, _) in listing(root)?.into_iter().filter(|(_, it)| it.is_file()) {
        let full = root.join(&path);
        if !is_leftover(&full, layout) {
            continue;
        }
        if entry_point.as_ref() == Some(&path) {
            remove_any(&full)?;
            removed = Some(path);
        } else {
            File::open(&full)
                .and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH + LONG_AGO))
                .with_context(|| format!("cannot write {}", full.display()))?;
        }
    }
    let why = match layout.overlay {
        Some(_) => "without the course's files",
        None => "for another system",
    };
    Ok(removed.map(|path| format!("left out {}: it was compiled {why}", shown(&path))))
}

fn is_leftover(file: &Path, layout: &Layout) -> bool {
    let start = start_of(file);
    let is_marked = MARKS.iter().any(|mark| start.starts_with(mark));
    // Windows's object files have no mark.
    let is_binary = start.contains(&0) && (is_marked || file.extension() == Some("o".as_ref()));
    is_binary && (layout.overlay.is_some() || !is_portable(file) && is_for_another_system(&start))
}
