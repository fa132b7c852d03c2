//! From a judgement to a failure: which rule says so, and what is to blame.

use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Cause, Difference, Gap, Grounds, Judgement, Verdict};
use crate::harness::record::{Blame, Citation, Failure, Picture, Step};
use crate::harness::run::diagnosis::Culprit;

/// Explains a judgement by the reference's reasons, and by the culprit that a diagnosis found.
pub(crate) fn explain(
    assignment: &Assignment,
    case: &Case,
    judgement: &Judgement,
    culprit: &Culprit,
) -> Failure {
    let (verdict, difference) = (judgement.verdict, judgement.difference());
    let grounds = difference.and_then(|difference| assignment.grounds(case, difference));
    // A crash, or a slip of form, may lie in code for any rule at all.
    let is_of_logic = verdict == Verdict::Wrong && judgement.cause != Cause::Form;
    let cited = grounds.iter().filter(|_| is_of_logic);
    let cited = cited.flat_map(|grounds| grounds.rules.rules());
    let others = cited.copied().filter(|&rule| Some(rule) != culprit.rule());
    let blamed = culprit.rule().into_iter().chain(others);
    let (rules, candidates) = match culprit {
        Culprit::Candidates(candidates) => (Vec::new(), candidates.clone()),
        Culprit::Unknown if is_of_logic && grounds.is_none() && case.is_explained() => {
            (Vec::new(), case.depends_on.clone())
        }
        _ => (blamed.collect(), Vec::new()),
    };
    let [rules, candidates]: [Vec<_>; 2] =
        [rules, candidates].map(|rules| rules.into_iter().map(Citation::from).collect());
    let blame = match (culprit, rules.first()) {
        (Culprit::Mistake { mistake, .. }, _) => Blame::Mistake {
            as_if: mistake.as_if.to_owned(),
            rule: mistake.rule.name().to_owned(),
        },
        (Culprit::Candidates(_), _) => {
            Blame::Candidates(candidates.iter().map(|rule| rule.name.clone()).collect())
        }
        (_, Some(rule)) if verdict == Verdict::Wrong => Blame::Rule(rule.name.clone()),
        _ => Blame::of(verdict, &judgement.trouble()),
    };
    let explains_steps = case.grounds == Grounds::Cited;
    let is_blameless = matches!(blame, Blame::Verdict(Verdict::Wrong, _));
    let retelling = difference.and_then(|difference| difference.retelling.as_ref());
    let gap = difference.filter(|_| is_of_logic).and_then(gap);
    Failure {
        notes: judgement.notes.iter().cloned().chain(gap).collect(),
        step: difference.map(|difference| Step {
            number: difference.step + 1,
            action: (grounds.as_ref().map(|grounds| &grounds.action))
                .or(retelling.map(|it| &it.step))
                .cloned(),
            expected: difference.expected.clone(),
            actual: difference.actual.clone(),
            has_a_picture: grounds.is_some() && difference.readings.is_empty(),
            working: grounds.unwrap_or_default().working,
            picture: Picture::default(),
        }),
        breaks_only_the_format: explains_steps && difference.is_some() && is_blameless,
        is_borne_out: culprit.rule().is_some(),
        is_mixed: culprit.is_mixed(),
        candidates,
        about: case.input.about.clone(),
        input: retelling.map_or_else(|| case.input.shown(), |it| it.input.clone()),
        bulk: Some(case.input.bulk()),
        stdout: judgement.stdout().to_owned(),
        stderr: judgement.stderr.clone(),
        ..Failure::new(&case.name, judgement, blame, rules)
    }
}

/// Adds the picture of its step, which is slow to draw.
pub(super) fn draw(assignment: &Assignment, case: &Case, failure: &mut Failure) {
    if let Some(step) = failure.step.as_mut().filter(|step| step.has_a_picture) {
        let draw = |colour| {
            assignment
                .oracle
                .picture(&case.input, step.number - 1, colour)
        };
        let [plain, coloured] = [false, true].map(|colour| draw(colour).unwrap_or_default());
        step.picture = Picture { plain, coloured };
    }
}

fn gap(difference: &Difference) -> Option<String> {
    let what = match difference.gap? {
        Gap::Missing => "is missing from the answer",
        Gap::Extra => "of the answer is one too many",
    };
    let step = difference.step + 1;
    Some(format!("step {step} {what}; the next is right"))
}
