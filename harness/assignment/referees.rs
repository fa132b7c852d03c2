//! The staff's validator and checker, which say yes or no by their exit status.
//!
//! Whatever else they do is an error, and never anybody's verdict.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::Assignment;
use super::complaint::complaint;
use crate::harness::language::runtime::has_a_trace;
use crate::harness::model::{Answer, Case, Input, Terms};
use crate::harness::os::Ending;
use crate::harness::subject::{Handout, Subject};
use crate::text::{Decoded, cut, printable};

/// Holds a test's arguments, quoted as for a shell.
const ARGS: &str = "TESTFEST_ARGS";
/// The most characters that are kept of a reason.
const LONGEST: usize = 1000;
/// The same for what it printed as it failed.
const LONGEST_TRACE: usize = 4000;
/// Outputs that answer nothing: none at all, and one each that is JSON and XML, and so is text too.
const NONSENSE: [&str; 3] = ["", "\"no answer\"\n", "<no-answer/>\n"];

/// What a referee did in place of saying yes or no.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct NoVerdict(String);

impl Assignment {
    /// Why the validator refuses an input, which messages call `shown`, if it does.
    pub(super) fn refusal(&self, input: &Input, shown: &str) -> Result<Option<String>> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        ask(&**validator, &for_validator(input))
            .with_context(|| format!("the validator failed on {}", described(shown, input)))
    }

    /// Whether a checker decides what is right.
    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// How the checker is plainly too easy to please on these cases, if it is.
    ///
    /// Next to anything may be right for one input, so it takes a yes on every one.
    pub fn lax_checker(&self, cases: &[Arc<Case>]) -> Result<Option<String>> {
        let mut answered = Vec::new();
        let is_checked = |case: &&Arc<Case>| self.has_checker() && case.has_answer();
        for case in cases.iter().filter(is_checked) {
            let expected = self.expected(case)?;
            let printed = expected.printed.as_deref().unwrap_or_default();
            answered.extend((!printed.trim_ascii().is_empty()).then_some((case, expected)));
        }
        let is_accepted = |output: &&&str| {
            !answered.is_empty()
                && answered.iter().all(|(case, expected)| {
                    let answer = self.format.read_answer(&case.input, output.as_bytes());
                    // To fail on such an output is not to accept it.
                    let ask = |answer| self.objection_to(&case.input, "", [expected, &answer]);
                    matches!(answer.map(ask), Ok(Ok(None)))
                })
        };
        let accepted = NONSENSE.iter().find(is_accepted);
        Ok(accepted.map(|output| {
            format!(
                "the checker accepts the output {output:?} on every test: it is given the paths \
                 of the input, the expected answer and the program's answer, in that order"
            )
        }))
    }

    /// Why the checker refuses an answer to an input, which messages call `shown`, if it does.
    pub(super) fn objection_to(
        &self,
        input: &Input,
        shown: &str,
        answers: [&Answer; 2],
    ) -> Result<Option<String>> {
        let Some(checker) = &self.checker else {
            return Ok(None);
        };
        let printed = answers.map(|answer| answer.printed.as_deref().unwrap_or_default());
        ask(&**checker, &for_checker(input, printed)?)
            .with_context(|| format!("the checker failed on {}", described(shown, input)))
    }
}

/// The input as a program gets it, but with the arguments in a variable.
fn for_validator(input: &Input) -> Input {
    let mut question = input.clone();
    question.terms = asking(input, Vec::new());
    question.terms.raw = input.terms.raw;
    question
}

/// An empty input whose arguments name three files, which last as long as it does.
fn for_checker(input: &Input, [expected, actual]: [&[u8]; 2]) -> Result<Input> {
    let files = [
        Handout::new("input", &input.terms.extension, input.sent())?,
        Handout::new("expected", "", expected)?,
        Handout::new("actual", "", actual)?,
    ];
    let path = |file: &Handout| {
        let path = file.path().to_str().map(str::to_owned);
        path.context("the path of the temporary folder is not UTF-8")
    };
    Ok(Input {
        kind: input.kind,
        terms: asking(input, files.iter().map(path).collect::<Result<_>>()?),
        parsed: Arc::new(files),
        ..Input::default()
    })
}

fn asking(about: &Input, args: Vec<String>) -> Terms {
    let its_args = (ARGS.to_owned(), about.terms.command_line());
    Terms {
        args,
        env: [&about.terms.env[..], &[its_args]].concat(),
        ..Terms::default()
    }
}

/// The reason for a no, or `None` for a yes.
fn ask(referee: &dyn Subject, question: &Input) -> Result<Option<String>> {
    let outcome = referee.run(question)?;
    let shown = |text: &str| printable(&cut(text.replace("\r\n", "\n").trim(), LONGEST));
    let stdout = shown(&Decoded::utf8(&outcome.stdout).text);
    let stderr = &outcome.stderr;
    let has_trace = has_a_trace(&outcome.stderr);
    match outcome.ending {
        Ending::Exited(0) => Ok(None),
        Ending::Exited(1) if has_trace && stderr.contains("AssertionError") => {
            Ok(Some(shown(&complaint(&outcome))))
        }
        Ending::Exited(1) if has_trace => bail!(NoVerdict(format!(
            "it crashed; to refuse, it should print why and exit with status 1\n{}",
            printable(&cut(stderr.trim_end(), LONGEST_TRACE))
        ))),
        Ending::Exited(1) if !stdout.is_empty() => Ok(Some(stdout)),
        Ending::Exited(1) if !stderr.trim().is_empty() => Ok(Some(shown(stderr))),
        Ending::Exited(1) => Ok(Some("it gives no reason".to_owned())),
        ending => {
            let said = format!("{stdout}\n{}", printable(&cut(stderr, LONGEST_TRACE)));
            let said = format!("\n{}", said.trim());
            bail!(NoVerdict(format!(
                "it {ending}, where 0 means yes and 1 means no{}",
                said.trim_end()
            )))
        }
    }
}

/// A hunt's cases have no names, and a fest's have only keys.
fn described(shown: &str, input: &Input) -> String {
    let start = format!("the input {:?}", cut(&input.shown(), 200));
    match shown {
        "" => start,
        _ => format!("{} ({start})", printable(shown)),
    }
}
