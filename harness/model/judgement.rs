//! A verdict with its evidence.

use std::sync::Arc;

use super::{Answer, Difference, Verdict};
use crate::harness::os::Outcome;
use crate::text::{cut, printable, printable_line};

/// A verdict with its evidence. All its text is printable and of bounded length.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub cause: Cause,
    /// The cause in words, for people alone. Empty if it is a pass or the difference says it all.
    pub message: String,
    pub output: Output,
    /// The exception that it died of, if that is known.
    pub crash: Option<Crash>,
    /// The end of standard error, after a failure.
    pub stderr: String,
    /// Warnings, which do not change the verdict.
    pub notes: Vec<String>,
    /// Whether the machine may be to blame, so that it must not be stored.
    pub is_doubtful: bool,
    /// All of the run, on its way to a ledger that must be able to ask a checker again.
    pub run: Option<Arc<Outcome>>,
}

/// An exception that nothing caught.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Crash {
    pub class: String,
    /// The innermost line of the program's own code, such as `main.py:3`.
    pub place: Option<String>,
}

impl Crash {
    pub fn new(class: &str, place: Option<(&str, &str)>) -> Self {
        let shown = |text: &str| printable_line(&cut(text, 80));
        let name = |file: &str| shown(file.rsplit('/').next().unwrap_or(file));
        Self {
            class: shown(class),
            place: place.map(|(file, line)| format!("{}:{}", name(file), shown(line))),
        }
    }
}

/// What decided a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cause {
    /// What was printed: a right answer, a wrong one, or none.
    #[default]
    Output,
    /// Nothing was printed, or the answer differs only in letter case or spacing.
    Form,
    /// How the program ended, whatever it printed.
    Ending,
    /// A checker refused the answer.
    Checker,
    /// What drives the classes reported that they threw, or broke their interface.
    Fault,
    /// The subject cannot be run on this kind of input.
    Obstacle,
    /// The subject timed out on the smallest cases.
    GivenUp,
    /// The case depends on a rule left out.
    LeftOut,
    /// The time budget ran out first.
    Budget,
}

/// What a program's standard output came to.
#[derive(Clone, Debug)]
pub(crate) enum Output {
    /// A well-formed answer.
    Answer {
        fingerprint: u64,
        /// Where it first goes wrong, if it does.
        difference: Option<Difference>,
        /// All of it, if the runner was asked to keep it.
        whole: Option<Answer>,
    },
    /// An answer that broke off, and goes wrong or ends here.
    Unfinished(Difference),
    /// The start of an output that is no answer. Empty if nothing was run.
    NoAnswer(String),
}

impl Judgement {
    /// A verdict that needs no more evidence than its cause.
    pub fn new(verdict: Verdict, cause: Cause, message: impl AsRef<str>) -> Self {
        Self {
            verdict,
            cause,
            message: printable(message.as_ref()),
            output: Output::NoAnswer(String::new()),
            crash: None,
            stderr: String::new(),
            notes: Vec::new(),
            is_doubtful: false,
            run: None,
        }
    }

    /// A verdict on an answer that speaks for itself.
    pub fn of(verdict: Verdict) -> Self {
        Self::new(verdict, Cause::Output, "")
    }

    /// What tells its trouble from another with the same verdict, on one line.
    pub fn trouble(&self) -> String {
        let said = self.message.lines().next().unwrap_or_default();
        // An adapter's own words name the exception, and the call too.
        let crash = self.crash.as_ref().filter(|_| self.cause != Cause::Fault);
        let what = crash.map_or(said, |crash| &crash.class);
        match self.crash.as_ref().and_then(|crash| crash.place.as_ref()) {
            Some(place) => format!("{what} at {place}"),
            None => what.to_owned(),
        }
    }

    /// Where the answer first goes wrong, if there is one and it does.
    pub fn difference(&self) -> Option<&Difference> {
        match &self.output {
            Output::Answer { difference, .. } => difference.as_ref(),
            Output::Unfinished(difference) => Some(difference),
            Output::NoAnswer(_) => None,
        }
    }

    /// That of the answer, if it is well-formed.
    pub fn fingerprint(&self) -> Option<u64> {
        match self.output {
            Output::Answer { fingerprint, .. } => Some(fingerprint),
            _ => None,
        }
    }

    /// The start of what was printed, if that is no answer.
    pub fn stdout(&self) -> &str {
        match &self.output {
            Output::NoAnswer(start) => start,
            _ => "",
        }
    }

    /// The judgement on a case that depends on a rule left out.
    pub fn left_out(rule: &crate::Rule) -> Self {
        let why = format!("it {}", rule.why_skipped());
        Self::new(Verdict::Skipped, Cause::LeftOut, why)
    }
}
