//! From verdicts to grades.

use std::collections::BTreeSet;

use super::kinds;
use crate::harness::class::results::{Grade, Group, Results, Status, Team};
use crate::harness::course::Grading;
use crate::harness::model::Verdict;
use crate::harness::record::score::{self, hundredths, mean_share};

/// A program counts as working if it earns this share of the program's points.
///
/// An empty or broken one fails every test, and would hand out a bonus for nothing.
const WORKING: f64 = 0.5;

/// Grades every team that is not held, and marks the tests that earn a bonus.
pub(super) fn award(results: &mut Results, grading: Grading) {
    let victims = victims(results);
    for index in 0..results.teams.len() {
        if !results.teams[index].is_staff() && !results.teams[index].is_held {
            let twins = twins(results, index);
            mark_bonus(&mut results.teams[index], &twins, &victims);
            results.teams[index].grade = Some(grade(results, &results.teams[index], grading));
        }
    }
}

/// Flags programs that run but earn nothing, which is more often one slip than many bugs.
pub(super) fn flag_zeros(results: &mut Results) {
    let tests = results.staff().valid_tests();
    let cases: BTreeSet<_> = tests.map(|(_, case)| case).collect();
    for team in results.teams.iter_mut().filter(|team| !team.is_staff()) {
        let failures = cases.iter().map(|&case| team.failure_on(case));
        let failures: Option<Vec<_>> = failures.collect();
        if let (Status::Ok, Some([first, ..])) = (team.status, failures.as_deref()) {
            let headline = &results.failures[*first].headline;
            team.flags.push(format!(
                "it passes none of the staff's tests; on the smallest, {headline}"
            ));
        }
    }
}

pub(super) fn grade(results: &Results, team: &Team, grading: Grading) -> Grade {
    let mut groups = groups(results, team);
    let earning = team.valid_tests().filter(|(test, _)| !test.earns_nothing);
    let lost = kinds::out_of_reach(results, team);
    let catches = earning.map(|(_, case)| {
        let catches = results.cases[case].catches.iter();
        catches.filter(|mutant| !lost.contains(mutant))
    });
    let mutants = results.mutants.len() - lost.len();
    let (suite_earned, suite_possible) = score::suite_tally(catches, mutants, grading.max_tests);
    let finds = team.tests.iter().filter(|test| test.earns_bonus).count();
    let program = score::award(&mut groups, grading.program_weight);
    let suite = score::suite_points((suite_earned, suite_possible), grading.suite_weight);
    let bonus = hundredths(grading.bonus_cap.min(finds as f64));
    let adjustment = team.adjustment.as_ref();
    let mut grade = Grade {
        program,
        program_weight: grading.program_weight,
        is_working: mean_share(&groups) >= WORKING,
        groups,
        suite,
        suite_weight: grading.suite_weight,
        suite_earned,
        suite_possible,
        bonus,
        bonus_cap: grading.bonus_cap,
        late_penalty: hundredths(grading.late_penalty * f64::from(team.days_late)),
        late_penalty_a_day: grading.late_penalty,
        // Adding 0 takes the sign off a negative 0.
        adjustment: adjustment.map_or(0.0, |adjustment| hundredths(adjustment.points) + 0.0),
        total: 0.0,
    };
    if grade.sum() > 0.0 {
        grade.total = hundredths(grade.sum());
    }
    grade
}

/// How a team did on each group of the staff's suite.
fn groups(results: &Results, team: &Team) -> Vec<Group> {
    let tests = results.staff().valid_tests();
    let tests = tests.filter(|&(_, case)| results.has_tried(team, case));
    results
        .scheme
        .groups(tests.map(|(test, case)| (&*test.name, team.failure_on(case).is_none())))
}

pub(super) fn is_working(results: &Results, team: &Team) -> bool {
    mean_share(&groups(results, team)) >= WORKING
}

/// For each case, the teams with a working program that was run on it and failed.
fn victims(results: &Results) -> Vec<BTreeSet<usize>> {
    let mut victims = vec![BTreeSet::new(); results.cases.len()];
    for (index, team) in results.teams.iter().enumerate() {
        if team.is_staff() || !is_working(results, team) {
            continue;
        }
        for failed in &team.failed {
            if results.failures[failed.failure].verdict != Verdict::NotRun {
                victims[failed.case].insert(index);
            }
        }
    }
    victims
}

/// A team and those with the very same program, in which it can find no bug but its own.
fn twins(results: &Results, index: usize) -> BTreeSet<usize> {
    let own = &results.teams[index].program;
    let is_twin = |&other: &usize| own.is_some() && results.teams[other].program == *own;
    (0..results.teams.len())
        .filter(is_twin)
        .chain([index])
        .collect()
}

fn mark_bonus(team: &mut Team, twins: &BTreeSet<usize>, victims: &[BTreeSet<usize>]) {
    let mut seen = BTreeSet::new();
    for test in team.tests.iter_mut().filter(|test| !test.earns_nothing) {
        if let Some(case) = test.case {
            let others = &victims[case] - twins;
            test.earns_bonus = !others.is_empty() && seen.insert(others);
        }
    }
}
