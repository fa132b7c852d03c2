//! `--regrade`: every other team comes over from the last run whole, whatever its files are now.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use anyhow::Result;

use crate::harness::app::fest::results::{Case, Failed, Failure, Results, Team};
use crate::harness::app::fest::run::failures::Tally;
use crate::harness::model::Verdict;
use crate::text::{counted, cut, joined};

/// Puts the teams of `last` that are not regraded in the place of what this run made of them.
pub(super) fn hold(results: &mut Results, mut last: Results) -> Result<()> {
    let last_teams = std::mem::take(&mut last.teams).into_iter();
    let (regraded, mut held): (Vec<_>, Vec<_>) =
        last_teams.partition(|team| results.regraded.contains(&team.name));
    let run_now = results.cases.len();
    let cases = carry_cases(results, &last, &held)?;
    let mut tally = Tally::default();
    // Going first, this run's failures keep their indices.
    tally.absorb(results);
    last.failures.push(not_run());
    let failures = tally.absorb(&mut last);
    let (run_then, all): (HashSet<_>, _) = (cases.iter().flatten().collect(), results.cases.len());
    let unrun = |case| Failed::new(case, failures[failures.len() - 1]);
    let carry = |team: &Team| -> Vec<_> {
        let failed = team.failed.iter();
        let carry = |one: &Failed| Some(Failed::new(cases[one.case]?, failures[one.failure]));
        failed.filter_map(carry).collect()
    };

    let is_new = |failed: &Failed| !run_then.contains(&failed.case);
    let mut now: HashMap<_, _> = HashMap::new();
    for mut team in std::mem::take(&mut results.teams) {
        let before = held
            .iter()
            .chain(&regraded)
            .find(|old| old.name == team.name);
        let is_held =
            !team.is_staff() && before.is_some() && !results.regraded.contains(&team.name);
        if is_held {
            team.failed.retain(is_new);
            now.insert(team.name.clone(), team);
            continue;
        }
        match before.filter(|_| team.is_staff()) {
            Some(staff) => {
                let carried = carry(staff).into_iter();
                team.failed
                    .extend(carried.filter(|one| one.case >= run_now));
            }
            None => team.failed.extend((run_now..all).map(unrun)),
        }
        results.teams.push(team);
    }
    held.retain(|team| !team.is_staff());
    for mut team in held {
        let now = now.remove(&team.name);
        team.is_held = true;
        team.total_now = now.as_ref().and_then(|now| Some(now.grade.as_ref()?.total));
        team.failed = carry(&team);
        match now {
            Some(now) => team.failed.extend(now.failed),
            None => team.failed.extend((0..all).map(unrun).filter(is_new)),
        }
        for test in &mut team.tests {
            test.case = test.case.and_then(|case| cases[case]);
        }
        results.teams.push(team);
    }
    results.teams[1..].sort_by(|a, b| natord::compare(&a.name, &b.name));
    for team in &mut results.teams {
        team.failed.sort_by_key(|failed| failed.case);
    }
    tally.settle(results);
    announce(results);
    Ok(())
}

/// The index now of each case of `last`. One that only a held team's test still has is added.
fn carry_cases(results: &mut Results, last: &Results, held: &[Team]) -> Result<Vec<Option<usize>>> {
    let mut places = HashMap::<_, VecDeque<_>>::new();
    for (index, case) in results.cases.iter().enumerate() {
        places.entry(identity(case)?).or_default().push_back(index);
    }
    let teams = held.iter().filter(|team| !team.is_staff());
    let tests = teams.flat_map(Team::valid_tests);
    let needed: BTreeSet<_> = tests.map(|(_, case)| case).collect();
    let mutant_now = |&old: &usize| {
        let mut mutants = results.mutants.iter();
        mutants.position(|mutant| mutant.name == last.mutants[old].name)
    };
    let mut moved_to = Vec::new();
    for (index, case) in last.cases.iter().enumerate() {
        let mut place = places
            .get_mut(&identity(case)?)
            .and_then(VecDeque::pop_front);
        if place.is_none() && needed.contains(&index) {
            place = Some(results.cases.len());
            results.cases.push(Case {
                catches: case.catches.iter().filter_map(mutant_now).collect(),
                ..case.clone()
            });
        }
        moved_to.push(place);
    }
    Ok(moved_to)
}

/// What a case asks, less what was found out about it.
fn identity(case: &Case) -> Result<String> {
    Ok(serde_json::to_string(&Case {
        rules: Vec::new(),
        catches: Vec::new(),
        gist: None,
        ..case.clone()
    })?)
}

pub(super) fn not_run() -> Failure {
    let verdict = Verdict::NotRun;
    Failure {
        verdict,
        headline: format!("{verdict}: the program and the test were never in one run"),
        detail: String::new(),
        rules: Vec::new(),
        as_if: None,
        is_mixed: false,
        candidates: Vec::new(),
        scene: None,
        actual: None,
        stdout: String::new(),
        stderr: String::new(),
        notes: Vec::new(),
    }
}

fn announce(results: &mut Results) {
    let held = || results.teams.iter().filter(|team| team.is_held);
    let moves = held().filter_map(|team| {
        let (total, now) = (team.grade.as_ref()?.total, team.total_now?);
        (total != now).then(|| format!("{} ({total:.2} → {now:.2})", team.name))
    });
    let moves = joined(moves, ", ");
    let mut warning = format!(
        "--regrade held {} from the last run, and graded {} anew",
        counted(held().count(), "grade"),
        cut(&joined(&results.regraded, ", "), 200)
    );
    if !moves.is_empty() {
        warning += &format!("; a run without it would move {}", cut(&moves, 400));
    }
    results.warnings.push(warning);
}
