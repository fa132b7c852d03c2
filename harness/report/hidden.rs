//! What students are told of a hidden test: the count, the verdict and the rule.

use super::failure::{Failure, WITHHELD, headline};
use super::groups::Blame;
use super::results::{CaseResult, Results};
use crate::harness::model::{Judgement, Verdict};

impl Results {
    /// Takes out all else, so that no report that is made of these results can give it.
    pub fn withhold_hidden(&mut self) {
        let (assignment, mut count) = (&self.assignment, 0);
        for result in &mut self.cases {
            let test = assignment.test_name(&result.name);
            if assignment.course.scheme.hides(test) {
                count += 1;
                // Still in its group, so that it is scored as before.
                let group = assignment.course.scheme.group_of(test).name;
                *result = withheld(
                    result,
                    format!("{}/{group}/hidden-{count}", assignment.name),
                );
            }
        }
    }
}

/// What is told of a pass's notes. Even an exit status could spell out the input, byte by byte.
pub(crate) fn withheld_notes(notes: &[String]) -> Option<String> {
    let note = "the answer to a hidden test is right, but the program did not run cleanly";
    (!notes.is_empty()).then(|| note.to_owned())
}

/// Made anew, and not blanked, so that whatever a result gains later stays out.
fn withheld(result: &CaseResult, name: String) -> CaseResult {
    let Judgement {
        verdict,
        cause,
        notes,
        ..
    } = &result.judgement;
    // Why a case was not run is about the submission, or a rule.
    let cause = match verdict {
        Verdict::NotRun | Verdict::Skipped => cause,
        Verdict::Pass => "",
        _ => "on a hidden test",
    };
    let mut judgement = Judgement::new(*verdict, cause);
    if *verdict == Verdict::Pass {
        judgement.notes.extend(withheld_notes(notes));
    }
    let failure = result.failure.as_ref().map(|failure| {
        let blame = match &failure.blame {
            Blame::Verdict(..) => Blame::of(*verdict, cause),
            blame => blame.clone(),
        };
        let rules: Vec<_> = failure.rules.iter().take(1).cloned().collect();
        Failure {
            name: name.clone(),
            verdict: *verdict,
            headline: headline(&judgement, &blame, rules.first()),
            blame,
            detail: cause.split_once('\n').unwrap_or_default().1.to_owned(),
            notes: Vec::new(),
            step: None,
            rules,
            is_borne_out: failure.is_borne_out,
            candidates: failure.candidates.clone(),
            is_mixed: false,
            bulk: WITHHELD,
            breaks_only_the_format: false,
            about: None,
            input: String::new(),
            stdout: String::new(),
            stderr: String::new(),
            repeat: None,
        }
    });
    CaseResult {
        name,
        case: None,
        judgement,
        is_known: result.is_known,
        failure,
    }
}
