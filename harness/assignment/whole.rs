//! A contract with the staff's programs ready to run.

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::bench::{Bench, Replay};
use super::contract::Contract;
use super::inputs::{Generator, Inputs, Tour, VariedSuite};
use super::oracle::{Oracle, Reply};
use super::readings::Readings;
use super::staff::{Mutant, Role};
use crate::harness::model::{Answer, Case, Difference, Input};
use crate::harness::os::{Launch, deadline};
use crate::harness::sandbox::Sandbox;
use crate::harness::subject::Subject;
use crate::mutant::Mistake;

/// Everything that a command needs to know about what is being checked.
///
/// It is made whole and never changed. It reads as its contract, and is cheap to clone.
#[derive(Clone)]
pub(crate) struct Assignment {
    contract: Arc<Contract>,
    /// Gives the right answers in place of the oracle's own reference.
    pub(super) solution: Option<Arc<dyn Subject>>,
    pub(super) validator: Option<Arc<dyn Subject>>,
    pub(super) checker: Option<Arc<dyn Subject>>,
    mutants: Arc<[Mutant]>,
    pub oracle: Arc<dyn Oracle>,
    pub inputs: Arc<dyn Inputs>,
    /// The fair readings of the rulings that it leaves out.
    pub(super) latitude: Arc<[&'static Mistake]>,
    /// Those of the last right answer that needed any. The next is likely from the same program.
    pub(super) recent: Arc<Mutex<Readings>>,
    /// The one that was made for the staff's programs, in which a submission can run too.
    pub sandbox: Option<Sandbox>,
}

impl Assignment {
    /// The built-in game with this name.
    #[cfg(test)]
    pub fn of_game(name: &str, core_only: bool) -> Self {
        let mut contract = Contract::named(name).unwrap();
        contract.rules.core_only = core_only;
        Self::with_staff(contract, |_, _| unreachable!("a game has no programs")).unwrap()
    }

    /// The case of an input that is valid.
    #[cfg(test)]
    pub fn case(&self, name: &str, input: &str) -> Arc<Case> {
        let validity = self.case_in(input.as_bytes(), name.to_owned(), "").unwrap();
        validity.as_case().expect(input).clone()
    }

    /// The assignment whose staff programs run as `ready` makes them, such as in a sandbox.
    pub fn with_staff(
        contract: Contract,
        ready: impl Fn(&Launch, Role) -> Result<Arc<dyn Subject>> + Send + Sync + 'static,
    ) -> Result<Self> {
        let contract = Arc::new(contract);
        let course = &contract.course;
        let if_named =
            |launch: &Option<Launch>, role| launch.as_ref().map(|it| ready(it, role)).transpose();
        let mut mutants = Vec::new();
        for (name, launch) in &course.wrong_programs {
            let subject = ready(launch, Role::WrongProgram)?;
            mutants.push(Mutant::Program(name.clone(), subject));
        }
        // The course's wrong programs take the place of a game's mutants, but not of its own.
        if mutants.is_empty() || !course.recipes.is_empty() {
            mutants.extend(contract.mistakes().into_iter().map(Mutant::Known));
        }
        Ok(Self {
            solution: if_named(&course.reference, Role::Solution)?
                .or_else(|| Replay::of(&contract)),
            validator: if_named(&course.validator, Role::Validator)?,
            checker: if_named(&course.checker, Role::Checker)?,
            mutants: mutants.into(),
            latitude: contract.readings().into(),
            recent: Arc::default(),
            inputs: match (&course.generator, contract.game) {
                (Some(command), _) => Arc::new(Generator::new(command.clone())),
                (None, Some(game)) => Arc::new(game),
                (None, None) => Arc::new(VariedSuite::default()),
            },
            oracle: match contract.game {
                Some(game) => Arc::new(game),
                None => Arc::new(Bench::new(contract.clone(), Box::new(ready))),
            },
            sandbox: None,
            contract,
        })
    }

    /// The implementation that is right by definition.
    pub fn reference(&self) -> Result<Arc<dyn Subject>> {
        self.require_reference()?;
        let reference = self.solution.clone().or_else(|| self.oracle.reference());
        reference.context("this assignment has no reference")
    }

    /// The course's wrong programs and mutants, or else a game's mutants, of the rules in force.
    pub fn mutants(&self) -> &[Mutant] {
        &self.mutants
    }

    /// The same with more mutants.
    pub fn with_mutants(&self, more: Vec<Mutant>) -> Self {
        Self {
            mutants: self.mutants.iter().cloned().chain(more).collect(),
            ..self.clone()
        }
    }

    /// Where other people's programs run.
    pub fn sandbox(&self) -> Result<Sandbox> {
        let made = self.sandbox.clone();
        made.map_or_else(|| Sandbox::of(&self.course), Ok)
    }

    /// What the reference does when it makes all of these mistakes.
    pub fn reply(&self, input: &Input, mistakes: &[&'static Mistake]) -> Result<Reply> {
        deadline::heed()?;
        self.oracle.reply(input, mistakes)
    }

    /// Inputs that together try every transition, if there are few enough.
    pub fn tour(&self) -> Option<Tour> {
        self.game?.tour(&self.rules)
    }

    /// The staff's own solution, if they have one.
    pub fn staff_solution(&self) -> Option<&dyn Subject> {
        self.solution.as_deref()
    }

    /// Where an answer to a case goes wrong, or `None` if it is right.
    ///
    /// Programs and mutants are held to this. It overlooks the steps that the case only passes
    /// through, so that one slip there does not cost every case.
    pub fn compare(&self, case: &Case, answer: &Answer) -> Result<Option<Difference>> {
        let difference = self.compare_in_full(case, answer)?;
        let incidental = || self.oracle.incidental_steps(&case.input);
        if difference.as_ref().is_none_or(|it| it.step >= incidental()) {
            return Ok(difference);
        }
        let (expected, mut mended) = (self.expected(case)?, answer.clone());
        for (step, right) in (mended.steps.iter_mut()).zip(expected.steps.iter().take(incidental()))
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
        let step = self.format.first_difference(right, answer);
        Ok(step.map(|step| Difference::at(step, right, answer)))
    }
}

impl Deref for Assignment {
    type Target = Contract;

    fn deref(&self) -> &Contract {
        &self.contract
    }
}
