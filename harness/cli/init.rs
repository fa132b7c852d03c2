//! `testfest init`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::{paint, say, warn};
use crate::games;
use crate::harness::assignment::Contract;
use crate::harness::language::LANGUAGES;
use crate::harness::language::starter::{Starter, Templates};
use crate::text::printable_line;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml that extends one
    contract: String,
    /// Where to write the starter; no file there is ever replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language to write it in
    #[arg(long, ignore_case = true, value_parser = languages())]
    lang: &'static Templates,
}

/// Takes the name of a language that has starters.
fn languages() -> impl TypedValueParser<Value = &'static Templates> {
    let all = || (LANGUAGES.iter()).filter_map(|it| Some((it.name, it.starter.as_ref()?)));
    PossibleValuesParser::new(all().map(|(name, _)| name)).try_map(move |typed| {
        let found = all().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        found.map(|it| it.1).ok_or("it has no starter")
    })
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let contract = Contract::named(&arguments.contract)?;
    let name = &contract.name;
    let starter = games::with_root(contract.kinds()[0])
        .and_then(|game| Starter::of(game.name(), arguments.lang))
        .with_context(|| format!("{name} has no starter: only the built-in games have one"))?;
    for kept in starter.write(&arguments.folder)? {
        let kept = arguments.folder.join(kept).display().to_string();
        warn(format!("{kept} was there already, and is left as it is"));
    }
    say(next_steps(arguments))
}

fn next_steps(arguments: &Arguments) -> String {
    let typed = |word: &str| printable_line(&shell_words::quote(word));
    let rules = arguments.folder.join(arguments.lang.rules_file);
    format!(
        "The starter is ready. Write the rules in {}, and check them with:\n\n  \
         testfest check {} --submission {} --stream\n",
        paint().strong(printable_line(&rules.to_string_lossy())),
        typed(&arguments.contract),
        typed(&arguments.folder.to_string_lossy()),
    )
}
