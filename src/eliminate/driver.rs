//! Plays an input against any implementation of the traits, and writes down what it does.

use std::cell::Cell;
use std::rc::Rc;

use super::position::{Action, EntryAction, NUMBERS, Numbers, Roll};
use super::{Dice, Engine, Entry, State};
use crate::xml::Element;

/// Dice that show, when rolled, what the latest `<roll>` said they would.
struct ScriptedDice {
    next: Rc<Cell<Roll>>,
    shown: Roll,
}

impl Dice for ScriptedDice {
    fn roll(&mut self) {
        self.shown = self.next.get();
    }

    fn faces(&self) -> [u32; 2] {
        self.shown.faces()
    }

    fn reset(&mut self) {
        self.shown = Roll::NONE;
    }
}

/// Dice for an engine that is never asked to roll.
pub(super) fn idle_dice() -> Box<dyn Dice> {
    Box::new(ScriptedDice {
        next: Rc::new(Cell::new(Roll(1, 1))),
        shown: Roll::NONE,
    })
}

/// An engine, and the means to decide what its dice will show.
pub(super) struct Table<E> {
    pub engine: E,
    next_roll: Rc<Cell<Roll>>,
}

impl<E: Engine> Table<E> {
    pub fn new(make: impl FnOnce(Box<dyn Dice>) -> E) -> Self {
        // An engine that rolls before any `<roll>` still gets something that real dice can show.
        let next_roll = Rc::new(Cell::new(Roll(1, 1)));
        let engine = make(Box::new(ScriptedDice {
            next: Rc::clone(&next_roll),
            shown: Roll::NONE,
        }));
        Self { engine, next_roll }
    }

    /// Carries out an action, and says whether the engine refused it.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Reset => self.engine.reset(),
            Action::Roll(roll) => {
                self.next_roll.set(roll);
                self.engine.roll();
            }
            Action::Select(value) => return self.engine.select(value).is_err(),
        }
        false
    }

    fn step(&self, refused: bool) -> Element {
        let engine = &self.engine;
        let state = engine.state();
        let (score, roll) = match state {
            // The assignment promises neither before the first reset, so asking may panic.
            State::NotReady => (Numbers::ALL.sum(), Roll::NONE),
            _ => (engine.score(), engine.faces().into()),
        };
        Element::new("step")
            .with("state", state)
            .with("score", score)
            .with("dice", roll)
            .with_list("eliminated", NUMBERS.filter(|&n| engine.is_eliminated(n)))
            .with_flag("refused", refused)
    }
}

/// The `<results>` of an engine. `watch` sees it when it is new, and after each action.
///
/// In a game that begins with two resets in a row, `meet_another` follows each roll and selection.
/// It makes and resets a second engine, which shows up any state that the two share.
pub(super) fn play_engine<E: Engine>(
    make: impl FnOnce(Box<dyn Dice>) -> E,
    actions: impl Iterator<Item = Action>,
    meet_another: impl Fn(&mut E),
    mut watch: impl FnMut(&E, Option<Action>),
) -> Element {
    let mut table = Table::new(make);
    let (mut previous, mut has_company) = (None, false);
    Element::results(new_then(actions).map(|action| {
        let refused = action.is_some_and(|action| table.act(action));
        if action == Some(Action::Reset) {
            has_company = previous == action;
        } else if has_company {
            meet_another(&mut table.engine);
        }
        previous = action;
        watch(&table.engine, action);
        table.step(refused)
    }))
}

impl EntryAction {
    pub fn apply(self, entry: &mut impl Entry) {
        match self {
            EntryAction::Select => entry.select(),
            EntryAction::Clear => entry.clear(),
            EntryAction::Set(value) => entry.set(value),
        }
    }
}

/// The `<results>` of an entry. `watch` sees it when it is new, and after each action.
pub(super) fn play_entry<E: Entry>(
    mut entry: E,
    actions: &[EntryAction],
    mut watch: impl FnMut(&E, Option<EntryAction>),
) -> Element {
    Element::results(new_then(actions.iter().copied()).map(|action| {
        if let Some(action) = action {
            action.apply(&mut entry);
        }
        watch(&entry, action);
        Element::new("step")
            .with("value", entry.value())
            .with("text", entry.text())
            .with("selected", entry.is_selected())
    }))
}

/// The `<results>` of new dice that are rolled `rolls` times and then reset.
///
/// `read` takes one reading of them.
pub(super) fn play_dice<D: Dice>(
    mut dice: D,
    rolls: u32,
    read: impl Fn(&mut D) -> [u32; 2],
) -> Element {
    let step = |dice: &mut D| {
        Element::new("step")
            .with("dice", Roll::from(read(dice)))
            .with("again", Roll::from(read(dice)))
    };
    let mut steps = vec![step(&mut dice)];
    for _ in 0..rolls {
        dice.roll();
        steps.push(step(&mut dice));
    }
    dice.reset();
    steps.push(step(&mut dice));
    Element::results(steps)
}

/// What leads to each step: nothing to the first, and an action to each of the others.
fn new_then<A>(actions: impl Iterator<Item = A>) -> impl Iterator<Item = Option<A>> {
    std::iter::once(None).chain(actions.map(Some))
}
