//! `testfest explain`.

mod source;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::source::Explained;
use super::console::{paint, say};
use crate::harness::model::Status;
use crate::harness::report::{indented, rule_with_text, wrapped};
use crate::rule::Trace;
use crate::text::{counted, cut, joined, printable_line};

/// With more steps than this, only the last gets a picture.
const PICTURES: usize = 8;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub(super) struct Arguments {
    /// A folder with a contract.toml [default: the input's game, or else the nearest such folder]
    contract: Option<String>,
    /// An input file, the name of a fixture or a test, or - for standard input
    file: PathBuf,
    /// Show only this step, counted from 1, with its picture
    #[arg(long, value_name = "N")]
    step: Option<NonZeroUsize>,
    /// Run the staff's programs with all your own rights
    #[arg(long)]
    no_sandbox: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let contract = arguments.contract.as_deref();
    let explained = Explained::find(contract, &arguments.file, arguments.no_sandbox)?;
    let count = explained.solution.reasons.len();
    let steps = match arguments.step.map(usize::from) {
        Some(step) => step - 1..step,
        None => 0..count,
    };
    ensure!(
        steps.end <= count,
        "there is no step {}: the answer has {}",
        steps.end,
        counted(count, "step")
    );
    say(render(&explained, steps))
}

fn render(explained: &Explained, steps: Range<usize>) -> String {
    let Explained {
        assignment,
        case,
        solution,
    } = explained;
    let input = &case.input;
    let (answer, about) = (&solution.answer, input.about.as_deref());
    let paint = paint();
    let mut text = about
        .map(|about| wrapped(&printable_line(&cut(about, 1000)), 0) + "\n")
        .unwrap_or_default();
    if let Some(status) = input.terms.status {
        text += &match status {
            Status::Exactly(code) => format!("The program exits with status {code}.\n\n"),
            Status::Failure => "The program refuses this input, with any status but 0.\n\n".into(),
        };
    } else if steps.is_empty() {
        text += "The answer is empty.\n";
    }
    if !case.is_explained() && !assignment.mistakes().is_empty() {
        text += "The staff's solution overrules the built-in reference here.\n\n";
    }
    let mut cited = Trace::default();
    let mut last_picture = String::new();
    for index in steps.clone() {
        let reason = &solution.reasons[index];
        let title = format!("Step {}: {}", index + 1, reason.action);
        text += &format!("{}\n", paint.strong(title.trim_end_matches(": ")));
        let step = answer.steps.get(index);
        let step = step.map_or("(the end of the answer)", |step| &step.shown);
        text += &indented(&printable_line(step), 2);
        let rules = joined(reason.rules.rules().iter().map(|rule| rule.name()), ", ");
        if !rules.is_empty() {
            text += &wrapped(&format!("by {rules}"), 2);
        }
        text += &wrapped(&reason.working, 2);
        if case.is_explained() && (steps.len() <= PICTURES || index + 1 == steps.end) {
            let picture = assignment.oracle.picture(input, index, paint.colour);
            let picture = picture.unwrap_or_default();
            if picture != last_picture {
                text += &format!("\n{}", indented(&picture, 4));
            }
            last_picture = picture;
        }
        text.push('\n');
        cited.extend(reason.rules.rules().iter().copied());
    }
    if !cited.rules().is_empty() {
        text += &format!("{}\n", paint.strong("Rules"));
    }
    for &rule in cited.rules() {
        text += &rule_with_text(&rule.into(), 2, paint);
    }
    text
}
