//! The debug log, which `TESTFEST_LOG` turns on.

use std::{env, io};

use anyhow::{Context, Result};
use tracing::level_filters::LevelFilter;

use crate::text::snippet;

const VARIABLE: &str = "TESTFEST_LOG";

/// Sends the log to standard error, if the variable names a level.
pub(super) fn start() -> Result<()> {
    let Some(level) = env::var_os(VARIABLE).filter(|level| !level.is_empty()) else {
        return Ok(());
    };
    let level = level.to_string_lossy();
    let unknown = || format!("{VARIABLE} is \"{}\": write debug or off", snippet(&level));
    let level: LevelFilter = level.parse().ok().with_context(unknown)?;
    let log = tracing_subscriber::fmt().with_max_level(level);
    log.with_target(false).with_writer(io::stderr).init();
    Ok(())
}
