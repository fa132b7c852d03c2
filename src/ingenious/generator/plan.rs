//! What a generated turn should be like. Every choice shrinks towards the one listed first.

use crate::ingenious::{Colour, Tile};

/// How many whole games are kept for each size of board.
pub(super) const GAMES: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub players: usize,
    pub ground: Ground,
    pub openings: [Spot; 6],
    /// Only as many are used as the ending asks for.
    pub moves: Vec<Move>,
    pub ending: Ending,
    /// Where a slip is looked for.
    pub spot: Spot,
    /// For the colours that no move scores in.
    pub idle: Aim,
    pub supply: Supply,
    /// A tile that no move needs.
    pub filler: Tile,
    pub has_spare: bool,
    /// Whether a hand with a spare is filled up with more.
    pub is_full: bool,
}

/// Where the board comes from.
#[derive(Clone, Debug)]
pub(super) enum Ground {
    /// Up to `opened` opening tiles, then these.
    Grown { opened: usize, tiles: Vec<Spot> },
    /// A whole game, or one without its last tile and so many before that.
    Played {
        game: usize,
        tiles_left: Option<usize>,
    },
    /// Full but for the place of its last tile, and one more place, which is wished for.
    Filled { gap: Spot },
}

/// A wish for a legal placement: from a coloured cell, straight on to the first empty one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub region: Region,
    /// Which coloured cell, counted from the newest.
    pub anchor: usize,
    /// Sixths of a turn, from the way to the centre and from there on to the second half.
    pub heading: usize,
    pub bend: usize,
    pub paints: [Paint; 2],
    /// Whether the placement names the far half first.
    pub backwards: bool,
}

/// A part of the board to prefer, if a tile fits there.
#[derive(Clone, Copy, Debug)]
pub(super) enum Region {
    Anywhere,
    Centre,
    Rim,
    /// Where the last position of a ring meets the first.
    Seam,
    /// Next to two colours.
    Junction,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Paint {
    /// The colour of a neighbour, so that it scores.
    Near,
    /// A colour that this turn has not used yet, a neighbour's if it can be, so that bonuses pile up.
    Fresh,
    /// A colour in line with the cell, but behind a gap or another colour.
    Far,
    Fixed(Colour),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub spot: Spot,
    pub aims: [Aim; 2],
    pub source: Source,
    /// Whether the player has the tile the other way round.
    pub turned: bool,
}

/// Where a move takes a colour, with regard to the bonus.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    Nothing,
    JustShort,
    Exactly,
    Beyond,
    HadItJust,
    HadItLongAgo,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Hand,
    Drawn,
    /// A second copy of the tile before.
    Copy,
}

/// How many tiles the administrator has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Supply {
    None,
    RunsOut,
    Plenty,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    AsOwed,
    /// As owed, with as many bonuses as can be had.
    Cascade,
    OneTooMany,
    OneTooFew,
    NoActions,
    /// No actions on the last board of a game.
    NoRoom,
    /// A bonus that is not placed, with just one place for it.
    LastPlace,
    EndsTheOpening,
    /// Two bonuses, with a tile for only one.
    RunsDry,
    /// Two bonuses, each placed with the tile just drawn.
    LivesOnDraws,
    /// A chain of bonuses, each scored from the tile before.
    BuildsUp,
    /// One of the owed placements is spoilt.
    Slip {
        slip: Slip,
        from_last: usize,
        plays_on: bool,
    },
}

/// A way to break just one rule, and only just.
#[derive(Clone, Copy, Debug)]
pub(super) enum Slip {
    NotHeld,
    NotDrawnYet,
    PlacedTwice,
    TurnedAndPlacedTwice,
    OverTheRim,
    PastTheRing,
    FarAway,
    SameCell,
    Diagonal,
    OnATile,
    OnTheLastTile,
    OnAStartCell,
    Adrift,
    SharedStart,
}

impl Plan {
    /// Some endings need a turn that chance alone would seldom give.
    pub fn prepare_ending(&mut self) {
        match self.ending {
            Ending::Cascade => {
                self.moves.resize(6, self.moves[0]);
                for wish in &mut self.moves {
                    wish.spot.region = Region::Junction;
                    wish.spot.paints = [Paint::Fresh; 2];
                    wish.aims = [Aim::Beyond; 2];
                }
            }
            // The bonus is the first tile after the opening.
            Ending::EndsTheOpening => {
                let (opened, tiles) = (self.players - 1, Vec::new());
                self.ground = Ground::Grown { opened, tiles };
                self.moves[0].spot.paints = [Paint::Near; 2];
                self.moves[0].aims = [Aim::Exactly; 2];
            }
            Ending::NoRoom => {
                let game = self.spot.anchor % GAMES;
                self.ground = Ground::Played {
                    game,
                    tiles_left: None,
                };
            }
            Ending::LastPlace => {
                let regions = [Region::Centre, Region::Rim, Region::Centre, Region::Seam];
                let gap = Spot {
                    region: regions[(self.spot.anchor + self.spot.heading) % regions.len()],
                    ..self.spot
                };
                self.ground = Ground::Filled { gap };
                self.moves.truncate(1);
                self.moves[0].spot.region = Region::Junction;
                self.moves[0].spot.paints = [Paint::Near; 2];
                self.moves[0].aims = [Aim::Exactly; 2];
                self.has_spare = true;
            }
            Ending::RunsDry | Ending::LivesOnDraws => {
                self.has_spare = false;
                self.moves.resize(3, self.moves[1]);
                for wish in &mut self.moves {
                    wish.aims = [Aim::Nothing; 2];
                    wish.source = Source::Drawn;
                }
                self.moves[0].spot.region = Region::Junction;
                self.moves[0].spot.paints = [Paint::Fresh; 2];
                self.moves[0].aims = [Aim::Beyond; 2];
                self.supply = Supply::Plenty;
                if matches!(self.ending, Ending::RunsDry) {
                    self.supply = Supply::None;
                    self.moves.truncate(2);
                }
            }
            Ending::BuildsUp => {
                self.moves.resize(3, self.moves[1]);
                for wish in &mut self.moves {
                    wish.spot.region = Region::Anywhere;
                    wish.spot.anchor = 0;
                    wish.spot.paints = [Paint::Near, Paint::Fresh];
                    wish.aims = [Aim::Exactly; 2];
                }
            }
            Ending::Slip {
                slip: Slip::SharedStart,
                ..
            } => {
                // The last opening tile is the one spoilt, as the first action or as a bonus.
                let count = if self.has_spare { 2 } else { 1 };
                let (opened, tiles) = (self.players - count, Vec::new());
                self.ground = Ground::Grown { opened, tiles };
                self.moves.truncate(count);
                self.moves[0].spot.paints = [Paint::Near; 2];
                self.moves[0].aims = [Aim::Exactly; 2];
            }
            Ending::Slip {
                slip: slip @ (Slip::PlacedTwice | Slip::TurnedAndPlacedTwice),
                ..
            } => {
                self.moves[0].turned = matches!(slip, Slip::TurnedAndPlacedTwice);
                self.moves[0].spot.paints = [Paint::Near, Paint::Fresh];
                self.moves[0].aims = [Aim::Exactly; 2];
            }
            _ => {}
        }
    }
}
