//! A whole game between players who cannot be trusted.

use std::iter::repeat_n;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::wire::FULL_HAND;
use super::{Board, Colour, Fault, PlayerCountError, ReferenceTurn, Score, Setup, Tile, Turn};
use super::{Outcome, Player, PlayerTurn, Standing};

/// Runs whole games: it shuffles, deals, hands out the turns and ranks the players.
///
/// ```
/// use testfest::ingenious::{Administrator, GreedyPlayer, RandomPlayer};
///
/// let outcome = Administrator::new(7).play(&mut [&mut GreedyPlayer, &mut RandomPlayer::new(1)])?;
/// assert_eq!(outcome.standings[0].rank, Some(1));
/// # Ok::<(), testfest::ingenious::PlayerCountError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Administrator(fastrand::Rng);

impl Administrator {
    /// An administrator whose shuffles, one for each game, follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Plays one game. The players sit, and take their turns, in the order given.
    ///
    /// # Errors
    ///
    /// Unless there are 2 to 6 players.
    pub fn play(&mut self, players: &mut [&mut dyn Player]) -> Result<Outcome, PlayerCountError> {
        let mut table = Table::deal(Board::new(players.len())?, self.shuffled_bag());
        let count = players.len();
        for (index, (player, seat)) in players.iter_mut().zip(&mut table.seats).enumerate() {
            seat.fault = guarded(|| player.start(count, index, &seat.hand)).err();
        }
        for index in (0..count).cycle() {
            if table.is_over() {
                break;
            }
            if table.seats[index].can_play() {
                table.seats[index].fault = table.take_turn(index, players[index]).err();
            }
        }
        let outcome = table.outcome();
        for player in players {
            // The game is over: a panic now changes nothing for anybody.
            let _ = guarded(|| player.finish(&outcome));
        }
        Ok(outcome)
    }

    fn shuffled_bag(&mut self) -> Vec<Tile> {
        let mut bag = full_bag();
        self.0.shuffle(&mut bag);
        bag
    }
}

/// Five of each tile of one colour, and six of each of two.
pub(super) fn full_bag() -> Vec<Tile> {
    let mut bag = Vec::new();
    for (index, &first) in Colour::ALL.iter().enumerate() {
        bag.extend(repeat_n(Tile(first, first), 5));
        for &second in &Colour::ALL[index + 1..] {
            bag.extend(repeat_n(Tile(first, second), 6));
        }
    }
    bag
}

struct Table {
    board: Board,
    bag: Vec<Tile>,
    seats: Vec<Seat>,
}

#[derive(Default)]
struct Seat {
    hand: Vec<Tile>,
    score: Score,
    fault: Option<Fault>,
}

impl Seat {
    fn can_play(&self) -> bool {
        self.fault.is_none() && !self.hand.is_empty()
    }
}

impl Table {
    fn deal(board: Board, mut bag: Vec<Tile>) -> Self {
        let seat = |_| Seat {
            hand: bag.drain(..FULL_HAND).collect(),
            ..Seat::default()
        };
        let seats = (0..board.players()).map(seat).collect();
        Self { board, bag, seats }
    }

    fn is_over(&self) -> bool {
        !self.seats.iter().any(Seat::can_play) || !self.board.has_room()
    }

    /// The turn is played on a copy, which a fault throws away.
    fn take_turn(&mut self, index: usize, player: &mut dyn Player) -> Result<(), Fault> {
        let scores: Vec<_> = self.seats.iter().map(|seat| seat.score).collect();
        let seat = &mut self.seats[index];
        let mut turn = ReferenceTurn::new(Setup {
            board: self.board.clone(),
            score: seat.score,
            hand: seat.hand.clone(),
            administrator: self.bag.clone(),
        });
        let mut fault = None;
        let returned = guarded(|| {
            player.play(&mut PlayerTurn {
                turn: &mut turn,
                scores: &scores,
                fault: &mut fault,
            });
        });
        // A player that unwraps a refusal is out for the refusal, not for the panic.
        fault.map_or(returned, Err)?;
        turn.end()?;
        (seat.score, seat.hand) = (turn.now.score, turn.now.hand);
        (self.board, self.bag) = (turn.now.board, turn.now.administrator.into());
        Ok(())
    }

    fn outcome(self) -> Outcome {
        let merit = |seat: &Seat| seat.fault.is_none().then(|| seat.score.lowest_first());
        let ahead_of = |seat| self.seats.iter().filter(|s| merit(s) > merit(seat)).count();
        let standings = self.seats.iter().map(|seat| Standing {
            rank: merit(seat).map(|_| ahead_of(seat) + 1),
            score: seat.score,
            fault: seat.fault.clone(),
        });
        Outcome {
            standings: standings.collect(),
            board: self.board,
        }
    }
}

/// Calls into a player. Nothing of the game's own is left half changed by a panic there.
fn guarded(call: impl FnOnce()) -> Result<(), Fault> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        match formatted.or(panic.downcast_ref::<&str>().copied()) {
            Some(message) => Fault::new(format!("the player panicked: {message}")),
            None => Fault::new("the player panicked"),
        }
    })
}
