//! What every game gives the harness.

use std::sync::Arc;

use proptest::strategy::BoxedStrategy;

use crate::Rule;
use crate::mutant::Mistake;
use crate::rule::{RulesInForce, Trace};
use crate::xml::{Element, Flaw};

/// A game's rules and wire format.
pub(crate) trait Game: Sync {
    /// The contract's name, which also starts the name of each of its rules.
    fn name(&self) -> &'static str;

    /// The root elements of its inputs.
    fn roots(&self) -> &'static [&'static str];

    /// Every rule, in the order of the manual.
    fn rules(&self) -> &'static [&'static Rule];

    /// What each of its mutants gets wrong.
    fn mistakes(&self) -> Vec<&'static Mistake>;

    /// The fair readings of its rulings. Some or all may be among its mistakes too.
    fn readings(&self) -> Vec<&'static Mistake> {
        Vec::new()
    }

    /// Checks an input whose root is one of [`Game::roots`].
    fn read(&self, root: &Element) -> Result<Arc<dyn Question>, Flaw>;

    /// Valid inputs with this root, aimed at the edges of the rules in force.
    ///
    /// Few of them should depend on a rule that cannot be judged: the harness throws those away.
    fn generator(&self, root: &str, rules: &RulesInForce) -> BoxedStrategy<Element>;

    /// Inputs that together try every transition, for a game that is small enough.
    fn tour(&self, _rules: &RulesInForce) -> Option<Tour> {
        None
    }
}

/// One valid input.
pub(crate) trait Question: Send + Sync {
    /// The input in its canonical spelling.
    fn write(&self) -> Element;

    /// How much there is to take in: its actions, placements, tiles and cards.
    fn size(&self) -> usize;

    /// The reference's answer, and why.
    fn solve(&self) -> Solution;

    /// The same for the reference that follows these fair readings.
    ///
    /// A step that cites a ruling also cites the core rule that holds under all its readings.
    fn solve_under(&self, _readings: &[&Mistake]) -> Solution {
        self.solve()
    }

    /// The `<results>` of a program that makes all these mistakes, or `None` if it never stops.
    ///
    /// Their order does not matter. With none, it is a right answer.
    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element>;

    /// The only readings that change this step once those `followed` apply, if that is quick to tell.
    fn readings_at(&self, _step: usize, _followed: &[&Mistake]) -> Option<Vec<&'static Mistake>> {
        None
    }

    /// The few readings that change what no step shows, if that may come to light at this step.
    ///
    /// They may take effect only together, so every set of them is tried.
    fn unseen_readings(&self, _step: usize) -> Vec<&'static Mistake> {
        Vec::new()
    }

    /// How many steps at the start it only passes through. Other cases are about those.
    fn incidental_steps(&self) -> usize {
        0
    }

    /// Checks a `<results>` element and gives its steps, each in its canonical spelling.
    ///
    /// Too few or too many steps make an answer wrong, not malformed.
    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw>;

    /// The part of a step that is compared, if that is not all of it.
    fn meaning(&self, _step: &Element) -> Option<Element> {
        None
    }

    /// Whether there are many right answers, so that a test has no expected file.
    ///
    /// [`Question::read_answer`] must then give the same meaning for each of them.
    fn is_random(&self) -> bool {
        false
    }

    /// Which of the rules behind the step with this index is most likely broken by `actual`.
    ///
    /// A step is `None` past the end of its answer. By default, the rule cited first.
    fn blame(
        &self,
        _step: usize,
        reason: &Reason,
        _expected: Option<&Element>,
        _actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        reason.rules.rules().first().copied()
    }

    /// The game at the step with this index, for a terminal: lines of at most 76 columns, which
    /// hold escape codes only if `colour` is set and are just as clear without.
    fn picture(&self, step: usize, colour: bool) -> String;

    /// The same as an `<svg>` element, where that says more than text.
    fn svg(&self, _step: usize) -> Option<String> {
        None
    }
}

/// The reference's answer to a question.
pub(crate) struct Solution {
    /// The `<results>` element.
    pub results: Element,
    /// One for each step. One more may say why the answer ends where it does.
    pub reasons: Vec<Reason>,
}

impl Solution {
    /// The rules that the question depends on.
    pub fn cited(&self) -> Trace {
        let steps = self.reasons.iter();
        steps
            .flat_map(|reason| reason.rules.rules())
            .copied()
            .collect()
    }
}

/// Why one step of an answer is what it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    /// What was asked, such as `select 5`.
    pub action: String,
    /// The rules that decided it, the most telling first.
    pub rules: Trace,
    /// Any working that the rules' texts do not give, such as the scoring. May be empty.
    pub working: String,
}

/// Inputs that together try every transition of a game.
pub(crate) struct Tour {
    pub questions: Vec<Arc<dyn Question>>,
    /// What they cover and what they only sample, with the counts, in a few sentences.
    pub coverage: String,
}

/// A Rust type of your own, ready to answer one kind of input.
///
/// Each game's module has a function that makes one for each of its traits. Hand it to
/// `Conformance::with`.
#[derive(Clone, Copy, Debug)]
pub struct Implementation {
    pub(crate) root: &'static str,
    /// Plays an input against the type, and gives the `<results>`.
    pub(crate) answer: fn(&Element) -> Result<Element, Flaw>,
}
