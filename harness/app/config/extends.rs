//! The keys that make a course's settings of a built-in game.

use toml::Spanned;

use super::keys::{flaw, refuse};
use super::settings::{Rules, Settings};
use crate::games::{self, GAMES};
use crate::harness::assignment::{Contract, skip_rule};
use crate::invalid::Flaw;
use crate::text::alternatives;

pub(super) fn extending(game: &Spanned<String>, settings: &Settings) -> Result<Contract, Flaw> {
    let why = "a built-in game compares answers in its own way, so this does not go with `extends`";
    refuse(&settings.compare, why)?;
    refuse(&settings.ignore, why)?;
    refuse(&settings.unordered, why)?;
    refuse(&settings.exact, why)?;
    refuse(&settings.checker, why)?;
    let why = "a built-in game reads its inputs in its own way, so this does not go with `extends`";
    refuse(&settings.input_format, why)?;
    refuse(&settings.max_input, why)?;
    let unknown = || {
        flaw(
            game,
            format!(
                "`extends` must be {}",
                alternatives(GAMES.iter().map(|game| game.name()))
            ),
        )
    };
    let mut contracts = [Contract::of(
        games::named(game.get_ref()).ok_or_else(unknown)?,
    )];
    for rule in settings.skip_rules.iter().flat_map(Spanned::get_ref) {
        skip_rule(&mut contracts, rule.get_ref()).map_err(|error| flaw(rule, error.to_string()))?;
    }
    let [mut contract] = contracts;
    // The same for every command, so that students run exactly what will grade them.
    contract.course.core_only = Some(
        settings
            .rules
            .as_ref()
            .is_none_or(|rules| *rules.get_ref() == Rules::Core),
    );
    Ok(contract)
}
