//! Flags on submissions that are too much alike. They change no grade: a person decides.

use std::collections::{BTreeMap, BTreeSet};

use crate::harness::class::results::{Status, Team};
use crate::text::{counted, cut, joined};

/// Flags teams with the same valid tests as another team. `teams` starts with the staff.
pub(super) fn flag_same_suites(teams: &mut [Team]) {
    let suites = teams.iter().map(|team| {
        let cases = cases_of(team);
        (!team.is_staff() && !cases.is_empty()).then_some(cases)
    });
    let suites: Vec<_> = suites.collect();
    flag_twins(teams, suites, "its valid tests mean the same as those of");
}

/// Flags teams that took most of their tests from the staff's own suite, as by a hand-out.
pub(super) fn flag_staff_tests(teams: &mut [Team]) {
    let of_staff = cases_of(&teams[0]);
    for team in &mut teams[1..] {
        let cases = cases_of(team);
        let same = cases.intersection(&of_staff).count();
        if same * 2 > cases.len() {
            let same = counted(same, "test");
            team.flags
                .push(format!("shares {same} with the staff's suite"));
        }
    }
}

/// Flags teams whose programs have the same hash, given one for each team but the staff.
pub(super) fn flag_same_programs(teams: &mut [Team], hashes: &[String]) {
    let programs = teams[1..].iter().zip(hashes).map(|(team, hash)| {
        let has_one = !matches!(team.status, Status::NoProgram | Status::NotCollected);
        has_one.then_some(hash)
    });
    let programs: Vec<_> = programs.collect();
    flag_twins(
        &mut teams[1..],
        programs,
        "its program is the same as that of",
    );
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
