use std::time::Duration;

use rstest::rstest;

use super::{MARKED, NEW, eliminate, outcome, results, selected};
use crate::harness::assignment::judge;
use crate::harness::model::{Judgement, Verdict};
use crate::harness::os::Ending::{self, Exited, MemoryLimit, OutputLimit, Signalled, Timeout};

fn judged(stdout: &str, ending: Ending) -> Judgement {
    judge(&eliminate(), &selected(1), &outcome(stdout, ending)).unwrap()
}

#[rstest]
#[case(results(&[NEW, MARKED]), Exited(0), Verdict::Pass)]
#[case(results(&[NEW, MARKED]), Exited(3), Verdict::Pass)]
#[case(results(&[NEW, MARKED]), Timeout(Duration::ZERO), Verdict::Timeout)]
#[case(results(&[NEW, MARKED]), OutputLimit, Verdict::OutputLimit)]
#[case(results(&[NEW, MARKED]), MemoryLimit(1), Verdict::MemoryLimit)]
#[case(results(&[NEW, NEW]), Exited(0), Verdict::Wrong)]
#[case(results(&[NEW]), Exited(0), Verdict::Wrong)]
#[case(results(&[NEW, NEW]), Signalled(11), Verdict::Crash)]
#[case("hello".into(), Exited(0), Verdict::Malformed)]
#[case(String::new(), Exited(0), Verdict::Malformed)]
#[case(String::new(), Exited(1), Verdict::Crash)]
fn the_output_and_the_ending_decide_together(
    #[case] stdout: String,
    #[case] ending: Ending,
    #[case] verdict: Verdict,
) {
    assert_eq!(judged(&stdout, ending).verdict, verdict);
}

#[test]
fn a_wrong_answer_has_its_first_difference_and_printable_errors() {
    let judgement = judged(&results(&[NEW, NEW, NEW]), Exited(0));
    let difference = judgement.difference().unwrap();
    assert_eq!(difference.step, 1);
    assert_eq!(difference.expected.as_deref(), Some(MARKED));
    assert_eq!(difference.actual.as_deref(), Some(NEW));
    assert_eq!(judgement.stderr, "a\n\\u{1b}[2J");
}

#[test]
fn a_crash_after_a_right_answer_is_noted() {
    let judgement = judged(&results(&[NEW, MARKED]), Exited(3));
    let note = "the answer is right, but the program exited with status 3";
    assert_eq!(judgement.notes, [note]);
}

#[rstest]
#[case(MARKED, true)]
#[case(NEW, false)]
fn prints_are_blamed_only_around_a_right_answer(#[case] step: &str, #[case] are_blamed: bool) {
    let stdout = format!("starting\n{}", results(&[NEW, step]));
    let judgement = judged(&stdout, Exited(0));
    assert_eq!(judgement.verdict, Verdict::Malformed);
    assert_eq!(judgement.message.contains("debugging prints"), are_blamed);
    assert_eq!(judgement.stdout(), stdout);
}

#[rstest]
#[case(NEW, Verdict::Crash, 1)]
#[case(MARKED, Verdict::Wrong, 0)]
fn a_wrong_step_comes_before_a_later_fault(
    #[case] first: &str,
    #[case] verdict: Verdict,
    #[case] step: usize,
) {
    let stdout = results(&[first]) + "testfest-fault\tcrash\tselect() threw";
    let judgement = judged(&stdout, Exited(0));
    assert_eq!(judgement.verdict, verdict);
    assert_eq!(judgement.difference().unwrap().step, step);
}
