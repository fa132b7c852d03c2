//! The reference's turn step by step, with the reason for each step.

use super::decisions::Decisions;
use super::rules::FIRST_FAULT;
use super::wire::Input;
use super::{Placement, ReferenceTurn, Turn};
use crate::contract::Reason;
use crate::text::{counted, joined};

/// One step of the reference's answer, or the end of the answer.
pub(super) struct Moment {
    pub event: Event,
    pub reason: Reason,
    /// The turn just afterwards.
    pub turn: ReferenceTurn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Accepted(Placement),
    Refused(Placement),
    /// The actions have run out, rightly or not.
    Stopped,
    /// The answer ends because of the fault before.
    AfterFault,
}

/// A moment for each step of the answer, and one more for its end. There are at most nine: a turn
/// has one placement, six bonuses and a fault at the most.
pub(super) fn tell(input: &Input, decisions: Decisions) -> Vec<Moment> {
    let mut turn = ReferenceTurn::deciding(decisions, input.setup.clone());
    let mut story = Vec::new();
    let mut actions = input.actions.iter().zip(1..);
    while !turn.now.has_faulted {
        let Some((&placement, number)) = actions.next() else {
            // Whether that is a fault shows in the turn, and in the rules that it cites.
            let _ = turn.end();
            story.push(moment(&turn, Event::Stopped, "the actions end".into()));
            break;
        };
        let event = match turn.place(placement) {
            Ok(_) => Event::Accepted(placement),
            Err(_) => Event::Refused(placement),
        };
        let action = format!("placement {number}: {placement}");
        story.push(moment(&turn, event, action));
    }
    if turn.now.has_faulted {
        // Among several steps or actions, this rule says which of them the answer has.
        if story.len() > 1 || input.actions.len() > 1 {
            for moment in story.iter_mut().filter(|m| m.event != Event::Stopped) {
                moment.reason.rules.cite(&FIRST_FAULT);
            }
        }
        story.push(after_fault(turn, actions.count()));
    }
    story
}

fn moment(turn: &ReferenceTurn, event: Event, action: String) -> Moment {
    let mut working = sums(turn);
    working.push(match event {
        Event::Refused(_) if turn.now.owed > 0 => format!("the hand: {}", hand(turn)),
        Event::Stopped => why_stopping(turn),
        _ => owed(turn),
    });
    let reason = Reason {
        action,
        rules: turn.decided_by().iter().copied().collect(),
        working: working.join("\n"),
    };
    Moment {
        event,
        reason,
        turn: turn.clone(),
    }
}

fn after_fault(turn: ReferenceTurn, ignored: usize) -> Moment {
    let mut reason = Reason {
        action: "the fault ends the turn".into(),
        ..Reason::default()
    };
    if ignored > 0 {
        reason.rules.cite(&FIRST_FAULT);
        reason.working = format!("{} ignored", counted(ignored, "later action"));
    }
    Moment {
        event: Event::AfterFault,
        reason,
        turn,
    }
}

/// What every placement so far has scored. No answer shows a score, only what it makes owed.
fn sums(turn: &ReferenceTurn) -> Vec<String> {
    let mut lines = Vec::new();
    for (scoring, number) in turn.now.scorings.iter().zip(1..) {
        let sums = scoring.sums().into_iter();
        lines.extend(sums.map(|sum| format!("placement {number}: {sum}")));
    }
    lines
}

pub(super) fn owed(turn: &ReferenceTurn) -> String {
    match turn.now.owed {
        0 => "nothing more is owed".into(),
        1 => "1 placement is owed".into(),
        owed => format!("{owed} placements are owed"),
    }
}

fn hand(turn: &ReferenceTurn) -> String {
    match turn.now.hand.is_empty() {
        true => "empty".into(),
        false => joined(&turn.now.hand, " "),
    }
}

fn why_stopping(turn: &ReferenceTurn) -> String {
    let owed = owed(turn);
    if turn.now.owed == 0 {
        return owed;
    }
    match (turn.now.hand.first(), turn.now.board.legal_places().next()) {
        (None, _) => format!("{owed}, but the hand is empty"),
        (_, None) => format!("{owed}, but no tile fits on the board"),
        (Some(tile), Some([one, other])) => format!("{owed}, and {tile} fits on {one} and {other}"),
    }
}
