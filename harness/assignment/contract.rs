//! What is set: a format, the rules in force, and a course's settings.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::game::Builtin;
use crate::Rule;
use crate::harness::course::Course;
use crate::harness::format::Format;
use crate::harness::suite::{Suite, Test};
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::text::{closest, snippet};

/// What a CONTRACT argument names, as the options change it.
#[derive(Clone)]
pub(crate) struct Contract {
    /// Starts the name of every case.
    pub name: String,
    pub format: Arc<dyn Format>,
    pub rules: RulesInForce,
    pub course: Course,
    pub(super) rule_set: RuleSet,
    /// Gives the oracle, the inputs and the fixtures, which otherwise come from the course.
    pub(super) game: Option<Builtin>,
}

/// An assignment's rules, in force or not, and the known ways to break them.
#[derive(Clone, Default)]
pub(super) struct RuleSet {
    /// Starts the name of each rule, whatever a course calls the assignment.
    pub prefix: String,
    /// In the order of the manual.
    pub rules: Vec<&'static Rule>,
    pub mistakes: Vec<&'static Mistake>,
    /// Each is right once its ruling is left out. Some or all may be among the mistakes too.
    pub readings: Vec<&'static Mistake>,
}

impl Contract {
    /// The contract whose tests show the rules: the fixtures' if there are any, with all rules in force.
    pub fn showing_all_rules(&self) -> Self {
        let mut whole = self.game.map_or_else(|| self.clone(), Builtin::contract);
        whole.rules = RulesInForce::default();
        whole.course.wrong_programs.clear();
        whole
    }

    pub fn kinds(&self) -> &'static [&'static str] {
        self.format.kinds()
    }

    /// Every rule, in force or not.
    pub fn all_rules(&self) -> &[&'static Rule] {
        &self.rule_set.rules
    }

    pub fn rules_in_force(&self) -> impl Iterator<Item = &'static Rule> {
        let rules = self.all_rules().iter().copied();
        rules.filter(|rule| self.rules.includes(rule))
    }

    /// The rules that no mutant breaks, so that no test can show them.
    pub fn rules_without_mutants(&self) -> Vec<&'static Rule> {
        let mistakes = &self.rule_set.mistakes;
        let rules = self.all_rules().iter().copied();
        let is_unbroken = |rule: &&Rule| mistakes.iter().all(|mistake| mistake.rule != *rule);
        rules.filter(is_unbroken).collect()
    }

    /// The known mistakes against the rules in force.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let mut mistakes = self.rule_set.mistakes.clone();
        mistakes.retain(|mistake| self.rules.includes(mistake.rule));
        mistakes
    }

    /// The fair readings of every ruling, in force or not.
    pub fn all_readings(&self) -> &[&'static Mistake] {
        &self.rule_set.readings
    }

    /// The fair readings of the rulings that are left out.
    pub fn readings(&self) -> Vec<&'static Mistake> {
        let mut readings = self.rule_set.readings.clone();
        readings.retain(|it| !self.rules.includes(it.rule) && self.rules.can_judge(it.rule));
        readings
    }

    /// Whether a case that depends on `rule` can be judged: by the rule, or by its fair readings.
    pub fn can_judge(&self, rule: &Rule) -> bool {
        self.rules.includes(rule) || self.readings().iter().any(|reading| reading.rule == rule)
    }

    /// Whether anything but expected files can say what is right.
    pub fn has_reference(&self) -> bool {
        self.course.reference.is_some() || self.game.is_some()
    }

    /// Fails if nothing but expected files can say what is right.
    pub fn require_reference(&self) -> Result<()> {
        ensure!(
            self.has_reference(),
            "this needs the staff's solution to {}: give `reference` in its contract.toml, or --reference PROGRAM",
            self.name
        );
        Ok(())
    }

    pub fn has_suite(&self) -> bool {
        self.course.suite.is_some() || self.game.is_some()
    }

    /// The staff's suite, or else the fixtures.
    pub fn suite(&self) -> Result<Suite> {
        let lacking = || format!("{} has no suite: give one with --suite DIR", self.name);
        match &self.course.suite {
            Some(folder) => Suite::in_folder(folder, &self.course.naming),
            None => self.game.map(Builtin::fixtures).with_context(lacking),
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
        let tests = self.game.map(Builtin::fixtures).unwrap_or_default().tests;
        let files = tests.iter().flat_map(|test| test.input.read(usize::MAX));
        let inputs = files.flat_map(|file| self.format.admit(&file));
        inputs.map(|input| input.canonical).collect()
    }
}

/// Leaves the rule with this name out of whichever contracts have it.
///
/// The game's name may be left off the front of the rule's.
pub(super) fn skip_rule(contracts: &mut [Contract], name: &str) -> Result<()> {
    let mut found = false;
    for contract in contracts.iter_mut() {
        let in_full = format!("{}.{name}", contract.rule_set.prefix);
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
    bail!("there is no rule named \"{}\": {hint}", snippet(name))
}
