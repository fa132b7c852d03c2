//! `--regrade`: every other team comes over from the last run whole, whatever its files are now.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use crate::harness::class::identity;
use crate::harness::class::results::{Case, Failed, Failure, Results, Status, Team};
use crate::harness::class::run::failures::Tally;
use crate::harness::model::Verdict;
use crate::text::{counted, cut, joined};

/// Puts the teams of `last` that are not regraded in the place of what this run made of them.
///
/// It gives the names of the teams that are graded anew. The staff come first in both results.
pub(super) fn hold(results: &mut Results, mut last: Results) -> Vec<String> {
    let mut tally = Tally::default();
    tally.absorb(results);
    tally.absorb(&mut last);
    let untried = tally.insert(untried());
    let (held, anew) = divide(results, std::mem::take(&mut last.teams));
    let run_now = results.cases.len();
    let cases = carry_cases(results, &last, held.iter().map(|(team, _)| team));
    let (run_then, all): (HashSet<_>, _) = (cases.iter().flatten().collect(), results.cases.len());
    let unrun = |case| Failed::new(case, untried);
    let is_new = |failed: &Failed| !run_then.contains(&failed.case);
    let carry = |one: &Failed| Some(Failed::new(cases[one.case]?, one.failure));

    for (mut team, now) in held {
        let carried = team.failed.iter().filter_map(carry);
        team.failed = match now {
            Some(mut staff) if team.is_staff() => {
                staff
                    .failed
                    .extend(carried.filter(|one| one.case >= run_now));
                results.teams.push(staff);
                continue;
            }
            Some(now) => {
                team.total_now = now.grade.map(|grade| grade.total);
                carried
                    .chain(now.failed.into_iter().filter(is_new))
                    .collect()
            }
            None => {
                team.total_now = None;
                carried.chain((0..all).map(unrun).filter(is_new)).collect()
            }
        };
        team.is_held = true;
        for test in &mut team.tests {
            test.case = test.case.and_then(|case| cases[case]);
        }
        results.teams.push(team);
    }
    let graded = anew.iter().filter(|team| team.status != Status::Missing);
    let names = graded.map(|team| team.name.clone()).collect();
    for mut team in anew {
        team.failed.extend((run_now..all).map(unrun));
        results.teams.push(team);
    }
    results
        .students_mut()
        .sort_by(|a, b| natord::compare(&a.name, &b.name));
    for team in &mut results.teams {
        team.failed.sort_by_key(|failed| failed.case);
    }
    tally.settle(results);
    names
}

/// A team of the last run, with what this run has made of it if its files are there.
type Held = (Team, Option<Team>);

/// Takes the teams out of `results`: those that are held, after the staff, and the others.
fn divide(results: &mut Results, last: Vec<Team>) -> (Vec<Held>, Vec<Team>) {
    let earlier = identity::earlier(&last, &results.teams);
    let mut held: Vec<_> = last.into_iter().map(|team| Some((team, None))).collect();
    let mut anew = Vec::new();
    for (index, team) in std::mem::take(&mut results.teams).into_iter().enumerate() {
        let Some(place) = earlier.get(&index).map(|&then| &mut held[then]) else {
            anew.push(team);
            continue;
        };
        match place {
            Some((old, now)) if !results.regraded.contains(&team.name) => {
                // The roster takes a team whose files are away for a missing one.
                let is_away = team.status == Status::Missing && old.status != Status::Missing;
                *now = Some(team).filter(|_| !is_away);
            }
            _ => {
                *place = None;
                anew.push(team);
            }
        }
    }
    (held.into_iter().flatten().collect(), anew)
}

/// The index now of each case of `last`. One that only a held team's test still has is added.
fn carry_cases<'a>(
    results: &mut Results,
    last: &Results,
    held: impl Iterator<Item = &'a Team>,
) -> Vec<Option<usize>> {
    let mut places = HashMap::<_, VecDeque<_>>::new();
    for (index, case) in results.cases.iter().enumerate() {
        places.entry(question(case)).or_default().push_back(index);
    }
    let teams = held.filter(|team| !team.is_staff());
    let tests = teams.flat_map(Team::valid_tests);
    let needed: BTreeSet<_> = tests.map(|(_, case)| case).collect();
    let mutant_now = |&old: &usize| {
        let mut mutants = results.mutants.iter();
        mutants.position(|mutant| mutant.name == last.mutants[old].name)
    };
    let mut moved_to = Vec::new();
    for (index, case) in last.cases.iter().enumerate() {
        let mut place = places
            .get_mut(&question(case))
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
    moved_to
}

/// What a case asks, less what was found out about it.
fn question(case: &Case) -> (String, String) {
    (case.kind.clone(), case.input.clone())
}

/// The stand-in for a verdict, where a held team and a test come from different runs.
fn untried() -> Failure {
    let why = "the program and the test were never in one run";
    Failure {
        is_untried: true,
        ..Failure::unrun(Verdict::NotRun, why)
    }
}

/// Warns of what was held, and of what that has kept from happening.
pub(super) fn announce(results: &mut Results, graded_anew: &[String]) {
    let held = || results.teams.iter().filter(|team| team.is_held);
    let moves = held().filter_map(|team| {
        let (total, now) = (team.grade.as_ref()?.total, team.total_now?);
        (total != now).then(|| format!("{} ({total:.2} → {now:.2})", team.name))
    });
    let moves = joined(moves, ", ");
    let anew: BTreeSet<_> = results.regraded.iter().chain(graded_anew).collect();
    let mut warning = format!(
        "--regrade held {} from the last run, and graded {} anew",
        counted(held().count(), "grade"),
        cut(&joined(anew, ", "), 200)
    );
    if !moves.is_empty() {
        warning += &format!("; --forget regrade would move {}", cut(&moves, 400));
    }
    let graded = results.students().iter().filter(|team| !team.is_held);
    let tests = graded.flat_map(Team::valid_tests);
    let cases: Vec<_> = tests.map(|(_, case)| case).collect();
    let has_missed = |team: &&Team| cases.iter().any(|&case| !results.has_tried(team, case));
    let away = counted(held().filter(has_missed).count(), "held program");
    if held().any(|team| has_missed(&team)) {
        warning += &format!(
            "; the new tests could earn no bonus from {away}, whose files are not among the submissions"
        );
    }
    results.warnings.push(warning);
}
