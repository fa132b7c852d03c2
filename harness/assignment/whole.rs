//! A contract with the staff's programs ready to run.

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::bench::{Bench, Replay};
use super::contract::Contract;
use super::latitude::Latitude;
use super::rulebook::Reply;
use super::staff::{Mutant, Role};
use crate::harness::model::{Answer, Case, Difference, Input};
use crate::harness::os::{Ending, Launch, Outcome, deadline};
use crate::harness::subject::Subject;
use crate::mutant::Mistake;

/// Everything that a command needs to know about what is being checked.
///
/// It is made whole and never changed. It reads as its contract, and is cheap to clone.
#[derive(Clone)]
pub(crate) struct Assignment {
    contract: Arc<Contract>,
    /// Gives the right answers in place of the rulebook's reference.
    pub(super) solution: Option<Arc<dyn Subject>>,
    pub(super) validator: Option<Arc<dyn Subject>>,
    pub(super) checker: Option<Arc<dyn Subject>>,
    mutants: Arc<[Mutant]>,
    bench: Arc<Bench>,
    /// Read when a hunt first needs them.
    pub(super) parents: Arc<Mutex<Option<Arc<[Input]>>>>,
    pub(super) latitude: Arc<Latitude>,
}

impl Assignment {
    /// The assignment whose staff programs run as they are.
    pub fn new(contract: Contract) -> Result<Self> {
        let course = contract.course.clone();
        Self::with_staff(contract, move |launch, role| {
            Ok(course.staff_program(launch, role))
        })
    }

    /// The assignment whose staff programs run as `ready` makes them, such as in a sandbox.
    pub fn with_staff(
        contract: Contract,
        ready: impl Fn(&Launch, Role) -> Result<Arc<dyn Subject>> + Send + Sync + 'static,
    ) -> Result<Self> {
        let course = &contract.course;
        let if_named = |launch: &Option<Launch>, role| {
            launch
                .as_ref()
                .map(|launch| ready(launch, role))
                .transpose()
        };
        let mut mutants = Vec::new();
        for (name, launch) in &course.wrong_programs {
            let subject = ready(launch, Role::WrongProgram)?;
            mutants.push(Mutant::Program(name.clone(), subject));
        }
        if mutants.is_empty() || !contract.cites_rules() {
            mutants.extend(contract.mistakes().into_iter().map(Mutant::Known));
        }
        Ok(Self {
            solution: if_named(&course.reference, Role::Solution)?
                .or_else(|| Replay::of(&contract)),
            validator: if_named(&course.validator, Role::Validator)?,
            checker: if_named(&course.checker, Role::Checker)?,
            mutants: mutants.into(),
            latitude: Arc::new(Latitude::new(contract.readings())),
            parents: Arc::default(),
            bench: Arc::new(Bench::new(Box::new(ready))),
            contract: Arc::new(contract),
        })
    }

    /// The implementation that is right by definition.
    pub fn reference(&self) -> Result<Arc<dyn Subject>> {
        self.require_reference()?;
        let reference = self.solution.clone().or_else(|| self.rulebook.reference());
        reference.context("this assignment has no reference")
    }

    /// The course's wrong programs and mutants, or else a game's mutants, of the rules in force.
    pub fn mutants(&self) -> &[Mutant] {
        &self.mutants
    }

    /// What the reference does when it makes all of these mistakes.
    pub fn solve_with(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Reply> {
        deadline::heed()?;
        if self.cites_rules() {
            return self.rulebook.solve_with(input, mistakes);
        }
        let Some(outcome) = self.outcome_with(input, mistakes)? else {
            return Ok(Reply::Unknown);
        };
        // As for any program, an answer counts after a crash unless a status is asked for.
        let is_forgiven = matches!(outcome.ending, Ending::Exited(_) | Ending::Signalled(_))
            && input.terms.status.is_none()
            && !outcome.stdout.trim_ascii().is_empty();
        // A program that refuses an input, as it should, may print what it likes.
        let unreadable = || match input.terms.wants_failure() {
            true => Reply::Answer(Answer::of(Vec::new())),
            false => Reply::NoAnswer,
        };
        Ok(match outcome.ending {
            Ending::Timeout(_) => Reply::NeverStops,
            ending if !input.terms.is_met_by(ending) && !is_forgiven => Reply::NoAnswer,
            _ => (self.rulebook.read_answer(input, &outcome.stdout))
                .map_or_else(|_| unreadable(), Reply::Answer),
        })
    }

    /// The run of the staff's program that makes all of these mistakes, if there is such a program.
    pub fn outcome_with(
        &self,
        input: &Input,
        mistakes: &[&'static Mistake],
    ) -> Result<Option<Outcome>> {
        self.bench.outcome(&self.course, input, mistakes)
    }

    /// Where an answer to a case goes wrong, or `None` if it is right.
    ///
    /// Programs and mutants are held to this. It overlooks the steps that the case only passes
    /// through, so that one slip there does not cost every case.
    pub fn compare(&self, case: &Case, answer: &Answer) -> Result<Option<Difference>> {
        let difference = self.compare_in_full(case, answer)?;
        let incidental = || self.rulebook.incidental_steps(&case.input);
        if difference.as_ref().is_none_or(|it| it.step >= incidental()) {
            return Ok(difference);
        }
        let (expected, mut mended) = (self.expected(case)?, answer.clone());
        for (step, right) in mended
            .steps
            .iter_mut()
            .zip(&expected.steps)
            .take(incidental())
        {
            step.clone_from(right);
        }
        self.compare_in_full(case, &mended)
    }

    /// The same with nothing overlooked. Expected files and the staff's solution are held to this.
    pub(super) fn compare_in_full(
        &self,
        case: &Case,
        answer: &Answer,
    ) -> Result<Option<Difference>> {
        if !case.has_answer() {
            return Ok(None);
        }
        let expected = self.expected(case)?;
        match self.difference(case, &expected, answer)? {
            Some(difference) => self.beyond_readings(case, &expected, answer, difference),
            None => Ok(None),
        }
    }

    /// Where an answer to a case is not the same as one right answer.
    pub(super) fn difference(
        &self,
        case: &Case,
        right: &Answer,
        answer: &Answer,
    ) -> Result<Option<Difference>> {
        if self.has_checker() {
            let objection = self.objection_to(&case.input, &case.name, [right, answer])?;
            return Ok(objection.map(Difference::by_checker));
        }
        let step = self.rulebook.first_difference(right, answer);
        Ok(step.map(|step| Difference::at(step, right, answer)))
    }
}

impl Deref for Assignment {
    type Target = Contract;

    fn deref(&self) -> &Contract {
        &self.contract
    }
}
