//! A second pile or player, which the drivers of classes use beside the one that a case is about.
//!
//! Only a few kinds of case have company, so that shared state costs those and not all. The Ruby
//! driver has the same in `company.rb`.

use super::input::{PileAction, PileInput, SoloInput};
use super::{Card, Pile, Player, Table};

/// How many misses the second player has counted when it goes out.
pub(super) const RIVALS_MISSES: usize = 4;

fn cards<const N: usize>(ranks: [u8; N]) -> [Card; N] {
    ranks.map(|rank| Card::new(rank).expect("these ranks exist"))
}

impl PileInput {
    /// The card that starts a second pile and the one played on it, if the case has company.
    pub fn company(&self) -> Option<[Card; 2]> {
        let is_play = |action: &PileAction| matches!(action, PileAction::Play(_));
        let ranks = if self.first.rank() < 7 {
            [9, 10]
        } else {
            [3, 4]
        };
        (!self.actions.iter().any(is_play)).then(|| cards(ranks))
    }
}

impl SoloInput {
    pub fn has_company(&self) -> bool {
        self.piles[0] == self.piles[1] && self.stock.is_empty()
    }
}

pub(super) fn use_another_pile<P: Pile>([first, next]: [Card; 2]) {
    P::new(first).play(next);
}

pub(super) fn use_another_player<P: Player>() {
    let mut table = Table::new(Vec::new(), Vec::new(), cards([7, 10]));
    P::new(cards([6, 2, 3, 4, 5]).to_vec()).play(&mut table);
}
