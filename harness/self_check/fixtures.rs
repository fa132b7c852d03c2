//! The fixtures are right, and between them tell every mutant from every other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rstest::rstest;

use super::{assert_none, assignment, catches, fixtures, generated, mutant_runner};
use crate::Level;
use crate::harness::model::{Case, Verdict};
use crate::harness::run::diagnosis::{Culprit, symptom_of};
use crate::harness::run::session::explain;

#[rstest]
fn fixtures_agree_with_the_reference_and_each_says_something_new(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let cases = fixtures(&assignment(game, false));
    assert!(cases.len() >= 50, "only {} fixtures", cases.len());
    let mut seen = BTreeMap::new();
    assert_none(cases.iter().filter_map(|case| {
        match seen.insert(&case.input.canonical, &case.name) {
            Some(twin) => Some(format!("{} repeats {twin}", case.name)),
            None => case
                .input
                .about
                .is_none()
                .then(|| format!("{} has no comment", case.name)),
        }
    }));
}

#[rstest]
fn every_rule_has_a_mutant(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = assignment(game, false);
    let mistakes = assignment.mistakes();
    let names: BTreeSet<_> = mistakes.iter().map(|mistake| mistake.name).collect();
    assert!(
        names.len() == mistakes.len() && names.len() >= 30,
        "{names:?}"
    );
    let bare = assignment
        .all_rules()
        .iter()
        .filter(|&&rule| !mistakes.iter().any(|mistake| mistake.rule == rule));
    assert_none(bare.map(|rule| format!("{} has no mutant", rule.name())));
}

#[rstest]
fn fixtures_catch_every_mutant_and_some_failure_blames_its_rule_unaided(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = assignment(game, core_only);
    let cases = fixtures(&assignment);
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let runner = mutant_runner(&assignment, mistake);
        let names_the_rule = |case: &Arc<Case>| {
            let judgement = runner.judge(case).unwrap();
            let failure = explain(&assignment, case, &judgement, &Culprit::Unknown);
            let is_own = |name: &str| name == mistake.rule.name();
            // A run that never stops has no step to go by.
            let is_blamed = match judgement.verdict {
                Verdict::Timeout => failure.candidates.iter().any(|rule| is_own(&rule.name)),
                _ => failure.blamed().is_some_and(is_own),
            };
            judgement.verdict.is_failure() && is_blamed
        };
        let complaint = || {
            format!(
                "no failure of {} blames {}",
                mistake.name,
                mistake.rule.name()
            )
        };
        (!cases.iter().any(names_the_rule)).then(complaint)
    }));
}

#[rstest]
fn no_two_mutants_answer_the_fixtures_alike(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let cases = fixtures(&assignment);
    let mut seen: Vec<(Vec<_>, _)> = Vec::new();
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let symptom = |case: &Arc<Case>| symptom_of(&assignment, &[mistake], case).unwrap();
        let symptoms: Vec<_> = cases.iter().map(symptom).collect();
        let twin = seen
            .iter()
            .find(|(its, _)| *its == symptoms)
            .map(|(_, name)| *name);
        seen.push((symptoms, mistake.name));
        Some(format!("{} answers just as {} does", mistake.name, twin?))
    }));
}

#[rstest]
fn nobody_fails_on_a_ruling_that_the_case_does_not_cite(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let mut cases = fixtures(&assignment);
    cases.extend(generated(&assignment, 0, 200).map(|(_, case)| case));
    let mut rulings = assignment.mistakes();
    rulings.retain(|mistake| mistake.rule.level() == Level::Ruling);
    assert_none(rulings.into_iter().filter_map(|mistake| {
        let unfair = cases.iter().find(|case| {
            !case.depends_on.contains(&mistake.rule) && catches(&assignment, case, mistake)
        })?;
        Some(format!(
            "{} fails {}\n{}",
            mistake.name, unfair.name, unfair.input.canonical
        ))
    }));
}
