//! Recording a program's answers, and showing what has changed since.
//!
//! The files are insta's, so `cargo insta review` takes them too. They never affect a verdict.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use similar::TextDiff;
use walkdir::WalkDir;

use super::layout::{excerpt, indented};
use crate::harness::model::{Judgement, Output, Verdict};
use crate::harness::os::files::{MOST_OF_RECORDS, read_within, write_whole};
use crate::harness::record::Record;
use crate::text::{counted, joined, printable_line};
use crate::xml::decode;

/// The line of a snapshot's header that gives its version.
pub(crate) const DESCRIPTION: &str = "format 1";

/// A folder with a snapshot for each case, and a folder within it for each group.
#[derive(Clone, Debug)]
pub(crate) struct Store(pub PathBuf);

impl Store {
    pub fn path(&self, case: &str) -> PathBuf {
        self.0.join(format!("{case}.snap"))
    }

    /// The snapshots of anything but these cases, in order.
    pub fn stale(&self, cases: &[String]) -> Vec<PathBuf> {
        let wanted: HashSet<_> = cases.iter().map(|case| self.path(case)).collect();
        let entries = WalkDir::new(&self.0)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files
            .map(|file| file.into_path())
            .filter(|path| path.extension() == Some("snap".as_ref()) && !wanted.contains(path))
            .collect()
    }

    /// Names each snapshot of these assignments that is of none of their `tests`.
    pub fn orphans(&self, all: &[Record], tests: &[String]) -> String {
        let folders: Vec<_> = all.iter().map(|record| self.0.join(&record.name)).collect();
        let mut stale = self.stale(tests);
        stale.retain(|path| folders.iter().any(|folder| path.starts_with(folder)));
        let line =
            |path: &PathBuf| format!("has no test: {}\n", printable_line(&path.to_string_lossy()));
        stale.iter().map(line).collect()
    }

    /// Records new answers, and describes changed ones, which are replaced only with `update`.
    pub fn compare(&self, all: &[Record], update: bool) -> Result<String> {
        let (mut text, mut recorded, mut changed) = (String::new(), 0, 0);
        for result in all.iter().flat_map(|record| &record.cases) {
            let was_run = !matches!(result.judgement.verdict, Verdict::Skipped | Verdict::NotRun);
            if !was_run || result.case.is_none() {
                continue;
            }
            let (path, now) = (self.path(&result.name), content(&result.judgement) + "\n");
            let before = read(&path)
                .with_context(|| format!("cannot read the snapshot {}", path.display()))?;
            match &before {
                None => recorded += 1,
                Some(before) if before.trim_end() == now.trim_end() => continue,
                Some(before) => {
                    changed += 1;
                    let diff = TextDiff::from_lines(before, &now);
                    let diff = diff.unified_diff().context_radius(1).to_string();
                    text += &format!("changed: {}\n", printable_line(&result.name));
                    text += &indented(&excerpt(&diff, 20), 2);
                }
            }
            if before.is_none() || update {
                let header = format!("source: testfest\ndescription: {DESCRIPTION}");
                write_whole(&path, format!("---\n{header}\n---\n{now}"))?;
            }
        }
        text += &format!(
            "{} recorded, {changed} changed",
            counted(recorded, "snapshot")
        );
        if changed > 0 && !update {
            text += " (--update-snapshots accepts the changes)";
        }
        Ok(text + "\n")
    }
}

/// What a snapshot holds of an answer: its meaning, or else its verdict.
pub(crate) fn content(judgement: &Judgement) -> String {
    let Output::Answer {
        whole: Some(answer),
        ..
    } = &judgement.output
    else {
        return format!("({})", judgement.verdict);
    };
    if answer.steps.is_empty() {
        return "(an answer with no steps)".to_owned();
    }
    joined(answer.steps.iter().map(|step| step.meaning()), "\n")
}

fn read(path: &Path) -> Result<Option<String>> {
    let bytes = match read_within(path, MOST_OF_RECORDS) {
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
