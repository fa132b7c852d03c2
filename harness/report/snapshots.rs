//! `check --snapshots`: recording a program's answers, and showing what has changed since.
//!
//! The files are insta's, so `cargo insta review` takes them too. They never affect a verdict.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Results, answer_snapshot, excerpt, indented};
use crate::harness::model::Verdict;
use crate::text::{counted, printable_line};
use crate::xml::decode;

const HEADER: &str = "---\nsource: testfest\ndescription: format 1\n---\n";

/// Records new answers, and describes changed ones. A changed one is replaced only with `update`.
pub(crate) fn compare(all: &[Results], folder: &Path, update: bool) -> Result<String> {
    let (mut text, mut recorded, mut changed) = (String::new(), 0, 0);
    let results = all.iter().flat_map(|results| &results.cases);
    for result in results
        .filter(|result| !matches!(result.judgement.verdict, Verdict::Skipped | Verdict::NotRun))
    {
        let path = folder.join(format!("{}.snap", result.name));
        let now = answer_snapshot(&result.judgement) + "\n";
        let before =
            read(&path).with_context(|| format!("cannot read the snapshot {}", path.display()))?;
        match &before {
            None => recorded += 1,
            Some(before) if before.trim_end() == now.trim_end() => continue,
            Some(before) => {
                changed += 1;
                let diff = similar::TextDiff::from_lines(before, &now)
                    .unified_diff()
                    .context_radius(1)
                    .to_string();
                text += &format!(
                    "changed: {}\n{}",
                    printable_line(&result.name),
                    indented(&excerpt(&diff, 20), 2)
                );
            }
        }
        if before.is_none() || update {
            crate::harness::os::files::write_whole(&path, format!("{HEADER}{now}"))?;
        }
    }
    let advice = if changed > 0 && !update {
        " (--update-snapshots accepts the changes)"
    } else {
        ""
    };
    Ok(format!(
        "{text}{} recorded, {changed} changed{advice}\n",
        counted(recorded, "snapshot")
    ))
}

fn read(path: &Path) -> Result<Option<String>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let trimmed = |line: &str| format!("{}\n", line.trim_end());
    let text: String = decode(&bytes)?.lines().map(trimmed).collect();
    let Some((header, answer)) = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"))
    else {
        bail!("line 1: it does not start with a header between two lines of `---`");
    };
    match header
        .lines()
        .find_map(|line| line.strip_prefix("description: format "))
    {
        Some("1") => Ok(Some(answer.to_owned())),
        Some(other) => bail!("it has format {other}, which needs a newer testfest"),
        None => bail!("its header gives no format, so it is not one of testfest's"),
    }
}
