//! The `results.json` of a Gradescope autograder.

use serde_json::{Value, json};

use crate::harness::assignment::Assignment;
use crate::harness::model::Verdict;
use crate::harness::record::score::{self, Group, hundredths, share};
use crate::harness::report::{CaseResult, Paint, Results, grouped, indented, terminal, wrapped};
use crate::harness::run::audit::student::StudentAudit;
use crate::text::{counted, printable, printable_line};

/// How many of the bugs behind a group's failures are shown, each by its smallest case.
const BUGS_SHOWN: usize = 3;

/// One test for each group of the suite, and one for any `audit` with its points, scored as in a fest.
pub(crate) fn render(all: &[Results], points: f64, audit: Option<(&StudentAudit, f64)>) -> Value {
    let (owners, mut groups): (Vec<_>, Vec<_>) = all.iter().flat_map(groups).unzip();
    let mut score = score::award(&mut groups, points);
    let summaries = all.iter().map(|results| {
        terminal::warnings(results, Paint::PLAIN) + &terminal::summary(results, Paint::PLAIN)
    });
    let output = all.iter().filter_map(obstacle).chain(summaries).collect();
    let tests = owners.into_iter().zip(&groups);
    let tests = tests.map(|(results, group)| test(results, group));
    let mut tests: Vec<_> = tests.collect();
    if let Some((audit, worth)) = audit {
        let (earned, possible) = audit.tally;
        let points = hundredths(worth * share(earned, possible));
        score = hundredths(score + points);
        tests.push(json!({
            "name": "Your tests",
            "score": points,
            "max_score": worth,
            "status": if earned == possible { "passed" } else { "failed" },
            "output": all.first().map(|results| account(audit, &results.assignment)),
        }));
    }
    document(score, output, tests)
}

/// What a student's tests catch and miss, and why some earn nothing.
fn account(audit: &StudentAudit, assignment: &Assignment) -> String {
    let (earned, possible) = audit.tally;
    let tests = counted(audit.earning, "valid test");
    let mut text = match assignment.mutants().len() {
        0 => format!("You have {tests} of your own, and {possible} earn all the points.\n"),
        _ => format!(
            "With {tests} of your own, you catch {earned} of {}.\n",
            counted(possible, "bug")
        ),
    };
    if !audit.remarks.is_empty() {
        text += "\nThese earn nothing:\n";
        text.extend(audit.remarks.iter().map(|remark| indented(remark, 2)));
    } else if audit.earning == 0 {
        let (folder, examples) = (
            &assignment.course.layout.tests,
            assignment.course.naming.examples(),
        );
        text += &format!("A test is a pair of files in {folder}/, such as {examples}.\n");
    }
    if !audit.missed.is_empty() {
        text += "\nNo test of yours catches these:\n";
    }
    for mutant in &audit.missed {
        let bug = match mutant.mistake() {
            Some(it) => format!(
                "{}: a program that behaves as if {}",
                it.rule.name(),
                it.as_if
            ),
            None => printable_line(mutant.name()),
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

fn groups(results: &Results) -> impl Iterator<Item = (&Results, Group)> {
    let verdict = |result: &CaseResult| result.judgement.verdict;
    let cases = results.cases.iter();
    let cases = cases.filter(|result| verdict(result) != Verdict::Skipped);
    let assignment = &results.assignment;
    let tests = cases.map(|result| {
        (
            assignment.test_name(&result.name),
            verdict(result) == Verdict::Pass,
        )
    });
    let groups = assignment.course.scheme.groups(tests);
    groups.into_iter().map(move |group| (results, group))
}

fn test(results: &Results, group: &Group) -> Value {
    let cases = results.cases.iter();
    let assignment = &results.assignment;
    let group_of = |case: &str| {
        assignment
            .course
            .scheme
            .group_of(assignment.test_name(case))
    };
    let cases = cases.filter(|result| group_of(&result.name).name == group.name);
    let failures = cases.filter_map(|result| result.failure.as_ref());
    let mut output = format!("{} of {} passed.\n", group.passed, group.total);
    if group.all_or_nothing {
        output += "This group earns its points only if all pass.\n";
    }
    let blamed = failures.map(|failure| (failure.blame.clone(), failure));
    let bugs = grouped(blamed, |failure| failure.size());
    for bug in bugs.iter().take(BUGS_SHOWN) {
        let mut failure = (*bug.smallest()).clone();
        // The command holds the autograder's paths, which are of no use to a student.
        failure.repeat = None;
        output += &match failure.verdict {
            Verdict::NotRun => wrapped(&failure.headline, 0),
            _ => format!("\n{}", terminal::failure(&failure, Paint::PLAIN)),
        };
    }
    json!({
        "name": printable_line(format!("{}/{}", assignment.name, group.name).trim_end_matches('/')),
        "score": group.earned,
        "max_score": group.worth,
        "status": if group.passed == group.total { "passed" } else { "failed" },
        "output": output,
    })
}

/// Why cases were not run, in full, since it may hold a compiler's message.
fn obstacle(results: &Results) -> Option<String> {
    let mut judgements = results.cases.iter().map(|result| &result.judgement);
    let judgement = judgements.find(|judgement| judgement.verdict == Verdict::NotRun)?;
    Some(format!("Not run: {}\n\n", judgement.cause.trim_end()))
}
