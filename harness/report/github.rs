//! Annotations and a step summary, for GitHub Actions.

use super::markdown::{fenced, plain, with_code};
use super::{Paint, terminal};
use crate::harness::record::{Bug, Counts, Failure, Record, UNEXPECTED_PASS};
use crate::text::{counted, cut, printable_line};

/// GitHub shows this many errors for one step, and as many warnings, and drops the rest.
const ANNOTATED: usize = 10;
/// GitHub's runner keeps this many UTF-16 units of an annotation's message.
const MESSAGE_LENGTH: usize = 4096;
/// With [`REPORT_LENGTH`], this keeps a summary under GitHub's limit of 1 MiB.
const SUMMARISED: usize = 20;
const REPORT_LENGTH: usize = 8000;

/// Workflow commands: an error for the smallest case of each bug.
pub(crate) fn annotations(all: &[Record]) -> String {
    let errors = all.iter().flat_map(|record| {
        let failures = record.bugs().into_iter().map(|bug| {
            let Failure { name, headline, .. } = bug.smallest();
            let message = bug.smallest().diagnosis().unwrap_or_default() + "\n";
            error(
                &format!("{name}: {headline}"),
                (message + &report(&bug)).trim(),
            )
        });
        let passes = record.unexpected_passes();
        failures.chain(passes.map(|result| error(&result.name, UNEXPECTED_PASS)))
    });
    let warnings = all
        .iter()
        .flat_map(Record::warnings)
        .map(|(note, cases)| annotation("warning", &counted(cases.len(), "case"), note));
    errors
        .take(ANNOTATED)
        .chain(warnings.take(ANNOTATED))
        .collect()
}

/// Markdown for the page of the run.
pub(crate) fn step_summary(all: &[Record]) -> String {
    let mut text = String::new();
    let mut room = SUMMARISED;
    for record in all {
        let (contract, counts) = (plain(&record.name), Counts::of([record]));
        text += &format!("## testfest {contract}: {counts}\n\n");
        let bugs = record.bugs();
        for (note, cases) in record.warnings().into_iter().take(SUMMARISED) {
            text += &format!("On {}: {}.\n\n", counted(cases.len(), "case"), plain(note));
        }
        let (shown, rest) = bugs.split_at(bugs.len().min(room));
        room -= shown.len();
        for bug in shown {
            let headline = plain(&cut(&bug.smallest().headline, 200));
            text += &format!("### {headline}\n\n");
            if let Some(sentence) = bug.smallest().diagnosis() {
                text += &format!("**{}**\n\n", with_code(&sentence));
            }
            text += &format!("{}\n", fenced(&report(bug)));
        }
        if !rest.is_empty() {
            text += &format!("The log has {}.\n\n", counted(rest.len(), "more failure"));
        }
        for result in record.unexpected_passes().take(SUMMARISED) {
            text += &format!("{} {UNEXPECTED_PASS}.\n\n", plain(&result.name));
        }
    }
    text
}

fn report(bug: &Bug<&Failure>) -> String {
    let report = terminal::bug_in_full(bug, false, Paint::PLAIN);
    cut(&report, REPORT_LENGTH)
}

fn error(title: &str, message: &str) -> String {
    annotation("error", title, message)
}

fn annotation(level: &str, title: &str, message: &str) -> String {
    let title = escaped(&printable_line(&cut(title, 200)));
    let title = title.replace(':', "%3A").replace(',', "%2C");
    format!("::{level} title={title}::{}\n", escaped(&fitted(message)))
}

/// The message less its middle, if it is too long. Its end has the command that repeats the case.
fn fitted(message: &str) -> String {
    const GAP: &str = "\n… the log has the rest …\n";
    const END: usize = 600;
    let units: Vec<_> = message.encode_utf16().collect();
    if units.len() <= MESSAGE_LENGTH {
        return message.to_owned();
    }
    let parts = [
        &units[..MESSAGE_LENGTH - END - GAP.len()],
        &units[units.len() - END..],
    ];
    parts.map(String::from_utf16_lossy).join(GAP)
}

fn escaped(text: &str) -> String {
    let text = text.replace('%', "%25");
    text.replace('\r', "%0D").replace('\n', "%0A")
}
