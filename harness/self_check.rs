//! The kit's own claims, tested for each game: about its fixtures, mutants, generators and docs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rstest::rstest;

use crate::harness::assignment::{Assignment, Contract, InProcess, Validity};
use crate::harness::model::Case;
use crate::harness::report::{Failure, Paint};
use crate::harness::run::diagnosis::{Diagnoser, Symptom, symptom_of};
use crate::harness::run::hunt::{self, DEFAULT_CASES, Finding, Plan, Source, Ticket};
use crate::harness::run::runner::Runner;
use crate::mutant::Mistake;
use crate::{Level, games};

fn assignment(game: &str, core_only: bool) -> Assignment {
    let mut contract = Contract::of(games::named(game).expect("the game is listed"));
    contract.rules.core_only = core_only;
    Assignment::new(contract).unwrap()
}

fn fixtures(assignment: &Assignment) -> Vec<Arc<Case>> {
    let suite = assignment.suite().unwrap();
    let mut problems = suite.strays;
    let mut cases = Vec::new();
    for test in &suite.tests {
        match assignment.validate(test, test.name.clone()).unwrap() {
            Validity::Valid(case) => cases.push(case),
            Validity::Skipped(_) => {}
            Validity::Invalid(problem) | Validity::Unpaired(problem) => problems.push(problem),
        }
    }
    assert_none(problems.into_iter().map(|problem| problem.report));
    cases
}

fn generated(
    assignment: &Assignment,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = (Ticket, Arc<Case>)> {
    let roots = assignment.kinds();
    let tickets = (0..count)
        .flat_map(move |number| roots.iter().map(move |&kind| Ticket { seed, kind, number }));
    // A hunt tries few of a random kind.
    let mut random_kinds = BTreeSet::new();
    tickets.filter_map(move |ticket| {
        if ticket.number >= 10 && random_kinds.contains(ticket.kind) {
            return None;
        }
        let case = ticket
            .draw(assignment)
            .unwrap()
            .expect("the generator keeps to the rules")
            .case;
        random_kinds.extend(case.input.is_random.then_some(ticket.kind));
        Some((ticket, case))
    })
}

fn catches(assignment: &Assignment, case: &Case, mistake: &'static Mistake) -> bool {
    symptom_of(assignment, mistake, case).unwrap() != Symptom::Right
}

fn mutant_runner(assignment: &Assignment, mistake: &'static Mistake) -> Runner {
    Runner::new(assignment, Arc::new(InProcess(vec![mistake])))
}

#[track_caller]
fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let complaints: Vec<_> = complaints.into_iter().collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[rstest]
fn fixtures_agree_with_the_reference_and_each_says_something_new(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let cases = fixtures(&assignment(game, false));
    assert!(cases.len() >= 50, "only {} fixtures", cases.len());
    let mut seen = BTreeMap::new();
    assert_none(cases.iter().filter_map(|case| {
        match seen.insert(&case.input.canonical, &case.name) {
            Some(twin) => Some(format!("{} repeats {twin}", case.name)),
            None => case
                .input
                .about
                .is_none()
                .then(|| format!("{} has no comment", case.name)),
        }
    }));
}

#[rstest]
fn every_rule_has_a_mutant(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = assignment(game, false);
    let mistakes = assignment.mistakes();
    let names: BTreeSet<_> = mistakes.iter().map(|mistake| mistake.name).collect();
    assert!(
        names.len() == mistakes.len() && names.len() >= 30,
        "{names:?}"
    );
    let bare = assignment
        .all_rules()
        .iter()
        .filter(|&&rule| !mistakes.iter().any(|mistake| mistake.rule == rule));
    assert_none(bare.map(|rule| format!("{} has no mutant", rule.name())));
}

#[rstest]
fn fixtures_catch_every_mutant_and_name_its_rule(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = assignment(game, core_only);
    let cases = fixtures(&assignment);
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let runner = mutant_runner(&assignment, mistake);
        let names_the_rule = |case: &Arc<Case>| {
            let judgement = runner.judge(case).unwrap();
            let failure = Failure::undrawn(&assignment, case, &judgement, None);
            let mut cited = failure.rules.iter().chain(&failure.candidates);
            judgement.verdict.is_failure() && cited.any(|rule| rule.name == mistake.rule.name())
        };
        let complaint = || {
            format!(
                "no failure of {} cites {}",
                mistake.name,
                mistake.rule.name()
            )
        };
        (!cases.iter().any(names_the_rule)).then(complaint)
    }));
}

#[rstest]
fn no_two_mutants_fail_the_same_fixtures_and_each_is_diagnosed(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let cases = fixtures(&assignment);
    let diagnoser = Diagnoser::new(&assignment, &cases);
    let mut seen = BTreeMap::new();
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let symptoms: Vec<_> = cases
            .iter()
            .map(|case| symptom_of(&assignment, mistake, case).unwrap())
            .collect();
        // Every fixture of a random kind asks the same, so there it is the answer that tells.
        let failed: Vec<_> = cases
            .iter()
            .zip(&symptoms)
            .map(|(case, &symptom)| match symptom {
                Symptom::Right => None,
                Symptom::Wrong(answer) if case.input.is_random => Some(answer),
                _ => Some(0),
            })
            .collect();
        if let Some(twin) = seen.insert(failed, mistake.name) {
            return Some(format!(
                "{} fails just the fixtures that {twin} fails",
                mistake.name
            ));
        }
        let answers_wrongly = symptoms
            .iter()
            .any(|symptom| matches!(symptom, Symptom::Wrong(_)));
        let diagnosis = diagnoser.diagnose(&symptoms).unwrap();
        (diagnosis != answers_wrongly.then_some(mistake))
            .then(|| format!("{} is taken for {diagnosis:?}", mistake.name))
    }));
}

#[rstest]
fn nobody_fails_on_a_ruling_that_the_case_does_not_cite(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let mut cases = fixtures(&assignment);
    cases.extend(generated(&assignment, 0, 200).map(|(_, case)| case));
    let mut rulings = assignment.mistakes();
    rulings.retain(|mistake| mistake.rule.level() == Level::Ruling);
    assert_none(rulings.into_iter().filter_map(|mistake| {
        let unfair = cases.iter().find(|case| {
            !case.depends_on.contains(&mistake.rule) && catches(&assignment, case, mistake)
        })?;
        Some(format!(
            "{} fails {}\n{}",
            mistake.name, unfair.name, unfair.input.canonical
        ))
    }));
}

#[rstest]
fn generated_cases_reach_every_rule_and_survive_writing_and_reading(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = assignment(game, core_only);
    let mut unreached: Vec<_> = assignment
        .all_rules()
        .iter()
        .filter(|rule| assignment.rules.includes(rule))
        .collect();
    for (ticket, case) in generated(&assignment, 1, 200) {
        unreached.retain(|rule| !case.depends_on.contains(rule));
        let input = &case.input;
        for form in [&input.canonical, input.one_line.as_ref().unwrap()] {
            assert_eq!(
                assignment
                    .rulebook
                    .admit(form.as_bytes())
                    .unwrap()
                    .canonical,
                input.canonical
            );
        }
        let solution = assignment.rulebook.solve(input).unwrap().unwrap();
        let (steps, reasons) = (solution.answer.steps.len(), solution.reasons.len());
        assert!(
            reasons == steps || reasons == steps + 1,
            "{}",
            input.canonical
        );
        let picture = assignment
            .rulebook
            .picture(input, ticket.number % reasons.max(1), Paint::PLAIN.colour)
            .unwrap();
        assert!(
            picture
                .lines()
                .all(|line| line.chars().count() <= 76 && !line.contains('\x1b')),
            "{picture}"
        );
    }
    assert!(unreached.is_empty(), "{unreached:?}");
}

#[rstest]
fn a_default_hunt_meets_every_mutant_on_ten_seeds(
    #[values("eliminate", "ingenious", "spit")] game: &str,
    #[values(false, true)] core_only: bool,
) {
    let assignment = assignment(game, core_only);
    assert_none((0..10).filter_map(|seed| {
        let mut at_large = assignment.mistakes();
        for (_, case) in generated(&assignment, seed, DEFAULT_CASES) {
            at_large.retain(|mistake| !catches(&assignment, &case, mistake));
            if at_large.is_empty() {
                return None;
            }
        }
        let names: Vec<_> = at_large.iter().map(|mistake| mistake.name).collect();
        Some(format!("seed {seed} misses {names:?}"))
    }));
}

#[rstest]
fn the_median_shrunk_case_is_taken_in_at_a_glance(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let cases: Vec<_> = generated(&assignment, 0, 150).collect();
    let mut sizes = Vec::new();
    for mistake in assignment.mistakes() {
        let failing = cases
            .iter()
            .filter(|(_, case)| catches(&assignment, case, mistake));
        let Some((ticket, case)) = failing.min_by_key(|(_, case)| case.input.bulk()) else {
            continue;
        };
        let runner = mutant_runner(&assignment, mistake);
        let finding = Finding {
            case: case.clone(),
            judgement: runner.judge(case).unwrap(),
            count: 1,
        };
        let origin = ticket.draw(&assignment).unwrap().unwrap().origin;
        let shrunk = hunt::shrink(&assignment, &runner, &finding, origin).unwrap();
        assert!(catches(&assignment, &shrunk.case, mistake));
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
    let assignment = assignment(game, false);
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
            let haul = hunt::hunt(
                &assignment,
                &mutant_runner(&assignment, mistake),
                &plan,
                &|| (),
            )
            .unwrap();
            assert!(
                !haul.findings.is_empty(),
                "seed {seed} misses {}",
                mistake.name
            );
            sizes.extend(
                haul.findings
                    .iter()
                    .map(|finding| finding.case.input.bulk().0),
            );
            let blames = |finding: &Finding| {
                Failure::undrawn(&assignment, &finding.case, &finding.judgement, None).blamed()
                    == Some(mistake.rule.name())
            };
            blamed += usize::from(haul.findings.iter().any(blames));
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

#[rstest]
fn the_manual_has_every_rule_and_its_examples_are_right(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let page =
        std::fs::read_to_string(format!("{}/docs/{game}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows = assignment
        .all_rules()
        .iter()
        .map(|rule| format!("| `{}` | {} | {} |", rule.name(), rule.level(), rule.text()));
    assert_none(rows.filter(|row| !page.contains(row)));

    let blocks: Vec<_> = page
        .split("```xml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    let examples = blocks
        .windows(2)
        .filter(|pair| pair[1].starts_with("<results") && !pair[0].starts_with("<results"));
    let mut checked = 0;
    for example in examples {
        let validity = assignment
            .case_in(example[0].as_bytes(), String::new(), "")
            .unwrap();
        let case = validity
            .as_case()
            .unwrap_or_else(|| panic!("invalid: {}", example[0]));
        if !case.input.is_random {
            let shown = assignment
                .rulebook
                .read_answer(&case.input, example[1].as_bytes())
                .unwrap();
            assert_eq!(
                shown.first_difference(&assignment.expected(case).unwrap()),
                None,
                "{}",
                example[1]
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}
