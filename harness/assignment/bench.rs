//! Running the mutants that are the staff's programs, and remembering what they did.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::contract::Contract;
use super::course::Course;
use super::recipes::Recording;
use super::staff::{Ready, Role};
use crate::harness::model::Input;
use crate::harness::os::{Launch, Outcome, lock};
use crate::harness::subject::Subject;
use crate::mutant::Mistake;

/// How many bytes of replies are remembered. A hunt asks about new inputs without end.
const REMEMBERED: usize = 32 << 20;
/// What remembering a reply costs beside its output.
const OVERHEAD: usize = 200;

impl Course {
    /// The program that makes all these mistakes, if there is one.
    ///
    /// Only switches in the solution can be combined, and only those that set different variables.
    pub fn making(&self, mistakes: &[&'static Mistake]) -> Option<Launch> {
        let mut launch = self.reference.clone();
        let mut switches = BTreeMap::new();
        for mistake in mistakes {
            let recipe = self.recipes.iter().find(|it| it.mistake == *mistake)?;
            match &recipe.command {
                Some(command) if mistakes.len() == 1 => launch = Some(command.clone()),
                None if !recipe.switches.is_empty() => {}
                _ => return None,
            }
            for (name, value) in &recipe.switches {
                if switches.insert(name, value).is_some_and(|set| set != value) {
                    return None;
                }
            }
        }
        let mut launch = launch?;
        let switches = switches.into_iter();
        (launch.environment).extend(switches.map(|(name, value)| (name.into(), value.into())));
        Some(launch)
    }
}

/// The names of some mistakes, in order.
type Names = Vec<&'static str>;

/// Runs the programs of a course's recipes, each when it is first asked about an input.
pub(super) struct Bench {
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
    pub fn new(ready: Ready) -> Self {
        Self {
            ready,
            programs: Mutex::default(),
            memory: Mutex::default(),
        }
    }

    /// What the program that makes all these mistakes does, unless none can be made.
    pub fn outcome(
        &self,
        course: &Course,
        input: &Input,
        mistakes: &[&'static Mistake],
    ) -> Result<Option<Outcome>> {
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

    fn program(&self, names: &Names, launch: &Launch) -> Result<Arc<dyn Subject>> {
        let mut programs = lock(&self.programs);
        if !programs.contains_key(names) {
            programs.insert(names.clone(), (self.ready)(launch, Role::WrongProgram)?);
        }
        Ok(programs[names].clone())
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
    recording: Arc<dyn Recording>,
    reference: Arc<dyn Subject>,
}

impl Replay {
    pub fn of(contract: &Contract) -> Option<Arc<dyn Subject>> {
        Some(Arc::new(Self {
            recording: contract.course.recording.clone()?,
            reference: contract.rulebook.reference()?,
        }))
    }
}

impl Subject for Replay {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let recorded = self.recording.outcome(input, &[]);
        recorded.map_or_else(|| self.reference.run(input), Ok)
    }
}
