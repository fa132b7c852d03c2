//! Valid turns, aimed at the edges of the rules.
//!
//! Proptest makes and shrinks a [`Plan`] of small wishes, any of which can be granted on any board.
//! The placements are chosen first. The score and the hand are then worked out backwards from
//! them, because a point too many or too few shows only if it makes or breaks a bonus.

mod odds;
mod plan;
mod spots;

use std::sync::OnceLock;

use proptest::strategy::{BoxedStrategy, Strategy};

use self::plan::{Aim, Ending, GAMES, Ground, Move, Plan, Source, Supply};
use super::decisions::RIGHT;
use super::scoring::BONUS_AT;
use super::wire::{FULL_HAND, Input};
use super::{Administrator, GreedyPlayer, Player, RandomPlayer};
use super::{Board, Colour, Placement, ReferenceTurn, Score, Setup, Tile, Turn};
use crate::rule::RulesInForce;
use crate::xml::{Element, MAX_NUMBER};

pub(super) fn turns(rules: &RulesInForce) -> BoxedStrategy<Element> {
    let plans = odds::plans(rules);
    plans.prop_map(|plan| plan.input().element()).boxed()
}

/// A move of the plan, as a legal placement.
struct Made {
    wish: Move,
    placement: Placement,
    points: Score,
}

impl Plan {
    fn input(&self) -> Input {
        let board = self.board();
        let made = self.make_moves(board.clone());
        let mut setup = Setup {
            board,
            score: self.score(&made),
            hand: Vec::new(),
            administrator: Vec::new(),
        };
        let mut actions: Vec<_> = made.iter().map(|made| made.placement).collect();
        let owed = owed_of(&setup, &actions);
        let length = match self.ending {
            Ending::AsOwed
            | Ending::Cascade
            | Ending::RunsDry
            | Ending::LivesOnDraws
            | Ending::BuildsUp
            | Ending::LastPlace
            | Ending::EndsTheOpening => owed,
            Ending::OneTooMany => owed + 1,
            Ending::OneTooFew => owed.saturating_sub(1).max(1),
            Ending::NoActions | Ending::NoRoom => 0,
            Ending::Slip { plays_on, .. } => owed + usize::from(plays_on),
        };
        actions.truncate(length);
        self.deal(&mut setup, &made[..actions.len()]);
        let mut input = Input { setup, actions };
        if let Ending::Slip {
            slip, from_last, ..
        } = self.ending
        {
            let index = owed.saturating_sub(1 + from_last);
            spots::commit(slip, self.spot, &mut input, index);
        }
        input
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.players).expect("a plan has 2 to 6 players");
        match &self.ground {
            Ground::Grown { opened, tiles } => {
                for index in 0..self.players.min(*opened) {
                    spots::grow(&mut board, self.openings[index]);
                }
                for &wish in tiles {
                    spots::grow(&mut board, wish);
                }
            }
            &Ground::Played { game, tiles_left } => {
                let whole = played(self.players, game);
                let count = whole.placements().len();
                let kept = tiles_left.map_or(count, |left| count - 1 - left % count);
                whole.tiles().take(kept).for_each(|tile| board.put(tile));
            }
            &Ground::Filled { gap } => {
                for &wish in &self.openings[..self.players] {
                    spots::grow(&mut board, wish);
                }
                spots::fill(&mut board, gap);
            }
        }
        board
    }

    /// As many of the moves as the board has room for.
    fn make_moves(&self, mut board: Board) -> Vec<Made> {
        let mut made: Vec<Made> = Vec::new();
        for &wish in &self.moves {
            let used = made.iter().flat_map(|made| made.placement.halves());
            let used: Vec<_> = used.map(|(_, colour)| colour).collect();
            let Some(mut placement) = spots::choose(&board, wish.spot, &used) else {
                break;
            };
            if let (Source::Copy, Some(last)) = (wish.source, made.last()) {
                placement.tile = last.placement.tile;
            }
            let halves = RIGHT.check(&board, placement).expect("the spot is legal");
            let points = RIGHT.new_score(Score::default(), &RIGHT.lines(&board, halves));
            board.put(halves);
            made.push(Made {
                wish,
                placement,
                points,
            });
        }
        made
    }

    /// Gives each colour the points that the first move to score in it aims for.
    fn score(&self, made: &[Made]) -> Score {
        let mut score = Score::default();
        for colour in Colour::ALL {
            let first = made.iter().find(|made| made.points[colour] > 0);
            let (aim, points) = match first {
                Some(made) => {
                    let half = usize::from(made.placement.tile.0 != colour);
                    (made.wish.aims[half], made.points[colour])
                }
                None => (self.idle, 0),
            };
            score[colour] = match aim {
                Aim::Nothing => 0,
                Aim::JustShort => (BONUS_AT - 1).saturating_sub(points),
                Aim::Exactly => BONUS_AT.saturating_sub(points),
                Aim::Beyond => BONUS_AT - 1,
                Aim::HadItJust => BONUS_AT,
                Aim::HadItLongAgo => MAX_NUMBER,
            };
        }
        score
    }

    /// Puts each tile to be placed in the hand, or where it will be drawn in time.
    fn deal(&self, setup: &mut Setup, made: &[Made]) {
        let supply = match self.supply {
            Supply::None => 0,
            Supply::RunsOut => made.len().saturating_sub(1),
            Supply::Plenty => made.len() + 2,
        };
        let filler = |index| Tile(self.filler.0, Colour::ALL[index % 6]);
        setup.administrator = (0..supply).map(filler).collect();
        for (index, made) in made.iter().enumerate() {
            let tile = made.placement.tile;
            let tile = if made.wish.turned {
                tile.flipped()
            } else {
                tile
            };
            match made.wish.source {
                Source::Drawn if (1..=supply).contains(&index) => {
                    setup.administrator[index - 1] = tile;
                }
                _ => setup.hand.push(tile),
            }
        }
        if self.has_spare || setup.hand.is_empty() {
            setup.hand.insert(0, self.filler);
        }
        if self.has_spare && self.is_full {
            setup.hand.resize(FULL_HAND, self.filler);
        }
        setup.hand.truncate(FULL_HAND);
    }
}

/// How many of these legal placements are owed, one after the other.
fn owed_of(setup: &Setup, placements: &[Placement]) -> usize {
    let hand = placements.iter().map(|placement| placement.tile).collect();
    let mut turn = ReferenceTurn::new(Setup {
        hand,
        ..setup.clone()
    });
    let is_accepted = |placement: &&Placement| turn.place(**placement).is_ok();
    placements.iter().take_while(is_accepted).count()
}

/// The final board of a whole game, which is played when it is first asked for.
fn played(players: usize, game: usize) -> &'static Board {
    static BOARDS: [[OnceLock<Board>; GAMES]; 5] =
        [const { [const { OnceLock::new() }; GAMES] }; 5];
    BOARDS[players - 2][game].get_or_init(|| {
        let seed = (players * GAMES + game) as u64;
        let mut random: Vec<_> = (0..players as u64).map(RandomPlayer::new).collect();
        let mut seats: Vec<_> = random.iter_mut().map(|p| p as &mut dyn Player).collect();
        // One greedy player is enough to make long lines, and takes most of the time.
        let mut greedy = GreedyPlayer;
        seats[0] = &mut greedy;
        let outcome = Administrator::new(seed).play(&mut seats);
        outcome.expect("a plan has 2 to 6 players").board
    })
}
