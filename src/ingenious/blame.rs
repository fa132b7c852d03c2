//! Which rule a wrong step most likely breaks. This orders a report, and never decides a verdict.
//!
//! An answer shows no score and a `<bad>` names no rule, so this goes by what is unusual about the
//! turn at that step, and by telling words in the reason.

use super::board::START_RING;
use super::hex::Hex;
use super::pieces::Step;
use super::rules::*;
use super::scoring::{BONUS_AT, Scoring};
use super::story::{Event, Moment};
use super::wire::Input;
use super::{Board, Fault, Placement, ReferenceTurn, Tile};
use crate::Rule;

/// Words that a reason hardly has unless it is about that rule.
static TELLING_WORDS: [(&Rule, &[&str]); 5] = [
    (&IN_HAND, &["hand", "held", "hold"]),
    (&TOUCHING, &["touch"]),
    (&JOINED, &["not neighbo", "joined", "apart"]),
    (
        &FREE,
        &["occupied", "taken", "not free", "not empty", "is coloured"],
    ),
    (
        &ON_BOARD,
        &[
            "no cell",
            "no such cell",
            "off the board",
            "not on the board",
            "bounds",
        ],
    ),
];

/// The likeliest rule behind answering `actual` at step `index` of the story. `None` is no step.
pub(super) fn blame(
    input: &Input,
    story: &[Moment],
    index: usize,
    actual: Option<&Step>,
) -> &'static Rule {
    let moment = &story[index];
    let turn = &moment.turn;
    let first_cited = moment.reason.rules.rules().first().copied();
    match (moment.event, actual) {
        (Event::AfterFault, _) => &FIRST_FAULT,
        (Event::Accepted(_), Some(Err(fault))) => needless_refusal(input, story, index, fault),
        (Event::Accepted(_), None) if index > 0 => missed_bonus(&turn.now.scorings[..index]),
        (Event::Accepted(_), _) => cited(moment, &NO_TILES_LEFT).unwrap_or(&DRAW),
        (Event::Refused(_), Some(Ok(_))) if turn.now.owed == 0 => {
            extra_bonus(turn).unwrap_or(&OWED)
        }
        (Event::Refused(placement), Some(Ok(_)))
            if first_cited == Some(&IN_HAND) && was_turned(&story[..index], placement.tile) =>
        {
            &EITHER_WAY_ROUND
        }
        (Event::Refused(_), None) if cited(moment, &EXCUSED).is_some() => &EXCUSED,
        (Event::Stopped, _) if turn.now.owed == 0 => extra_bonus(turn).unwrap_or(&MUST_PLACE),
        (Event::Stopped, _) if turn.now.has_faulted && is_close(&turn.now.scorings) => &SCORE,
        (Event::Refused(_) | Event::Stopped, _) => first_cited.unwrap_or(&FIRST_FAULT),
    }
}

fn cited(moment: &Moment, rule: &'static Rule) -> Option<&'static Rule> {
    moment.reason.rules.cites(rule).then_some(rule)
}

fn hinted(fault: &Fault) -> Option<&'static Rule> {
    let reason = fault.to_string().to_lowercase();
    let is_told = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    let mut hints = TELLING_WORDS.iter();
    hints.find_map(|(rule, words)| is_told(words).then_some(*rule))
}

/// Why a program may refuse the legal placement at `index`.
fn needless_refusal(input: &Input, story: &[Moment], index: usize, fault: &Fault) -> &'static Rule {
    let (moment, placement) = (&story[index], input.actions[index]);
    let real_fault = story.iter().find(|moment| moment.turn.now.has_faulted);
    let is_real = |rule| real_fault.is_some_and(|moment| moment.reason.rules.cites(rule));
    match hinted(fault) {
        // The `<bad>` may be the right one, with the results before it missing.
        Some(rule) if index == 0 && is_real(rule) => &FIRST_FAULT,
        Some(rule) if *rule == IN_HAND => {
            let was_dealt = input.setup.hand.contains(&placement.tile);
            cited(moment, &EITHER_WAY_ROUND).unwrap_or(if was_dealt { &IN_HAND } else { &DRAW })
        }
        Some(rule) => rule,
        None if index > 0 => missed_bonus(&moment.turn.now.scorings[..index]),
        None => [&FIRST_FAULT, &EITHER_WAY_ROUND, &NO_TILES_LEFT]
            .into_iter()
            .find_map(|rule| cited(moment, rule))
            .unwrap_or_else(|| nearly_broken(&input.setup.board, placement)),
    }
}

/// The rule of the board that a legal placement comes closest to breaking.
fn nearly_broken(board: &Board, placement: Placement) -> &'static Rule {
    let [first, second] = placement.cells;
    let is_at_an_edge = |ring| ring == 0 || ring == board.rim() || ring > START_RING;
    if Hex::of(first, board.rim()).is_some_and(|hex| !board.borders_colour(hex)) {
        &TOUCHING
    } else if first.position.abs_diff(second.position) > 1 {
        &JOINED
    } else if is_at_an_edge(first.ring) || is_at_an_edge(second.ring) {
        &ON_BOARD
    } else {
        &TOUCHING
    }
}

/// Why a program may think that nothing is owed after these placements, when something is.
fn missed_bonus(scorings: &[Scoring]) -> &'static Rule {
    if is_close(scorings) { &SCORE } else { &BONUS }
}

/// Whether there is just one placement, whose bonuses a single point less would lose.
fn is_close(scorings: &[Scoring]) -> bool {
    matches!(scorings, [only] if only.bonuses().all(|colour| only.after[colour] == BONUS_AT))
}

/// Why a program may think that a placement is owed when none is.
fn extra_bonus(turn: &ReferenceTurn) -> Option<&'static Rule> {
    if turn.now.scorings.iter().any(Scoring::is_past_bonus) {
        Some(&BONUS_ONCE)
    } else if turn.is_near_bonus() {
        Some(&SCORE)
    } else {
        (turn.now.scorings.len() > 1).then_some(&BONUS)
    }
}

/// Whether `tile` has been placed the other way round than the player had it.
fn was_turned(earlier: &[Moment], tile: Tile) -> bool {
    earlier.iter().any(|moment| {
        matches!(moment.event, Event::Accepted(placement) if placement.tile.matches(tile))
            && moment.reason.rules.cites(&EITHER_WAY_ROUND)
    })
}
