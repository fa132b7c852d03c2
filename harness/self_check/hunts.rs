//! The generators reach every rule and every mutant, and what they find shrinks well.

use rstest::rstest;

use super::{Assignment, assert_none, generated, names, runner};
use crate::harness::run::hunt::{self, DEFAULT_CASES, Finding, Plan, Source};

#[rstest]
fn generated_cases_reach_every_rule_and_survive_writing_and_reading(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = Assignment::of_game(game, core_only);
    let mut unreached = Vec::from_iter(assignment.rules_in_force());
    for (ticket, case) in generated(&assignment, 1, 200) {
        unreached.retain(|rule| !case.depends_on.contains(rule));
        let (input, canonical) = (&case.input, &case.input.canonical);
        for form in [canonical, &input.line().unwrap().into_owned()] {
            let again = assignment.format.admit(form.as_bytes()).unwrap();
            assert_eq!(again.canonical, *canonical);
        }
        let solution = assignment.oracle.solve(input).unwrap().unwrap();
        let (steps, reasons) = (solution.answer.steps.len(), solution.reasons.len());
        assert!(reasons == steps || reasons == steps + 1, "{canonical}");
        let step = ticket.number % reasons.max(1);
        let picture = assignment.oracle.picture(input, step, false).unwrap();
        let is_plain = |line: &str| line.chars().count() <= 76 && !line.contains('\x1b');
        assert!(picture.lines().all(is_plain), "{picture}");
    }
    assert!(unreached.is_empty(), "{unreached:?}");
}

#[rstest]
fn a_default_hunt_meets_every_mutant_on_ten_seeds(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = Assignment::of_game(game, core_only);
    assert_none((0..10).filter_map(|seed| {
        let mut at_large = assignment.mistakes();
        for (_, case) in generated(&assignment, seed, DEFAULT_CASES) {
            at_large.retain(|mistake| !assignment.catches(&case, mistake).unwrap());
            if at_large.is_empty() {
                return None;
            }
        }
        Some(format!("seed {seed} misses {:?}", names(&at_large)))
    }));
}

#[rstest]
fn the_median_shrunk_case_is_taken_in_at_a_glance(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = Assignment::of_game(game, false);
    let cases: Vec<_> = generated(&assignment, 0, 150).collect();
    let mut sizes = Vec::new();
    for mistake in assignment.mistakes() {
        let failing = cases
            .iter()
            .filter(|(_, case)| assignment.catches(case, mistake).unwrap());
        let Some((ticket, case)) = failing.min_by_key(|(_, case)| case.input.bulk()) else {
            continue;
        };
        let runner = runner(&assignment, &[mistake]);
        let finding = Finding {
            case: case.clone(),
            judgement: runner.judge(case).unwrap(),
            count: 1,
        };
        let origin = ticket.draw(&assignment).unwrap().unwrap().origin;
        let bounds = hunt::Bounds::default();
        let shrunk = hunt::shrink(&assignment, &runner, &finding, origin, bounds).unwrap();
        assert!(assignment.catches(&shrunk.case, mistake).unwrap());
        sizes.push(shrunk.case.input.bulk().0);
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] <= 10, "{sizes:?}");
}

#[rstest]
#[ignore = "a measurement: cargo test --release --lib whole_hunts -- --ignored --nocapture"]
fn whole_hunts_find_and_shrink_every_mutant(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = Assignment::of_game(game, false);
    let (mut sizes, mut blamed, mut hunts) = (Vec::new(), 0, 0);
    for mistake in assignment.mistakes() {
        for seed in 0..10 {
            let kinds = assignment.kinds().to_vec();
            let plan = Plan {
                source: Source::Generated {
                    seed,
                    kinds,
                    cases: DEFAULT_CASES,
                },
                time: None,
                jobs: 1,
            };
            let (runner, name) = (runner(&assignment, &[mistake]), mistake.name);
            let haul = hunt::hunt(&assignment, &runner, &plan, &|| ()).unwrap();
            let mut failures = haul.record.failures();
            assert!(!haul.counts.is_empty(), "seed {seed} misses {name}");
            sizes.extend(haul.record.failures().filter_map(|it| Some(it.bulk?.0)));
            let blames_it =
                failures.any(|it| it.is_borne_out && it.blamed() == Some(mistake.rule.name()));
            blamed += usize::from(blames_it);
            hunts += 1;
        }
    }
    sizes.sort_unstable();
    let [median, high] = [5, 9].map(|tenths| sizes[sizes.len() * tenths / 10]);
    println!(
        "{game}: {hunts} hunts, {} findings, median size {median}, 90% within {high}; {blamed} hunts blame the mutant's rule",
        sizes.len()
    );
    assert!(median <= 10);
}
