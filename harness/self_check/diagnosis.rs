//! Programs with planted mistakes are diagnosed as well as `docs/hunting.md` says.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use rstest::rstest;

use super::{assert_none, assignment, fixtures};
use crate::harness::assignment::{Assignment, InProcess};
use crate::harness::model::{Case, Judgement};
use crate::harness::run::diagnosis::{Diagnoser, Diagnosis, Observation};
use crate::harness::run::runner::Runner;
use crate::harness::run::session::explain;
use crate::mutant::Mistake;

/// The reference with some mistakes, and how it does on each case.
struct Program {
    planted: Vec<&'static Mistake>,
    judgements: Vec<Judgement>,
}

impl Program {
    fn new(assignment: &Assignment, cases: &[Arc<Case>], planted: &[&'static Mistake]) -> Self {
        let runner = Runner::new(assignment, Arc::new(InProcess(planted.to_vec())));
        let judgements = cases.iter().map(|case| runner.judge(case).unwrap());
        Self {
            planted: planted.to_vec(),
            judgements: judgements.collect(),
        }
    }

    fn observations(&self) -> Vec<Observation> {
        self.judgements.iter().map(Observation::of).collect()
    }

    /// Whether without this mistake one of its wrong answers would be another.
    fn shows(&self, assignment: &Assignment, cases: &[Arc<Case>], mistake: &Mistake) -> bool {
        let rest = self.planted.iter().copied().filter(|&one| one != mistake);
        let runner = Runner::new(assignment, Arc::new(InProcess(rest.collect())));
        cases.iter().zip(self.observations()).any(|(case, seen)| {
            let without = || Observation::of(&runner.judge(case).unwrap()).symptom;
            seen.symptom.is_wrong() && without() != seen.symptom
        })
    }

    /// The rules that a report blames, one for each failure.
    fn blamed(
        &self,
        assignment: &Assignment,
        cases: &[Arc<Case>],
        found: &Diagnosis,
    ) -> BTreeSet<String> {
        let judged = cases.iter().zip(&self.judgements).enumerate();
        let blamed = judged.filter_map(|(index, (case, judgement))| {
            judgement.difference()?;
            let failure = explain(assignment, case, judgement, found.culprit(index));
            failure.blamed().map(str::to_owned)
        });
        blamed.collect()
    }
}

/// Programs with two and with three mistakes in turn, each of which shows.
fn programs<'a>(
    assignment: &'a Assignment,
    cases: &'a [Arc<Case>],
    seed: u64,
) -> impl Iterator<Item = Program> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut mistakes = assignment.mistakes();
    [2, 3].into_iter().cycle().map(move |count| {
        loop {
            random.shuffle(&mut mistakes);
            let program = Program::new(assignment, cases, &mistakes[..count]);
            if program
                .planted
                .iter()
                .all(|one| program.shows(assignment, cases, one))
            {
                break program;
            }
        }
    })
}

/// How some programs were diagnosed.
#[derive(Default)]
struct Score {
    programs: usize,
    /// Programs whose every mistake is named.
    diagnosed: usize,
    /// Programs for which a mistake is named that is not there.
    misdiagnosed: usize,
    /// Programs whose every broken rule is blamed.
    covered: usize,
    /// Programs whose every broken rule is blamed or a candidate.
    listed: usize,
    rules_blamed: usize,
    /// Rules that are blamed, though the program keeps them.
    rules_kept: usize,
    /// A line for each program that is not diagnosed perfectly.
    misses: Vec<String>,
}

impl Score {
    fn add(
        &mut self,
        program: &Program,
        found: &Diagnosis,
        blamed: &BTreeSet<String>,
        is_hidden: bool,
    ) {
        let (planted, named) = (&program.planted, &found.mistakes());
        let broken: BTreeSet<_> = planted
            .iter()
            .map(|one| one.rule.name().to_owned())
            .collect();
        let is_diagnosed = planted.iter().all(|one| named.contains(one));
        let is_misdiagnosed = named.iter().any(|one| !planted.contains(one));
        self.programs += 1;
        self.diagnosed += usize::from(is_diagnosed);
        self.misdiagnosed += usize::from(is_misdiagnosed);
        self.covered += usize::from(broken.is_subset(blamed));
        let is_listed = |one: &&Mistake| {
            let mut culprits = found.culprits.iter();
            blamed.contains(one.rule.name())
                || culprits.any(|culprit| culprit.suspects().contains(&one.rule))
        };
        self.listed += usize::from(planted.iter().all(is_listed));
        self.rules_blamed += blamed.len();
        self.rules_kept += blamed.difference(&broken).count();
        if broken != *blamed || is_misdiagnosed || !is_diagnosed && !is_hidden {
            let names = |all: &[&Mistake]| all.iter().map(|one| one.name).collect::<Vec<_>>();
            let missed: Vec<_> = broken.difference(blamed).collect();
            let kept: Vec<_> = blamed.difference(&broken).collect();
            let (planted, named) = (names(planted), names(named));
            self.misses.push(format!(
                "{planted:?} named {named:?}, missed {missed:?}, kept {kept:?}"
            ));
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.misses
            .iter()
            .try_for_each(|miss| writeln!(f, "  {miss}"))?;
        write!(
            f,
            "of {} programs, {} diagnosed, {} misdiagnosed, {} with every rule blamed, {} with every rule blamed or listed; \
             {} of {} rules blamed are kept",
            self.programs,
            self.diagnosed,
            self.misdiagnosed,
            self.covered,
            self.listed,
            self.rules_kept,
            self.rules_blamed
        )
    }
}

/// Adds to the scores with the planted mistakes known, and with them hidden.
fn measure(game: &str, seed: u64, count: usize, scores: &mut [Score; 2]) {
    let assignment = assignment(game, false);
    let cases = fixtures(&assignment);
    let diagnoser = Diagnoser::new(&assignment, &cases);
    for program in programs(&assignment, &cases, seed).take(count) {
        for (score, hidden) in scores.iter_mut().zip([&[][..], &program.planted]) {
            let found = diagnoser
                .diagnose_without(hidden, &program.observations())
                .unwrap();
            let blamed = program.blamed(&assignment, &cases, &found);
            score.add(&program, &found, &blamed, !hidden.is_empty());
        }
    }
}

fn assert_goals([known, hidden]: &[Score; 2]) {
    assert!(known.diagnosed * 100 >= known.programs * 90, "{known}");
    assert!(known.misdiagnosed == 0, "{known}");
    assert!(known.covered * 100 >= known.programs * 95, "{known}");
    assert!(hidden.listed * 100 >= hidden.programs * 80, "{hidden}");
    assert!(known.rules_kept * 100 <= known.rules_blamed * 5, "{known}");
    // Over all the games it is one in ten, but Ingenious alone has more.
    assert!(hidden.rules_kept * 4 <= hidden.rules_blamed, "{hidden}");
}

#[test]
fn several_mistakes_at_once_are_told_apart() {
    let mut scores = Default::default();
    for game in ["eliminate", "ingenious", "spit"] {
        measure(game, 0, 8, &mut scores);
    }
    assert_goals(&scores);
}

#[rstest]
#[ignore = "a measurement: cargo test --release --lib many_programs -- --ignored --nocapture"]
fn many_programs_with_several_mistakes(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let mut scores = Default::default();
    measure(game, 1, 100, &mut scores);
    println!(
        "{game}, known:\n{}\n{game}, hidden:\n{}",
        scores[0], scores[1]
    );
    assert_goals(&scores);
}

#[rstest]
fn each_mutant_is_diagnosed_and_only_its_own_rule_is_blamed(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let assignment = assignment(game, false);
    let cases = fixtures(&assignment);
    let diagnoser = Diagnoser::new(&assignment, &cases);
    assert_none(assignment.mistakes().into_iter().filter_map(|mistake| {
        let program = Program::new(&assignment, &cases, &[mistake]);
        let seen = program.observations();
        // Timeouts alone prove no mistake.
        seen.iter().find(|one| one.symptom.is_wrong())?;
        let found = diagnoser.diagnose(&seen).unwrap();
        let (named, blamed) = (
            found.mistakes(),
            program.blamed(&assignment, &cases, &found),
        );
        (named != [mistake] || blamed.iter().ne([mistake.rule.name()])).then(|| {
            format!(
                "{} is taken for {named:?}, against {blamed:?}",
                mistake.name
            )
        })
    }));
}

#[rstest]
fn a_diagnosis_asks_the_mutants_little(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let assignment = assignment(game, false);
    let cases = fixtures(&assignment);
    let program = programs(&assignment, &cases, 2).nth(1).unwrap();
    let diagnoser = Diagnoser::new(&assignment, &cases);
    diagnoser.diagnose(&program.observations()).unwrap();
    let first = diagnoser.questions();
    assert!(
        first <= assignment.mistakes().len() * cases.len(),
        "{first}"
    );
    // What one team of a fest has cost, the next does not.
    diagnoser.diagnose(&program.observations()).unwrap();
    let again = diagnoser.questions() - first;
    assert!(again <= 3000, "{first}, and then {again}");
}
