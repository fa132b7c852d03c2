//! What a CONTRACT argument names.

use std::path::{Path, PathBuf};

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
        if let Some(file) = file_named(contract) {
            return load(&file);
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

    /// The assignment that this file describes.
    pub fn in_file(file: &Path) -> Result<Self> {
        load(file)
    }
}

/// The file that a CONTRACT argument names, unless it names a game or nothing.
pub(crate) fn file_named(contract: &str) -> Option<PathBuf> {
    let path = Path::new(contract);
    match path.extension() {
        _ if games::named(contract).is_some() => None,
        _ if path.is_dir() => Some(path.join(FILE_NAME)),
        Some(extension) if extension == "toml" => Some(path.to_owned()),
        _ => None,
    }
}
