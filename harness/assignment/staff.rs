//! The staff's own programs, ready to run.

use std::fmt;
use std::sync::Arc;

use anyhow::Result;

use super::Contract;
use crate::harness::course::Course;
use crate::harness::model::Input;
use crate::harness::os::{Launch, Limits};
use crate::harness::subject::{Form, Program, Subject};
use crate::mutant::Mistake;

/// What one of the staff's programs is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Solution,
    WrongProgram,
    Validator,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Role::Solution => "the staff's solution",
            Role::WrongProgram => "a mutant",
            Role::Validator => "the validator",
            Role::Checker => "the checker",
        })
    }
}

/// Makes one of the staff's programs ready to run.
pub(super) type Ready = Box<dyn Fn(&Launch, Role) -> Result<Arc<dyn Subject>> + Send + Sync>;

/// A deliberately wrong implementation, which a good suite catches.
#[derive(Clone)]
pub(crate) enum Mutant {
    /// The reference, making a mistake that the oracle knows.
    Known(&'static Mistake),
    /// A wrong program of the staff's, of which nothing is known but its name.
    Program(String, Arc<dyn Subject>),
    /// The solution with a small change, which some valid input is known to catch.
    Made(String, Arc<dyn Subject>),
}

impl Mutant {
    pub fn name(&self) -> &str {
        match self {
            Mutant::Known(mistake) => mistake.name,
            Mutant::Program(name, _) | Mutant::Made(name, _) => name,
        }
    }

    pub fn mistake(&self) -> Option<&'static Mistake> {
        match *self {
            Mutant::Known(mistake) => Some(mistake),
            Mutant::Program(..) | Mutant::Made(..) => None,
        }
    }
}

impl Contract {
    /// The contract for a command in which the staff's programs meet nothing of a student's.
    pub fn trusted(mut self) -> Self {
        self.course.walls.is_off = true;
        self
    }

    /// Whether a test of the suite has this input.
    pub fn has_in_its_suite(&self, input: &Input) -> bool {
        let tests = self.suite().unwrap_or_default().tests;
        let mut inputs = tests.iter().flat_map(|test| self.input_of(test));
        inputs.any(|own| own.raw == input.raw)
    }
}

impl Course {
    /// One of the staff's programs, run as it is.
    pub fn staff_program(&self, launch: &Launch, role: Role) -> Arc<dyn Subject> {
        let limits = self.limits_of(role);
        Arc::new(Program::new(launch.clone(), limits, Form::Canonical))
    }

    /// A tight limit is meant for what answers the inputs, and not for what judges them.
    pub fn limits_of(&self, role: Role) -> Limits {
        let (limits, usual) = (self.limits, Limits::default());
        match role {
            Role::Validator | Role::Checker => {
                let times = self.groups.iter().filter_map(|group| group.time);
                Limits {
                    time: times.fold(limits.time.max(usual.time), Ord::max),
                    memory_mib: limits.memory_mib.max(usual.memory_mib),
                    // An exception's message may quote a whole answer, and its trace comes first.
                    stderr_kept: usize::MAX,
                    ..limits
                }
            }
            _ => limits,
        }
    }
}
