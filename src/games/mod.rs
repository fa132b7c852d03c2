//! The list of games.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::contract::{Game, Question};
use crate::xml::{Element, Flaw};

/// Every built-in game, in alphabetical order.
pub(crate) static GAMES: &[&dyn Game] = &[
    &crate::eliminate::Eliminate,
    &crate::ingenious::Ingenious,
    &crate::spit::Spit,
];

/// The game with this name.
pub(crate) fn named(name: &str) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.name() == name)
}

/// The game whose inputs have this root element.
pub(crate) fn with_root(root: &str) -> Option<&'static dyn Game> {
    GAMES
        .iter()
        .copied()
        .find(|game| game.roots().contains(&root))
}

/// Checks an input of whichever game its root element belongs to.
pub(crate) fn read(root: &Element) -> Result<Arc<dyn Question>, Flaw> {
    match with_root(root.name()) {
        Some(game) => game.read(root),
        None => {
            let roots: Vec<_> = GAMES
                .iter()
                .flat_map(|game| game.roots())
                .copied()
                .collect();
            Err(root.unexpected("as the root", &roots))
        }
    }
}
