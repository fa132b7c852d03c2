//! The list of games.

#[cfg(test)]
mod tests;

use crate::contract::Game;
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

/// The game that an input's root element belongs to.
pub(crate) fn of(root: &Element) -> Result<&'static dyn Game, Flaw> {
    with_root(root.name()).ok_or_else(|| {
        let roots = GAMES.iter().flat_map(|game| game.roots());
        root.unexpected("as the root", &Vec::from_iter(roots.copied()))
    })
}
