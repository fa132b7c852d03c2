//! Eliminate, a solitaire dice game.
//!
//! The numbers 1 to 12 start open. After each roll of two dice the player eliminates either their
//! sum or both faces, until a roll allows neither. The score is the sum of what is still open.
//!
//! ```
//! use testfest::eliminate::{Engine, ReferenceDice, ReferenceEngine, State};
//!
//! let mut game = ReferenceEngine::new(Box::new(ReferenceDice::seeded(7)));
//! game.reset();
//! game.roll();
//! let [first, second] = game.faces();
//! assert!(game.select(13).is_err());
//!
//! game.select(first + second)?;
//! assert_eq!(game.state(), State::Ready);
//! assert_eq!(game.score(), 78 - first - second);
//! assert_eq!(game.decided_by()[0].name(), "eliminate.sum");
//! # Ok::<(), testfest::eliminate::InvalidSelection>(())
//! ```
//!
//! To check types of your own, implement [`Engine`], [`Entry`] or [`Dice`], and name them to
//! [`engine`], [`entry`] or [`dice`].

mod decisions;
mod driver;
mod explorer;
mod generator;
mod helpers;
mod interface;
mod mutants;
mod picture;
mod position;
mod readings;
mod reference;
mod rules;
#[cfg(test)]
mod tests;
mod tour;
mod wire;

use std::sync::Arc;

use proptest::strategy::BoxedStrategy;

pub use helpers::{ReferenceDice, ReferenceEntry};
pub use interface::{Dice, Engine, Entry, InvalidSelection, State};
pub use reference::ReferenceEngine;

use crate::contract::{Game, Question, Tour};
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::xml::{Element, Flaw};
use crate::{Implementation, Rule};
use wire::{DiceTrial, EntryScript, Script};

/// Your [`Engine`], ready to answer `<eliminate>` inputs with scripted dice.
pub fn engine<T: Engine>() -> Implementation {
    Implementation {
        root: "eliminate",
        answer: |root| {
            Ok(driver::play_engine(
                T::new,
                Script::read(root)?.actions(),
                |_| T::new(driver::idle_dice()).reset(),
                |_, _| {},
            ))
        },
    }
}

/// Your [`Entry`], ready to answer `<entry>` inputs.
pub fn entry<T: Entry>() -> Implementation {
    Implementation {
        root: "entry",
        answer: |root| {
            let EntryScript { value, actions } = EntryScript::read(root)?;
            Ok(driver::play_entry(T::new(value), &actions, |_, _| {}))
        },
    }
}

/// Your [`Dice`], ready to answer `<dice>` inputs. Their [`Default`] is a new pair.
pub fn dice<T: Dice + Default>() -> Implementation {
    Implementation {
        root: "dice",
        answer: |root| {
            let DiceTrial { rolls } = DiceTrial::read(root)?;
            Ok(driver::play_dice(T::default(), rolls, |dice| dice.faces()))
        },
    }
}

pub(crate) struct Eliminate;

impl Game for Eliminate {
    fn name(&self) -> &'static str {
        "eliminate"
    }

    fn roots(&self) -> &'static [&'static str] {
        &["eliminate", "entry", "dice"]
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::ALL
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        mutants::mistakes()
    }

    fn readings(&self) -> Vec<&'static Mistake> {
        mutants::readings()
    }

    fn read(&self, root: &Element) -> Result<Arc<dyn Question>, Flaw> {
        Ok(match root.name() {
            "entry" => Arc::new(EntryScript::read(root)?),
            "dice" => Arc::new(DiceTrial::read(root)?),
            _ => Arc::new(Script::read(root)?),
        })
    }

    fn generator(&self, root: &str, rules: &RulesInForce) -> BoxedStrategy<Element> {
        match root {
            "entry" => generator::entry(rules),
            "dice" => generator::dice(),
            _ => generator::engine(rules),
        }
    }

    fn tour(&self, rules: &RulesInForce) -> Option<Tour> {
        Some(tour::tour(rules))
    }
}
