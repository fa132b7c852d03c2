//! The keys that make a course's settings of a built-in game.

use toml::Spanned;

use crate::games::{self, GAMES};
use crate::harness::assignment::Contract;
use crate::harness::course::keys::Keys;
use crate::harness::course::placed::{flaw, refuse};
use crate::invalid::Flaw;
use crate::text::alternatives;

pub(crate) fn extending(game: &Spanned<String>, settings: &Keys) -> Result<Contract, Flaw> {
    let why = "a built-in game compares answers in its own way, so this does not go with `extends`";
    refuse(&settings.compare, why)?;
    refuse(&settings.framework, why)?;
    refuse(&settings.ignore, why)?;
    refuse(&settings.unordered, why)?;
    refuse(&settings.exact, why)?;
    refuse(&settings.tolerance, why)?;
    refuse(&settings.setting("checker"), why)?;
    let why = "a built-in game reads its inputs in its own way, so this does not go with `extends`";
    refuse(&settings.input_format, why)?;
    refuse(&settings.max_input, why)?;
    let why = "a built-in game's programs read one input and print one answer, so this does not go with `extends`";
    refuse(&settings.setting("driver"), why)?;
    let rules = settings.rule.iter().map(|rule| &rule.name);
    let mutants = settings.mutant.iter().map(|mutant| &mutant.name);
    if let Some(name) = rules.chain(mutants).next() {
        let why = "a built-in game has its own rules, so this does not go with `extends`";
        return Err(flaw(name, why).hint("for wrong programs of yours, give `mutants`"));
    }
    let names = alternatives(GAMES.iter().map(|game| game.name()));
    let unknown = || flaw(game, format!("`extends` must be {names}"));
    let game = games::named(game.get_ref()).ok_or_else(unknown)?;
    Ok(Contract::of(game))
}
