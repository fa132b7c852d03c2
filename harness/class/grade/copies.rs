//! Flags on submissions that are too much alike. They change no grade: a person decides.

use std::collections::{BTreeMap, BTreeSet};

use crate::harness::class::results::{Results, Status, Team};
use crate::text::{counted, cut, joined};

/// Flags the teams with one suite or one program, given the hash of each team's `programs`.
pub(super) fn flag(results: &mut Results, programs: &[String]) {
    let of_staff = cases_of(results.staff());
    let teams = results.students_mut();
    let suites = teams.iter().map(cases_of);
    let suites = suites
        .map(|cases| (!cases.is_empty()).then_some(cases))
        .collect();
    flag_twins(teams, suites, "its valid tests mean the same as those of");

    // Most of a suite may have come from the staff's own, as by a hand-out.
    for team in teams.iter_mut() {
        let cases = cases_of(team);
        let same = cases.intersection(&of_staff).count();
        if same * 2 > cases.len() {
            let flag = format!("shares {} with the staff's suite", counted(same, "test"));
            team.flags.push(flag);
        }
    }

    let programs = teams.iter().zip(programs).map(|(team, hash)| {
        let has_one = !matches!(team.status, Status::NoProgram | Status::NotCollected);
        has_one.then_some(hash)
    });
    let programs = programs.collect();
    flag_twins(teams, programs, "its program is the same as that of");
}

/// Less the shipped tests, which teams have in common without ever meeting.
fn cases_of(team: &Team) -> BTreeSet<usize> {
    let own = team.valid_tests().filter(|(test, _)| !test.earns_nothing);
    own.map(|(_, case)| case).collect()
}

fn flag_twins(teams: &mut [Team], keys: Vec<Option<impl Ord>>, what: &str) {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (index, key) in keys.into_iter().enumerate() {
        if let Some(key) = key {
            alike.entry(key).or_default().push(index);
        }
    }
    for twins in alike.values().filter(|twins| twins.len() > 1) {
        for &index in twins {
            let others = twins.iter().filter(|&&other| other != index);
            let others = joined(others.map(|&other| &teams[other].name), ", ");
            teams[index]
                .flags
                .push(format!("{what} {}", cut(&others, 200)));
        }
    }
}
