//! What a team that hangs costs the rest of a fest.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use anyhow::Result;

use crate::fest::afresh;
use crate::measure::{Goal, report_ratio, side_by_side};
use crate::workspace::{PILE_ANSWER, Workspace};

const CASES: usize = 33;
const TIMEOUT: f64 = 1.0;
const JOBS: usize = 8;

pub fn run(workspace: &Workspace) -> Result<()> {
    workspace.pile_suite("suite", CASES)?;
    let team = |folder: &str, first: &str| -> Result<()> {
        let xrun = workspace.path(folder).join("xrun");
        let script = format!("#!/bin/sh\n# {folder}\n{first}\necho '{PILE_ANSWER}'\n");
        workspace.write(&xrun, script)?;
        Ok(fs::set_permissions(xrun, PermissionsExt::from_mode(0o755))?)
    };
    for class in ["calm", "troubled"] {
        for name in ["p", "q", "r", "s"] {
            team(&format!("{class}/{name}"), "sleep 0.1")?;
        }
    }
    // It answers the smallest case, whose cards are all aces, so it is not given up on.
    let hang = r#"test "$(grep -c 'card="1"')" = 4 || exec sleep 600"#;
    team("troubled/hang", hang)?;
    let options = format!("--suite suite --timeout {TIMEOUT} --jobs {JOBS}");
    let fest = |class: &str| afresh(workspace, &format!("{class} {options}"));
    let [calm, troubled] = side_by_side(3, [&|| fest("calm"), &|| fest("troubled")])?;
    report_ratio(
        "time added by a hang / (cases × timeout / jobs)",
        [troubled - calm, CASES as f64 * TIMEOUT / JOBS as f64],
        Goal::AtMost(1.5),
    );
    Ok(())
}
