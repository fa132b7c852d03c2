//! From a CONTRACT argument and the options to a contract, which is where all settings are resolved.

use std::path::Path;
use std::slice;

use anyhow::{Result, bail};
use toml::Spanned;

use super::contract::{Contract, skip_rule};
use super::{game, own};
use crate::games::{self, GAMES};
use crate::harness::course::keys::{Keys, Rules};
use crate::harness::course::placed::{checked, file_name, flaw, refuse};
use crate::harness::course::{Choices, ContractFile, bugs, file_named};
use crate::invalid::Flaw;
use crate::text::{closest, joined, snippet};

/// Which rules a command goes by when neither an option nor the course says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ByDefault {
    AllRules,
    /// For whatever grades a submission.
    CoreOnly,
}

impl Contract {
    /// The contract that a CONTRACT argument names, as the options change it.
    pub fn open(name: &str, choices: &Choices, by_default: ByDefault) -> Result<Self> {
        let mut contract = Self::named(name)?;
        Self::resolve(slice::from_mut(&mut contract), choices, by_default)?;
        Ok(contract)
    }

    /// Applies the options to contracts that run together.
    pub fn resolve(all: &mut [Self], choices: &Choices, by_default: ByDefault) -> Result<()> {
        let mut skipped = Vec::new();
        for contract in all.iter_mut() {
            let (course, rules) = (&mut contract.course, &mut contract.rules);
            choices.apply(course)?;
            // One option may serve several assignments, each with a folder of its name.
            if let Some(suite) = choices.get("suite").and(course.suite.as_mut())
                && suite.join(&contract.name).is_dir()
            {
                suite.push(&contract.name);
            }
            rules.core_only = *(course.core_only).get_or_insert(by_default == ByDefault::CoreOnly);
            skipped.clone_from(&course.skipped_rules);
        }
        skipped.iter().try_for_each(|name| skip_rule(all, name))
    }

    /// A built-in game by its name, or else the assignment in a folder with a `contract.toml`.
    pub fn named(contract: &str) -> Result<Self> {
        if let Some(game) = games::named(contract) {
            return Ok(Self::of(game));
        }
        if let Some(file) = file_named(contract) {
            return Self::in_file(&file);
        }
        let names = || GAMES.iter().map(|game| game.name());
        let hint = match closest(contract, names()) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!(
                "give {}, or a folder with a contract.toml",
                joined(names(), ", ")
            ),
        };
        bail!("there is no contract \"{}\": {hint}", snippet(contract))
    }

    /// The assignment that this file describes.
    pub fn in_file(path: &Path) -> Result<Self> {
        let file = ContractFile::read(path)?;
        let mut contract = Self::described_by(&file).map_err(|flaw| file.error(flaw))?;
        // Only now, so that a mistake in that file is shown in its own place.
        if let Some(path) = &contract.course.bugs_file {
            contract.course.bugs = bugs::read(path)?;
        }
        Ok(contract)
    }

    fn described_by(file: &ContractFile) -> Result<Self, Flaw> {
        let keys = &file.keys;
        let mut contract = match &keys.extends {
            Some(name) => game::extending(name, keys)?,
            None => own::contract(keys)?,
        };
        choose(keys, &mut contract)?;
        contract.name = checked(&keys.name, file_name)?.unwrap_or(contract.name);
        file.apply(&mut contract.course, &contract.rule_set.mistakes)?;
        own::tell_the_checker(keys, &mut contract.course)?;
        let suite = || contract.suite().ok();
        contract.course.groups = file.groups(suite)?;
        Ok(contract)
    }
}

/// Applies `rules` and `skip-rules`.
fn choose(settings: &Keys, contract: &mut Contract) -> Result<(), Flaw> {
    if contract.all_rules().is_empty() {
        let why = "there are no named rules, so this needs `extends` or a [[rule]]";
        refuse(&settings.rules, why)?;
        return refuse(&settings.skip_rules, why);
    }
    for rule in settings.skip_rules.iter().flat_map(Spanned::get_ref) {
        skip_rule(slice::from_mut(contract), rule.get_ref())
            .map_err(|error| flaw(rule, error.to_string()))?;
    }
    let asked = (settings.rules.as_ref()).map(|rules| *rules.get_ref() == Rules::Core);
    // A game's are the same for every command, so that students run exactly what will grade them.
    contract.course.core_only = asked.or(settings.extends.as_ref().map(|_| true));
    Ok(())
}
