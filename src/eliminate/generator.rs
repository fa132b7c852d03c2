//! Random valid inputs.
//!
//! An `<eliminate>` is made from intents, such as "an unplayable roll", which are played against
//! the reference. Any list of intents gives a valid input, so proptest can drop them freely.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::explorer::Explorer;
use super::position::{Action, EntryAction, NUMBERS, Position, Roll};
use super::wire::{DiceTrial, EntryScript, ROLLS, Script};
use super::{Entry, ReferenceEntry, State, rules};
use crate::contract::Question;
use crate::rule::RulesInForce;
use crate::xml::{Element, MAX_NUMBER};

/// What to do next. A number picks among the actions that fit, and shrinks towards the first.
#[derive(Clone, Copy, Debug)]
enum Intent {
    Reset,
    /// A roll and the selections that complete its turn.
    Turn(u8),
    Roll(Aim, u8),
    /// A face or the sum.
    SelectRolled(u8),
    /// An eliminated number.
    SelectTaken(u8),
    Select(u32),
}

/// Which rolls to pick from, if there are any such.
#[derive(Clone, Copy, Debug)]
enum Aim {
    Any,
    Doubles,
    /// The faces decide whether these can be played.
    SumGone,
    // These two can be played, and offer a selection that loses.
    OnlyFacesOpen,
    SumOpenFaceGone,
}

pub(super) fn engine(rules: &RulesInForce) -> BoxedStrategy<Element> {
    let turn = || any::<u8>().prop_map(Intent::Turn);
    // Twelve turns empty the board, unless the 1 is left without a partner.
    let turns = prop_oneof![3 => vec(turn(), 0..=5), 1 => vec(turn(), 6..=12)];
    let attempt = (roll(), vec(selection(), 0..=3));
    let has_company = proptest::bool::weighted(0.1);
    let game = (
        has_company,
        turns,
        vec(selection(), 0..=1),
        vec(attempt, 0..=3),
    );
    let before_reset = vec(prop_oneof![roll(), selection()], 0..=2);
    let rules = rules.clone();
    (before_reset, vec(game, 1..=3))
        .prop_map(move |(mut intents, games)| {
            for (has_company, turns, between_turns, attempts) in games {
                intents.push(Intent::Reset);
                intents.extend(has_company.then_some(Intent::Reset));
                intents.extend(turns.into_iter().chain(between_turns));
                for (roll, selections) in attempts {
                    intents.push(roll);
                    intents.extend(selections);
                }
            }
            play(intents, &rules).write()
        })
        .boxed()
}

fn roll() -> impl Strategy<Value = Intent> {
    use Aim::*;
    let aim = select(&[Any, Doubles, SumGone, OnlyFacesOpen, SumOpenFaceGone]);
    (aim, any::<u8>()).prop_map(|(aim, pick)| Intent::Roll(aim, pick))
}

fn selection() -> impl Strategy<Value = Intent> {
    let off_the_board = select(&[0, 0, 13, 78, 256 + 7, MAX_NUMBER]);
    prop_oneof![
        10 => any::<u8>().prop_map(Intent::SelectRolled),
        1 => any::<u8>().prop_map(Intent::SelectTaken),
        2 => NUMBERS.prop_map(Intent::Select),
        2 => off_the_board.prop_map(Intent::Select),
    ]
}

/// The actions that the intents come to, less any that cannot be judged.
fn play(intents: Vec<Intent>, rules: &RulesInForce) -> Script {
    let mut explorer = Explorer::new(rules);
    let mut now = Position::fresh(State::NotReady);
    let mut actions = Vec::new();
    for intent in intents {
        for action in intent.actions(now) {
            if let Some(after) = explorer.after(now, action) {
                actions.push(action);
                now = after;
            }
        }
    }
    if !rules.includes(&rules::OWN_GAME) {
        actions.dedup_by(|one, other| [*one, *other] == [Action::Reset; 2]);
    }
    Script(actions)
}

impl Intent {
    fn actions(self, now: Position) -> Vec<Action> {
        let single = match self {
            Intent::Turn(pick) => return turn(now, pick),
            Intent::Reset => Some(Action::Reset),
            Intent::Roll(aim, pick) => {
                let aimed = one_of(Roll::all().filter(|&roll| aim.fits(roll, now)), pick);
                aimed
                    .or_else(|| one_of(Roll::all(), pick))
                    .map(Action::Roll)
            }
            Intent::SelectRolled(pick) => {
                one_of([now.roll.sum(), now.roll.0, now.roll.1], pick).map(Action::Select)
            }
            Intent::SelectTaken(pick) => {
                let taken = NUMBERS.filter(|&number| !now.open.contains(number));
                one_of(taken, pick).map(Action::Select)
            }
            Intent::Select(value) => Some(Action::Select(value)),
        };
        single.into_iter().collect()
    }
}

impl Aim {
    fn fits(self, roll: Roll, now: Position) -> bool {
        let is_open = |number| now.open.contains(number);
        match self {
            Aim::Any => true,
            Aim::Doubles => roll.is_doubles(),
            Aim::SumGone => !is_open(roll.sum()),
            Aim::OnlyFacesOpen => !is_open(roll.sum()) && is_open(roll.0) && is_open(roll.1),
            Aim::SumOpenFaceGone => is_open(roll.sum()) && !(is_open(roll.0) && is_open(roll.1)),
        }
    }
}

/// A turn that does not lose, if there is one.
fn turn(now: Position, pick: u8) -> Vec<Action> {
    let is_open = |number| now.open.contains(number);
    let by_sum = Roll::all()
        .filter(|roll| is_open(roll.sum()))
        .map(|roll| (roll, roll.sum(), None));
    let by_faces = Roll::all()
        .filter(|roll| !roll.is_doubles() && is_open(roll.0) && is_open(roll.1))
        .flat_map(|roll| [(roll, roll.0, Some(roll.1)), (roll, roll.1, Some(roll.0))]);
    let Some((roll, first, second)) = one_of(by_sum.chain(by_faces), pick) else {
        return Vec::new();
    };
    let selections = [first].into_iter().chain(second).map(Action::Select);
    [Action::Roll(roll)].into_iter().chain(selections).collect()
}

/// The choice that lies `pick` 256ths of the way through.
fn one_of<T: Copy>(choices: impl IntoIterator<Item = T>, pick: u8) -> Option<T> {
    let choices = Vec::from_iter(choices);
    choices
        .get(choices.len() * usize::from(pick) / 256)
        .copied()
}

pub(super) fn entry(rules: &RulesInForce) -> BoxedStrategy<Element> {
    let value = || prop_oneof![3 => NUMBERS, 1 => select(&[1, 9, 10, 12])];
    let action = prop_oneof![
        Just(EntryAction::Select),
        Just(EntryAction::Clear),
        value().prop_map(EntryAction::Set),
    ];
    let rules = rules.clone();
    (value(), vec(action, 0..=8))
        .prop_map(move |(value, mut actions)| {
            let mut entry = ReferenceEntry::new(value);
            actions.retain(|action| {
                let mut tried = entry.clone();
                action.apply(&mut tried);
                let can_judge = rules.can_judge_all(tried.decided_by());
                if can_judge {
                    entry = tried;
                }
                can_judge
            });
            EntryScript { value, actions }.write()
        })
        .boxed()
}

pub(super) fn dice() -> BoxedStrategy<Element> {
    ROLLS.prop_map(|rolls| DiceTrial { rolls }.write()).boxed()
}
