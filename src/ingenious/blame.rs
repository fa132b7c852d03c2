//! Which rule a wrong step most likely breaks. This orders a report, and never decides a verdict.
//!
//! An answer shows no score and a `<bad>` names no rule, so this goes by what is unusual about the
//! turn at that step, and by telling words in the reason.

use super::board::START_RING;
use super::decisions::RIGHT;
use super::hex::Hex;
use super::pieces::Step;
use super::rules::*;
use super::scoring::{BONUS_AT, Scoring};
use super::story::{Event, Moment};
use super::wire::Input;
use super::{Board, Fault, Placement, ReferenceTurn, Tile};
use crate::Rule;

/// Words that a reason hardly has unless it is about that rule.
static TELLING_WORDS: [(&Rule, &[&str]); 6] = [
    (
        &OWED,
        &["owed", "bonus", "too many", "too few", "must place"],
    ),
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
        // More likely a tile before the `<bad>` than several checks that are all missing.
        (Event::Refused(placement), Some(Ok(_))) if flaws(turn, placement) > 1 => &FIRST_FAULT,
        (Event::Refused(placement), Some(Ok(_))) if turn.now.owed == 0 => {
            let earns = |halves| RIGHT.bonuses(&RIGHT.scoring(&turn.now, halves)) > 0;
            let pays_for_itself = RIGHT.admit(&turn.now, placement).is_ok_and(earns);
            extra_bonus(turn)
                .filter(|_| !pays_for_itself)
                .unwrap_or(&OWED)
        }
        // No reading of the opening hands out another tile than the next.
        (Event::Refused(_), Some(Ok(drawn)))
            if first_cited == Some(&OPENING) && !is_next(turn, *drawn) =>
        {
            &DRAW
        }
        (Event::Refused(_), None) if cited(moment, &EXCUSED).is_some() => &EXCUSED,
        (Event::Stopped, _) if turn.now.owed == 0 => extra_bonus(turn).unwrap_or(&MUST_PLACE),
        (Event::Stopped, None) if turn.now.has_placed() && turn.now.last_drawn.is_none() => {
            &NO_TILES_LEFT
        }
        // A search for room that is slightly wrong shows only when little is left.
        (Event::Stopped, None) if turn.now.board.legal_pairs().nth(1).is_none() => {
            first_cited.unwrap_or(&MUST_PLACE)
        }
        (Event::Stopped, _) if turn.now.has_faulted && is_close(&turn.now.scorings) => &SCORE,
        (Event::Refused(_) | Event::Stopped, _) => first_cited.unwrap_or(&FIRST_FAULT),
    }
}

fn cited(moment: &Moment, rule: &'static Rule) -> Option<&'static Rule> {
    moment.reason.rules.cites(rule).then_some(rule)
}

/// How many of these stand in a placement's way: what is owed, the hand and the board.
fn flaws(turn: &ReferenceTurn, placement: Placement) -> usize {
    let now = &turn.now;
    usize::from(now.owed == 0)
        + usize::from(!RIGHT.holds(now, placement.tile))
        + usize::from(RIGHT.fit(&now.board, placement).is_err())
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
    let is_owed = |rule: &Rule| *rule == OWED;
    match hinted(fault) {
        // The `<bad>` may be the right one, with the results before it missing. A reason for
        // stopping too soon often speaks of the hand, and a first placement is always owed.
        Some(rule) if index == 0 && (is_real(rule) || is_owed(rule)) => &FIRST_FAULT,
        Some(rule) if index == 0 && *rule == IN_HAND && is_real(&MUST_PLACE) => &FIRST_FAULT,
        Some(rule) if *rule == IN_HAND => {
            let was_dealt = input.setup.hand.contains(&placement.tile);
            cited(moment, &EITHER_WAY_ROUND).unwrap_or(if was_dealt { &IN_HAND } else { &DRAW })
        }
        Some(rule) if *rule == TOUCHING => cited(moment, &OPENING).unwrap_or(rule),
        Some(rule) if !is_owed(rule) => rule,
        _ if index > 0 => missed_bonus(&moment.turn.now.scorings[..index]),
        _ => cited(moment, &FIRST_FAULT)
            .or_else(|| cited(moment, &EITHER_WAY_ROUND))
            // With more to the turn, a lone `<bad>` may stand for a fault that it finds later.
            .or_else(|| (input.actions.len() > 1).then_some(&FIRST_FAULT))
            .or_else(|| cited(moment, &NO_TILES_LEFT))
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

/// Whether a single point less would lose the last placement's bonuses, and it is either the only
/// one or builds on the colours of those before it.
fn is_close(scorings: &[Scoring]) -> bool {
    let Some((last, earlier)) = scorings.split_last() else {
        return false;
    };
    let was_laid = |colour| {
        earlier
            .iter()
            .flat_map(|it| it.halves)
            .any(|half| half.1 == colour)
    };
    last.bonuses().all(|colour| last.after[colour] == BONUS_AT)
        && (earlier.is_empty() || last.bonuses().any(was_laid))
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

/// Whether `drawn` is what the administrator would hand out next.
fn is_next(turn: &ReferenceTurn, drawn: Option<Tile>) -> bool {
    match (turn.now.administrator.front(), drawn) {
        (Some(next), Some(drawn)) => next.matches(drawn),
        (next, drawn) => next.is_none() && drawn.is_none(),
    }
}
