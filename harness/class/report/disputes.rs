//! What `cross` says before the grades, if the class agrees against the staff.

use crate::harness::class::results::{Dispute, Results};
use crate::harness::report::{Paint, wrapped};
use crate::text::{counted, cut, joined, printable_line};

/// So that the grades stay on the screen.
const SHOWN: usize = 10;

pub(super) fn disputes(results: &Results, paint: Paint) -> String {
    if results.disputes.is_empty() {
        return String::new();
    }
    let heading = "Check the staff's answers before the grades go out";
    let mut text = format!("{}\n", paint.bad(heading));
    let (shown, rest) = results.disputes.split_at(results.disputes.len().min(SHOWN));
    text.extend(shown.iter().map(|one| dispute(results, one)));
    if !rest.is_empty() {
        let rest = counted(rest.len(), "more test");
        text += &format!("  {rest} like these: see `disputes` in results.json\n");
    }
    text
}

fn dispute(results: &Results, dispute: &Dispute) -> String {
    let Dispute {
        agreeing, working, ..
    } = dispute;
    let tests = cut(&joined(&dispute.tests, ", "), 200);
    let title =
        format!("{tests}: {agreeing} of {working} working programs agree on another answer");
    let input = joined(results.cases[dispute.case].input.split_whitespace(), " ");
    let line =
        |label: &str, text: &str| format!("    {label:<8}{}\n", printable_line(&cut(text, 300)));
    let answers = match dispute.step {
        Some(step) => {
            let side = |text: &Option<String>| {
                format!(
                    "{} (step {step})",
                    cut(text.as_deref().unwrap_or("nothing more"), 250)
                )
            };
            line("staff", &side(&dispute.expected)) + &line("class", &side(&dispute.actual))
        }
        None => line("class", &dispute.headline),
    };
    wrapped(&printable_line(&title), 2) + &line("input", &input) + &answers
}
