//! Running the mutants that are the staff's programs, and remembering what they did.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::contract::Contract;
use super::oracle::{Cost, Oracle, Reply};
use super::staff::{Ready, Role};
use crate::harness::course::recorded::Recorded;
use crate::harness::model::{Answer, Input};
use crate::harness::os::{Ending, Launch, Outcome, lock};
use crate::harness::subject::Subject;
use crate::mutant::Mistake;

/// How many bytes of replies are remembered. A hunt asks about new inputs without end.
const REMEMBERED: usize = 32 << 20;
/// What remembering a reply costs beside its output.
const OVERHEAD: usize = 200;

/// The names of some mistakes, in order.
type Names = Vec<&'static str>;

/// Runs the programs of a course's recipes, each when it is first asked about an input.
pub(super) struct Bench {
    contract: Arc<Contract>,
    ready: Ready,
    programs: Mutex<HashMap<Names, Arc<dyn Subject>>>,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    outcomes: HashMap<(u64, Names), Outcome>,
    bytes: usize,
}

impl Bench {
    pub fn new(contract: Arc<Contract>, ready: Ready) -> Self {
        Self {
            contract,
            ready,
            programs: Mutex::default(),
            memory: Mutex::default(),
        }
    }

    fn program(&self, names: &Names, launch: &Launch) -> Result<Arc<dyn Subject>> {
        let mut programs = lock(&self.programs);
        if !programs.contains_key(names) {
            programs.insert(names.clone(), (self.ready)(launch, Role::WrongProgram)?);
        }
        Ok(programs[names].clone())
    }
}

impl Oracle for Bench {
    fn cost(&self) -> Cost {
        Cost::Process
    }

    fn reply(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Reply> {
        let Some(outcome) = self.run(input, mistakes)? else {
            return Ok(Reply::Unknown);
        };
        // As for any program, an answer counts after a crash unless a status is asked for.
        let is_forgiven = matches!(outcome.ending, Ending::Exited(_) | Ending::Signalled(_))
            && input.terms.status.is_none()
            && !outcome.stdout.trim_ascii().is_empty();
        // A program that refuses an input, as it should, may print what it likes.
        let unreadable = || match input.terms.wants_failure() {
            true => Reply::Answer(Answer::default()),
            false => Reply::NoAnswer,
        };
        Ok(match outcome.ending {
            Ending::Timeout(_) => Reply::NeverStops,
            ending if !input.terms.is_met_by(ending) && !is_forgiven => Reply::NoAnswer,
            _ => (self.contract.format.read_answer(input, &outcome.stdout))
                .map_or_else(|_| unreadable(), Reply::Answer),
        })
    }

    fn run(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Option<Outcome>> {
        let course = &self.contract.course;
        let Some(launch) = course.making(mistakes) else {
            let recording = course.recording.as_ref();
            return Ok(recording.and_then(|recording| recording.outcome(input, mistakes)));
        };
        let mut names: Names = mistakes.iter().map(|mistake| mistake.name).collect();
        names.sort_unstable();
        let key = (input.fingerprint(), names);
        if let Some(outcome) = lock(&self.memory).outcomes.get(&key) {
            return Ok(Some(outcome.clone()));
        }
        let outcome = self.program(&key.1, &launch)?.run(input);
        let outcome =
            outcome.with_context(|| format!("cannot run the mutant {}", key.1.join(" with ")))?;
        lock(&self.memory).keep(key, outcome.clone());
        Ok(Some(outcome))
    }
}

impl Memory {
    fn keep(&mut self, key: (u64, Names), outcome: Outcome) {
        let bytes = outcome.stdout.len() + outcome.stderr.len() + OVERHEAD;
        if self.bytes + bytes > REMEMBERED {
            *self = Self::default();
        }
        self.bytes += bytes;
        self.outcomes.insert(key, outcome);
    }
}

/// A game's reference, overruled where a students' copy has the staff's solution on record.
pub(super) struct Replay {
    recording: Arc<Recorded>,
    reference: Arc<dyn Subject>,
}

impl Replay {
    pub fn of(contract: &Contract) -> Option<Arc<dyn Subject>> {
        Some(Arc::new(Self {
            recording: contract.course.recording.clone()?,
            reference: contract.game?.reference()?,
        }))
    }
}

impl Subject for Replay {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let recorded = self.recording.outcome(input, &[]);
        recorded.map_or_else(|| self.reference.run(input), Ok)
    }
}
