//! What is set: a rulebook, the rules in force, and a course's settings.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::course::Course;
use super::game::Builtin;
use super::rulebook::Rulebook;
use crate::Rule;
use crate::contract::{Game, Reason};
use crate::harness::model::{Case, Difference};
use crate::harness::suite::{Suite, Test};
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::text::{closest, snippet};

/// What a CONTRACT argument names. Options may change it, until an assignment is made of it.
#[derive(Clone)]
pub(crate) struct Contract {
    /// Starts the name of every case.
    pub name: String,
    pub rulebook: Arc<dyn Rulebook>,
    pub rules: RulesInForce,
    pub course: Course,
}

impl Contract {
    /// A rulebook under all its rules, with no course's settings.
    pub fn new(rulebook: Arc<dyn Rulebook>) -> Self {
        Self {
            name: rulebook.name().to_owned(),
            rulebook,
            rules: RulesInForce::default(),
            course: Course::default(),
        }
    }

    /// The same for a built-in game.
    pub fn of(game: &'static dyn Game) -> Self {
        Self::new(Arc::new(Builtin(game)))
    }

    pub fn kinds(&self) -> &'static [&'static str] {
        self.rulebook.kinds()
    }

    /// Every rule, in force or not.
    pub fn all_rules(&self) -> &[&'static Rule] {
        self.rulebook.rules()
    }

    pub fn rules_in_force(&self) -> impl Iterator<Item = &'static Rule> {
        let rules = self.all_rules().iter().copied();
        rules.filter(|rule| self.rules.includes(rule))
    }

    /// Whether the rulebook has a reference that cites rules. If not, only mutants can show them.
    pub fn cites_rules(&self) -> bool {
        self.rulebook.reference().is_some()
    }

    /// The rules that no mutant breaks, so that no test can show them.
    pub fn rules_without_mutants(&self) -> Vec<&'static Rule> {
        let mistakes = self.rulebook.mistakes();
        let rules = self.all_rules().iter().copied();
        let is_unbroken = |rule: &&Rule| mistakes.iter().all(|mistake| mistake.rule != *rule);
        rules.filter(is_unbroken).collect()
    }

    /// The known mistakes against the rules in force.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let mut mistakes = self.rulebook.mistakes();
        mistakes.retain(|mistake| self.rules.includes(mistake.rule));
        mistakes
    }

    /// The fair readings of the rulings that are left out.
    pub fn readings(&self) -> Vec<&'static Mistake> {
        let mut readings = self.rulebook.readings();
        readings.retain(|it| !self.rules.includes(it.rule) && self.rules.can_judge(it.rule));
        readings
    }

    /// Whether a case that depends on `rule` can be judged: by the rule, or by its fair readings.
    pub fn can_judge(&self, rule: &Rule) -> bool {
        self.rules.includes(rule) || self.readings().iter().any(|reading| reading.rule == rule)
    }

    /// Why a case's step is what it is, unless the staff overrule the rulebook there.
    ///
    /// It cites only rules in force.
    pub fn grounds(&self, case: &Case, difference: &Difference) -> Option<Reason> {
        let grounds = || self.rulebook.grounds(&case.input, difference);
        let mut grounds = case.is_explained.then(grounds)??;
        let cited = grounds.rules.rules().iter().copied();
        grounds.rules = cited.filter(|rule| self.rules.includes(rule)).collect();
        let followed = self
            .readings()
            .into_iter()
            .filter(|it| difference.follows(it));
        for Mistake { as_if, rule, .. } in followed {
            let gap = if grounds.working.is_empty() { "" } else { "\n" };
            let ruling = rule.name();
            grounds.working += &format!(
                "{gap}The expected step is as if {as_if}: the answer reads {ruling} so, which is fair."
            );
        }
        Some(grounds)
    }

    /// Fails if nothing but expected files can say what is right.
    pub fn require_reference(&self) -> Result<()> {
        ensure!(
            self.course.reference.is_some() || self.rulebook.reference().is_some(),
            "this needs the staff's solution to {}: give `reference` in its contract.toml, or --reference PROGRAM",
            self.name
        );
        Ok(())
    }

    /// Takes the staff's suite from a folder, or from its subfolder named after this contract.
    pub fn use_suite(&mut self, folder: &Path) {
        let own = folder.join(&self.name);
        self.course.suite = Some(if own.is_dir() { own } else { folder.to_owned() });
    }

    /// The staff's suite, or else the fixtures.
    pub fn suite(&self) -> Result<Suite> {
        let lacking = || format!("{} has no suite: give one with --suite DIR", self.name);
        match &self.course.suite {
            Some(folder) => Suite::in_folder(folder, &self.course.naming),
            None => self.rulebook.fixtures().with_context(lacking),
        }
    }

    /// The name of the case that a test makes.
    pub fn case_name(&self, test: &Test) -> String {
        format!("{}/{}", self.name, test.name)
    }

    /// The name of the test that made the case with this name.
    pub fn test_name<'a>(&self, case: &'a str) -> &'a str {
        case.get(self.name.len() + 1..).unwrap_or_default()
    }

    /// The canonical inputs of the fixtures, which anybody can copy.
    pub fn shipped_inputs(&self) -> HashSet<String> {
        let tests = self.rulebook.fixtures().unwrap_or_default().tests;
        let files = tests.iter().flat_map(|test| test.input.read(usize::MAX));
        let inputs = files.flat_map(|file| self.rulebook.admit(&file));
        inputs.map(|input| input.canonical).collect()
    }
}

/// Leaves the rule with this name out of whichever contracts have it.
///
/// The game's name may be left off the front of the rule's.
pub(crate) fn skip_rule(contracts: &mut [Contract], name: &str) -> Result<()> {
    let mut found = false;
    for contract in contracts.iter_mut() {
        let in_full = format!("{}.{name}", contract.rulebook.name());
        let is_named = |rule: &&&Rule| [name, &in_full].contains(&rule.name());
        let rule = contract.all_rules().iter().find(is_named).copied();
        found |= rule.is_some();
        contract.rules.skipped.extend(rule);
    }
    if found {
        return Ok(());
    }
    let rules = contracts.iter().flat_map(|contract| contract.all_rules());
    let hint = match closest(name, rules.map(|rule| rule.name())) {
        Some(meant) => format!("did you mean {meant}?"),
        None => "`testfest rules CONTRACT` lists them".to_owned(),
    };
    Err(anyhow!(
        "there is no rule named \"{}\": {hint}",
        snippet(name)
    ))
}
