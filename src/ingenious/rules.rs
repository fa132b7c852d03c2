//! The rules of a turn, and the ways in which a player can break them.

use super::{Cell, Fault, Tile};
use crate::Rule;

pub(super) static ON_BOARD: Rule = Rule::core(
    "ingenious.on-board",
    "Both cells of a placement must exist: `d` is at most `players` + 3, and `a` is below 6 × `d`, \
     or 0 at the centre. A position past the end of its ring does not wrap round.",
);
pub(super) static JOINED: Rule = Rule::core(
    "ingenious.joined",
    "The two cells of a placement must be neighbours.",
);
pub(super) static FREE: Rule = Rule::core(
    "ingenious.free",
    "A tile may cover neither a start cell nor any part of an earlier tile.",
);
pub(super) static TOUCHING: Rule = Rule::core(
    "ingenious.touching",
    "At least one half of a tile must lie next to a start cell or an earlier tile. Their colours \
     do not matter.",
);
pub(super) static OPENING: Rule = Rule::ruling(
    "ingenious.opening",
    "While the board has fewer tiles than the game has players, a tile must lie next to a start \
     cell that no tile lies next to yet. That goes for a bonus placement too.",
);
pub(super) static OWED: Rule = Rule::core(
    "ingenious.owed",
    "A turn begins with one placement owed. Placing a tile when none is owed any more is a fault.",
);
pub(super) static IN_HAND: Rule = Rule::core(
    "ingenious.in-hand",
    "Only a tile in the player's hand may be placed, and placing it takes one copy out of the hand.",
);
pub(super) static EITHER_WAY_ROUND: Rule = Rule::ruling(
    "ingenious.either-way-round",
    "A placement may name a tile's colours in the other order than the hand does. If the hand has \
     it both ways round, the copy in the placement's order is used.",
);
pub(super) static SCORE: Rule = Rule::core(
    "ingenious.score",
    "Each half of a placed tile scores in its own colour: a point for every cell, start cells \
     included, in the unbroken straight lines of that colour that lead away from it. The \
     direction of the other half is left out. A score has no upper limit.",
);
pub(super) static DRAW: Rule = Rule::core(
    "ingenious.draw",
    "An accepted placement is answered with the first tile that the administrator still has. That \
     tile joins the hand at once, so a bonus placement may use it.",
);
pub(super) static NO_TILES_LEFT: Rule = Rule::core(
    "ingenious.no-tiles-left",
    "When the administrator has no tile, an accepted placement is answered with `<false/>`, and \
     the turn carries on.",
);
pub(super) static BONUS: Rule = Rule::core(
    "ingenious.bonus",
    "For each colour that a placement lifts from under 18 points to 18 or more, one more placement \
     is owed, on top of any that are owed already. A bonus placement can earn bonuses itself.",
);
pub(super) static BONUS_ONCE: Rule = Rule::core(
    "ingenious.bonus-once",
    "A colour that had 18 points or more before a placement earns no bonus, whatever it scores.",
);
pub(super) static MUST_PLACE: Rule = Rule::core(
    "ingenious.must-place",
    "Stopping while a placement is owed and could be made is a fault: the answer ends in `<bad>`.",
);
pub(super) static NO_ACTIONS: Rule = Rule::ruling(
    "ingenious.no-actions",
    "A turn without any action is answered with `<bad>` if a tile could have been placed, and \
     otherwise with no step at all.",
);
pub(super) static EXCUSED: Rule = Rule::core(
    "ingenious.excused",
    "A player may stop with a placement owed if the hand is empty or no tile fits on the board. \
     Trying to place one all the same is a fault.",
);
pub(super) static FIRST_FAULT: Rule = Rule::core(
    "ingenious.first-fault",
    "A fault ends the turn. The answer keeps the results of the placements before it, has one \
     `<bad>` and no tile for the fault itself, and nothing for later actions.",
);

pub(super) static RULES: &[&Rule] = &[
    &ON_BOARD,
    &JOINED,
    &FREE,
    &TOUCHING,
    &OPENING,
    &OWED,
    &IN_HAND,
    &EITHER_WAY_ROUND,
    &SCORE,
    &DRAW,
    &NO_TILES_LEFT,
    &BONUS,
    &BONUS_ONCE,
    &MUST_PLACE,
    &NO_ACTIONS,
    &EXCUSED,
    &FIRST_FAULT,
];

/// What the reference has against an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Breach {
    #[error("the board has no cell {0}")]
    OffBoard(Cell),
    #[error("the two cells are not neighbours")]
    Apart,
    #[error("cell {0} is coloured already")]
    Taken(Cell),
    #[error("the tile touches no coloured cell")]
    Adrift,
    #[error("an opening tile must touch a start cell that no other tile touches")]
    Opening,
    #[error("the turn is over: no placement is owed")]
    NothingOwed,
    #[error("the hand has no tile {0}")]
    NotInHand(Tile),
    #[error("a placement is still owed")]
    StillOwed,
    #[error("the turn has ended in a fault")]
    AfterFault,
}

impl Breach {
    pub fn rule(self) -> &'static Rule {
        match self {
            Self::OffBoard(_) => &ON_BOARD,
            Self::Apart => &JOINED,
            Self::Taken(_) => &FREE,
            Self::Adrift => &TOUCHING,
            Self::Opening => &OPENING,
            Self::NothingOwed => &OWED,
            Self::NotInHand(_) => &IN_HAND,
            Self::StillOwed => &MUST_PLACE,
            Self::AfterFault => &FIRST_FAULT,
        }
    }

    pub fn fault(self) -> Fault {
        Fault::new(self.to_string())
    }
}
