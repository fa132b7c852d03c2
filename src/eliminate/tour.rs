//! Documents that together try every transition of an engine.
//!
//! About half of the transitions lose, and each of those needs a game of its own. So games are
//! planned backwards from their last move, through transitions that no game has tried yet
//! wherever there are any, and else by the shortest way.
//!
//! With its ruling left out, a forbidden selection may lose. So no game goes on after one.

use std::collections::VecDeque;
use std::sync::Arc;

use super::State::{Lost, NotReady, Ready, Rolled, Rolled2};
use super::explorer::Explorer;
use super::position::{Action, Numbers, Position, Roll};
use super::rules;
use super::wire::Script;
use crate::contract::{Question, Tour};
use crate::rule::RulesInForce;
use crate::xml::MAX_ACTIONS;

/// One step in this many is followed by a sampled action, and one game in this many is played
/// again as far as a sampled reset.
const SAMPLE_ONE_IN: u32 = 200;
const SAMPLE_SEED: u64 = 78;
/// Where every game starts.
const START: Position = Position::fresh(Ready);

/// An action in one byte: a roll by its index, a selection from 0 to 13, or a reset.
#[derive(Clone, Copy)]
pub(super) struct Code(u8);

impl Code {
    const ROLLS: u8 = 36;
    const RESET: Self = Self(Self::ROLLS + 14);

    fn select(value: u32) -> Self {
        Self(Self::ROLLS + value as u8)
    }
}

impl From<Code> for Action {
    fn from(Code(code): Code) -> Self {
        if code < Code::ROLLS {
            Action::Roll(Roll((code / 6 + 1).into(), (code % 6 + 1).into()))
        } else if code < Code::RESET.0 {
            Action::Select((code - Code::ROLLS).into())
        } else {
            Action::Reset
        }
    }
}

/// The documents of a tour, and what they hold.
#[derive(Default)]
pub(super) struct Plan {
    pub documents: Vec<Script<Code>>,
    /// How many sets of open numbers can be reached in `READY`.
    pub sets: usize,
    pub rolls: usize,
    pub selections: usize,
    pub samples: usize,
}

pub(super) fn tour(rules: &RulesInForce) -> Tour {
    let plan = Plan::new(rules);
    let coverage = plan.coverage();
    let documents = plan.documents.into_iter();
    let questions = documents.map(|script| Arc::new(script) as Arc<dyn Question>);
    Tour {
        questions: questions.collect(),
        coverage,
    }
}

impl Plan {
    pub fn new(rules: &RulesInForce) -> Self {
        let mut explorer = Explorer::new(rules);
        let can_start = explorer.after(START, Action::Reset).is_some();
        if !(can_start && rules.includes(&rules::NEW)) {
            return Self::default();
        }
        let mut map = Map::explore(&mut explorer);
        let mut writer = Writer {
            explorer,
            random: fastrand::Rng::with_seed(SAMPLE_SEED),
            plan: map.counts(),
        };
        // Losing moves go first and late moves before early ones, as their games try the most.
        for losing in [true, false] {
            for last in (0..map.transitions.len()).rev() {
                let transition = map.transitions[last];
                if !transition.tried && (transition.to.state == Lost) == losing {
                    writer.write(&map.game_ending_with(last));
                }
            }
        }
        writer.plan
    }

    pub fn steps(&self) -> usize {
        self.documents.iter().map(|script| script.size() + 1).sum()
    }

    fn coverage(&self) -> String {
        let Self {
            sets,
            rolls,
            selections,
            samples,
            ..
        } = self;
        format!(
            "{} transitions in {} steps of {} documents: {rolls} rolls, from each of the {sets} \
             sets of open numbers that can be reached, and {selections} selections of a face or \
             the sum, from every ROLLED and ROLLED2 state. Other actions are only sampled \
             ({samples} times). An action that depends on a core rule left out is not tried.",
            rolls + selections,
            self.steps(),
            self.documents.len(),
        )
    }
}

#[derive(Clone, Copy)]
struct Transition {
    /// The [`slot`] of the position that it starts from.
    from: u32,
    code: Code,
    to: Position,
    tried: bool,
}

/// The ways into one position, as indices of transitions.
#[derive(Clone, Default)]
struct Entrances {
    /// The last transition of a shortest game that leads here. [`START`] has none.
    nearest: Option<u32>,
    /// Those that no game has been led through yet.
    untried: Vec<u32>,
}

/// Every transition that can be judged.
struct Map {
    transitions: Vec<Transition>,
    /// By [`slot`].
    entrances: Vec<Entrances>,
}

/// For each set of open numbers: `READY`, and `ROLLED` and `ROLLED2` with each roll.
const SLOTS_A_SET: usize = 1 + 2 * 36;

/// A different number for each position, but for the dice in `READY`, which decide no roll.
/// Positions that only a reset leaves have none.
fn slot(position: Position) -> Option<usize> {
    let within_set = match position.state {
        Ready => 0,
        Rolled => 1 + position.roll.index()?,
        Rolled2 => 1 + 36 + position.roll.index()?,
        NotReady | Lost => return None,
    };
    Some(position.open.index() * SLOTS_A_SET + within_set)
}

/// The actions that the tour tries from `position`.
fn moves(position: Position) -> Vec<Code> {
    if position.state == Ready {
        return (0..Code::ROLLS).map(Code).collect();
    }
    let roll = position.roll;
    let mut values = vec![roll.0, roll.1, roll.sum()];
    values.dedup();
    values.into_iter().map(Code::select).collect()
}

impl Map {
    /// Breadth first, so that the first way found into a position is a shortest one.
    fn explore(explorer: &mut Explorer) -> Self {
        let mut transitions = Vec::new();
        let mut entrances = vec![Entrances::default(); Numbers::SETS * SLOTS_A_SET];
        let mut queue = VecDeque::from_iter(slot(START).zip(Some(START)));
        while let Some((from, position)) = queue.pop_front() {
            for code in moves(position) {
                let Some(to) = explorer.after(position, code.into()) else {
                    continue;
                };
                let may_lose = to == position && explorer.met_a_ruling();
                if let Some(slot) = slot(to).filter(|_| !may_lose) {
                    let (ways_in, index) = (&mut entrances[slot], transitions.len() as u32);
                    ways_in.untried.push(index);
                    if ways_in.nearest.is_none() {
                        ways_in.nearest = Some(index);
                        queue.push_back((slot, to));
                    }
                }
                let (from, tried) = (from as u32, false);
                transitions.push(Transition {
                    from,
                    code,
                    to,
                    tried,
                });
            }
        }
        Self {
            transitions,
            entrances,
        }
    }

    /// A plan with the counts of this map, and no documents yet.
    fn counts(&self) -> Plan {
        let is_roll = |transition: &&Transition| transition.code.0 < Code::ROLLS;
        let rolls = self.transitions.iter().filter(is_roll).count();
        let in_ready = self.entrances.iter().step_by(SLOTS_A_SET);
        Plan {
            sets: 1 + in_ready.filter(|ways_in| ways_in.nearest.is_some()).count(),
            rolls,
            selections: self.transitions.len() - rolls,
            ..Plan::default()
        }
    }

    /// A game from [`START`] through the transition `last`. Its transitions now count as tried.
    fn game_ending_with(&mut self, last: usize) -> Vec<Transition> {
        let mut game = Vec::with_capacity(32);
        let mut next = Some(last as u32);
        while let Some(index) = next {
            let transition = &mut self.transitions[index as usize];
            transition.tried = true;
            game.push(*transition);
            let ways_in = &mut self.entrances[transition.from as usize];
            next = ways_in.untried.pop().or(ways_in.nearest);
        }
        game.reverse();
        game
    }
}

/// Packs games into documents, with sampled actions among them.
struct Writer<'a> {
    explorer: Explorer<'a>,
    random: fastrand::Rng,
    plan: Plan,
}

impl Writer<'_> {
    fn write(&mut self, game: &[Transition]) {
        self.write_once(game);
        if self.is_sampled() {
            // The next game's reset then meets a game that is still going.
            let kept = self.random.usize(1..=game.len());
            self.write_once(&game[..kept]);
            self.plan.samples += 1;
        }
    }

    fn write_once(&mut self, game: &[Transition]) {
        let mut codes = Vec::with_capacity(32);
        let reset = std::iter::once((Code::RESET, START));
        for (code, after) in reset.chain(game.iter().map(|step| (step.code, step.to))) {
            codes.push(code);
            if self.is_sampled()
                && let Some(idle) = self.idle_action(after)
            {
                match self.explorer.met_a_ruling() {
                    true => self.pack([&codes[..], &[idle]].concat()),
                    false => codes.push(idle),
                }
            }
        }
        self.pack(codes);
    }

    fn pack(&mut self, codes: Vec<Code>) {
        match self.plan.documents.last_mut() {
            Some(Script(last)) if last.len() + codes.len() <= MAX_ACTIONS => last.extend(codes),
            _ => {
                let mut document = Vec::with_capacity(MAX_ACTIONS);
                document.extend(self.idle_action(Position::fresh(NotReady)));
                document.extend(codes);
                self.plan.documents.push(Script(document));
            }
        }
    }

    fn is_sampled(&mut self) -> bool {
        self.random.u32(..SAMPLE_ONE_IN) == 0
    }

    /// A random action, if the rules in force say that it leaves `position` as it is.
    fn idle_action(&mut self, position: Position) -> Option<Code> {
        let code = Code(match self.random.u8(..3) {
            0 => self.random.u8(..Code::ROLLS),
            _ => self.random.u8(Code::ROLLS..Code::RESET.0),
        });
        let is_idle = self.explorer.after(position, code.into()) == Some(position);
        self.plan.samples += usize::from(is_idle);
        is_idle.then_some(code)
    }
}
