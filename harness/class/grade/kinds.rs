//! Giving all teams the same cases: a kind of input is skipped only if no team has it.
//!
//! This waits until every shard is in, since it depends on every team's program.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::harness::class::results::{Failure, Results, Standing, Team};
use crate::harness::model::Verdict;
use crate::harness::record::Blame;
use crate::text::counted;

/// Takes out the kinds that no team has, and fails a team on any other kind that it lacks.
pub(super) fn level(results: &mut Results) -> Result<()> {
    let kinds: BTreeSet<_> = results.cases.iter().map(|case| case.kind.clone()).collect();
    for kind in kinds {
        let teams = || results.students().iter();
        let verdicts = |team| verdicts_on(results, team, &kind);
        let lacks = |team: &_| verdicts(*team).any(|verdict| verdict == Verdict::Skipped);
        let was_run = |verdict| !matches!(verdict, Verdict::Skipped | Verdict::NotRun);
        let lacking = teams().filter(lacks).count();
        match teams().find(|team| verdicts(team).any(was_run)) {
            _ if lacking == 0 => {}
            None => skip(results, &kind),
            Some(team) => results.warnings.push(format!(
                "the <{kind}> cases count, since {} can run them, and are failed by {} without them",
                team.name,
                counted(lacking, "team")
            )),
        }
    }
    for failure in &mut results.failures {
        if let Blame::Verdict(Verdict::Skipped, why) = &failure.blame {
            *failure = Failure::unrun(Verdict::NotRun, why);
        }
    }
    ensure!(
        results.staff().valid_tests().next().is_some(),
        "the staff's suite has no case of a kind that any team has"
    );
    Ok(())
}

fn verdicts_on<'a>(
    results: &'a Results,
    team: &'a Team,
    kind: &'a str,
) -> impl Iterator<Item = Verdict> + 'a {
    let cases = (0..results.cases.len()).filter(move |&case| results.cases[case].kind == kind);
    cases.map(move |case| match team.failure_on(case) {
        Some(failure) => results.failures[failure].verdict,
        None => Verdict::Pass,
    })
}

fn skip(results: &mut Results, kind: &str) {
    forget_mutants_of(results, kind);
    let moved_to = retain(&mut results.cases, |_, case| case.kind != kind);
    for team in &mut results.teams {
        team.failed.retain_mut(|failed| {
            let case = moved_to[failed.case];
            case.inspect(|&case| failed.case = case).is_some()
        });
        for test in team.tests.iter_mut().filter(|test| test.case.is_some()) {
            test.case = test.case.and_then(|case| moved_to[case]);
            if test.case.is_none() {
                test.standing = Standing::Skipped;
                test.reason = format!("no team's program takes <{kind}>");
            }
        }
    }
    let warning = format!("no team's program takes <{kind}>, so those cases were skipped");
    results.warnings.push(warning);
}

/// Takes out the mutants that only cases of this kind catch, which no suite could now earn.
fn forget_mutants_of(results: &mut Results, kind: &str) {
    let caught = |of_kind: bool| -> BTreeSet<usize> {
        let cases = results.staff().valid_tests();
        let cases = cases.map(|(_, case)| &results.cases[case]);
        let cases = cases.filter(|case| (case.kind == kind) == of_kind);
        cases.flat_map(|case| case.catches.clone()).collect()
    };
    let lost = &caught(true) - &caught(false);
    let moved_to = retain(&mut results.mutants, |index, _| !lost.contains(&index));
    for case in &mut results.cases {
        let catches = case.catches.iter();
        case.catches = catches.filter_map(|&mutant| moved_to[mutant]).collect();
    }
}

/// Keeps some items, and gives the new index for each old one.
fn retain<T>(items: &mut Vec<T>, keep: impl Fn(usize, &T) -> bool) -> Vec<Option<usize>> {
    let mut moved_to = Vec::new();
    for (index, item) in std::mem::take(items).into_iter().enumerate() {
        let is_kept = keep(index, &item);
        moved_to.push(is_kept.then_some(items.len()));
        items.extend(is_kept.then_some(item));
    }
    moved_to
}
