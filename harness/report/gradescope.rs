//! The `results.json` of a Gradescope autograder.

use serde_json::{Value, json};

use super::{Paint, indented, terminal, wrapped};
use crate::harness::model::Verdict;
use crate::harness::record::score::{self, Group, hundredths};
use crate::harness::record::{Failure, Record, Worth};
use crate::text::{counted, printable, printable_line};

/// How many of the bugs behind a group's failures are shown, each by its smallest case.
const BUGS_SHOWN: usize = 3;

/// One test for each group of the suite, and one for the student's `own` tests with their points.
pub(crate) fn render(all: &[Record], points: f64, own: Option<(&Worth, f64)>) -> Value {
    let groups = all.iter().flat_map(|record| {
        record
            .groups()
            .into_iter()
            .map(move |group| (record, group))
    });
    let (owners, mut groups): (Vec<_>, Vec<_>) = groups.unzip();
    let mut score = score::award(&mut groups, points);
    let summaries = all.iter().map(|record| {
        terminal::warnings(record, Paint::PLAIN) + &terminal::summary(record, Paint::PLAIN)
    });
    let output = all.iter().filter_map(obstacle).chain(summaries).collect();
    let tests = owners.into_iter().zip(&groups);
    let mut tests: Vec<_> = tests.map(|(record, group)| test(record, group)).collect();
    if let Some((worth, out_of)) = own {
        let points = score::suite_points(worth.tally, out_of);
        score = hundredths(score + points);
        tests.push(json!({
            "name": "Your tests",
            "score": points,
            "max_score": out_of,
            "status": if worth.tally.0 == worth.tally.1 { "passed" } else { "failed" },
            "output": account(worth),
        }));
    }
    document(score, output, tests)
}

/// What a student's tests catch and miss, and why some earn nothing.
fn account(worth: &Worth) -> String {
    let (earned, possible) = worth.tally;
    let (tests, bugs) = (
        counted(worth.earning, "valid test"),
        counted(possible, "bug"),
    );
    let mut text = match worth.missed {
        None => format!("You have {tests} of your own, and {possible} earn all the points.\n"),
        Some(_) => format!("With {tests} of your own, you catch {earned} of {bugs}.\n"),
    };
    if !worth.remarks.is_empty() {
        text += "\nThese earn nothing:\n";
        text.extend(worth.remarks.iter().map(|remark| indented(&remark.text, 2)));
    } else if worth.earning == 0 {
        text += &format!("{}\n", worth.advice);
    }
    let missed = worth.missed.as_deref().unwrap_or_default();
    if !missed.is_empty() {
        text += "\nNo test of yours catches these:\n";
    }
    for mutant in missed {
        let bug = match (&mutant.rule, &mutant.as_if) {
            (Some(rule), Some(as_if)) => format!("{rule}: a program that behaves as if {as_if}"),
            _ => mutant.name.clone(),
        };
        text += &wrapped(&bug, 2);
    }
    text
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
        "score": score,
        "output": output,
        // Any other format would read a program's output as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    })
}

fn test(record: &Record, group: &Group) -> Value {
    let group_of = |case: &str| record.scheme.group_of(record.test_name(case)).name;
    let failures = record
        .failures()
        .filter(|failure| group_of(&failure.name) == group.name);
    let mut output = format!("{} of {} passed.\n", group.passed, group.total);
    if group.all_or_nothing {
        output += "This group earns its points only if all pass.\n";
    }
    for bug in Failure::bugs(failures).iter().take(BUGS_SHOWN) {
        let mut failure = (*bug.smallest()).clone();
        // The command holds the autograder's paths, which are of no use to a student.
        failure.repeat = None;
        output += &match failure.verdict {
            Verdict::NotRun => wrapped(&failure.headline, 0),
            _ => format!("\n{}", terminal::failure(&failure, Paint::PLAIN)),
        };
    }
    json!({
        "name": printable_line(format!("{}/{}", record.name, group.name).trim_end_matches('/')),
        "score": group.earned,
        "max_score": group.worth,
        "status": if group.passed == group.total { "passed" } else { "failed" },
        "output": output,
    })
}

/// Why cases were not run, in full, since it may hold a compiler's message.
fn obstacle(record: &Record) -> Option<String> {
    let mut judgements = record.cases.iter().map(|result| &result.judgement);
    let judgement = judgements.find(|judgement| judgement.verdict == Verdict::NotRun)?;
    Some(format!("Not run: {}\n\n", judgement.message.trim_end()))
}
