//! Which rule a wrong step most likely breaks.

use super::answer::{GameStep, PileStep, SoloEnd};
use super::decisions::RIGHT;
use super::input::{Action, GameInput, PileAction, PileInput, SoloInput};
use super::reference::Move;
use super::rules::*;
use super::table::{is_about_zero, is_wrap};
use super::{Card, Game, Pile, ReferenceGame, ReferencePile, Side, Status, mutants};
use crate::Rule;
use crate::contract::Reason;

/// The suspect if it is one of the rules behind the step, or else the first of those.
pub(super) fn among(reason: &Reason, suspect: Option<&'static Rule>) -> Option<&'static Rule> {
    let suspect = suspect.filter(|rule| reason.rules.cites(rule));
    suspect.or(reason.rules.rules().first().copied())
}

pub(super) fn pile(
    input: &PileInput,
    step: usize,
    reason: &Reason,
    expected: &PileStep,
    actual: &PileStep,
) -> Option<&'static Rule> {
    let shows = |[first, next]: [Card; 2]| match actual {
        PileStep::Action { top, .. } => *top == next,
        PileStep::End(cards) => cards.ends_with(&[first, next]),
    };
    if input.company().is_some_and(shows) {
        return Some(&OWN_STATE);
    }
    let suspect = match (expected, actual) {
        // The refusal is right, so the fault is that something changed.
        (PileStep::Action { refused: true, .. }, PileStep::Action { refused: true, .. }) => {
            Some(&OUT_OF_SEQUENCE)
        }
        (
            PileStep::Action {
                refused: should, ..
            },
            PileStep::Action { refused, .. },
        ) if should != refused => {
            return remembered(input, step, reason, *refused).or(among(reason, None));
        }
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
    };
    among(reason, suspect)
}

/// The rule of the action before a play, if the wrong verdict on the play is right for the card that
/// this action should have left or made the one to follow.
fn remembered(
    input: &PileInput,
    step: usize,
    reason: &Reason,
    refused: bool,
) -> Option<&'static Rule> {
    let [earlier @ .., before, PileAction::Play(card)] = input.actions.get(..=step)? else {
        return None;
    };
    let mut pile = ReferencePile::new(input.first);
    earlier
        .iter()
        .for_each(|action| _ = action.apply(&mut pile));
    let (followed, rule) = match *before {
        PileAction::NewSpit(_) => (pile.top_card(), &NEW_SPIT),
        PileAction::Play(offered) if !pile.play(offered) => (offered, &OUT_OF_SEQUENCE),
        PileAction::Play(_) => return None,
    };
    let is_open = reason.rules.cites(&NO_WRAP) || reason.rules.cites(&ZERO);
    (!is_open && RIGHT.follows(followed, *card) != refused).then_some(rule)
}

/// A whole play has only its end to show. The piles tell where it first went astray, unless the
/// mutants that end in just this way all break other rules.
///
/// A player who is given right piles can end as one with faulty piles does. So a pile's rule is
/// blamed only if the piles show it, or no player's mistake ends so.
pub(super) fn solo(input: &SoloInput, actual: &SoloEnd) -> &'static Rule {
    let (player, expected) = input.play();
    let is_one_pile = actual.piles[0] == actual.piles[1] && expected.piles[0] != expected.piles[1];
    let is_untouched =
        actual.piles.iter().all(|pile| pile.len() == 1) && actual.reserve == input.reserve;
    if is_one_pile && input.piles[0] != input.piles[1] {
        return &OWN_STATE;
    }
    let mut witnesses: Vec<_> = mutants::mistakes()
        .into_iter()
        .filter(|mistake| player.decided_by().contains(&mistake.rule) || *mistake.rule == OWN_STATE)
        .filter(|mistake| input.end_deciding(mutants::making(&[mistake])).as_ref() == Some(actual))
        .map(|mistake| mistake.rule)
        .collect();
    let is_the_players =
        |rule: &&Rule| [&SOLO_ORDER, &SOLO_EITHER_PILE, &SOLO_DRAW, &SOLO_STUCK].contains(rule);
    if witnesses.iter().any(is_the_players) {
        witnesses.retain(|rule| ![&SEQUENCE, &OUT_OF_SEQUENCE, &NEW_SPIT].contains(rule));
        witnesses.sort_by_key(is_the_players);
    }
    let shown = first_stray_card(input, player.moves(), actual)
        .unwrap_or_else(|| leftover(&expected, actual));
    match witnesses.last() {
        Some(last) if !witnesses.contains(&shown) => last,
        // It has played the second player's hand, or at that player's table.
        None if input.has_company() && is_untouched => &OWN_STATE,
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
                Some(found) if is_about_zero(top, found) && !RIGHT.follows(top, found) => &ZERO,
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
        Some((top, card)) if is_about_zero(top, card) && !RIGHT.follows(top, card) => &ZERO,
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
    let action = *input.actions.get(step)?;
    let is_spared = |side: Side| match action {
        Action::Play { pile, .. } => pile != side,
        Action::Draw(_) => true,
        Action::Stuck(_) => !reason.rules.cites(&NEW_SPIT),
    };
    let has_changed = |side: Side| expected.tops[side.index()] != actual.tops[side.index()];
    let is_dragged_along = |side| is_spared(side) && has_changed(side);
    let is_overwritten =
        step == 0 && has_changed(Side::One) && actual.tops[0] == input.deals[1].pile;
    if actual.tops[0] == actual.tops[1]
        && (is_overwritten || Side::BOTH.into_iter().any(is_dragged_along))
    {
        return Some(&OWN_STATE);
    }
    let has_ended_early = expected.status == Status::Playing && actual.status != Status::Playing;
    if has_ended_early && reason.rules.cites(&STALEMATE) {
        return Some(&STALEMATE);
    }
    if expected.refused {
        let has_lost_the_win = expected.status != actual.status && reason.rules.cites(&WIN);
        return match actual.refused {
            _ if has_lost_the_win => Some(&WIN),
            true => cited(&[&OVER, &OUT_OF_SEQUENCE, &FLIP, &DRAW]),
            false => cited(&[&OVER]),
        };
    }
    match action {
        Action::Play { .. } if actual.refused && reason.rules.cites(&ZERO) => Some(&ZERO),
        Action::Play { player, pile, .. } if actual.refused && pile != player => Some(&IN_HAND),
        Action::Play { .. } if expected.tops != actual.tops => Some(&SEQUENCE),
        Action::Play { .. } if expected.hands != actual.hands => Some(&IN_HAND),
        Action::Play { .. } => cited(&[&WIN]),
        Action::Draw(player) if actual.refused => {
            let has_played = |earlier: &Action| matches!(earlier, Action::Play { player: by, .. } if *by == player);
            let has_made_room = input.actions[..step].iter().any(has_played);
            cited(&[&HAND_LIMIT]).or(has_made_room.then_some(&HAND_LIMIT))
        }
        Action::Draw(player) if was_overdrawn(input, step, player) => Some(&HAND_LIMIT),
        Action::Draw(_) => Some(&DRAW),
        Action::Stuck(_) if actual.refused => cited(&[&STUCK_TWICE, &NO_WRAP, &ZERO, &FLIP]),
        Action::Stuck(player) => {
            let is_due = reason.rules.cites(&NEW_SPIT) || expected.status != Status::Playing;
            let since = SinceTheFlip::before(input, step);
            if !is_due {
                let is_outlived = since.have_declared[player.other().index()];
                let outlived = is_outlived.then_some(&STUCK_LAPSES);
                return outlived.or(cited(&[&BOTH_DECLARE, &FLIP]));
            }
            let is_put_off = actual.tops == since.tops && actual.status == Status::Playing;
            let ruling = since.ruling.filter(|_| is_put_off);
            let ending = cited(&[&STALEMATE]).filter(|_| expected.status != Status::Playing);
            ruling.or(ending).or(Some(&FLIP))
        }
    }
}

/// Whether the player was refused a draw before this step, which may have cost the stock a card.
fn was_overdrawn(input: &GameInput, step: usize, player: Side) -> bool {
    let mut game = ReferenceGame::new(input.deals.clone());
    let mut earlier = input.actions[..step].iter();
    earlier.any(|&action| !action.apply(&mut game) && action == Action::Draw(player))
}

/// What has happened to the declarations since the last flip. No step shows whose stands, so
/// deciding that otherwise comes to light only when a flip is early or late.
struct SinceTheFlip {
    tops: [Card; 2],
    /// Whose declaration was accepted, whether or not it still stands.
    have_declared: [bool; 2],
    /// The last ruling on whether one stands.
    ruling: Option<&'static Rule>,
}

impl SinceTheFlip {
    /// Just before the action with this index.
    fn before(input: &GameInput, step: usize) -> Self {
        let mut game = ReferenceGame::new(input.deals.clone());
        let (mut have_declared, mut ruling) = ([false; 2], None);
        for &earlier in &input.actions[..step] {
            if let (true, Action::Stuck(player)) = (earlier.apply(&mut game), earlier) {
                have_declared[player.index()] = true;
            }
            let is_cited = |rule: &&Rule| game.decided_by().contains(rule);
            ruling = [&STUCK_LAPSES, &STUCK_TWICE]
                .into_iter()
                .find(is_cited)
                .or(ruling);
            if is_cited(&&NEW_SPIT) {
                (have_declared, ruling) = ([false; 2], None);
            }
        }
        Self {
            tops: Side::BOTH.map(|pile| game.top_card(pile)),
            have_declared,
            ruling,
        }
    }
}
