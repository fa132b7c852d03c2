//! Running a sample of a program's cases again, to see whether its answers are left to chance.

use std::sync::Arc;

use anyhow::Result;

use crate::harness::model::{Case, Judgement, Verdict};
use crate::harness::record::Record;
use crate::harness::run::runner::Runner;
use crate::text::counted;

/// How many of the cases that a program passed, and of those that it failed, are run again.
const PASSES: usize = 3;
const FAILURES: usize = 5;

/// How the answers vary, if they do. `again` must not recall the first judgements.
pub(super) fn variation(
    again: &Runner,
    cases: &[Arc<Case>],
    record: &Record,
) -> Result<Option<String>> {
    let judgements = record.cases.iter().map(|result| &result.judgement);
    let mut judged: Vec<_> = cases.iter().zip(judgements).collect();
    judged.retain(|(case, first)| !case.input.is_random && tells(first));
    // A name is a hash, so this is a fair draw, and the same one in every run.
    judged.sort_by_key(|(case, _)| &case.name);
    let (passes, failures): (Vec<_>, Vec<_>) = judged
        .into_iter()
        .partition(|(_, first)| first.verdict == Verdict::Pass);
    let sample = failures.iter().take(FAILURES);
    let sample: Vec<_> = sample.chain(passes.iter().take(PASSES)).collect();
    let mut varied = 0;
    for (case, first) in &sample {
        let second = again.judge(case)?;
        varied += usize::from(tells(&second) && gist(first) != gist(&second));
    }
    Ok((varied > 0).then(|| {
        format!(
            "its answers vary from run to run: {varied} of {} came out differently the second \
             time, and the first answers count",
            counted(sample.len(), "case")
        )
    }))
}

/// Whether it is the program's own doing. A timeout has been confirmed already, and is dear to repeat.
fn tells(judgement: &Judgement) -> bool {
    !judgement.is_doubtful
        && !matches!(
            judgement.verdict,
            Verdict::Timeout | Verdict::NotRun | Verdict::Skipped
        )
}

/// One right answer is as good as another.
fn gist(judgement: &Judgement) -> (Verdict, Option<u64>) {
    let is_wrong = judgement.verdict == Verdict::Wrong;
    let answer = judgement.fingerprint().filter(|_| is_wrong);
    (judgement.verdict, answer)
}
