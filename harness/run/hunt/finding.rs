//! A failing case that a hunt has found, and the way in which it fails.

use std::sync::Arc;

use crate::Rule;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Judgement, Verdict};
use crate::harness::record::Blame;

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

/// Such as `spit/hunt/pile-no-wrap`, or `spit/hunt/solo-timeout`.
pub(super) fn name_for(assignment: &Assignment, (kind, verdict, rule, _): Signature) -> String {
    let rule = rule
        .and_then(|rule| rule.split_once('.'))
        .map(|(_, short)| short);
    let what = match (verdict, rule) {
        (Verdict::Wrong, Some(rule)) => rule.to_owned(),
        (_, Some(rule)) => format!("{rule}-{verdict}"),
        (_, None) => verdict.to_string(),
    };
    format!("{}/hunt/{kind}-{what}", assignment.name)
}
