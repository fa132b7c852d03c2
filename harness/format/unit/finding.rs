//! What a framework found, and the words for it.

use super::Test;
use crate::harness::language::protocol::{Event, Exception, Reply};
use crate::harness::model::{Cause, Judgement, Output, Retelling, Verdict};
use crate::text::{cut, joined, printable, printable_line};

pub(super) const PASSES: &str = "it passes";
const TWIN: &str =
    "a file that comes with it would be tested in place of the program's: take that out";
/// How many characters are shown of a line, and of a whole message or test.
const LINE: usize = 200;
const WHOLE: usize = 4000;
/// The same for a message that stands for an answer, and has been given in full above that.
const BRIEF: usize = 60;

/// What came of one test on one program.
#[derive(Clone, Default)]
pub(super) struct Finding {
    pub kind: Kind,
    /// Empty unless it failed.
    failure: Exception,
    /// A file of the tests' that stood in for one of the program's.
    pub twin: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Kind {
    /// With so many of its variants skipped.
    Passed(usize),
    Skipped,
    Assertion,
    Error,
    /// It does not compile or load.
    Unfit,
    /// A team's test uses what could look into the program, or a name outside the interface.
    Prying,
    Foreign,
    /// It uses a name that nothing defines.
    Undefined,
    #[default]
    Unfinished,
}

impl Finding {
    pub fn of(reply: Reply) -> Self {
        let mut finding = Self::default();
        for (_, event) in reply.steps {
            finding.kind = match event {
                Event::Value(said) => match said.split_once(' ').unwrap_or((&said, "")) {
                    ("twin", path) => {
                        finding.twin = Some(cut(path, LINE));
                        continue;
                    }
                    ("passed", skipped) => skipped.parse().map_or(Kind::Unfinished, Kind::Passed),
                    ("skipped", _) => Kind::Skipped,
                    _ => Kind::Unfinished,
                },
                Event::Raised(failure) => {
                    finding.failure = failure;
                    match finding.failure.classes.get(1).map_or("", |it| it) {
                        "assertion" => Kind::Assertion,
                        "unfit" => Kind::Unfit,
                        "prying" => Kind::Prying,
                        "foreign" => Kind::Foreign,
                        "undefined" => Kind::Undefined,
                        _ => Kind::Error,
                    }
                }
                Event::Missing(_) | Event::Unfit(_) => Kind::Unfinished,
            };
            break;
        }
        finding
    }

    /// The line of this file at which it failed.
    pub fn line_in(&self, path: &str) -> Option<usize> {
        let frame = self.failure.frames.iter().find(|it| it.file == path)?;
        frame.line.try_into().ok()
    }

    /// As the step of an answer, and what of that is the same wherever it fails alike.
    pub fn in_short(&self, path: &str) -> (String, Option<String>) {
        let (class, line) = (self.failure.class(), self.line_in(path).unwrap_or(0));
        let shown = match self.kind {
            Kind::Passed(0) => PASSES.to_owned(),
            Kind::Passed(skipped) => format!("it skips {skipped} of its variants"),
            Kind::Skipped => "it is skipped".to_owned(),
            Kind::Unfinished => "(it did not finish)".to_owned(),
            _ => {
                let said = cut(&joined(self.said().split_whitespace(), " "), BRIEF);
                return (printable_line(&said), Some(format!("{class} at {line}")));
            }
        };
        (shown, None)
    }

    /// The framework's message.
    fn said(&self) -> String {
        let (class, message) = (self.failure.class(), self.failure.message.trim());
        match self.kind {
            _ if message.is_empty() => class.to_owned(),
            Kind::Error => format!("{class}: {message}"),
            _ => message.to_owned(),
        }
    }

    /// Why a team's test is not held to be one. It is told only of a name that it spells itself.
    pub fn trespass(&self, test: &Test) -> Option<String> {
        let name = &self.failure.message;
        let name = match !name.is_empty() && test.text.contains(name) {
            true => format!("`{}`", cut(name, BRIEF)),
            false => "a name".to_owned(),
        };
        Some(match self.kind {
            Kind::Prying => format!(
                "it uses {name}, a part of the library that is closed to teams' tests: do without it"
            ),
            Kind::Undefined => {
                format!("it uses {name}, which is not defined: check its spelling, or import it")
            }
            Kind::Foreign => format!(
                "it uses {name}, which the staff's tests do not: check its spelling, and keep to the names that the assignment gives"
            ),
            _ if test.is_confined && self.twin.is_some() => TWIN.to_owned(),
            _ => return None,
        })
    }

    /// Why a test does not count if the solution came to this. A team hears nothing that was said.
    pub fn objection(&self, test: &Test) -> Option<String> {
        let cause = match self.kind {
            Kind::Prying | Kind::Foreign | Kind::Undefined => return self.trespass(test),
            _ if self.twin.is_some() => TWIN,
            Kind::Passed(_) => return None,
            Kind::Skipped => "it is skipped",
            Kind::Unfit => "it does not compile or load with the solution",
            Kind::Unfinished => "the solution exits before it ends",
            Kind::Assertion | Kind::Error => "the solution fails it",
        };
        let said = self.twin.clone().unwrap_or_else(|| self.said());
        Some(match test.is_confined || said.is_empty() {
            true => cause.to_owned(),
            false => format!("{cause} ({})", cut(&said, 3 * LINE).replace('\n', " / ")),
        })
    }

    /// Gives a judgement the framework's words, and tells a crash from a wrong result.
    pub fn reword(&self, test: &Test, judgement: &mut Judgement) {
        let (name, class) = (
            cut(&test.method.name, LINE),
            cut(self.failure.class(), LINE),
        );
        let (verdict, headline) = match self.kind {
            Kind::Skipped if judgement.verdict == Verdict::Pass => {
                *judgement = Judgement::new(Verdict::Skipped, Cause::Fault, "the test is skipped");
                return;
            }
            _ if judgement.verdict == Verdict::Pass => return,
            Kind::Passed(_) | Kind::Skipped if self.twin.is_some() => (
                Verdict::Wrong,
                "the program's own code was not tested".to_owned(),
            ),
            Kind::Passed(_) | Kind::Skipped => (
                Verdict::Wrong,
                "the program has the test skipped".to_owned(),
            ),
            Kind::Assertion => (Verdict::Wrong, "an assertion fails".to_owned()),
            Kind::Error => (Verdict::Crash, format!("{class} ends the test")),
            // What the program lacks is for the staff's tests to find, and earns a team no bonus.
            Kind::Unfit | Kind::Prying | Kind::Foreign | Kind::Undefined => (
                if test.is_confined {
                    Verdict::NotRun
                } else {
                    Verdict::Wrong
                },
                "the test cannot be run".to_owned(),
            ),
            Kind::Unfinished => (
                Verdict::Crash,
                "the program exited with status 0".to_owned(),
            ),
        };
        let twin =
            |it| format!("the tests come with {it}, which takes the place of the program's own");
        (judgement.notes).extend(self.twin.as_deref().map(printable_line).map(twin));
        let ended = judgement.cause == Cause::Ending && self.kind == Kind::Unfinished;
        if !ended && !judgement.verdict.is_limit() {
            let mut lines = vec![printable_line(&headline), cut(&self.said(), WHOLE / 2)];
            lines.extend(self.failure.trace());
            (judgement.verdict, judgement.cause) = (verdict, Cause::Fault);
            judgement.message = printable(&cut(lines.join("\n").trim_end(), WHOLE));
        }
        if judgement.verdict == Verdict::Crash && self.kind == Kind::Error {
            judgement.crash = Some(self.failure.crash());
        }
        if let Output::Answer { difference, .. } = &mut judgement.output
            && let Some(difference) = difference
        {
            difference.retelling = Some(Retelling {
                step: printable_line(&name),
                input: printable(&cut(&test.code().unwrap_or_default(), WHOLE)),
            });
        }
    }
}
