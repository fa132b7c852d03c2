//! The tour's coverage, counted with a model that shares no code with the reference or the tour.

use rstest::rstest;

use crate::Rule;
use crate::contract::{Game, Question};
use crate::eliminate::position::{Action, Roll};
use crate::eliminate::tour::Plan;
use crate::eliminate::{Eliminate, State, rules};
use crate::rule::RulesInForce;

/// A set of eliminated numbers has bit `n` set for the number `n`.
fn has(gone: usize, number: usize) -> bool {
    gone >> number & 1 == 1
}

fn is_playable(gone: usize, a: usize, b: usize) -> bool {
    !has(gone, a + b) || (a != b && !has(gone, a) && !has(gone, b))
}

/// A mark for each state, set, roll and selected number; a roll has 0 for the last.
#[derive(PartialEq)]
struct Marks(Vec<bool>);

impl Marks {
    fn new() -> Self {
        Self(vec![false; 3 * 4096 * 36 * 13])
    }

    fn mark(&mut self, state: State, gone: usize, (a, b): (usize, usize), value: usize) {
        let state = state as usize - State::Ready as usize;
        self.0[((state * 4096 + gone / 2) * 36 + (a - 1) * 6 + b - 1) * 13 + value] = true;
    }
}

/// What a tour has to try, found by listing the sets, not by playing.
fn owed() -> Marks {
    let mut marks = Marks::new();
    // The 1 goes only together with a face from 2 to 6. Every other number can go alone.
    let is_reachable = |gone: &usize| !has(*gone, 1) || gone & 0b111_1100 != 0;
    for gone in (0..1 << 13).step_by(2).filter(is_reachable) {
        for (a, b) in (0..36).map(|pair| (pair / 6 + 1, pair % 6 + 1)) {
            marks.mark(State::Ready, gone, (a, b), 0);
            if !is_playable(gone, a, b) {
                continue;
            }
            for value in [a, b, a + b] {
                marks.mark(State::Rolled, gone, (a, b), value);
                for first in [a, b] {
                    if a != b && !has(gone, first) {
                        marks.mark(State::Rolled2, gone | 1 << first, (a, b), value);
                    }
                }
            }
        }
    }
    marks
}

/// What the documents do.
struct Replay {
    marks: Marks,
    /// For each state, how often it met a reset, an ignored roll, and a selection with no mark.
    others: [[usize; 3]; 5],
    /// Whether it is an engine that loses by any selection which it does not carry out.
    is_strict: bool,
}

impl Replay {
    fn play(&mut self, actions: impl Iterator<Item = Action>) {
        use State::*;
        let (mut state, mut gone, mut a, mut b) = (NotReady, 0, 0, 0);
        for action in actions {
            match action {
                Action::Reset => {
                    self.others[state as usize][0] += 1;
                    (state, gone, a, b) = (Ready, 0, 0, 0);
                }
                Action::Roll(Roll(first, second)) if matches!(state, Ready) => {
                    (a, b) = (first as usize, second as usize);
                    self.marks.mark(Ready, gone, (a, b), 0);
                    state = if is_playable(gone, a, b) {
                        Rolled
                    } else {
                        Lost
                    };
                }
                Action::Roll(_) => self.others[state as usize][1] += 1,
                Action::Select(value) => {
                    let value = value as usize;
                    let is_rolled = value == a || value == b || value == a + b;
                    if !(is_rolled && matches!(state, Rolled | Rolled2)) {
                        self.others[state as usize][2] += 1;
                        state = if self.is_strict { Lost } else { state };
                        continue;
                    }
                    self.marks.mark(state, gone, (a, b), value);
                    if a == b && value == a {
                        state = if self.is_strict { Lost } else { state };
                    } else if has(gone, value) || state == Rolled2 && value == a + b {
                        state = Lost;
                    } else {
                        gone |= 1 << value;
                        state = if state == Rolled && value != a + b {
                            Rolled2
                        } else {
                            Ready
                        };
                    }
                }
            }
        }
    }
}

#[rstest]
#[case::all_rules(true)]
#[case::core_only(false)]
fn the_tour_tries_every_transition_and_says_how_many(#[case] with_rulings: bool) {
    let plan = Plan::new(&RulesInForce {
        core_only: !with_rulings,
        ..RulesInForce::default()
    });
    let mut replay = Replay {
        marks: Marks::new(),
        others: [[0; 3]; 5],
        is_strict: !with_rulings,
    };
    for document in &plan.documents {
        assert!(document.size() <= 10_000);
        replay.play(document.actions());
    }

    assert!(replay.marks == owed());
    let transitions = replay.marks.0.iter().filter(|&&marked| marked).count();
    assert_eq!((plan.sets, plan.rolls), (4032, 4032 * 36));
    assert_eq!(plan.rolls + plan.selections, transitions);

    let sampled = replay.others.map(|kinds| kinds.map(|count| count > 0));
    let (idle, ready) = ([true; 3], [true, false, true]);
    assert_eq!(sampled, [idle, ready, [true; 3], idle, idle]);

    let manual = include_str!("../../../docs/eliminate.md").replace(',', "");
    let counts = [
        transitions,
        plan.rolls,
        plan.selections,
        plan.steps(),
        plan.documents.len(),
    ];
    let row = format!("| {} |", crate::text::joined(counts, " | "));
    assert!(manual.contains(&row), "the manual lacks the row {row}");
}

/// Each leaves a tour that is small enough to go through the reference whole.
#[rstest]
#[case(&[&rules::SUM, &rules::TAKEN], true)]
#[case(&[&rules::FIRST_FACE, &rules::SUM, &rules::NOT_ROLLED, &rules::ROLL_WHEN_READY], true)]
#[case(&[&rules::ROLL], false)]
#[case(&[&rules::SCORE], false)]
#[case(&[&rules::NEW], false)]
fn no_document_cites_a_core_rule_left_out(
    #[case] skipped: &[&'static Rule],
    #[case] any_left: bool,
) {
    let in_force = RulesInForce {
        core_only: false,
        skipped: skipped.to_vec(),
    };
    let questions = Eliminate.tour(&in_force).unwrap().questions;
    assert_eq!(!questions.is_empty(), any_left);
    for question in questions {
        assert!(in_force.can_judge_all(question.solve().cited().rules()));
    }
}
