//! A failing case that a hunt has found, and the way in which it fails.

use std::sync::Arc;

use anyhow::Result;

use crate::Rule;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement, Verdict};
use crate::harness::record::{Blame, Record};
use crate::harness::run::diagnosis::{Culprit, Diagnosis};
use crate::harness::run::session::{Effort, Session};

/// A case and how it was judged. Those that a hunt reports are failures.
#[derive(Clone)]
pub(crate) struct Finding {
    pub case: Arc<Case>,
    pub judgement: Judgement,
    /// How many of the cases tried failed in this way.
    pub count: usize,
}

/// A way of failing: the kind of input, the verdict, the rule behind the step, and the trouble.
pub(super) type Signature = (&'static str, Verdict, Option<&'static str>, Blame);

impl Finding {
    pub(super) fn signature(&self, assignment: &Assignment) -> Signature {
        let difference = self.judgement.difference();
        let grounds = difference.and_then(|difference| assignment.grounds(&self.case, difference));
        let blamed = grounds.and_then(|grounds| grounds.rules.rules().first().copied());
        (
            self.case.input.kind,
            self.judgement.verdict,
            blamed.map(Rule::name),
            Blame::of(self.judgement.verdict, &self.judgement.trouble()),
        )
    }

    /// Of two findings, the one that goes wrong sooner will shrink further.
    pub(super) fn promise(&self) -> impl Ord + use<> {
        let step = self
            .judgement
            .difference()
            .map(|difference| difference.step);
        (self.case.input.bulk(), step)
    }
}

/// Such as `hunt/pile-no-wrap`, or `hunt/solo-timeout`.
pub(super) fn name_for((kind, verdict, rule, _): Signature) -> String {
    let short = rule.and_then(|rule| Some(rule.split_once('.')?.1));
    match (verdict, short) {
        (Verdict::Wrong, Some(rule)) => format!("hunt/{kind}-{rule}"),
        (_, Some(rule)) => format!("hunt/{kind}-{rule}-{verdict}"),
        (_, None) => format!("hunt/{kind}-{verdict}"),
    }
}

/// The record of some findings, each with its name within the assignment, and what is to blame.
pub(super) fn record_of(
    assignment: &Assignment,
    findings: impl IntoIterator<Item = (String, Finding, Culprit)>,
) -> Result<Record> {
    let (mut cases, mut judgements, mut culprits) = (Vec::new(), Vec::new(), Vec::new());
    for (name, mut finding, culprit) in findings {
        Arc::make_mut(&mut finding.case).name = format!("{}/{name}", assignment.name);
        cases.push(finding.case);
        judgements.push(finding.judgement);
        culprits.push(culprit);
    }
    let session = Session::new(assignment, &cases, Effort::default());
    session.record_with(judgements, &Diagnosis { culprits })
}
