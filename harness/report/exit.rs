//! How a `main` ends.

use std::io::{self, Write};
use std::process::ExitCode;

use super::layout::defused;
use crate::text::printable;

/// The exit status of a `main`: 2, after the reason, if it could not do its job.
pub(crate) fn exit_with(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        let reason = defused(&printable(&format!("{error:#}")));
        let _ = writeln!(io::stderr(), "error: {reason}");
        ExitCode::from(2)
    })
}
