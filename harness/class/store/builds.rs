//! Built programs, a folder each.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tracing::debug;

use super::files::{read_json, write_json};
use crate::harness::submission::Built;
use crate::harness::workdir::remove_tree;

const RECORD: &str = "build.json";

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

/// The folder of the build that is stored in `place`, if one is.
pub(super) fn attempt_in(place: &Path) -> Result<Option<PathBuf>> {
    let record = read_json::<Record>(&place.join(RECORD))?;
    Ok(record.map(|record| place.join(record.attempt)))
}

/// The build in `place` if that `is_settled`, or else what `build` makes in the folder that it is given.
pub(crate) fn reuse_or_make(
    place: &Path,
    team: &str,
    redo: bool,
    is_settled: impl Fn(&Built) -> bool,
    build: impl FnOnce(&Path) -> Result<Built>,
) -> Result<Build> {
    let file = place.join(RECORD);
    let finished = |Record { attempt, built }, is_reused| Build {
        built,
        folder: place.join(attempt),
        is_reused,
    };
    let why = match read_json::<Record>(&file)? {
        _ if redo => "--redo asks for it",
        None => "no build is stored under its key",
        Some(it) if !place.join(&it.attempt).is_dir() => "the stored build's folder is gone",
        Some(record) if !is_settled(&record.built) => {
            "the stored build failed, which may have been the machine's doing"
        }
        Some(record) => {
            debug!(
                team,
                ?place,
                "reusing a build: the program's files and how it starts, the limits on building, \
                 the sandbox's options, the toolchain and testfest's version are the same"
            );
            return Ok(finished(record, true));
        }
    };
    debug!(team, ?place, "building: {why}");
    // Earlier attempts stay until they are pruned. Another shard may be running one, and without
    // the sandbox a build outlives a killed fest, and may still be writing to its folder.
    let attempt = format!("{:08x}", fastrand::u32(..));
    let folder = place.join(&attempt);
    let stored = build(&folder).and_then(|built| {
        let record = Record { attempt, built };
        write_json(&file, &record).map(|()| record)
    });
    if stored.is_err() {
        let _the_first_error_says_more =
            [folder.with_added_extension("next"), folder].map(|half| remove_tree(&half));
    }
    Ok(finished(stored?, false))
}
