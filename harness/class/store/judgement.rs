//! A judgement as a log of verdicts holds it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::harness::model::{Cause, Crash, Difference, Judgement, Output, Verdict};

#[derive(Serialize, Deserialize)]
struct Stored {
    verdict: Verdict,
    #[serde(rename = "cause")]
    message: String,
    #[serde(default, rename = "decided_by")]
    cause: Cause,
    difference: Option<Difference>,
    fingerprint: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    crash: Option<Crash>,
    stdout: String,
    stderr: String,
    notes: Vec<String>,
}

pub(super) fn serialize<S: Serializer>(judgement: &Judgement, out: S) -> Result<S::Ok, S::Error> {
    let stored = Stored {
        verdict: judgement.verdict,
        message: judgement.message.clone(),
        cause: judgement.cause,
        difference: judgement.difference().cloned(),
        fingerprint: judgement.fingerprint(),
        crash: judgement.crash.clone(),
        stdout: judgement.stdout().to_owned(),
        stderr: judgement.stderr.clone(),
        notes: judgement.notes.clone(),
    };
    stored.serialize(out)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Judgement, D::Error> {
    let stored = Stored::deserialize(from)?;
    let output = match (stored.fingerprint, stored.difference) {
        (Some(fingerprint), difference) => Output::Answer {
            fingerprint,
            difference,
            whole: None,
        },
        (None, Some(difference)) => Output::Unfinished(difference),
        (None, None) => Output::NoAnswer(stored.stdout),
    };
    Ok(Judgement {
        verdict: stored.verdict,
        cause: stored.cause,
        message: stored.message,
        output,
        crash: stored.crash,
        stderr: stored.stderr,
        notes: stored.notes,
        is_doubtful: false,
        run: None,
    })
}
