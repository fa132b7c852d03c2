//! The keys that make a course's settings of a built-in game.

use toml::Spanned;

use super::keys::{flaw, refuse};
use super::settings::Settings;
use crate::games::{self, GAMES};
use crate::harness::assignment::Contract;
use crate::invalid::Flaw;
use crate::text::alternatives;

pub(super) fn extending(game: &Spanned<String>, settings: &Settings) -> Result<Contract, Flaw> {
    let why = "a built-in game compares answers in its own way, so this does not go with `extends`";
    refuse(&settings.compare, why)?;
    refuse(&settings.ignore, why)?;
    refuse(&settings.unordered, why)?;
    refuse(&settings.exact, why)?;
    refuse(&settings.tolerance, why)?;
    refuse(&settings.checker, why)?;
    let why = "a built-in game reads its inputs in its own way, so this does not go with `extends`";
    refuse(&settings.input_format, why)?;
    refuse(&settings.max_input, why)?;
    let rules = settings.rule.iter().map(|rule| &rule.name);
    let mutants = settings.mutant.iter().map(|mutant| &mutant.name);
    if let Some(name) = rules.chain(mutants).next() {
        let why = "a built-in game has its own rules, so this does not go with `extends`";
        return Err(flaw(name, why).hint("for wrong programs of yours, give `mutants`"));
    }
    let unknown = || {
        flaw(
            game,
            format!(
                "`extends` must be {}",
                alternatives(GAMES.iter().map(|game| game.name()))
            ),
        )
    };
    let game = games::named(game.get_ref()).ok_or_else(unknown)?;
    Ok(Contract::of(game))
}
