//! One turn of Ingenious, and whole games made of such turns. `docs/ingenious.md` has the rules.
//!
//! Implement [`Turn`] and hand [`turn`] to the harness to have your type checked, or implement
//! [`Player`] and let an [`Administrator`] seat it. [`ReferenceTurn`] is the kit's own turn:
//!
//! ```
//! use testfest::ingenious::Colour::{Blue, Red};
//! use testfest::ingenious::{Board, Cell, Placement, ReferenceTurn, Score, Setup, Tile, Turn};
//!
//! let mut score = Score::default();
//! score[Blue] = 17;
//! let mut turn = ReferenceTurn::new(Setup {
//!     board: Board::new(2)?,
//!     score,
//!     hand: vec![Tile(Blue, Red)],
//!     administrator: vec![Tile(Red, Red)],
//! });
//!
//! // Blue lies next to the blue start cell, reaches 18, and so owes a bonus placement.
//! let cells = [Cell::new(4, 0), Cell::new(3, 0)];
//! let drawn = turn.place(Placement { tile: Tile(Blue, Red), cells })?;
//! assert_eq!(drawn, Some(Tile(Red, Red)));
//! assert_eq!(turn.score()[Blue], 18);
//!
//! assert!(turn.end().is_err());
//! assert_eq!(turn.decided_by()[0].name(), "ingenious.must-place");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod administrator;
mod blame;
mod board;
mod decisions;
mod driver;
mod generator;
mod hex;
mod interface;
mod mutants;
mod picture;
mod pieces;
mod placing;
mod player;
mod position;
mod question;
mod reference;
mod rules;
mod scoring;
mod story;
mod strategies;
#[cfg(test)]
mod tests;
mod wire;

use std::sync::Arc;

use proptest::strategy::BoxedStrategy;

pub use self::administrator::Administrator;
pub use self::board::{Board, PlayerCountError};
pub use self::interface::{Setup, Turn};
pub use self::pieces::{Cell, Colour, Fault, Placement, Score, Tile};
pub use self::player::{Outcome, Player, PlayerTurn, Standing};
pub use self::reference::ReferenceTurn;
pub use self::strategies::{GreedyPlayer, RandomPlayer};
use self::wire::Input;
use crate::contract::{Game, Question};
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::xml::{Element, Flaw};
use crate::{Implementation, Rule};

/// Your [`Turn`], ready to answer `<turn>` inputs.
pub fn turn<T: Turn>() -> Implementation {
    Implementation {
        root: wire::ROOT,
        answer: |root| {
            let Input { setup, actions } = Input::read(root)?;
            Ok(wire::results(&driver::play(&mut T::new(setup), &actions)))
        },
    }
}

pub(crate) struct Ingenious;

impl Game for Ingenious {
    fn name(&self) -> &'static str {
        "ingenious"
    }

    fn roots(&self) -> &'static [&'static str] {
        &[wire::ROOT]
    }

    fn rules(&self) -> &'static [&'static Rule] {
        rules::RULES
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        mutants::mistakes()
    }

    fn readings(&self) -> Vec<&'static Mistake> {
        mutants::readings()
    }

    fn read(&self, root: &Element) -> Result<Arc<dyn Question>, Flaw> {
        Ok(Arc::new(Input::read(root)?))
    }

    fn generator(&self, _root: &str, rules: &RulesInForce) -> BoxedStrategy<Element> {
        generator::turns(rules)
    }
}
