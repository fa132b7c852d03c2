//! Believing a warm start only as far as cold runs bear it out.
//!
//! An adapter runs nothing that it cannot vouch for. Beyond that, a pass counts once a case has gone
//! the same both ways, and a failure once that very failure has. One difference ends it.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;
use tracing::debug;

use crate::harness::model::{Input, Judgement, Verdict};
use crate::harness::os::{Outcome, lock};
use crate::harness::subject::Subject;

/// For so few cases, an adapter is not worth starting.
const COLD_FIRST: usize = 3;
/// A try that comes to nothing is time lost, so there is at most one for each of so many cases.
const CASES_A_MISS: usize = 4;
/// If all of so many first tries come to nothing, the rest would too.
const HOPELESS: usize = 8;

/// How one subject's warm starts have gone so far.
#[derive(Default)]
pub(super) struct Warmth(Mutex<Record>);

#[derive(Default)]
struct Record {
    cases: usize,
    misses: usize,
    has_agreed: bool,
    is_stopped: bool,
    /// The outcomes that failed both ways, with nothing on standard error.
    confirmed: HashSet<blake3::Hash>,
}

impl Warmth {
    /// Starts every case cold from now on.
    pub fn stop(&self) {
        lock(&self.0).is_stopped = true;
    }

    /// What `judged` makes of a process of its own.
    pub fn judge(
        &self,
        subject: &dyn Subject,
        input: &Input,
        judged: impl Fn(&Outcome) -> Result<Judgement>,
    ) -> Result<Judgement> {
        let Some(warm) = self.try_warm(subject, input)? else {
            return judged(&subject.run(input)?);
        };
        let (judgement, gist) = (judged(&warm)?, gist_of(&warm));
        let has_passed = judgement.verdict == Verdict::Pass;
        let counts = match has_passed {
            true => lock(&self.0).has_agreed,
            false => warm.stderr.is_empty() && lock(&self.0).confirmed.contains(&gist),
        };
        if counts {
            debug!("a case ran warm");
            return Ok(judgement);
        }
        let cold = subject.run(input)?;
        let is_same = gist_of(&cold) == gist;
        let judgement = match is_same && cold.stderr == warm.stderr {
            true => judgement,
            false => judged(&cold)?,
        };
        let mut record = lock(&self.0);
        // A program may be free to print another right answer each time.
        if is_same || has_passed && judgement.verdict == Verdict::Pass {
            debug!("a case went the same warm as cold");
            record.has_agreed = true;
            let is_confirmed = !has_passed && cold.stderr.is_empty();
            record.confirmed.extend(is_confirmed.then_some(gist));
        } else {
            debug!("a case went otherwise warm than cold");
            record.is_stopped = true;
        }
        Ok(judgement)
    }

    fn try_warm(&self, subject: &dyn Subject, input: &Input) -> Result<Option<Outcome>> {
        let mut record = lock(&self.0);
        record.cases += 1;
        let is_hopeless = record.misses >= HOPELESS && !record.has_agreed;
        record.is_stopped |= is_hopeless;
        if record.is_stopped || record.cases <= COLD_FIRST + CASES_A_MISS * record.misses {
            return Ok(None);
        }
        drop(record);
        let outcome = subject.run_warm(input)?;
        lock(&self.0).misses += usize::from(outcome.is_none());
        Ok(outcome)
    }
}

fn gist_of(outcome: &Outcome) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    hasher.update(format!("{}\n", outcome.ending).as_bytes());
    hasher.update(&outcome.stdout).finalize()
}
