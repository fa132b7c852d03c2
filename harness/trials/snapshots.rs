//! Snapshots under `cargo test`, with insta.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement};
use crate::harness::report::answer_snapshot;
use crate::text::joined;

/// A folder of snapshots, one for each case.
#[derive(Clone, Debug)]
pub(super) struct Snapshots {
    pub folder: PathBuf,
    /// Whether they are the references' own, which hold the rules cited.
    pub of_references: bool,
}

impl Snapshots {
    /// Panics, as insta does, if the answer is not the one recorded.
    pub fn assert(
        &self,
        assignment: &Assignment,
        case: &Case,
        judgement: &Judgement,
    ) -> Result<()> {
        let solution = self
            .of_references
            .then(|| assignment.rulebook.solve(&case.input));
        let content = match solution.transpose()?.flatten() {
            Some(solution) => with_rules(case, &solution.reasons),
            None => answer_snapshot(judgement),
        };
        // A folder for each group, since insta would give `a/b` and `a__b` the same file.
        let (group, name) = case.name.rsplit_once('/').unwrap_or(("", &case.name));
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(self.folder.join(group));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.set_description("format 1");
        settings.bind(|| insta::assert_snapshot!(name, content));
        Ok(())
    }

    /// Fails if there is a snapshot of anything but the cases named.
    pub fn check_none_is_stale(&self, cases: &[String]) -> Result<()> {
        let wanted: HashSet<_> = cases
            .iter()
            .map(|name| self.folder.join(format!("{name}.snap")))
            .collect();
        let mut stale = snapshots_in(&self.folder);
        stale.retain(|path| !wanted.contains(path));
        stale.sort();
        let listed = joined(stale.iter().map(|path| path.display()), "\n");
        ensure!(
            stale.is_empty(),
            "these snapshots have no fixture, and should be deleted:\n{listed}"
        );
        Ok(())
    }
}

fn with_rules(case: &Case, reasons: &[crate::contract::Reason]) -> String {
    let steps = reasons.iter().enumerate().map(|(index, reason)| {
        let step = case
            .expected
            .steps
            .get(index)
            .map_or("(the end)", |step| step.meaning());
        format!(
            "{step}\n  {}",
            joined(reason.rules.rules().iter().map(|rule| rule.name()), " ")
        )
    });
    joined(steps, "\n")
}

fn snapshots_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let within = entries.flat_map(|entry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => snapshots_in(&entry.path()),
        _ => vec![entry.path()],
    });
    within
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "snap")
        })
        .collect()
}
