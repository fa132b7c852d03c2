//! The one seam between the harness and whatever is being checked.

use std::sync::Arc;

use anyhow::{Result, bail};
use proptest::test_runner::TestRng;

use crate::Rule;
use crate::contract::Reason;
use crate::harness::model::{Answer, Difference, Input, Sizes};
use crate::harness::subject::Subject;
use crate::harness::suite::Suite;
use crate::invalid::Invalid;
use crate::mutant::Mistake;
use crate::rule::RulesInForce;

/// All that the harness knows of an assignment's subject matter.
///
/// Every rulebook reads inputs and answers. The rest it knows only in part, or not at all, which
/// is what each default method says.
pub(crate) trait Rulebook: Send + Sync {
    /// Starts the name of each of its rules, whatever a course calls the assignment.
    fn name(&self) -> &str;

    /// The kinds of input. A program may take some and lack others.
    fn kinds(&self) -> &'static [&'static str];

    /// Every rule, in the order of the manual.
    fn rules(&self) -> &[&'static Rule] {
        &[]
    }

    /// The mistakes that people are known to make.
    fn mistakes(&self) -> Vec<&'static Mistake> {
        Vec::new()
    }

    /// The fair readings of its rulings, each right once its ruling is left out.
    ///
    /// Some or all may be among its mistakes too.
    fn readings(&self) -> Vec<&'static Mistake> {
        Vec::new()
    }

    /// The tests that the kit ships.
    fn fixtures(&self) -> Option<Suite> {
        None
    }

    /// Any settings that change how answers compare. A fest reuses no verdict across a change here.
    fn settings(&self) -> String {
        String::new()
    }

    // Reading.

    /// How large its inputs and answers may be.
    fn sizes(&self) -> Sizes {
        Sizes::default()
    }

    /// Checks an input file.
    fn admit(&self, file: &[u8]) -> Result<Input, Invalid>;

    /// An input less the spelling that its canonical form keeps, if that keeps any.
    fn gist(&self, _input: &Input) -> Option<Answer> {
        None
    }

    /// Whether every input that it admits has an answer, and is not merely well-formed.
    fn vouches_for_inputs(&self) -> bool {
        false
    }

    /// Checks an output or an expected file.
    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid>;

    /// The index of the first step in which an answer is not as good as a right one.
    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        right.first_difference(answer)
    }

    /// Guesses at what a malformed output would be without its debugging prints.
    fn without_noise(&self, output: &str) -> Vec<String>;

    /// An input as a file, which says what it is `about` if the format has comments.
    fn write(&self, input: &Input, _about: &str) -> String {
        input.canonical.clone()
    }

    // Answering.

    /// Its own reference, as something to check.
    fn reference(&self) -> Option<Arc<dyn Subject>> {
        None
    }

    /// The answer of its own reference, and why.
    fn solve(&self, _input: &Input) -> Result<Option<Solution>> {
        Ok(None)
    }

    /// What the reference does when it makes all of these mistakes.
    fn solve_with(&self, _input: &Input, _mistakes: &[&'static Mistake]) -> Result<Reply> {
        Ok(Reply::Unknown)
    }

    /// Whether [`Rulebook::solve_with`] can tell for any set of its mistakes.
    fn combines_mistakes(&self) -> bool {
        false
    }

    /// The only readings that change a step once those `followed` apply, if that is quick to tell.
    fn readings_at(
        &self,
        _input: &Input,
        _step: usize,
        _followed: &[&'static Mistake],
    ) -> Option<Vec<&'static Mistake>> {
        None
    }

    /// The few readings that change what no step shows, if that may come to light at this step.
    fn unseen_readings(&self, _input: &Input, _step: usize) -> Vec<&'static Mistake> {
        Vec::new()
    }

    /// How many steps at the start a case only passes through. Other cases are about those.
    fn incidental_steps(&self, _input: &Input) -> usize {
        0
    }

    // Explaining.

    /// Why the step that differs is what it is, with the rule most likely broken first.
    fn grounds(&self, _input: &Input, _difference: &Difference) -> Option<Reason> {
        None
    }

    /// How things stand at the step with this index, for a terminal.
    fn picture(&self, _input: &Input, _step: usize, _colour: bool) -> Option<String> {
        None
    }

    /// The same as an `<svg>` element, where that says more than text.
    fn svg(&self, _input: &Input, _step: usize) -> Option<String> {
        None
    }

    // Hunting.

    /// An input aimed at the edges of the rules, unless this draw makes no valid one.
    fn generate(&self, _draw: Draw<'_>) -> Result<Option<Input>> {
        let name = self.name();
        bail!("{name} cannot be hunted: its contract.toml names no `generator` or `validator`")
    }

    /// An input like this one, with a small change or a piece of `donor`. It may not be valid.
    fn vary(&self, _input: &Input, _donor: &Input, _rng: &mut fastrand::Rng) -> Option<Input> {
        None
    }

    /// Offers `search` ever smaller inputs. `origin` is the draw that made `input`, if one did.
    fn shrink(
        &self,
        _input: &Input,
        _origin: Option<Draw<'_>>,
        _search: &mut dyn Shrinking,
    ) -> Result<()> {
        Ok(())
    }

    /// Inputs that together try every transition, if there are few enough.
    fn tour(&self, _rules: &RulesInForce) -> Option<Tour> {
        None
    }
}

/// The right answer to an input.
pub(crate) struct Solution {
    pub answer: Answer,
    /// One for each step. One more may say why the answer ends where it does.
    pub reasons: Vec<Reason>,
}

/// What a reference with mistakes does on an input.
pub(crate) enum Reply {
    Answer(Answer),
    NeverStops,
    /// It ends, but with nothing that is an answer.
    NoAnswer,
    /// The rulebook cannot tell.
    Unknown,
}

/// All that decides a generated input: the same draw gives the same one.
#[derive(Clone)]
pub(crate) struct Draw<'a> {
    pub kind: &'static str,
    pub rules: &'a RulesInForce,
    pub entropy: TestRng,
}

/// A hunt's side of shrinking a failing input.
pub(crate) trait Shrinking {
    /// Whether the candidate is valid, no larger and fails in the same way. If so, it is kept.
    fn accepts(&mut self, candidate: Input) -> Result<bool>;

    /// Whether this pass may still run the program.
    fn has_runs_left(&self) -> bool;

    /// Gives another way of shrinking a full allowance of runs.
    fn next_pass(&mut self);
}

/// Inputs of one kind that together try every transition.
pub(crate) struct Tour {
    pub kind: &'static str,
    pub length: usize,
    /// Makes the input with this index. All of them at once would take much memory.
    pub input: Box<dyn Fn(usize) -> Input + Sync>,
    /// What they cover and what they only sample, with the counts, in a few sentences.
    pub coverage: String,
}
