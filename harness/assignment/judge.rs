//! From what a subject or a mutant did to a verdict.

use anyhow::{Result, bail};

use super::Assignment;
use super::fault::Fault;
use super::form::slip_of_form;
use super::oracle::Reply;
use crate::harness::language::runtime::trace::crash_in;
use crate::harness::language::sanitizer;
use crate::harness::model::{
    Answer, Case, Cause, Grounds, Judgement, Output, Status, Terms, Verdict,
};
use crate::harness::os::{Ending, Outcome};
use crate::invalid::Invalid;
use crate::mutant::Mistake;
use crate::text::{cut, printable, printable_line};

/// How much of an output that is no answer is kept to show.
const SHOWN: usize = 600;
const SILENT: &str = "the program printed nothing on standard output";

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
    judge_run(assignment, case, outcome)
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
        return judge_run(assignment, case, &outcome).map(Some);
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

fn judge_run(assignment: &Assignment, case: &Case, outcome: &Outcome) -> Result<Judgement> {
    let terms = &case.input.terms;
    let mut judgement = match judge_ending(terms, outcome.ending) {
        None if !case.has_answer() => {
            judge_answer(assignment, case, Answer::of(Vec::new()), outcome)?
        }
        Some(ended) if !case.has_answer() => with_start_of(&outcome.stdout, ended),
        // A checker need not be ready for an answer that was cut off, and could not save it.
        Some(ended) if assignment.has_checker() && is_final(terms, &ended) => {
            with_start_of(&outcome.stdout, ended)
        }
        _ => judge_output(assignment, case, outcome)?,
    };
    judgement.crash = match (judgement.verdict, judgement.cause) {
        (Verdict::Crash, Cause::Fault) => crash_in(&judgement.message),
        // Where there is a driver, the trace may be its own.
        (Verdict::Crash, _) if terms.driver.is_none() => crash_in(&outcome.stderr),
        _ => None,
    };
    if let Some(format) = assignment.format.scripted() {
        format.reword(&case.input, &*assignment.expected(case)?, &mut judgement);
    }
    // Even after the right answer.
    if sanitizer::is_asked_for(&assignment.course.layout.flags)
        && !judgement.verdict.is_limit()
        && let Some(finding) = sanitizer::finding(&outcome.stderr)
    {
        judgement = Judgement::new(Verdict::Crash, Cause::Fault, printable_line(&finding));
    }
    judgement.is_doubtful = matches!(outcome.ending, Ending::Undecided(_));
    if judgement.verdict.is_failure() {
        judgement.stderr = printable(&outcome.stderr.replace("\r\n", "\n"));
        if !terms.args.is_empty() {
            let args = printable_line(&cut(&terms.command_line(), SHOWN));
            judgement
                .notes
                .push(format!("it was run with the arguments: {args}"));
        }
    }
    Ok(judgement)
}

fn judge_output(assignment: &Assignment, case: &Case, outcome: &Outcome) -> Result<Judgement> {
    // An empty output may be a right answer, but not from a program that failed.
    let has_ended_well = case.input.terms.is_met_by(outcome.ending);
    let answer = match has_ended_well || !outcome.stdout.trim_ascii().is_empty() {
        true => assignment.format.read_answer(&case.input, &outcome.stdout),
        false => Err(Invalid::whole("nothing was printed")),
    };
    match answer {
        Ok(answer) => judge_answer(assignment, case, answer, outcome),
        Err(invalid) => {
            match Fault::within(&outcome.stdout).filter(|_| !assignment.has_checker()) {
                Some(fault) => judge_fault(assignment, case, &fault),
                None => judge_no_answer(assignment, case, outcome, &invalid),
            }
        }
    }
}

/// The judgement on a program that did not end as it should, going by that alone.
fn judge_ending(terms: &Terms, ending: Ending) -> Option<Judgement> {
    let wants_zero = terms.is_met_by(Ending::Exited(0));
    let verdict = match ending {
        _ if terms.is_met_by(ending) => return None,
        Ending::Exited(code) if !wants_zero && !Status::SIGNALS.contains(&code) => Verdict::Wrong,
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

/// Where a `status` is asked for, a driver passes the program's on.
fn has_driver_failed(terms: &Terms, ending: Ending) -> bool {
    let has_failed = matches!(ending, Ending::Exited(1..) | Ending::Signalled(_));
    has_failed && terms.driver.is_some() && terms.status.is_none()
}

/// Whether not even a right answer makes up for this ending.
fn is_final(terms: &Terms, ended: &Judgement) -> bool {
    ended.verdict.is_limit() || terms.status.is_some()
}

fn judge_answer(
    assignment: &Assignment,
    case: &Case,
    answer: Answer,
    outcome: &Outcome,
) -> Result<Judgement> {
    let (terms, ending) = (&case.input.terms, outcome.ending);
    let mut difference = assignment.compare(case, &answer)?;
    let is_right = difference.is_none();
    let by_checker = difference.take_if(|difference| difference.objection.is_some());
    let objection = by_checker.and_then(|difference| difference.objection);
    let mut judgement = match (judge_ending(terms, ending), objection) {
        (Some(ended), _) if is_final(terms, &ended) || !is_right => ended,
        _ if is_right => Judgement::of(Verdict::Pass),
        (_, None) => judge_wrong(assignment, case, &answer, outcome)?,
        (_, Some(why)) => {
            let printed = match start_of(&outcome.stdout).trim_end() {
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
fn judge_wrong(
    assignment: &Assignment,
    case: &Case,
    answer: &Answer,
    outcome: &Outcome,
) -> Result<Judgement> {
    let mut judgement = Judgement::of(Verdict::Wrong);
    if case.input.terms.driver.is_some() {
        // It may end with why the talk went wrong, of which the step that differs is only a piece.
        let printed = String::from_utf8_lossy(&outcome.stdout);
        let last = printed.trim_end().lines().next_back().unwrap_or_default();
        let differs = assignment.compare(case, answer)?.and_then(|it| it.actual);
        if !last.is_empty() && differs.is_none_or(|step| step != last) {
            let last = printable_line(&cut(last, SHOWN));
            judgement
                .notes
                .push(format!("the driver's last line is: {last}"));
        }
    } else if outcome.stdout.trim_ascii().is_empty() {
        judgement = Judgement::new(Verdict::Wrong, Cause::Form, SILENT);
    } else if case.grounds != Grounds::Cited
        && let Some(slip) = slip_of_form(&*assignment.expected(case)?, answer)
    {
        let message = format!("the answer differs only in {slip}");
        judgement = Judgement::new(Verdict::Wrong, Cause::Form, message);
    }
    Ok(judgement)
}

fn judge_no_answer(
    assignment: &Assignment,
    case: &Case,
    outcome: &Outcome,
    invalid: &Invalid,
) -> Result<Judgement> {
    let judgement = match judge_ending(&case.input.terms, outcome.ending) {
        Some(ended) => ended,
        None => {
            let why = why_malformed(assignment, case, &outcome.stdout, invalid)?;
            Judgement::new(Verdict::Malformed, Cause::Output, why)
        }
    };
    Ok(with_start_of(&outcome.stdout, judgement))
}

fn with_start_of(stdout: &[u8], judgement: Judgement) -> Judgement {
    Judgement {
        output: Output::NoAnswer(start_of(stdout)),
        ..judgement
    }
}

fn start_of(stdout: &[u8]) -> String {
    let start = String::from_utf8_lossy(&stdout[..stdout.len().min(4 * SHOWN)]);
    printable(&cut(&start.replace("\r\n", "\n"), SHOWN))
}

/// The first thing to go wrong decides: a step that was finished, or else the fault.
fn judge_fault(assignment: &Assignment, case: &Case, fault: &Fault<'_>) -> Result<Judgement> {
    let finished = assignment.format.read_answer(&case.input, fault.answer);
    let finished = finished.unwrap_or(Answer::of(Vec::new()));
    let difference = assignment.compare(case, &finished)?;
    let Some(difference) = difference.filter(|_| !case.input.is_random) else {
        return Ok(Judgement::new(fault.verdict, Cause::Fault, &fault.cause));
    };
    let judgement = if difference.actual.is_some() {
        Judgement::of(Verdict::Wrong)
    } else if fault.verdict == Verdict::Wrong {
        // A promise of the classes is broken, so no rule of the game is to be blamed.
        let grounds = assignment.grounds(case, &difference);
        let action = grounds.map(|grounds| format!(": {}", grounds.action));
        let (step, action) = (difference.step + 1, action.unwrap_or_default());
        let message = format!("{}\nThis is step {step}{action}.", fault.cause);
        return Ok(Judgement::new(Verdict::Wrong, Cause::Fault, message));
    } else {
        Judgement::new(fault.verdict, Cause::Fault, &fault.cause)
    };
    Ok(Judgement {
        output: Output::Unfinished(difference),
        ..judgement
    })
}

fn why_malformed(
    assignment: &Assignment,
    case: &Case,
    stdout: &[u8],
    invalid: &Invalid,
) -> Result<String> {
    if stdout.trim_ascii().is_empty() {
        return Ok(SILENT.to_owned());
    }
    let format = &assignment.format;
    for guess in format.without_noise(&String::from_utf8_lossy(stdout)) {
        if let Ok(answer) = format.read_answer(&case.input, guess.as_bytes())
            && assignment.compare(case, &answer)?.is_none()
        {
            let why =
                "the right answer is there, among debugging prints: send those to standard error";
            return Ok(why.to_owned());
        }
    }
    Ok(format!("the output is no answer: {invalid}"))
}
