//! From what a subject did to a verdict.

use anyhow::Result;

use super::fault::Fault;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Answer, Case, Judgement, Output, Verdict};
use crate::harness::os::{Ending, Outcome};
use crate::invalid::Invalid;
use crate::text::{cut, printable};

/// How much of an output that is no answer is kept to show.
const SHOWN: usize = 600;

/// The verdict on one run. An `Err` is the staff's failure or the harness's, never the subject's.
pub(crate) fn judge(assignment: &Assignment, case: &Case, outcome: &Outcome) -> Result<Judgement> {
    // An empty output may be a right answer, but not from a program that failed.
    let answer = match outcome.ending.is_clean() || !outcome.stdout.trim_ascii().is_empty() {
        true => assignment
            .rulebook
            .read_answer(&case.input, &outcome.stdout),
        false => Err(Invalid::whole("nothing was printed")),
    };
    let mut judgement = match answer {
        Ok(answer) => judge_answer(assignment, case, answer, outcome.ending)?,
        Err(invalid) => match Fault::within(&outcome.stdout) {
            Some(fault) => judge_fault(assignment, case, &fault)?,
            None => judge_no_answer(assignment, case, outcome, &invalid)?,
        },
    };
    if judgement.verdict.is_failure() {
        judgement.stderr = printable(&outcome.stderr.replace("\r\n", "\n"));
    }
    Ok(judgement)
}

/// The judgement on a program that did not end well, going by that alone.
fn judge_ending(ending: Ending) -> Option<Judgement> {
    let verdict = match ending {
        Ending::Exited(0) => return None,
        Ending::Exited(_) | Ending::Signalled(_) => Verdict::Crash,
        Ending::Timeout(_) => Verdict::Timeout,
        Ending::OutputLimit => Verdict::OutputLimit,
        Ending::MemoryLimit(_) => Verdict::MemoryLimit,
    };
    Some(Judgement::new(verdict, format!("the program {ending}")))
}

fn judge_answer(
    assignment: &Assignment,
    case: &Case,
    answer: Answer,
    ending: Ending,
) -> Result<Judgement> {
    let difference = assignment.compare(case, &answer)?;
    let is_right = difference.is_none();
    let mut judgement = match judge_ending(ending) {
        Some(ended) if ended.verdict.is_limit() || !is_right => ended,
        _ if is_right => Judgement::new(Verdict::Pass, ""),
        _ => Judgement::new(Verdict::Wrong, ""),
    };
    if is_right && !ending.is_clean() {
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

fn judge_no_answer(
    assignment: &Assignment,
    case: &Case,
    outcome: &Outcome,
    invalid: &Invalid,
) -> Result<Judgement> {
    let judgement = match judge_ending(outcome.ending) {
        Some(ended) => ended,
        None => {
            let why = why_malformed(assignment, case, &outcome.stdout, invalid)?;
            Judgement::new(Verdict::Malformed, why)
        }
    };
    let start = &outcome.stdout[..outcome.stdout.len().min(4 * SHOWN)];
    let start = String::from_utf8_lossy(start).replace("\r\n", "\n");
    Ok(Judgement {
        output: Output::NoAnswer(printable(&cut(&start, SHOWN))),
        ..judgement
    })
}

/// The first thing to go wrong decides: a step that was finished, or else the fault.
fn judge_fault(assignment: &Assignment, case: &Case, fault: &Fault<'_>) -> Result<Judgement> {
    let finished = assignment.rulebook.read_answer(&case.input, fault.answer);
    let finished = finished.unwrap_or(Answer { steps: Vec::new() });
    let difference = assignment.compare(case, &finished)?;
    let Some(difference) = difference.filter(|_| !case.input.is_random) else {
        return Ok(Judgement::new(fault.verdict, &fault.cause));
    };
    let judgement = if difference.actual.is_some() {
        Judgement::new(Verdict::Wrong, "")
    } else if fault.verdict == Verdict::Wrong {
        // A promise of the classes is broken, so no rule of the game is to be blamed.
        let grounds = assignment.grounds(case, &difference);
        let action = grounds.map(|grounds| format!(": {}", grounds.action));
        let (step, action) = (difference.step + 1, action.unwrap_or_default());
        let cause = format!("{}\nThis is step {step}{action}.", fault.cause);
        return Ok(Judgement::new(Verdict::Wrong, cause));
    } else {
        Judgement::new(fault.verdict, &fault.cause)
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
        return Ok("the program printed nothing on standard output".to_owned());
    }
    let rulebook = &assignment.rulebook;
    for guess in rulebook.without_noise(&String::from_utf8_lossy(stdout)) {
        if let Ok(answer) = rulebook.read_answer(&case.input, guess.as_bytes())
            && assignment.compare(case, &answer)?.is_none()
        {
            let why =
                "the right answer is there, among debugging prints: send those to standard error";
            return Ok(why.to_owned());
        }
    }
    Ok(format!("the output is no answer: {invalid}"))
}
