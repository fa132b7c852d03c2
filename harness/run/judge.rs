//! From what a subject did to a verdict.

use super::fault::Fault;
use crate::harness::assignment::Contract;
use crate::harness::model::{Answer, Case};
use crate::harness::model::{Difference, Judgement, Verdict};
use crate::harness::os::{Ending, Outcome};
use crate::text::{cut, printable};
use crate::xml;

/// How much of an output that is no answer is kept to show.
const SHOWN: usize = 600;

pub(crate) fn judge(contract: &dyn Contract, case: &Case, outcome: &Outcome) -> Judgement {
    let ending = outcome.ending;
    // An empty output may be a right answer, but not from a program that failed.
    let answer = match ending.is_clean() || !outcome.stdout.trim_ascii().is_empty() {
        true => contract.read_answer(&case.input, &outcome.stdout),
        false => Err(xml::Invalid::whole("nothing was printed")),
    };
    if let Some(fault) = answer
        .as_ref()
        .err()
        .and_then(|_| Fault::within(&outcome.stdout))
    {
        return Judgement {
            stderr: shown_stderr(outcome),
            ..judge_fault(contract, case, &fault)
        };
    }
    let difference = answer
        .as_ref()
        .ok()
        .and_then(|answer| Difference::between(&case.expected, answer));
    let is_right = answer.is_ok() && difference.is_none();
    let by_ending = |verdict| Judgement::new(verdict, format!("the program {ending}"));
    let mut judgement = match (ending, &answer) {
        (Ending::Timeout(_), _) => by_ending(Verdict::Timeout),
        (Ending::OutputLimit, _) => by_ending(Verdict::OutputLimit),
        (Ending::MemoryLimit(_), _) => by_ending(Verdict::MemoryLimit),
        _ if is_right => Judgement::new(Verdict::Pass, ""),
        _ if !ending.is_clean() => by_ending(Verdict::Crash),
        (_, Ok(_)) => Judgement::new(Verdict::Wrong, ""),
        (_, Err(invalid)) => Judgement::new(
            Verdict::Malformed,
            why_malformed(contract, case, outcome, invalid),
        ),
    };
    if is_right && !ending.is_clean() {
        judgement
            .notes
            .push(format!("the answer is right, but the program {ending}"));
    }
    if judgement.verdict.is_failure() {
        judgement.stderr = shown_stderr(outcome);
    }
    match answer {
        Ok(answer) => {
            judgement.difference = difference;
            judgement.fingerprint = Some(answer.fingerprint());
            judgement.answer = Some(answer);
        }
        Err(_) => {
            let start = &outcome.stdout[..outcome.stdout.len().min(4 * SHOWN)];
            judgement.stdout = printable(&cut(
                &String::from_utf8_lossy(start).replace("\r\n", "\n"),
                SHOWN,
            ));
        }
    }
    judgement
}

fn shown_stderr(outcome: &Outcome) -> String {
    printable(&outcome.stderr.replace("\r\n", "\n"))
}

/// The first thing to go wrong decides: a step that was finished, or else the fault.
fn judge_fault(contract: &dyn Contract, case: &Case, fault: &Fault<'_>) -> Judgement {
    let finished = contract.read_answer(&case.input, fault.answer);
    let finished = finished.unwrap_or(Answer { steps: Vec::new() });
    let difference = Difference::between(&case.expected, &finished);
    let Some(difference) = difference.filter(|_| !case.input.is_random()) else {
        return Judgement::new(fault.verdict, &fault.cause);
    };
    let judgement = if difference.actual.is_some() {
        Judgement::new(Verdict::Wrong, "")
    } else if fault.verdict == Verdict::Wrong {
        // A promise of the classes is broken, so no rule of the game is to be blamed.
        let action = difference
            .grounds(case)
            .map(|grounds| format!(": {}", grounds.action));
        let (step, action) = (difference.step + 1, action.unwrap_or_default());
        let cause = format!("{}\nThis is step {step}{action}.", fault.cause);
        return Judgement::new(Verdict::Wrong, cause);
    } else {
        Judgement::new(fault.verdict, &fault.cause)
    };
    Judgement {
        difference: Some(difference),
        ..judgement
    }
}

fn why_malformed(
    contract: &dyn Contract,
    case: &Case,
    outcome: &Outcome,
    invalid: &xml::Invalid,
) -> String {
    if outcome.stdout.trim_ascii().is_empty() {
        return "the program printed nothing on standard output".to_owned();
    }
    let is_right = |guess: &String| {
        let answer = contract.read_answer(&case.input, guess.as_bytes());
        answer.is_ok_and(|answer| answer.first_difference(&case.expected).is_none())
    };
    if contract
        .without_noise(&String::from_utf8_lossy(&outcome.stdout))
        .iter()
        .any(is_right)
    {
        return "the right answer is there, among debugging prints: send those to standard error"
            .to_owned();
    }
    format!("the output is no answer: {invalid}")
}
