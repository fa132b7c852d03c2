//! Programs with planted mistakes are diagnosed as well as `docs/hunting.md` says.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use rstest::rstest;

use super::{Assignment, assert_none, fixtures, names, runner};
use crate::harness::model::{Case, Judgement};
use crate::harness::run::diagnosis::{Diagnoser, Diagnosis, Symptom};
use crate::harness::run::session::explain;
use crate::mutant::Mistake;

/// A game under all its rules, with its fixtures.
struct Game {
    assignment: Assignment,
    cases: Vec<Arc<Case>>,
}

/// The reference with some mistakes, and how it does on each case.
struct Program {
    planted: Vec<&'static Mistake>,
    judgements: Vec<Judgement>,
}

impl Game {
    fn named(name: &str) -> Self {
        let assignment = Assignment::of_game(name, false);
        let cases = fixtures(&assignment);
        Self { assignment, cases }
    }

    fn diagnoser(&self) -> Diagnoser<'_> {
        Diagnoser::new(&self.assignment, &self.cases)
    }

    fn program(&self, planted: &[&'static Mistake]) -> Program {
        let runner = runner(&self.assignment, planted);
        let judgements = self.cases.iter().map(|case| runner.judge(case).unwrap());
        Program {
            planted: planted.to_vec(),
            judgements: judgements.collect(),
        }
    }

    /// Programs with two and with three mistakes in turn, each of which shows.
    fn programs(&self, seed: u64) -> impl Iterator<Item = Program> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut mistakes = self.assignment.mistakes();
        [2, 3].into_iter().cycle().map(move |count| {
            loop {
                random.shuffle(&mut mistakes);
                let program = self.program(&mistakes[..count]);
                if program.planted.iter().all(|one| self.shows(&program, one)) {
                    break program;
                }
            }
        })
    }

    /// Whether without this mistake one of a program's wrong answers would be another.
    fn shows(&self, program: &Program, mistake: &Mistake) -> bool {
        let rest = program.planted.iter().filter(|&&one| one != mistake);
        let runner = runner(&self.assignment, &Vec::from_iter(rest.copied()));
        let symptoms = program.judgements.iter().map(Symptom::of);
        self.cases.iter().zip(symptoms).any(|(case, seen)| {
            seen.is_wrong() && Symptom::of(&runner.judge(case).unwrap()) != seen
        })
    }

    /// The rules that a report blames, one for each failure.
    fn blamed(&self, program: &Program, found: &Diagnosis) -> BTreeSet<String> {
        let judged = self.cases.iter().zip(&program.judgements).enumerate();
        let blamed = judged.filter_map(|(index, (case, judgement))| {
            judgement.difference()?;
            let failure = explain(&self.assignment, case, judgement, found.culprit(index));
            failure.blamed().map(str::to_owned)
        });
        blamed.collect()
    }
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
    fn add(&mut self, game: &Game, program: &Program, found: &Diagnosis, is_hidden: bool) {
        let (planted, named) = (&program.planted, &found.mistakes());
        let blamed = &game.blamed(program, found);
        let broken = BTreeSet::from_iter(planted.iter().map(|one| one.rule.name().to_owned()));
        let is_diagnosed = planted.iter().all(|one| named.contains(one));
        let has = |name| planted.iter().any(|one| one.name == name);
        // Spit has a mistake that is exactly two others together.
        let wraps = !is_hidden && has("king-on-ace") && has("ace-on-king");
        let is_there = |one: &&Mistake| has(one.name) || wraps && one.name == "wraps-around";
        let is_misdiagnosed = !named.iter().all(is_there);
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
    let game = Game::named(game);
    let diagnoser = game.diagnoser();
    for program in game.programs(seed).take(count) {
        for (score, hidden) in scores.iter_mut().zip([&[][..], &program.planted]) {
            let found = diagnoser.diagnose(hidden, &program.judgements).unwrap();
            score.add(&game, &program, &found, !hidden.is_empty());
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
    let [known, hidden] = &scores;
    println!("{game}, known:\n{known}\n{game}, hidden:\n{hidden}");
    assert_goals(&scores);
}

#[rstest]
fn each_mutant_is_diagnosed_and_only_its_own_rule_is_blamed(
    #[values("eliminate", "ingenious", "spit")] game: &str,
) {
    let game = Game::named(game);
    let diagnoser = game.diagnoser();
    assert_none(game.assignment.mistakes().iter().filter_map(|&mistake| {
        let program = game.program(&[mistake]);
        // Timeouts alone prove no mistake.
        let mut symptoms = program.judgements.iter().map(Symptom::of);
        symptoms.find(|one| one.is_wrong())?;
        let found = diagnoser.diagnose(&[], &program.judgements).unwrap();
        let (named, blamed) = (found.mistakes(), game.blamed(&program, &found));
        let is_right = named == [mistake] && blamed.iter().eq([mistake.rule.name()]);
        (!is_right).then(|| {
            format!(
                "{} is taken for {named:?}, against {blamed:?}",
                mistake.name
            )
        })
    }));
}

#[rstest]
fn a_diagnosis_asks_the_mutants_little(#[values("eliminate", "ingenious", "spit")] game: &str) {
    let game = Game::named(game);
    let (program, diagnoser) = (game.programs(2).nth(1).unwrap(), game.diagnoser());
    diagnoser.diagnose(&[], &program.judgements).unwrap();
    let first = diagnoser.questions();
    let all = game.assignment.mistakes().len() * game.cases.len();
    assert!(first <= all, "{first}");
    // What one team of a fest has cost, the next does not.
    diagnoser.diagnose(&[], &program.judgements).unwrap();
    let again = diagnoser.questions() - first;
    assert!(again <= 3000, "{first}, and then {again}");
}
