use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use rstest::rstest;

use super::{eliminate, outcome, selected};
use crate::harness::assignment::InProcess;
use crate::harness::model::{Case, Input, Judgement, Verdict};
use crate::harness::os::{Ending, Outcome, lock};
use crate::harness::run::runner::{Ledger, Runner};
use crate::harness::subject::{Obstacle, Subject};

/// Is right, but hangs on the inputs of some sizes. It remembers the size of each that it is given.
#[derive(Default)]
struct Scripted {
    hangs_on: Vec<usize>,
    is_starved: bool,
    obstacle: Option<Obstacle>,
    asked: Mutex<Vec<usize>>,
}

impl Subject for Scripted {
    fn run(&self, input: &Input) -> Result<Outcome> {
        lock(&self.asked).push(input.size);
        match self.hangs_on.contains(&input.size) {
            true if self.is_starved => Ok(outcome("", Ending::Undecided(Duration::ZERO))),
            true => Ok(outcome("", Ending::Timeout(Duration::ZERO))),
            false => InProcess::default().run(input),
        }
    }

    fn obstacle(&self, _: &str) -> Option<Obstacle> {
        self.obstacle.clone()
    }
}

impl Ledger for Mutex<HashMap<String, Judgement>> {
    fn recall(&self, case: &Case) -> Result<Option<Judgement>> {
        Ok(lock(self).get(&case.name).cloned())
    }

    fn record(&self, case: &Case, judgement: &Judgement) -> Result<()> {
        lock(self).insert(case.name.clone(), judgement.clone());
        Ok(())
    }
}

/// Of the sizes 1 to 20, the sample has 1, 3, 6, 9, 11, 14, 17 and 20.
#[rstest]
#[case::all(1..=20, 0, 8)]
#[case::edge_cases(1..=3, 17, 20)]
#[case::all_but_the_smallest(2..=20, 1, 20)]
#[case::all_but_the_largest(1..=19, 1, 20)]
fn only_timeouts_across_the_whole_suite_give_a_program_up(
    #[case] hangs_on: RangeInclusive<usize>,
    #[case] passes: usize,
    #[case] runs: usize,
) {
    let cases: Vec<_> = (1..=20).rev().map(selected).collect();
    let subject = Arc::new(Scripted {
        hangs_on: hangs_on.collect(),
        ..Scripted::default()
    });
    let runner = Runner::new(&eliminate(), subject.clone()).giving_up_on(&cases);
    let verdicts = cases.iter().map(|case| runner.judge(case).unwrap().verdict);
    assert_eq!(verdicts.filter(|&it| it == Verdict::Pass).count(), passes);
    assert_eq!(lock(&subject.asked).len(), runs);
}

#[test]
fn a_program_that_answers_one_small_group_is_not_given_up_on() {
    let cases: Vec<_> = (1..=20).map(selected).collect();
    let subject = Arc::new(Scripted {
        hangs_on: (1..=20).filter(|&size| size != 2).collect(),
        ..Scripted::default()
    });
    let name = |case: &Case| if case.input.size == 2 { "a/1" } else { "b/1" };
    let tests = cases.iter().map(|case| (name(case), case));
    let runner = Runner::new(&eliminate(), subject).giving_up_on_tests(tests);
    assert_eq!(runner.judge(&cases[1]).unwrap().verdict, Verdict::Pass);
}

#[rstest]
#[case(Obstacle::NotItsKind("no entry".into()), Verdict::Skipped)]
#[case(Obstacle::Broken("no entry".into()), Verdict::NotRun)]
fn an_obstacle_decides_without_a_run(#[case] obstacle: Obstacle, #[case] verdict: Verdict) {
    let subject = Arc::new(Scripted {
        obstacle: Some(obstacle),
        ..Scripted::default()
    });
    let runner = Runner::new(&eliminate(), subject.clone());
    let judgement = runner.judge(&selected(1)).unwrap();
    assert_eq!(judgement.verdict, verdict);
    assert_eq!(judgement.message, "no entry");
    assert!(lock(&subject.asked).is_empty());
}

#[test]
fn a_case_in_the_ledger_is_not_run_again() {
    let (subject, ledger) = (Arc::new(Scripted::default()), Arc::new(Mutex::default()));
    for times in [1, 2, 1] {
        let runner = Runner::new(&eliminate(), subject.clone()).with_ledger(ledger.clone());
        let judgement = runner.judge(&selected(times)).unwrap();
        assert_eq!(judgement.verdict, Verdict::Pass);
    }
    assert_eq!(*lock(&subject.asked), [1, 2]);
}

#[rstest]
fn a_timeout_is_stored_unless_the_machine_may_be_to_blame(#[values(false, true)] is_starved: bool) {
    let subject = Arc::new(Scripted {
        hangs_on: vec![1, 2, 3],
        is_starved,
        ..Scripted::default()
    });
    let (cases, ledger) = ([4, 1, 2, 3].map(selected), Arc::new(Mutex::default()));
    let runner = Runner::new(&eliminate(), subject).giving_up_on(&cases[1..]);
    let runner = runner.with_ledger(ledger.clone());
    for case in &cases {
        assert_eq!(runner.judge(case).unwrap().is_doubtful, is_starved);
    }
    assert_eq!(lock(&ledger).len(), if is_starved { 0 } else { 3 });
}
