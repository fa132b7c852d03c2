//! The staff's own programs, ready to run.

use std::sync::Arc;

use super::course::Course;
use crate::harness::os::Launch;
use crate::harness::subject::{Form, Program, Subject};
use crate::mutant::Mistake;

/// What one of the staff's programs is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Solution,
    WrongProgram,
}

/// A deliberately wrong implementation, which a good suite catches.
#[derive(Clone)]
pub(crate) enum Mutant {
    /// The reference, making a mistake that the rulebook knows.
    Known(&'static Mistake),
    /// A wrong program of the staff's, of which nothing is known but its name.
    Program(String, Arc<dyn Subject>),
}

impl Mutant {
    pub fn name(&self) -> &str {
        match self {
            Mutant::Known(mistake) => mistake.name,
            Mutant::Program(name, _) => name,
        }
    }

    pub fn mistake(&self) -> Option<&'static Mistake> {
        match *self {
            Mutant::Known(mistake) => Some(mistake),
            Mutant::Program(..) => None,
        }
    }
}

impl Course {
    /// One of the staff's programs, run as it is, within the course's limits.
    pub fn staff_program(&self, launch: &Launch) -> Arc<dyn Subject> {
        Arc::new(Program::new(launch.clone(), self.limits, Form::Canonical))
    }
}
