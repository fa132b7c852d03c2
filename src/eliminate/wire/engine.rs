//! `<eliminate>`: actions on one new engine.

use super::blame::Evidence;
use super::steps::{any_number, read_steps, reading, without};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::eliminate::driver::{Table, play_engine};
use crate::eliminate::position::{Action, FACES, Position, Roll};
use crate::eliminate::{Engine, ReferenceEngine, State, mutants, picture};
use crate::mutant::Mistake;
use crate::xml::{Element, Flaw};

const STATES: [(&str, State); 5] = {
    const fn named(state: State) -> (&'static str, State) {
        (state.name(), state)
    }
    use State::*;
    [
        named(NotReady),
        named(Ready),
        named(Rolled),
        named(Rolled2),
        named(Lost),
    ]
};

/// What a `NOT_READY` step may leave out or fill with anything.
const UNPROMISED: [&str; 2] = ["score", "dice"];

/// The actions of an `<eliminate>`. The tour has millions, and keeps them in a smaller type.
#[derive(Debug)]
pub(in crate::eliminate) struct Script<A = Action>(pub Vec<A>);

impl Script {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.only_attributes(&[])?;
        let actions = root.actions(&["reset", "roll", "select"])?;
        actions
            .iter()
            .map(read_action)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl<A: Copy + Into<Action>> Script<A> {
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().map(|&action| action.into())
    }

    fn play(
        &self,
        mistakes: &[&Mistake],
        watch: impl FnMut(&ReferenceEngine, Option<Action>),
    ) -> Element {
        let make = |dice| ReferenceEngine::making(mistakes, dice);
        play_engine(make, self.actions(), ReferenceEngine::meet_another, watch)
    }
}

impl<A: Copy + Into<Action> + Send + Sync> Question for Script<A> {
    fn write(&self) -> Element {
        Element::new("eliminate").with_children(self.actions().map(write_action))
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn solve(&self) -> Solution {
        self.solve_under(&[])
    }

    fn solve_under(&self, readings: &[&Mistake]) -> Solution {
        let mut reasons = Vec::with_capacity(self.size() + 1);
        let mut before = Position::fresh(State::NotReady);
        let results = self.play(readings, |engine, action| {
            let after = engine.position();
            reasons.push(Reason {
                action: action.map_or_else(|| "new engine".into(), |action| action.to_string()),
                rules: engine.decided_by().iter().copied().collect(),
                working: action.map_or_else(String::new, |action| working(before, action, after)),
            });
            before = after;
        });
        Solution { results, reasons }
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        Some(self.play(mistakes, |_, _| {}))
    }

    fn readings_at(&self, step: usize, followed: &[&Mistake]) -> Option<Vec<&'static Mistake>> {
        let index = step.checked_sub(1);
        let Some(Action::Select(value)) = index.and_then(|index| self.actions().nth(index)) else {
            return Some(Vec::new());
        };
        let mut table = Table::new(|dice| ReferenceEngine::making(followed, dice));
        for action in self.actions().take(step - 1) {
            table.act(action);
        }
        let so_far = table.engine.preview(followed, value);
        let mut readings = mutants::readings();
        readings.retain(|&it| table.engine.preview(&[followed, &[it]].concat(), value) != so_far);
        Some(readings)
    }

    /// A case that begins with a reset is not about the new engine.
    fn incidental_steps(&self) -> usize {
        (self.actions().next() == Some(Action::Reset)).into()
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        read_steps(results, read_step)
    }

    fn meaning(&self, step: &Element) -> Option<Element> {
        (step.get("state") == Some(State::NotReady.name())).then(|| without(&UNPROMISED, step))
    }

    fn blame(
        &self,
        step: usize,
        reason: &Reason,
        expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let action = step
            .checked_sub(1)
            .and_then(|index| self.actions().nth(index));
        let steps = expected.zip(actual);
        let likely = steps.and_then(|(expected, actual)| {
            let rules = &reason.rules;
            Evidence {
                action,
                rules,
                expected,
                actual,
            }
            .likeliest()
        });
        likely.or(reason.rules.rules().first().copied())
    }

    fn picture(&self, step: usize, colour: bool) -> String {
        let mut table = Table::new(ReferenceEngine::new);
        for action in self.actions().take(step) {
            table.act(action);
        }
        picture::engine(table.engine.position(), colour)
    }
}

fn read_action(action: &Element) -> Result<Action, Flaw> {
    match action.name() {
        "reset" => action.leaf(&[]).map(|()| Action::Reset),
        "roll" => {
            action.leaf(&["die1", "die2"])?;
            let face = |die| action.value(die)?.number(FACES);
            Ok(Action::Roll(Roll(face("die1")?, face("die2")?)))
        }
        _ => {
            action.leaf(&["value"])?;
            any_number(action.value("value")?).map(Action::Select)
        }
    }
}

fn write_action(action: Action) -> Element {
    match action {
        Action::Reset => Element::new("reset"),
        Action::Roll(roll) => Element::new("roll")
            .with("die1", roll.0)
            .with("die2", roll.1),
        Action::Select(value) => Element::new("select").with("value", value),
    }
}

fn read_step(step: &Element) -> Result<Element, Flaw> {
    step.leaf(&["state", "score", "dice", "eliminated", "refused"])?;
    let state = step.value("state")?.keyword(&STATES)?;
    let mut canonical = Element::new("step").with("state", state);
    if state == State::NotReady {
        for name in UNPROMISED {
            if let Some(unchecked) = step.get(name) {
                canonical = canonical.with(name, unchecked);
            }
        }
    } else {
        canonical = canonical
            .with("score", any_number(step.value("score")?)?)
            .with("dice", reading(step.value("dice")?)?);
    }
    let eliminated = step.value("eliminated")?.items().map(any_number);
    let mut eliminated = eliminated.collect::<Result<Vec<_>, _>>()?;
    eliminated.sort_unstable();
    Ok(canonical
        .with_list("eliminated", eliminated)
        .with_flag("refused", step.flag("refused")?))
}

/// The facts of the position that the rules were applied to.
fn working(before: Position, action: Action, after: Position) -> String {
    let Position { state, open, roll } = before;
    let status = |number| {
        if open.contains(number) {
            "open"
        } else {
            "already eliminated"
        }
    };
    match action {
        Action::Reset => String::new(),
        Action::Roll(_) if state != State::Ready => format!("The engine was in {state}."),
        Action::Roll(roll @ Roll(first, second)) => {
            let sum = roll.sum();
            let [of_sum, of_first, of_second] = [sum, first, second].map(status);
            if open.contains(sum) {
                format!("The sum {sum} is open.")
            } else if roll.is_doubles() {
                format!("The sum {sum} is {of_sum}, and the roll is doubles.")
            } else {
                format!(
                    "The sum {sum} is {of_sum}; {first} is {of_first}, {second} is {of_second}."
                )
            }
        }
        Action::Select(value) if after.open != open => {
            format!(
                "The score is {} - {value} = {}.",
                open.sum(),
                after.open.sum()
            )
        }
        Action::Select(value) if after.state != state => {
            format!(
                "The engine was in {state}, and {value} is {}.",
                status(value)
            )
        }
        Action::Select(_) if roll == Roll::NONE => format!("In {state}, no roll has been made."),
        Action::Select(_) => {
            format!(
                "In {state}, the dice show {roll} and their sum is {}.",
                roll.sum()
            )
        }
    }
}
