//! The `--junit` report.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Paint, terminal};
use crate::harness::model::Verdict;
use crate::harness::record::{CaseResult, Record};
use crate::text::printable_line;

pub(crate) fn render(all: &[Record]) -> Result<String> {
    let mut report = Report::new("testfest");
    for record in all {
        let mut suite = TestSuite::new(printable_line(&record.name));
        for result in &record.cases {
            let mut case = TestCase::new(printable_line(&result.name), status(result));
            case.set_classname(printable_line(&record.name));
            if result.failure.is_none() && !result.judgement.notes.is_empty() {
                case.set_system_out(result.judgement.notes.join("\n"));
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn status(result: &CaseResult) -> TestCaseStatus {
    let with_message = |mut status: TestCaseStatus, message: &str| {
        status.set_message(message);
        status
    };
    let failed = |message: &str| {
        with_message(
            TestCaseStatus::non_success(NonSuccessKind::Failure),
            message,
        )
    };
    match &result.failure {
        Some(_) if result.is_known => with_message(TestCaseStatus::skipped(), "a known failure"),
        Some(failure) => {
            let mut status = failed(&failure.headline);
            status.set_type(result.judgement.verdict.to_string());
            status.set_description(terminal::failure(failure, Paint::PLAIN));
            status
        }
        None if result.is_unexpected_pass() => failed("passes, but is listed as a known failure"),
        None if result.judgement.verdict == Verdict::Pass => TestCaseStatus::success(),
        None => with_message(TestCaseStatus::skipped(), &result.judgement.message),
    }
}
