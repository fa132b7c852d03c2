//! The `--json` report of `check` and `hunt`. Fields may be added, but never changed or removed.

use serde_json::{Value, json};

use crate::Rule;
use crate::harness::report::{CaseResult, Counts, Results};

/// The version of every JSON report.
pub(crate) const FORMAT: u32 = 1;

pub(crate) fn render(all: &[Results]) -> Value {
    let cases = all.iter().flat_map(|results| {
        results
            .cases
            .iter()
            .map(move |result| case(results, result))
    });
    let diagnoses = all.iter().filter_map(|results| {
        let mistake = results.diagnosis?;
        Some(json!({
            "contract": results.assignment.name,
            "mutant": mistake.name,
            "rule": mistake.rule.name(),
            "as_if": mistake.as_if,
        }))
    });
    json!({
        "format": FORMAT,
        "summary": Counts::of(all),
        "diagnoses": diagnoses.collect::<Vec<_>>(),
        "cases": cases.collect::<Vec<_>>(),
    })
}

fn case(results: &Results, result: &CaseResult) -> Value {
    let judgement = &result.judgement;
    let failure = results.failure(result);
    let depends_on = result
        .case
        .as_ref()
        .map_or(&[][..], |case| &case.depends_on);
    let mut entry = json!({
        "name": result.name,
        "verdict": judgement.verdict,
        "rules": rule_names(failure.as_ref().map_or(depends_on, |failure| failure.rules())),
        "known_failure": result.is_known,
        "message": failure.as_ref().map_or(judgement.cause.clone(), |failure| failure.headline()),
        "notes": judgement.notes,
    });
    if let Some(failure) = &failure {
        entry["input"] = json!(failure.case.input.canonical);
        entry["stderr"] = json!(judgement.stderr);
        entry["repeat"] = json!(result.repeat);
    }
    if let Some(difference) = judgement.difference() {
        entry["step"] = json!(difference.step + 1);
        entry["expected"] = json!(difference.expected);
        entry["actual"] = json!(difference.actual);
    }
    entry
}

pub(crate) fn rule_names(rules: &[&'static Rule]) -> Vec<&'static str> {
    rules.iter().map(|rule| rule.name()).collect()
}
