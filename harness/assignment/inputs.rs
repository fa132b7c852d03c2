//! Where a hunt's inputs come from.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

use super::{Assignment, Validity};
use crate::harness::format::Shrinking;
use crate::harness::language::runtime;
use crate::harness::model::Input;
use crate::harness::os::{Launch, lock};
use crate::text::{cut, printable};

/// Larger inputs are varied only if the suite has no others, since each try would be slow.
const SMALL: usize = 16 << 10;
/// The most changes that make a case of one of the suite's inputs.
const CHANGES: usize = 8;

/// A source of new inputs: a game's strategy, the course's generator, or its suite varied.
pub(crate) trait Inputs: Send + Sync {
    /// The input that a draw makes, and what it turns out to be.
    fn draw(&self, assignment: &Assignment, draw: Draw) -> Result<Option<Validity>>;

    /// Whether it is known to draw each kind that it is asked for, in great variety.
    fn is_proven(&self) -> bool {
        false
    }

    /// Offers `search` simpler inputs than the one that a draw made.
    fn simplify(&self, _: &Assignment, _: Draw, _search: &mut dyn Shrinking) -> Result<()> {
        Ok(())
    }
}

/// All that decides a generated input: the same draw gives the same one.
#[derive(Clone)]
pub(crate) struct Draw {
    pub kind: &'static str,
    pub entropy: TestRng,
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

/// The course's `generator`, which is given a seed and prints one input.
pub(super) struct Generator(pub Launch);

impl Inputs for Generator {
    fn draw(&self, assignment: &Assignment, mut draw: Draw) -> Result<Option<Validity>> {
        // Small enough for any language's `int`.
        let seed = draw.entropy.next_u32() >> 1;
        let mut launch = self.0.clone();
        launch.args.push(seed.to_string().into());
        let outcome = runtime::run(&launch, b"", assignment.course.limits);
        let outcome = outcome.context("cannot run the generator")?;
        ensure!(
            outcome.ending.is_clean(),
            "given the seed {seed}, the generator {}\n{}",
            outcome.ending,
            printable(&outcome.stderr)
        );
        let shown = format!("the generator's output for the seed {seed}");
        match assignment.case_in(&outcome.stdout, String::new(), &shown)? {
            Validity::Invalid(problem) | Validity::Unpaired(problem) => bail!(problem.report),
            validity => Ok(Some(validity)),
        }
    }
}

/// The suite's inputs with small changes, among which the validator chooses.
#[derive(Default)]
pub(super) struct VariedSuite {
    /// Read when a hunt first needs them.
    parents: Mutex<Option<Arc<[Input]>>>,
}

impl Inputs for VariedSuite {
    fn draw(&self, assignment: &Assignment, mut draw: Draw) -> Result<Option<Validity>> {
        ensure!(
            assignment.validator.is_some(),
            "{} cannot be hunted: its contract.toml names no `generator` or `validator`",
            assignment.name
        );
        let parents = self.parents(assignment)?;
        let mut rng = fastrand::Rng::with_seed(draw.entropy.next_u64());
        let parent = &parents[rng.usize(..parents.len())];
        let mut input = parent.clone();
        // Mostly a few, since each change may make the input invalid.
        let most = rng.usize(1..=CHANGES);
        for _ in 0..rng.usize(1..=most) {
            let donor = &parents[rng.usize(..parents.len())];
            input = (assignment.format.vary(&input, donor, &mut rng)).unwrap_or(input);
        }
        let shown = format!("{:?}", cut(&input.shown(), 200));
        (assignment.validity_on(input, &parent.terms, &shown)).map(Some)
    }
}

impl VariedSuite {
    /// The suite's inputs, less the hidden ones, since students see what a hunt finds.
    fn parents(&self, assignment: &Assignment) -> Result<Arc<[Input]>> {
        let is_code = assignment.course.naming.framework.is_some();
        ensure!(!is_code, "unit tests have no inputs for a hunt to vary");
        let mut known = lock(&self.parents);
        if let Some(parents) = &*known {
            return Ok(parents.clone());
        }
        let mut tests = assignment.suite()?.tests;
        tests.retain(|test| !assignment.course.scheme.hides(&test.name));
        let is_small = |input: &Input| input.sent().len() <= SMALL;
        let inputs = || tests.iter().flat_map(|test| assignment.input_of(test));
        let mut parents: Vec<_> = inputs().filter(is_small).collect();
        if parents.is_empty() {
            parents.extend(inputs().min_by_key(|input| input.sent().len()));
        }
        ensure!(
            !parents.is_empty(),
            "with no `generator`, a hunt varies the suite's inputs, but {} has none that is not hidden",
            assignment.name
        );
        Ok(known.insert(parents.into()).clone())
    }
}
