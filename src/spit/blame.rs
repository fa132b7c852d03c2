//! Which rule a wrong step most likely breaks.

use super::answer::{GameStep, PileStep, SoloEnd};
use super::decisions::RIGHT;
use super::input::{Action, GameInput, PileAction, PileInput, SoloInput};
use super::reference::Move;
use super::rules::{
    DRAW, FLIP, HAND_LIMIT, IN_HAND, NEW_SPIT, NO_WRAP, OUT_OF_SEQUENCE, OVER, REALLY_STUCK,
    SEQUENCE, SOLO_BLOCKED, SOLO_DRAW, SOLO_EITHER_PILE, SOLO_ORDER, SOLO_STUCK, STALEMATE,
    STUCK_LAPSES, STUCK_TWICE, WIN,
};
use super::table::is_wrap;
use super::{Card, Game, ReferenceGame, Side, Status, mutants};
use crate::Rule;
use crate::contract::Reason;

/// The suspect if it is one of the rules behind the step, or else the first of those.
pub(super) fn among(reason: &Reason, suspect: Option<&'static Rule>) -> Option<&'static Rule> {
    let suspect = suspect.filter(|rule| reason.rules.cites(rule));
    suspect.or(reason.rules.rules().first().copied())
}

pub(super) fn pile(
    input: &PileInput,
    expected: &PileStep,
    actual: &PileStep,
) -> Option<&'static Rule> {
    match (expected, actual) {
        // The refusal is right, so the fault is that something changed.
        (_, PileStep::Action { refused: true, .. }) => Some(&OUT_OF_SEQUENCE),
        (PileStep::End(expected), PileStep::End(actual)) => {
            let starts_at_a_new_spit = |&first| {
                expected.ends_with(actual) && input.actions.contains(&PileAction::NewSpit(first))
            };
            Some(if actual.len() > expected.len() {
                &OUT_OF_SEQUENCE
            } else if actual.first().is_some_and(starts_at_a_new_spit) {
                &NEW_SPIT
            } else {
                &SEQUENCE
            })
        }
        _ => None,
    }
}

/// A whole play has only its end to show. The piles tell where it first went astray, unless the
/// mutants that end in just this way all break other rules.
pub(super) fn solo(input: &SoloInput, actual: &SoloEnd) -> &'static Rule {
    let (player, expected) = input.play();
    let witnesses: Vec<_> = mutants::mistakes()
        .into_iter()
        .filter(|mistake| player.decided_by().contains(&mistake.rule))
        .filter(|mistake| input.end_deciding(mutants::making(&[mistake])).as_ref() == Some(actual))
        .map(|mistake| mistake.rule)
        .collect();
    let shown = first_stray_card(input, player.moves(), actual)
        .unwrap_or_else(|| leftover(&expected, actual));
    // The player's mistakes come after the pile's, which a `<pile>` shows better.
    match witnesses.last() {
        Some(last) if !witnesses.contains(&shown) => last,
        _ => shown,
    }
}

/// The rule behind the first card of the right play that is not in its place on the actual piles.
fn first_stray_card(input: &SoloInput, moves: &[Move], actual: &SoloEnd) -> Option<&'static Rule> {
    let mut heights = [1, 1];
    let mut tops = input.piles;
    let mut reserve = input.reserve.clone();
    for &made in moves {
        let (card, pile) = match made {
            Move::Flip(card) => (card, Side::One),
            Move::Play(card, pile) => (card, pile),
            Move::Draw(_) | Move::Miss(_) => continue,
        };
        let next_on = |pile: Side| {
            actual.piles[pile.index()]
                .get(heights[pile.index()])
                .copied()
        };
        if next_on(pile) != Some(card) {
            let (top, found) = (tops[pile.index()], next_on(pile));
            return Some(match found {
                Some(found) if reserve.last() == Some(&found) => &SOLO_STUCK,
                Some(found) if is_wrap(top, found) => &NO_WRAP,
                _ if made == Move::Flip(card) => &SOLO_STUCK,
                Some(found) if !RIGHT.follows(top, found) => &OUT_OF_SEQUENCE,
                _ if next_on(pile.other()) == Some(card) => &SOLO_EITHER_PILE,
                None if pile == Side::Two => &SOLO_EITHER_PILE,
                _ if was_drawn(card, moves) => &SOLO_DRAW,
                _ => &SOLO_ORDER,
            });
        }
        if made == Move::Flip(card) {
            reserve.pop();
        }
        heights[pile.index()] += 1;
        tops[pile.index()] = card;
    }
    None
}

fn was_drawn(card: Card, moves: &[Move]) -> bool {
    moves.contains(&Move::Draw(card))
}

/// The rule behind what differs when every card of the right play is in its place.
fn leftover(expected: &SoloEnd, actual: &SoloEnd) -> &'static Rule {
    let extra_card = Side::BOTH.into_iter().find_map(|pile| {
        let right = &expected.piles[pile.index()];
        Some((
            *right.last()?,
            *actual.piles[pile.index()].get(right.len())?,
        ))
    });
    match extra_card {
        _ if expected.reserve != actual.reserve => &SOLO_STUCK,
        Some((top, card)) if is_wrap(top, card) => &NO_WRAP,
        Some((top, card)) if !RIGHT.follows(top, card) => &OUT_OF_SEQUENCE,
        _ if expected.blocked => &SOLO_BLOCKED,
        Some(_) => &SOLO_EITHER_PILE,
        None if expected.stock != actual.stock => &SOLO_DRAW,
        None if actual.blocked => &SOLO_STUCK,
        None => &SOLO_ORDER,
    }
}

pub(super) fn game(
    input: &GameInput,
    step: usize,
    reason: &Reason,
    expected: &GameStep,
    actual: &GameStep,
) -> Option<&'static Rule> {
    let cited = |rules: &[&'static Rule]| rules.iter().copied().find(|r| reason.rules.cites(r));
    if expected.refused {
        let changed_something = actual.refused.then(|| cited(&[&OUT_OF_SEQUENCE]));
        return cited(&[&OVER]).or(changed_something.flatten());
    }
    let moment = Moment::at(input, step)?;
    match moment.action {
        Action::Play { player, pile, .. } if actual.refused && pile != player => Some(&IN_HAND),
        Action::Play { .. } if expected.tops != actual.tops => Some(&SEQUENCE),
        Action::Play { .. } if expected.hands != actual.hands => Some(&IN_HAND),
        Action::Play { .. } => cited(&[&WIN]),
        Action::Draw(_) if actual.refused => cited(&[&HAND_LIMIT]),
        Action::Draw(_) => Some(&DRAW),
        Action::Stuck(_) if actual.refused => cited(&[&STUCK_TWICE, &NO_WRAP, &FLIP]),
        Action::Stuck(_) => {
            let moved =
                |step: &GameStep| step.tops != moment.tops || step.status != Status::Playing;
            let miscounted = moment.ruling.filter(|_| moved(expected) != moved(actual));
            cited(&[&STUCK_TWICE])
                .or(miscounted)
                .or(cited(&[&STALEMATE, &FLIP]))
        }
    }
}

/// An action of a game, and what came before it.
struct Moment {
    action: Action,
    tops: [Card; 2],
    /// The last ruling on whose declaration stands. No step shows that, so deciding it otherwise
    /// comes to light only when a later flip is early or late.
    ruling: Option<&'static Rule>,
}

impl Moment {
    /// The moment of the action with this index, if there is one.
    fn at(input: &GameInput, step: usize) -> Option<Self> {
        let &action = input.actions.get(step)?;
        let mut game = ReferenceGame::new(input.deals.clone());
        let mut ruling = None;
        for earlier in &input.actions[..step] {
            earlier.apply(&mut game);
            let is_cited = |rule: &&Rule| game.decided_by().contains(rule);
            let rulings = [&STUCK_LAPSES, &STUCK_TWICE, &REALLY_STUCK];
            let until_now = ruling.filter(|_| !is_cited(&&NEW_SPIT));
            ruling = rulings.into_iter().find(is_cited).or(until_now);
        }
        let tops = Side::BOTH.map(|pile| game.top_card(pile));
        Some(Self {
            action,
            tops,
            ruling,
        })
    }
}
