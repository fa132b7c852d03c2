//! Where a hunt's inputs come from.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

use super::{Assignment, Validity};
use crate::harness::format::{Shape, Shrinking};
use crate::harness::language::runtime;
use crate::harness::model::Input;
use crate::harness::os::{Launch, lock};
use crate::text::{cut, printable};

/// Larger inputs are varied only if the suite has no others, since each try would be slow.
const SMALL: usize = 16 << 10;
/// The most changes that make a case of one of the suite's inputs.
const CHANGES: usize = 8;
/// How often each is tried, where it has to keep the suite's shape.
const TRIES: usize = 8;
/// How many of a generator's inputs show their shape.
const SAMPLES: u32 = 20;
/// A number may be this large in any input, and as large as one in the solution's source up to this.
const LARGE: [i128; 2] = [1000, 1_000_000];

/// A source of new inputs: a game's strategy, the course's generator, or its suite varied.
pub(crate) trait Inputs: Send + Sync {
    /// The input that a draw makes, and what it turns out to be.
    fn draw(&self, assignment: &Assignment, draw: Draw) -> Result<Option<Validity>>;

    /// Whether it is known to draw each kind that it is asked for, in great variety.
    fn is_proven(&self) -> bool {
        false
    }

    /// The shape that is to be kept while this input is shrunk, if nothing else says what is valid.
    fn shape(&self, _: &Assignment, _: &Input) -> Result<Option<Arc<Shape>>> {
        Ok(None)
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
pub(super) struct Generator {
    launch: Launch,
    /// Drawn when a finding is first shrunk.
    samples: Mutex<Vec<Input>>,
}

impl Generator {
    pub fn new(launch: Launch) -> Self {
        let samples = Mutex::default();
        Self { launch, samples }
    }

    fn print(&self, assignment: &Assignment, seed: u32) -> Result<Vec<u8>> {
        let mut launch = self.launch.clone();
        launch.args.push(seed.to_string().into());
        let outcome = runtime::run(&launch, b"", assignment.course.limits);
        let outcome = outcome.context("cannot run the generator")?;
        ensure!(
            outcome.ending.is_clean(),
            "given the seed {seed}, the generator {}\n{}",
            outcome.ending,
            printable(&outcome.stderr)
        );
        Ok(outcome.stdout)
    }
}

impl Inputs for Generator {
    fn draw(&self, assignment: &Assignment, mut draw: Draw) -> Result<Option<Validity>> {
        // Small enough for any language's `int`.
        let seed = draw.entropy.next_u32() >> 1;
        let shown = format!("the generator's output for the seed {seed}");
        match assignment.case_in(&self.print(assignment, seed)?, String::new(), &shown)? {
            Validity::Invalid(problem) | Validity::Unpaired(problem) => bail!(problem.report),
            validity => Ok(Some(validity)),
        }
    }

    fn shape(&self, assignment: &Assignment, input: &Input) -> Result<Option<Arc<Shape>>> {
        if assignment.vouches_for_inputs() {
            return Ok(None);
        }
        let mut samples = lock(&self.samples);
        if samples.is_empty() {
            *samples = inputs_of_the_suite(assignment, |_| true).unwrap_or_default();
            for seed in 0..SAMPLES {
                samples.extend(assignment.format.admit(&self.print(assignment, seed)?));
            }
        }
        let samples = samples.iter().chain([input]);
        Ok(Some(Arc::new(shape_of(assignment, samples, &[]))))
    }
}

/// The suite's inputs with small changes, which the validator takes or else keep the suite's shape.
#[derive(Default)]
pub(super) struct VariedSuite {
    /// Read when a hunt first needs it.
    stock: Mutex<Option<Arc<Stock>>>,
}

struct Stock {
    parents: Vec<Input>,
    /// The numbers in the solution's source.
    hints: Vec<i128>,
    shape: Arc<Shape>,
}

impl Inputs for VariedSuite {
    fn draw(&self, assignment: &Assignment, mut draw: Draw) -> Result<Option<Validity>> {
        let Stock {
            parents,
            hints,
            shape,
        } = &*self.stock(assignment)?;
        let mut rng = fastrand::Rng::with_seed(draw.entropy.next_u64());
        let parent = &parents[rng.usize(..parents.len())];
        // A validator may take more than the suite shows.
        let is_free = assignment.vouches_for_inputs() && rng.bool();
        let mut input = parent.clone();
        let most = rng.usize(1..=CHANGES);
        for _ in 0..if is_free { rng.usize(1..=most) } else { most } {
            // It may take a second change to restore the shape.
            let mut vary = |times| {
                (0..=times % 2).try_fold(input.clone(), |input, _| {
                    let donor = &parents[rng.usize(..parents.len())];
                    assignment.format.vary(&input, donor, hints, &mut rng)
                })
            };
            let mut varied = (0..TRIES).filter_map(&mut vary);
            input = (varied.find(|it| is_free || assignment.fits(shape, it))).unwrap_or(input);
        }
        let shown = format!("{:?}", cut(&input.shown(), 200));
        (assignment.validity_on(input, &parent.terms, &shown)).map(Some)
    }

    fn shape(&self, assignment: &Assignment, _: &Input) -> Result<Option<Arc<Shape>>> {
        let shape = self.stock(assignment)?.shape.clone();
        Ok((!assignment.vouches_for_inputs()).then_some(shape))
    }
}

impl VariedSuite {
    fn stock(&self, assignment: &Assignment) -> Result<Arc<Stock>> {
        let is_code = assignment.course.naming.framework.is_some();
        ensure!(!is_code, "unit tests have no inputs for a hunt to vary");
        let mut known = lock(&self.stock);
        if let Some(stock) = &*known {
            return Ok(stock.clone());
        }
        // Students see what a hunt finds.
        let is_open = |name: &str| !assignment.course.scheme.hides(name);
        let mut parents = inputs_of_the_suite(assignment, is_open)?;
        parents.sort_by_key(|input| input.sent().len());
        let small = parents.partition_point(|input| input.sent().len() <= SMALL);
        parents.truncate(small.max(1));
        ensure!(
            !parents.is_empty(),
            "with no `generator`, a hunt varies the suite's inputs, but {} has none that is not hidden",
            assignment.name
        );
        // A validator that breaks down on what is made up has refused it, but on this it is broken.
        assignment.refusal(&parents[0], "")?;
        let (all, hints) = (
            inputs_of_the_suite(assignment, |_| true)?,
            hints(assignment),
        );
        let shape = Arc::new(shape_of(assignment, all.iter(), &hints));
        let stock = Stock {
            parents,
            hints,
            shape,
        };
        Ok(known.insert(Arc::new(stock)).clone())
    }
}

impl Assignment {
    /// Whether something knows which inputs are valid: a game's rules, or a validator.
    pub fn vouches_for_inputs(&self) -> bool {
        self.validator.is_some() || self.format.vouches_for_inputs()
    }

    /// The kinds of input that a hunt asks for. A course's generator chooses the kind itself.
    pub fn kinds_to_draw(&self) -> &'static [&'static str] {
        match self.inputs.is_proven() {
            true => self.kinds(),
            false => &self.kinds()[..1],
        }
    }

    pub fn fits(&self, shape: &Shape, input: &Input) -> bool {
        self.format.data(input).iter().all(|it| shape.fits(it))
    }
}

/// Those of the tests with a wanted name. What a program should refuse says nothing of what is valid.
fn inputs_of_the_suite(
    assignment: &Assignment,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<Input>> {
    let tests = assignment.suite()?.tests;
    let tests = tests.iter().filter(|test| is_wanted(&test.name));
    let inputs = tests.flat_map(|test| assignment.input_of(test));
    let counts = |it: &Input| assignment.vouches_for_inputs() || !it.terms.wants_failure();
    Ok(inputs.filter(counts).collect())
}

fn shape_of<'a>(
    assignment: &Assignment,
    inputs: impl Iterator<Item = &'a Input>,
    hints: &[i128],
) -> Shape {
    let mut seen = HashSet::new();
    let inputs = inputs.filter(|input| seen.insert(&input.canonical));
    let samples = Vec::from_iter(inputs.flat_map(|input| assignment.format.data(input)));
    let hinted = hints.iter().filter(|&&it| it <= LARGE[1]).map(|it| it + 1);
    let large = hinted.fold(LARGE[0], Ord::max);
    Shape::of(&Vec::from_iter(&samples), large as f64)
}

fn hints(assignment: &Assignment) -> Vec<i128> {
    let mut hints = Vec::new();
    for (_, code) in assignment.course.solution_code() {
        let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
        hints.extend(words.flat_map(str::parse::<i64>).map(i128::from));
    }
    hints.sort_unstable();
    hints.dedup();
    hints
}
