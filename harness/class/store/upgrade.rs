//! Bringing stored results up to date as they are loaded, so that nothing else knows of old ones.

use indexmap::IndexSet;

use crate::harness::class::results::{Failure, Results};
use crate::harness::model::Verdict;
use crate::harness::record::{Blame, Mutant};

/// Fills in what versions up to 0.2 did not store. The results must be sound.
pub(crate) fn upgrade(results: &mut Results) {
    let mut failures = IndexSet::new();
    for team in &mut results.teams {
        if team.roster_flags.is_empty() {
            let flags = team
                .flags
                .iter()
                .filter(|flag| flag.starts_with("roster: "));
            team.roster_flags = flags.cloned().collect();
        }
        // The first version named one mistake, for the team alone.
        let only = team.diagnosis.clone().filter(|_| team.diagnoses.is_empty());
        team.diagnoses.extend(only.clone());
        for failed in &mut team.failed {
            let mut failure = results.failures[failed.failure].clone();
            if failure.blame == Blame::default() {
                if let Some(only) = only.as_ref().filter(|_| failure.verdict != Verdict::NotRun) {
                    failure.as_if.clone_from(&only.as_if);
                }
                failure.blame = blame(&failure, &team.diagnoses);
            }
            failed.failure = failures.insert_full(failure).0;
        }
    }
    results.failures = failures.into_iter().collect();
}

fn blame(failure: &Failure, diagnoses: &[Mutant]) -> Blame {
    let mutant = diagnoses.iter().find(|it| it.as_if == failure.as_if);
    let mistake = mutant.and_then(|it| it.as_if.clone().zip(it.rule.clone()));
    match (mistake, failure.rules.first()) {
        (Some((as_if, rule)), _) => Blame::Mistake { as_if, rule },
        _ if !failure.candidates.is_empty() => Blame::Candidates(failure.candidates.clone()),
        (_, Some(rule)) if failure.verdict == Verdict::Wrong => Blame::Rule(rule.clone()),
        _ if failure.verdict == Verdict::Wrong && failure.scene.is_some() => {
            Blame::of(Verdict::Wrong, "")
        }
        _ => {
            let (_, message) = failure.headline.split_once(": ").unwrap_or_default();
            Blame::of(failure.verdict, message)
        }
    }
}
