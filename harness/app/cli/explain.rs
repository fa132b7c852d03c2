//! `testfest explain`.

use std::fs::File;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::{paint, say};
use crate::games::{self, GAMES};
use crate::harness::assignment::Contract;
use crate::harness::os::files::read_up_to;
use crate::harness::report::{indented, rule_with_text, wrapped};
use crate::harness::suite::Suite;
use crate::rule::Trace;
use crate::text::{alternatives, closest, counted, cut, joined, printable_line};
use crate::xml;

/// With more steps than this, only the last gets a picture.
const PICTURES: usize = 8;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An input file, the name of a fixture, or - for standard input
    file: PathBuf,
    /// Show only this step, counted from 1, with its picture
    #[arg(long, value_name = "N")]
    step: Option<NonZeroUsize>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let shown = arguments.file.display().to_string();
    let bytes = read(&shown, arguments).with_context(|| format!("cannot read {shown}"))?;
    let rulebook = xml::read(&bytes, xml::MAX_INPUT, |document| games::of(&document.root))
        .map(|game| Contract::of(game).rulebook);
    let input = rulebook.and_then(|rulebook| Ok((rulebook.admit(&bytes)?, rulebook)));
    let (input, rulebook) = input.map_err(|invalid| anyhow!(invalid.in_file(&shown)))?;
    let solution = rulebook.solve(&input)?.context("there is no reference")?;
    let (answer, about) = (&solution.answer, input.about.as_deref());
    let count = solution.reasons.len();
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

    let paint = paint();
    let mut text = about
        .map(|about| wrapped(&printable_line(&cut(about, 1000)), 0) + "\n")
        .unwrap_or_default();
    let mut cited = Trace::default();
    let mut last_picture = String::new();
    for index in steps.clone() {
        let reason = &solution.reasons[index];
        text += &format!(
            "{}\n",
            paint.strong(format!("Step {}: {}", index + 1, reason.action))
        );
        text += &indented(
            answer
                .steps
                .get(index)
                .map_or("(the end of the answer)", |step| &step.shown),
            2,
        );
        let rules = joined(reason.rules.rules().iter().map(|rule| rule.name()), ", ");
        if !rules.is_empty() {
            text += &wrapped(&format!("by {rules}"), 2);
        }
        text += &wrapped(&reason.working, 2);
        if steps.len() <= PICTURES || index + 1 == steps.end {
            let picture = rulebook
                .picture(&input, index, paint.colour)
                .unwrap_or_default();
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
    text.extend(
        cited
            .rules()
            .iter()
            .map(|rule| rule_with_text(&(*rule).into(), 2, paint)),
    );
    say(text)?;
    Ok(ExitCode::SUCCESS)
}

fn read(name: &str, arguments: &Arguments) -> Result<Vec<u8>> {
    if name == "-" {
        return Ok(read_up_to(io::stdin(), xml::MAX_INPUT)?);
    }
    match File::open(&arguments.file) {
        Ok(file) => Ok(read_up_to(file, xml::MAX_INPUT)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => fixture(name),
        Err(error) => Err(error.into()),
    }
}

/// The input of the one fixture whose name is `name`, or ends in it after a slash.
fn fixture(name: &str) -> Result<Vec<u8>> {
    let mut fixtures = Vec::new();
    for &game in GAMES {
        let tests = Suite::embedded(game).tests.into_iter();
        fixtures.extend(tests.map(|test| (format!("{}/{}", game.name(), test.name), test)));
    }
    let parts = name.split('/').count();
    let meant: Vec<_> = fixtures
        .iter()
        .filter(|(full, _)| last_parts(full, parts) == name)
        .collect();
    match meant[..] {
        [(_, test)] => Ok(test.input.read(xml::MAX_INPUT)?.into_owned()),
        [] => {
            let names = fixtures.iter().map(|(full, _)| last_parts(full, parts));
            let guess = closest(name, names).map(|guess| format!("; did you mean {guess}?"));
            bail!(
                "there is no such file or fixture{}",
                guess.unwrap_or_default()
            )
        }
        _ => bail!(
            "it could be {}",
            alternatives(meant.iter().map(|(full, _)| full))
        ),
    }
}

fn last_parts(name: &str, count: usize) -> &str {
    let slash = name.rmatch_indices('/').nth(count - 1);
    slash.map_or(name, |(index, _)| &name[index + 1..])
}
