//! The `--json` report of `check` and `hunt`. Fields may be added, but never changed or removed.

use serde_json::{Value, json};

use crate::Rule;
use crate::harness::model::Verdict;
use crate::harness::record::{CaseResult, Citation, Counts, Record};

/// The version of every JSON report.
pub(crate) const FORMAT: u32 = 1;

pub(crate) fn render(all: &[Record]) -> Value {
    let cases = all.iter().flat_map(|record| &record.cases).map(case);
    let counts = Counts::of(all);
    let diagnoses = all.iter().flat_map(|record| {
        record.mistakes.iter().map(|mistake| {
            json!({
                "contract": record.name,
                "mutant": mistake.name,
                "rule": mistake.rule,
                "as_if": mistake.as_if,
            })
        })
    });
    let comments = all.iter().flat_map(|record| &record.comments);
    let comments = comments.map(|it| json!({ "bug": it.bug, "comment": it.text, "case": it.case }));
    let comments = Vec::from_iter(comments);
    let mut report = json!({
        "format": FORMAT,
        "summary": {
            "passed": counts.passed,
            "failed": counts.failed,
            "known_failures": counts.known_failures,
            "skipped": counts.skipped,
        },
        "diagnoses": diagnoses.collect::<Vec<_>>(),
        "cases": cases.collect::<Vec<_>>(),
    });
    if !comments.is_empty() {
        report["comments"] = comments.into();
    }
    report
}

fn case(result: &CaseResult) -> Value {
    let judgement = &result.judgement;
    let depends_on = result.case.as_ref().map(|case| &*case.depends_on);
    let mut entry = json!({
        "name": result.name,
        "verdict": judgement.verdict,
        "rules": rule_names(depends_on.unwrap_or_default()),
        "known_failure": result.is_known,
        "message": judgement.message,
        "notes": judgement.notes,
    });
    let Some(failure) = &result.failure else {
        return entry;
    };
    let names = |rules: &[Citation]| rules.iter().map(|rule| &*rule.name).collect();
    // The first rule of a wrong answer is the one blamed, so a mere candidate is never there.
    if !failure.rules.is_empty() || failure.verdict == Verdict::Wrong {
        entry["rules"] = names(&failure.rules);
    }
    entry["candidates"] = names(&failure.candidates);
    entry["message"] = json!(failure.headline);
    entry["input"] = json!(failure.input);
    entry["stderr"] = json!(failure.stderr);
    entry["repeat"] = json!(failure.repeat);
    if let Some(step) = &failure.step {
        entry["step"] = json!(step.number);
        entry["expected"] = json!(step.expected);
        entry["actual"] = json!(step.actual);
    }
    entry
}

pub(crate) fn rule_names(rules: &[&'static Rule]) -> Vec<&'static str> {
    rules.iter().map(|rule| rule.name()).collect()
}
