//! What any bytes must do as a `.calls` file, and as an adapter's reply.

use super::{Calls, split};
use crate::harness::format::fuzzing::accepted;
use crate::harness::format::{Format, Scripted, Tolerance};
use crate::harness::language::protocol::Reply;
use crate::harness::model::{Answer, Difference, Input, Judgement, Output, Verdict};
use crate::text::printable;

/// Stands for the mark of a request.
pub(super) const MARK: &str = "@";

/// Panics only if it has found a bug.
pub(in crate::harness::format) fn fuzz(file: &[u8], output: &[u8]) {
    let format = Calls {
        tolerance: Some(Tolerance(0.1)),
        ..Calls::default()
    };
    accepted(format.admit(file));
    let parts = accepted(split(file, format.sizes.input)).unwrap_or_default();
    let cases = parts.iter().map(|part| part.text.as_bytes());
    for case in cases.take(3).chain([&b">>> f()\n|\n>>> g()\nraises E"[..]]) {
        if let Some(input) = accepted(format.admit(case)) {
            let right = written_again(&format, &input);
            judged(&format, &input, &right, output);
        }
    }
}

/// A case that is written out reads as it did, and only ASCII on one line is sent of it.
fn written_again(format: &Calls, input: &Input) -> Answer {
    let request = input.one_line.as_ref().expect("there is a request");
    assert!(request.is_ascii() && request.lines().count() == 1);
    let right = format.right(input, None).expect("a file decides alone");
    assert_eq!(format.first_difference(&right, &right), None);
    let again = format.admit(format.written(input, &right, "a").as_bytes());
    let again = again.expect("what is written is valid");
    assert_eq!(again.one_line, input.one_line);
    let same = format.right(&again, None).expect("a file decides alone");
    assert_eq!(same.fingerprint(), right.fingerprint());
    let mut rng = fastrand::Rng::with_seed(right.fingerprint());
    format.vary(input, &again, &[], &mut rng);
    right
}

/// Any reply is an answer, and whatever is wrong with it can be shown.
fn judged(format: &Calls, input: &Input, right: &Answer, output: &[u8]) {
    let reply = Reply::read(MARK, output, 1).stored();
    let [answer, discreet] = [&reply, &format.discreet(input, &reply)]
        .map(|reply| format.read_answer(input, reply).expect("it is an answer"));
    assert_eq!(answer.fingerprint(), discreet.fingerprint());
    let Some(step) = format.first_difference(right, &answer) else {
        return;
    };
    let mut judgement = Judgement {
        output: Output::Answer {
            fingerprint: 0,
            difference: Some(Difference::at(step, right, &answer)),
            whole: Some(answer),
        },
        ..Judgement::of(Verdict::Wrong)
    };
    assert!(format.reword(input, right, &mut judgement).is_some());
    assert!(judgement.verdict.is_failure());
    assert_eq!(printable(&judgement.message), judgement.message);
}
