//! An assignment: a contract, the rules in force, and whose answers are right.

mod builtin;
mod contract;
mod course;
mod validity;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

pub(crate) use self::builtin::xml_without_noise;
pub(crate) use self::contract::Contract;
pub(crate) use self::course::{Course, Grading, Layout, hundredths};
pub(crate) use self::validity::Validity;
use crate::Rule;
use crate::contract::Game;
use crate::harness::subject::{Form, InProcess, Program, Subject};
use crate::harness::suite::{Suite, Test};
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::text::{closest, snippet};

/// Everything that a command needs to know about what is being checked.
#[derive(Clone)]
pub(crate) struct Assignment {
    /// Starts the name of every case.
    pub name: String,
    pub contract: Arc<dyn Contract>,
    /// The built-in game, unless this is an assignment of one's own.
    pub game: Option<&'static dyn Game>,
    pub rules: RulesInForce,
    pub course: Course,
    /// Gives the right answers in place of the game's reference: `course.reference`, ready to run.
    pub staff_solution: Option<Arc<dyn Subject>>,
}

/// A deliberately wrong implementation, which a good suite catches.
pub(crate) struct Mutant {
    pub name: String,
    /// What it gets wrong, if it is built in.
    pub mistake: Option<&'static Mistake>,
    pub subject: Box<dyn Subject>,
}

impl Assignment {
    /// A built-in game under all its rules.
    pub fn of(game: &'static dyn Game) -> Self {
        Self {
            name: game.name().to_owned(),
            contract: Arc::new(builtin::Builtin(game)),
            game: Some(game),
            rules: RulesInForce::default(),
            course: Course::default(),
            staff_solution: None,
        }
    }

    /// The kinds of input: a game's root elements.
    pub fn kinds(&self) -> &'static [&'static str] {
        self.game.map_or(&["input"], |game| game.roots())
    }

    /// Every rule, in force or not.
    pub fn all_rules(&self) -> &'static [&'static Rule] {
        self.game.map_or(&[], |game| game.rules())
    }

    pub fn rules_in_force(&self) -> impl Iterator<Item = &'static Rule> {
        self.all_rules()
            .iter()
            .copied()
            .filter(|rule| self.rules.includes(rule))
    }

    /// Takes the staff's suite from a folder, or from its subfolder named after this assignment.
    pub fn use_suite(&mut self, folder: &Path) {
        let own = folder.join(&self.name);
        self.course.suite = Some(if own.is_dir() { own } else { folder.to_owned() });
    }

    /// The name of the case that a test makes.
    pub fn case_name(&self, test: &Test) -> String {
        format!("{}/{}", self.name, test.name)
    }

    /// The staff's suite, or else the embedded fixtures.
    pub fn suite(&self) -> Result<Suite> {
        match (&self.course.suite, self.game) {
            (Some(folder), _) => Suite::in_folder(folder, &self.course.naming),
            (None, Some(game)) => Ok(Suite::embedded(game)),
            (None, None) => bail!("{} has no suite: give one with --suite DIR", self.name),
        }
    }

    /// The canonical inputs of the embedded fixtures, which anybody can copy.
    pub fn shipped_inputs(&self) -> HashSet<String> {
        let tests = self
            .game
            .map(|game| Suite::embedded(game).tests)
            .unwrap_or_default();
        let admit = |test: &Test| self.contract.admit(&test.input.read(usize::MAX).ok()?).ok();
        tests
            .iter()
            .filter_map(admit)
            .map(|input| input.canonical)
            .collect()
    }

    /// The implementation that is right by definition.
    pub fn reference(&self) -> Result<Arc<dyn Subject>> {
        match (&self.staff_solution, self.game) {
            (Some(staff), _) => Ok(staff.clone()),
            (None, Some(_)) => Ok(Arc::new(InProcess::Reference)),
            (None, None) => bail!(
                "this needs the staff's solution to {}: give `reference` in its contract.toml, or --reference PROGRAM",
                self.name
            ),
        }
    }

    /// The course's wrong programs, or else the game's mutants of the rules in force.
    pub fn mutants(&self) -> Vec<Mutant> {
        if self.course.wrong_programs.is_empty() {
            let built_in = |mistake: &'static Mistake| Mutant {
                name: mistake.name.to_owned(),
                mistake: Some(mistake),
                subject: Box::new(InProcess::Mutant(mistake)),
            };
            return self.mistakes().into_iter().map(built_in).collect();
        }
        let programs = self
            .course
            .wrong_programs
            .iter()
            .map(|(name, launch)| Mutant {
                name: name.clone(),
                mistake: None,
                subject: Box::new(Program::new(
                    launch.clone(),
                    self.course.limits,
                    Form::Canonical,
                )),
            });
        programs.collect()
    }

    /// The game's known mistakes against the rules in force.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let mut mistakes = self.game.map(|game| game.mistakes()).unwrap_or_default();
        mistakes.retain(|mistake| self.rules.includes(mistake.rule));
        mistakes
    }
}

/// Leaves the rule with this name out of whichever assignments have it.
///
/// The game's name may be left off the front of the rule's.
pub(crate) fn skip_rule(assignments: &mut [Assignment], name: &str) -> Result<()> {
    let is_named = |rule: &&&Rule| {
        rule.name() == name
            || rule
                .name()
                .split_once('.')
                .is_some_and(|(_, short)| short == name)
    };
    let mut found = false;
    for assignment in assignments.iter_mut() {
        let rule = assignment.all_rules().iter().find(is_named);
        found |= rule.is_some();
        assignment.rules.skipped.extend(rule);
    }
    if found {
        return Ok(());
    }
    let rules = assignments
        .iter()
        .flat_map(|assignment| assignment.all_rules());
    let hint = match closest(name, rules.map(|rule| rule.name())) {
        Some(meant) => format!("did you mean {meant}?"),
        None => "`testfest rules CONTRACT` lists them".to_owned(),
    };
    Err(anyhow!(
        "there is no rule named \"{}\": {hint}",
        snippet(name)
    ))
}
