//! Spit, the card game also called Speed: a [`Pile`], a simple [`Player`] and a [`Game`] for two.
//!
//! Each trait has a reference, which says what rules decided its last action:
//!
//! ```
//! use testfest::spit::{Card, Pile, ReferencePile};
//!
//! let queen = Card::new(12).unwrap();
//! let mut pile = ReferencePile::new(queen);
//! assert!(pile.play(Card::KING));
//! assert!(!pile.play(Card::ACE));
//! assert_eq!(pile.decided_by()[0].name(), "spit.no-wrap");
//! assert_eq!(pile.cards(), [queen, Card::KING]);
//! ```
//!
//! To test types of your own, implement the traits and name the types to [`pile`], [`solo`] and
//! [`game`], as `examples/own_types` does. The rules and the wire format are in `docs/spit.md`.

mod answer;
mod blame;
mod company;
mod decisions;
mod driver;
mod generator;
mod input;
mod interface;
mod mutants;
mod picture;
mod reference;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod wire;
mod working;

use std::sync::Arc;

use proptest::strategy::{BoxedStrategy, Strategy};

use self::input::{GameInput, PileInput, SoloInput};
pub use self::interface::{Card, Deal, Game, Pile, Side, Status};
pub use self::reference::{ReferenceGame, ReferencePlayer};
pub use self::table::{Player, ReferencePile, Table};
use crate::contract::{self, Question};
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::xml::{Element, Flaw};
use crate::{Implementation, Rule};

/// Your [`Pile`], ready to answer the `<pile>` cases.
pub fn pile<P: Pile>() -> Implementation {
    Implementation {
        root: "pile",
        answer: |root| {
            let input = PileInput::read(root)?;
            let meet = |_: &mut P, other| company::use_another_pile::<P>(other);
            Ok(input.drive_in_company(P::new(input.first), meet, |_, _| ()))
        },
    }
}

/// Your [`Player`], ready to answer the `<solo>` cases.
pub fn solo<P: Player>() -> Implementation {
    Implementation {
        root: "solo",
        answer: |root| {
            let input = SoloInput::read(root)?;
            let mut player = P::new(input.hand.clone());
            if input.has_company() {
                company::use_another_player::<P>();
            }
            let table = Table::new(input.stock, input.reserve, input.piles);
            Ok(driver::drive_player(&mut player, table).results())
        },
    }
}

/// Your [`Game`], ready to answer the `<spit>` cases.
pub fn game<G: Game>() -> Implementation {
    Implementation {
        root: "spit",
        answer: |root| {
            let input = GameInput::read(root)?;
            Ok(input.drive(G::new(input.deals.clone()), |_, _| ()))
        },
    }
}

/// The contract.
pub(crate) struct Spit;

impl contract::Game for Spit {
    fn name(&self) -> &'static str {
        "spit"
    }

    fn roots(&self) -> &'static [&'static str] {
        &["pile", "solo", "spit"]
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
            "pile" => Arc::new(PileInput::read(root)?),
            "solo" => Arc::new(SoloInput::read(root)?),
            _ => Arc::new(GameInput::read(root)?),
        })
    }

    fn generator(&self, root: &str, rules: &RulesInForce) -> BoxedStrategy<Element> {
        match root {
            "pile" => written(generator::pile(rules)),
            "solo" => written(generator::solo(rules)),
            _ => written(generator::game(rules)),
        }
    }
}

fn written(inputs: impl Strategy<Value: Question> + 'static) -> BoxedStrategy<Element> {
    inputs.prop_map(|input| input.write()).boxed()
}
