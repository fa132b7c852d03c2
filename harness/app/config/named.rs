//! What a CONTRACT argument names.

use std::path::Path;

use anyhow::{Result, bail};

use super::load::{FILE_NAME, load};
use crate::games::{self, GAMES};
use crate::harness::assignment::Contract;
use crate::text::{closest, snippet};

impl Contract {
    /// A built-in game by its name, or else the assignment in a folder with a `contract.toml`.
    pub fn named(contract: &str) -> Result<Self> {
        if let Some(game) = games::named(contract) {
            return Ok(Self::of(game));
        }
        let path = Path::new(contract);
        if path.is_dir() {
            return load(&path.join(FILE_NAME));
        } else if path
            .extension()
            .is_some_and(|extension| extension == "toml")
        {
            return load(path);
        }
        let names = || GAMES.iter().map(|game| game.name());
        let hint = match closest(contract, names()) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!(
                "give {}, or a folder with a contract.toml",
                crate::text::joined(names(), ", ")
            ),
        };
        bail!("there is no contract \"{}\": {hint}", snippet(contract))
    }
}
