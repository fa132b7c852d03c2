//! The `results.json` of a Gradescope autograder.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::assignment::hundredths;
use crate::harness::model::Verdict;
use crate::harness::report::{CaseResult, Paint, Results, terminal, wrapped};
use crate::text::{printable, printable_line};

/// A group of the suite, and those of its cases that count.
type Group<'a> = (&'a Results, &'a str, Vec<&'a CaseResult>);

/// One test for each group of the suite. As in a fest, all are worth the same.
pub(crate) fn render(all: &[Results], points: f64) -> Value {
    let groups: Vec<_> = all.iter().flat_map(groups).collect();
    let worth = points / groups.len() as f64;
    let score = groups.iter().map(|group| share(group) * worth).sum();
    let summaries = all
        .iter()
        .map(|results| terminal::summary(results, Paint::PLAIN));
    let output = all.iter().filter_map(obstacle).chain(summaries).collect();
    let tests = groups.iter().map(|group| test(group, worth)).collect();
    document(score, output, tests)
}

/// The results when the submission could not even be tried.
pub(crate) fn not_checked(error: &anyhow::Error) -> Value {
    let output = format!(
        "The submission could not be checked: {error:#}\n\nIf you cannot put that right yourself, tell the course's staff.\n"
    );
    document(0.0, printable(&output), Vec::new())
}

fn document(score: f64, output: String, tests: Vec<Value>) -> Value {
    json!({
        "score": hundredths(score),
        "output": output,
        // Any other format would read a program's output as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    })
}

fn groups(results: &Results) -> impl Iterator<Item = Group<'_>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for result in &results.cases {
        if result.judgement.verdict != Verdict::Skipped {
            let (folder, _) = result.name.rsplit_once('/').unwrap_or_default();
            groups.entry(folder).or_default().push(result);
        }
    }
    let groups = groups.into_iter();
    groups.map(move |(name, cases)| (results, name, cases))
}

fn passed(cases: &[&CaseResult]) -> usize {
    let verdicts = cases.iter().map(|result| result.judgement.verdict);
    verdicts.filter(|&verdict| verdict == Verdict::Pass).count()
}

fn share((_, _, cases): &Group<'_>) -> f64 {
    passed(cases) as f64 / cases.len() as f64
}

fn test(group: &Group<'_>, worth: f64) -> Value {
    let (results, name, cases) = group;
    let failures = cases.iter().filter_map(|result| results.failure(result));
    let mut output = format!("{} of {} passed.\n", passed(cases), cases.len());
    let smallest = failures.min_by_key(|failure| {
        let was_not_run = failure.judgement.verdict == Verdict::NotRun;
        (was_not_run, failure.case.input.bulk())
    });
    match &smallest {
        Some(failure) if failure.judgement.verdict == Verdict::NotRun => {
            output += &wrapped(&failure.headline(), 0);
        }
        Some(failure) => output += &format!("\n{}", failure.render(Paint::PLAIN, None)),
        None => {}
    }
    json!({
        "name": printable_line(name),
        "score": hundredths(share(group) * worth),
        "max_score": hundredths(worth),
        "status": if smallest.is_none() { "passed" } else { "failed" },
        "output": output,
    })
}

/// Why cases were not run, in full, since it may hold a compiler's message.
fn obstacle(results: &Results) -> Option<String> {
    let mut judgements = results.cases.iter().map(|result| &result.judgement);
    let judgement = judgements.find(|judgement| judgement.verdict == Verdict::NotRun)?;
    Some(format!("Not run: {}\n\n", judgement.cause.trim_end()))
}
