//! Snapshots under `cargo test`, with insta.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, ensure};

use crate::harness::assignment::Assignment;
use crate::harness::assignment::oracle::Solution;
use crate::harness::model::{Case, Judgement, Step};
use crate::harness::report::snapshots::{self, Store};
use crate::text::joined;

/// A folder of snapshots, one for each case.
#[derive(Clone, Debug)]
pub(super) struct Snapshots {
    pub store: Store,
    /// Whether they are the references' own, which hold the rules cited.
    pub of_references: bool,
}

impl Snapshots {
    /// Fails if the answer is not the one recorded. insta then shows how, and leaves a `.snap.new`.
    pub fn check(&self, assignment: &Assignment, case: &Case, judgement: &Judgement) -> Result<()> {
        let solution = self
            .of_references
            .then(|| assignment.oracle.solve(&case.input));
        let content = match solution.transpose()?.flatten() {
            Some(solution) => with_rules(&solution),
            None => snapshots::content(judgement),
        };
        // A folder for each group, since insta would give `a/b` and `a__b` the same file.
        let (group, name) = case.name.rsplit_once('/').unwrap_or(("", &case.name));
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(self.store.0.join(group));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.set_description(snapshots::DESCRIPTION);
        let assert = || settings.bind(|| insta::assert_snapshot!(name, content));
        ensure!(
            panic::catch_unwind(AssertUnwindSafe(assert)).is_ok(),
            "the answer is not that of its snapshot: review it with `cargo insta review`"
        );
        Ok(())
    }

    /// Fails if there is a snapshot of anything but the cases named.
    pub fn check_none_is_stale(&self, cases: &[String]) -> Result<()> {
        let stale = self.store.stale(cases);
        let listed = joined(stale.iter().map(|path| path.display()), "\n");
        ensure!(
            stale.is_empty(),
            "these snapshots have no fixture, and should be deleted:\n{listed}"
        );
        Ok(())
    }
}

fn with_rules(Solution { answer, reasons }: &Solution) -> String {
    let steps = reasons.iter().enumerate().map(|(index, reason)| {
        let step = answer.steps.get(index).map_or("(the end)", Step::meaning);
        let rules = joined(reason.rules.rules().iter().map(|rule| rule.name()), " ");
        format!("{step}\n  {rules}")
    });
    joined(steps, "\n")
}
