//! From what a subject or a mutant did to a verdict.

use anyhow::{Result, bail};

use super::Assignment;
use super::fault::Fault;
use super::form::slip_of_form;
use super::oracle::Reply;
use crate::harness::language::runtime::trace::crash_in;
use crate::harness::language::sanitizer;
use crate::harness::model::{
    Answer, Case, Cause, Difference, Grounds, Judgement, Output, Status, Terms, Verdict,
};
use crate::harness::os::{Ending, Outcome};
use crate::invalid::Invalid;
use crate::mutant::Mistake;
use crate::text::{Decoded, cut, printable, printable_line};

/// How much of an output that is no answer is kept to show.
const SHOWN: usize = 600;
const SILENT: &str = "the program printed nothing on standard output";
const NOISY: &str =
    "the right answer is there, among debugging prints: send those to standard error";

/// The verdict on one run. An `Err` is the staff's failure or the harness's, never the subject's.
pub(crate) fn judge(assignment: &Assignment, case: &Case, outcome: &Outcome) -> Result<Judgement> {
    // With a solution, the driver has been seen to work on this very test.
    if has_driver_failed(&case.input.terms, outcome.ending) && !assignment.has_reference() {
        bail!(
            "the driver {} on {}, and with no solution to try it on, the fault may be its own\n{}",
            outcome.ending,
            printable_line(&case.name),
            printable(outcome.stderr.trim_end())
        );
    }
    Run::new(assignment, case, outcome).judge()
}

/// The verdict on the reference when it makes all of these mistakes, if that can be told.
pub(crate) fn judge_mutant(
    assignment: &Assignment,
    case: &Case,
    mistakes: &[&'static Mistake],
) -> Result<Option<Judgement>> {
    // A random case is long, and depends on every rule that could bear on it.
    let bears = |mistake: &&Mistake| case.depends_on.contains(&mistake.rule);
    if case.input.is_random && !mistakes.iter().any(bears) {
        return Ok(Some(Judgement::of(Verdict::Pass)));
    }
    // A mutant that is a program is judged as any other, by its exit status too.
    if let Some(outcome) = assignment.oracle.run(&case.input, mistakes)? {
        return Run::new(assignment, case, &outcome).judge().map(Some);
    }
    Ok(Some(match assignment.reply(&case.input, mistakes)? {
        Reply::Answer(answer) => match assignment.compare(case, &answer)? {
            None => Judgement::of(Verdict::Pass),
            difference => Judgement {
                output: Output::Answer {
                    fingerprint: answer.fingerprint(),
                    difference,
                    whole: None,
                },
                ..Judgement::of(Verdict::Wrong)
            },
        },
        Reply::NeverStops => Judgement::of(Verdict::Timeout),
        Reply::NoAnswer => Judgement::of(Verdict::Malformed),
        Reply::Unknown => return Ok(None),
    }))
}

/// What a program did on a case.
struct Run<'a> {
    assignment: &'a Assignment,
    case: &'a Case,
    outcome: &'a Outcome,
}

impl<'a> Run<'a> {
    fn new(assignment: &'a Assignment, case: &'a Case, outcome: &'a Outcome) -> Self {
        Self {
            assignment,
            case,
            outcome,
        }
    }

    fn judge(&self) -> Result<Judgement> {
        let (assignment, case, stderr) = (self.assignment, self.case, &self.outcome.stderr);
        let terms = &case.input.terms;
        let mut judgement = match self.ended() {
            None if !case.has_answer() => self.of_answer(Answer::default())?,
            Some(ended) if !case.has_answer() => self.with_start(ended),
            // A checker need not be ready for an answer that was cut off, and could not save it.
            Some(ended) if assignment.has_checker() && is_final(terms, &ended) => {
                self.with_start(ended)
            }
            _ => self.of_output()?,
        };
        judgement.crash = match (judgement.verdict, judgement.cause) {
            (Verdict::Crash, Cause::Fault) => crash_in(&judgement.message),
            // Where there is a driver, the trace may be its own.
            (Verdict::Crash, _) if terms.driver.is_none() => crash_in(stderr),
            _ => None,
        };
        if let Some(format) = assignment.format.scripted() {
            format.reword(&case.input, &*assignment.expected(case)?, &mut judgement);
        }
        let mut shown = stderr.replace("\r\n", "\n");
        // Even after the right answer.
        if sanitizer::is_asked_for(&assignment.course.layout.flags)
            && !judgement.verdict.is_limit()
            && let Some(finding) = sanitizer::finding(stderr)
        {
            judgement = Judgement::new(Verdict::Crash, Cause::Fault, printable_line(&finding));
            shown = sanitizer::abridged(&shown);
        }
        judgement.is_doubtful = matches!(self.outcome.ending, Ending::Undecided(_));
        if judgement.verdict.is_failure() {
            judgement.stderr = printable(&shown);
            let args = printable_line(&cut(&terms.command_line(), SHOWN));
            let note = format!("it was run with the arguments: {args}");
            judgement.notes.extend((!args.is_empty()).then_some(note));
        }
        Ok(judgement)
    }

    fn of_output(&self) -> Result<Judgement> {
        let (assignment, stdout) = (self.assignment, &self.outcome.stdout);
        // An empty output may be a right answer, but not from a program that failed.
        if let Some(ended) = self.ended().filter(|_| self.is_silent()) {
            return Ok(self.with_start(ended));
        }
        let invalid = match assignment.format.read_answer(&self.case.input, stdout) {
            Ok(answer) => return self.of_answer(answer),
            Err(invalid) => invalid,
        };
        if let Some(fault) = Fault::within(stdout).filter(|_| !assignment.has_checker()) {
            return self.of_fault(&fault);
        }
        Ok(self.with_start(match self.ended() {
            Some(ended) => ended,
            None => Judgement::new(Verdict::Malformed, Cause::Output, self.why_not(&invalid)?),
        }))
    }

    fn of_answer(&self, answer: Answer) -> Result<Judgement> {
        let (terms, ending) = (&self.case.input.terms, self.outcome.ending);
        let mut difference = self.assignment.compare(self.case, &answer)?;
        let is_right = difference.is_none();
        let by_checker = difference.take_if(|difference| difference.objection.is_some());
        let mut judgement = match (self.ended(), by_checker.and_then(|it| it.objection)) {
            (Some(ended), _) if is_final(terms, &ended) || !is_right => ended,
            _ if is_right => Judgement::of(Verdict::Pass),
            (_, None) => self.of_wrong(&answer, difference.as_ref())?,
            (_, Some(why)) => {
                let printed = match self.start().trim_end() {
                    "" => "The program printed nothing.".to_owned(),
                    start => format!("The program printed:\n{}", textwrap::indent(start, "  ")),
                };
                let message = format!("the checker refuses the answer\n{why}\n{printed}");
                Judgement::new(Verdict::Wrong, Cause::Checker, message)
            }
        };
        if is_right && !terms.is_met_by(ending) {
            let note = format!("the answer is right, but the program {ending}");
            judgement.notes.push(note);
        }
        judgement.output = Output::Answer {
            fingerprint: answer.fingerprint(),
            difference,
            whole: Some(answer),
        };
        Ok(judgement)
    }

    /// An answer that the comparison refuses, with whatever can be said of it plainly.
    fn of_wrong(&self, answer: &Answer, difference: Option<&Difference>) -> Result<Judgement> {
        let mut judgement = Judgement::of(Verdict::Wrong);
        if self.case.input.terms.driver.is_some() {
            // It may end with why the talk went wrong, of which the step that differs is only a piece.
            let printed = Decoded::utf8(&self.outcome.stdout).text;
            let last = printed.trim_end().lines().next_back().unwrap_or_default();
            if !last.is_empty() && difference.and_then(|it| it.actual.as_deref()) != Some(last) {
                let last = printable_line(&cut(last, SHOWN));
                judgement
                    .notes
                    .push(format!("the driver's last line is: {last}"));
            }
        } else if self.is_silent() {
            judgement = Judgement::new(Verdict::Wrong, Cause::Form, SILENT);
        } else if self.case.grounds != Grounds::Cited
            && let Some(slip) = slip_of_form(&*self.assignment.expected(self.case)?, answer)
        {
            let message = format!("the answer differs only in {slip}");
            judgement = Judgement::new(Verdict::Wrong, Cause::Form, message);
        }
        Ok(judgement)
    }

    /// The first thing to go wrong decides: a step that was finished, or else the fault.
    fn of_fault(&self, fault: &Fault<'_>) -> Result<Judgement> {
        let (assignment, case) = (self.assignment, self.case);
        let finished = assignment.format.read_answer(&case.input, fault.answer);
        let difference = assignment.compare(case, &finished.unwrap_or_default())?;
        let mut judgement = Judgement::new(fault.verdict, Cause::Fault, &fault.cause);
        let Some(difference) = difference.filter(|_| !case.input.is_random) else {
            return Ok(judgement);
        };
        if difference.actual.is_some() {
            judgement = Judgement::of(Verdict::Wrong);
        } else if fault.verdict == Verdict::Wrong {
            // A promise of the classes is broken, so no rule of the game is to be blamed.
            let grounds = assignment.grounds(case, &difference);
            let action = grounds.map(|grounds| format!(": {}", grounds.action));
            let (step, action) = (difference.step + 1, action.unwrap_or_default());
            let message = format!("{}\nThis is step {step}{action}.", fault.cause);
            return Ok(Judgement::new(Verdict::Wrong, Cause::Fault, message));
        }
        judgement.output = Output::Unfinished(difference);
        Ok(judgement)
    }

    /// Why the output is no answer.
    fn why_not(&self, invalid: &Invalid) -> Result<String> {
        if self.is_silent() {
            return Ok(SILENT.to_owned());
        }
        let format = &self.assignment.format;
        for guess in format.without_noise(&Decoded::utf8(&self.outcome.stdout).text) {
            if let Ok(answer) = format.read_answer(&self.case.input, guess.as_bytes())
                && self.assignment.compare(self.case, &answer)?.is_none()
            {
                return Ok(NOISY.to_owned());
            }
        }
        Ok(format!("the output is no answer: {invalid}"))
    }

    fn is_silent(&self) -> bool {
        self.outcome.stdout.trim_ascii().is_empty()
    }

    /// The start of what was printed, fit to show.
    fn start(&self) -> String {
        let stdout = &self.outcome.stdout;
        let start = Decoded::utf8(&stdout[..stdout.len().min(4 * SHOWN)]).text;
        printable(&cut(&start.replace("\r\n", "\n"), SHOWN))
    }

    fn with_start(&self, mut judgement: Judgement) -> Judgement {
        judgement.output = Output::NoAnswer(self.start());
        judgement
    }

    /// The judgement on a program that did not end as it should, going by that alone.
    fn ended(&self) -> Option<Judgement> {
        let (terms, ending) = (&self.case.input.terms, self.outcome.ending);
        let wants_zero = terms.is_met_by(Ending::Exited(0));
        let verdict = match ending {
            _ if terms.is_met_by(ending) => return None,
            Ending::Exited(code) if !wants_zero && !Status::SIGNALS.contains(&code) => {
                Verdict::Wrong
            }
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::Crash,
            Ending::Timeout(_) | Ending::Undecided(_) => Verdict::Timeout,
            Ending::OutputLimit => Verdict::OutputLimit,
            Ending::MemoryLimit(_) | Ending::ProcessLimit(_) => Verdict::MemoryLimit,
        };
        let message = match has_driver_failed(terms, ending) {
            true => format!("the driver {ending} as it talked to the program"),
            false => format!("the program {}", terms.shortfall(ending)),
        };
        Some(Judgement::new(verdict, Cause::Ending, message))
    }
}

/// Where a `status` is asked for, a driver passes the program's on.
fn has_driver_failed(terms: &Terms, ending: Ending) -> bool {
    let has_failed = matches!(ending, Ending::Exited(1..) | Ending::Signalled(_));
    has_failed && terms.driver.is_some() && terms.status.is_none()
}

/// Whether not even a right answer makes up for this ending.
fn is_final(terms: &Terms, ended: &Judgement) -> bool {
    ended.verdict.is_limit() || terms.status.is_some()
}
