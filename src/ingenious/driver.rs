//! Playing an input against any [`Turn`].

use super::pieces::Step;
use super::{Placement, Turn};

/// Makes the placements up to the first fault, and ends the turn if there is none.
pub(super) fn play(turn: &mut impl Turn, actions: &[Placement]) -> Vec<Step> {
    let mut steps = Vec::new();
    for &placement in actions {
        steps.push(turn.place(placement));
        if let Some(Err(_)) = steps.last() {
            return steps;
        }
    }
    steps.extend(turn.end().err().map(Err));
    steps
}
