//! Built programs, a folder each.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tracing::debug;

use super::files::{read_json, write_json};
use crate::harness::app::submission::Built;
use crate::harness::app::workdir::remove_tree;

/// The file that marks a build as finished.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The folder beside this file that holds the program.
    attempt: String,
    built: Built,
}

/// A program's build, made now or found in the store.
pub(crate) struct Build {
    pub built: Built,
    /// Holds the program.
    pub folder: PathBuf,
    pub is_reused: bool,
}

/// The build in `place`, or else the one that `build` makes in the folder that it is given.
pub(crate) fn reuse_or_make(
    place: &Path,
    team: &str,
    redo: bool,
    build: impl FnOnce(&Path) -> Result<Built>,
) -> Result<Build> {
    let file = place.join("build.json");
    let finished = |Record { attempt, built }, is_reused| Build {
        built,
        folder: place.join(attempt),
        is_reused,
    };
    let why = match read_json::<Record>(&file)? {
        _ if redo => "--redo asks for it",
        None => "no build is stored under its key",
        Some(record) if !place.join(&record.attempt).is_dir() => {
            "the stored build's folder is gone"
        }
        Some(record) => {
            debug!(
                team,
                ?place,
                "reusing a build: the program's files and how it starts, the limits on building, \
                 the sandbox's options and testfest's version are the same"
            );
            return Ok(finished(record, true));
        }
    };
    debug!(team, ?place, "building: {why}");
    // Without the sandbox a build outlives a killed fest, and may still be writing to its folder.
    let _perhaps_not_all = remove_tree(place);
    let attempt = format!("{:08x}", fastrand::u32(..));
    let built = build(&place.join(&attempt))?;
    let record = Record { attempt, built };
    write_json(&file, &record)?;
    Ok(finished(record, false))
}
