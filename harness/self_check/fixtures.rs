//! The fixtures are right, and between them tell every mutant from every other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rstest::rstest;

use super::{Assignment, assert_none, fixtures, generated, names, runner};
use crate::Level;
use crate::harness::model::{Case, Verdict};
use crate::harness::run::diagnosis::{Culprit, symptom_of};
use crate::harness::run::session::explain;

#[rstest]
fn fixtures_agree_with_the_reference_and_each_says_something_new(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let cases = fixtures(&Assignment::of_game(game, false));
    assert!(cases.len() >= 50, "only {} fixtures", cases.len());
    let mut seen = BTreeMap::new();
    for case in &cases {
        let twin = seen.insert(&case.input.canonical, &case.name);
        assert_eq!(twin, None, "{} repeats it", case.name);
        assert!(case.input.about.is_some(), "{} has no comment", case.name);
    }
}

#[rstest]
fn every_rule_has_a_mutant(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = Assignment::of_game(game, false);
    let mistakes = assignment.mistakes();
    let names = BTreeSet::from_iter(names(&mistakes));
    assert_eq!(names.len(), mistakes.len(), "{names:?}");
    assert!(names.len() >= 30, "{names:?}");
    let bare = assignment.rules_without_mutants();
    assert!(bare.is_empty(), "these have no mutant: {bare:?}");
}

#[rstest]
fn fixtures_catch_every_mutant_and_some_failure_blames_its_rule_unaided(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = Assignment::of_game(game, core_only);
    let cases = fixtures(&assignment);
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let runner = runner(&assignment, &[mistake]);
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
        let complaint = || format!("no failure of {} blames its rule", mistake.name);
        (!cases.iter().any(names_the_rule)).then(complaint)
    }));
}

#[rstest]
fn no_two_mutants_answer_the_fixtures_alike(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = Assignment::of_game(game, false);
    let cases = fixtures(&assignment);
    let mut seen: Vec<(Vec<_>, _)> = Vec::new();
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let symptom = |case: &Arc<Case>| symptom_of(&assignment, &[mistake], case).unwrap();
        let symptoms: Vec<_> = cases.iter().map(symptom).collect();
        let twin = seen.iter().find(|it| it.0 == symptoms).map(|it| it.1);
        seen.push((symptoms, mistake.name));
        Some(format!("{} answers just as {} does", mistake.name, twin?))
    }));
}

#[rstest]
fn nobody_fails_on_a_ruling_that_the_case_does_not_cite(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = Assignment::of_game(game, false);
    let mut cases = fixtures(&assignment);
    cases.extend(generated(&assignment, 0, 200).map(|(_, case)| case));
    let mut rulings = assignment.mistakes();
    rulings.retain(|mistake| mistake.rule.level() == Level::Ruling);
    assert_none(rulings.into_iter().filter_map(|mistake| {
        let unfair = cases.iter().find(|case| {
            !case.depends_on.contains(&mistake.rule) && assignment.catches(case, mistake).unwrap()
        })?;
        let (name, input) = (&unfair.name, &unfair.input.canonical);
        Some(format!("{} fails {name}\n{input}", mistake.name))
    }));
}
