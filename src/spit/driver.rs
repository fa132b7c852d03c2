//! Plays inputs against any implementation of the traits.

use super::answer::{GameStep, PileStep, SoloEnd, sorted};
use super::company::RIVALS_MISSES;
use super::decisions::{Decisions, FULL_HAND, MISSES_TO_BE_STUCK, RIGHT};
use super::input::{Action, GameInput, MOST_CARDS, PileAction, PileInput, SoloInput};
use super::{Card, Game, Pile, Player, ReferencePlayer, Side, Table};
use crate::xml::Element;

/// Twice the longest right play, in which each round plays a card or counts towards a flip.
const MOST_ROUNDS: usize = 2 * (FULL_HAND + MOST_CARDS + MISSES_TO_BE_STUCK * (MOST_CARDS + 1));

impl PileAction {
    /// Whether the pile accepted it.
    pub fn apply(self, pile: &mut impl Pile) -> bool {
        match self {
            Self::Play(card) => pile.play(card),
            Self::NewSpit(card) => {
                pile.new_spit(card);
                true
            }
        }
    }
}

impl PileInput {
    /// The pile's `<results>`. `watch` sees it after each action.
    pub fn drive<P: Pile>(&self, pile: P, watch: impl FnMut(PileAction, &P)) -> Element {
        self.drive_in_company(pile, |_, _| (), watch)
    }

    /// The same, where a case with company has it `meet` another pile before each look at it.
    pub fn drive_in_company<P: Pile>(
        &self,
        mut pile: P,
        meet: impl Fn(&mut P, [Card; 2]),
        mut watch: impl FnMut(PileAction, &P),
    ) -> Element {
        let company = self.company();
        let meet = |pile: &mut P| company.into_iter().for_each(|other| meet(pile, other));
        let mut steps = Vec::with_capacity(self.actions.len() + 1);
        for &action in &self.actions {
            let refused = !action.apply(&mut pile);
            meet(&mut pile);
            let top = pile.top_card();
            steps.push(PileStep::Action { top, refused });
            watch(action, &pile);
        }
        meet(&mut pile);
        steps.push(PileStep::End(pile.cards()));
        Element::results(steps.iter().map(PileStep::write))
    }
}

/// Lets the player play, and reports what is left. One who stops early shows cards still in hand.
pub(super) fn drive_player(player: &mut impl Player, mut table: Table) -> SoloEnd {
    player.play(&mut table);
    SoloEnd {
        blocked: table.is_blocked(),
        hand: sorted(player.hand()),
        stock: table.stock().to_vec(),
        reserve: table.reserve().to_vec(),
        piles: Side::BOTH.map(|pile| table.pile(pile).cards()),
    }
}

impl SoloInput {
    /// The reference player after the play, and how it ended.
    pub fn play(&self) -> (ReferencePlayer, SoloEnd) {
        self.play_deciding(RIGHT)
    }

    /// How the play ends with these decisions, if it does.
    pub fn end_deciding(&self, decisions: Decisions) -> Option<SoloEnd> {
        let (player, end) = self.play_deciding(decisions);
        player.has_stopped().then_some(end)
    }

    pub fn play_deciding(&self, decisions: Decisions) -> (ReferencePlayer, SoloEnd) {
        let input = self.clone();
        let table = Table::deciding(decisions, input.stock, input.reserve, input.piles);
        let mut player = ReferencePlayer::deciding(decisions, input.hand, MOST_ROUNDS);
        if self.has_company() {
            player.rivals_misses = RIVALS_MISSES;
        }
        let end = drive_player(&mut player, table);
        (player, end)
    }
}

impl Action {
    /// Whether the game accepted it.
    pub fn apply(self, game: &mut impl Game) -> bool {
        match self {
            Self::Play { player, card, pile } => game.play(player, card, pile),
            Self::Draw(player) => game.draw(player),
            Self::Stuck(player) => game.stuck(player),
        }
    }
}

impl GameInput {
    /// The game's `<results>`. `watch` sees it after each action.
    pub fn drive<G: Game>(&self, mut game: G, mut watch: impl FnMut(Action, &G)) -> Element {
        Element::results(self.actions.iter().map(|&action| {
            let refused = !action.apply(&mut game);
            watch(action, &game);
            let step = GameStep {
                status: game.status(),
                tops: Side::BOTH.map(|pile| game.top_card(pile)),
                hands: Side::BOTH.map(|player| sorted(game.hand(player))),
                refused,
            };
            step.write()
        }))
    }
}
