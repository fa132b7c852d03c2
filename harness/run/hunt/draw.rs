//! Generating the case with a given number, the same one every time.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::harness::assignment::rulebook::Draw;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::Case;
use crate::harness::os::Launch;
use crate::text::{cut, printable};

/// How often a draw is repeated because it is invalid, or depends on a rule left out.
const ATTEMPTS: u64 = 20;
/// The most changes that make a case of one of the suite's inputs.
const CHANGES: usize = 8;

/// Which case to generate.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    pub seed: u64,
    pub kind: &'static str,
    pub number: usize,
}

/// A generated case, and the draw that it came of if the rulebook made it.
pub(crate) struct Drawn<'a> {
    pub case: Arc<Case>,
    pub origin: Option<Draw<'a>>,
    /// Tells of an earlier attempt that the validator took and the staff's solution did not.
    pub stumper: Option<String>,
}

impl From<Arc<Case>> for Drawn<'_> {
    fn from(case: Arc<Case>) -> Self {
        Self {
            case,
            origin: None,
            stumper: None,
        }
    }
}

impl Ticket {
    /// The case, unless every attempt is invalid or depends on a rule left out.
    pub fn draw(self, assignment: &Assignment) -> Result<Option<Drawn<'_>>> {
        let mut stumper = None;
        for attempt in 0..ATTEMPTS {
            let draw = Draw {
                kind: self.kind,
                rules: &assignment.rules,
                entropy: self.entropy(attempt),
            };
            let (case, origin) = match &assignment.course.generator {
                Some(command) => (from_command(assignment, command, draw.entropy)?, None),
                None if assignment.varies_its_suite() => {
                    (from_suite(assignment, draw.entropy, &mut stumper)?, None)
                }
                None => (from_rulebook(assignment, draw.clone())?, Some(draw)),
            };
            if let Some(case) = case {
                return Ok(Some(Drawn {
                    case,
                    origin,
                    stumper,
                }));
            }
        }
        Ok(None)
    }

    fn entropy(self, attempt: u64) -> TestRng {
        let kind = self
            .kind
            .bytes()
            .fold(0, |word: u64, byte| word.rotate_left(8) ^ u64::from(byte));
        let words = [self.seed, kind, self.number as u64, attempt];
        TestRng::from_seed(RngAlgorithm::ChaCha, &words.map(u64::to_le_bytes).concat())
    }
}

fn from_rulebook(assignment: &Assignment, draw: Draw<'_>) -> Result<Option<Arc<Case>>> {
    let input = assignment.rulebook.generate(draw)?;
    input.map_or(Ok(None), |input| assignment.unnamed_case(input))
}

fn from_suite(
    assignment: &Assignment,
    mut entropy: TestRng,
    stumper: &mut Option<String>,
) -> Result<Option<Arc<Case>>> {
    let parents = assignment.parents()?;
    let mut rng = fastrand::Rng::with_seed(proptest::prelude::Rng::next_u64(&mut entropy));
    let parent = &parents[rng.usize(..parents.len())];
    let mut input = parent.clone();
    // Mostly a few, since each change may make the input invalid.
    let most = rng.usize(1..=CHANGES);
    for _ in 0..rng.usize(1..=most) {
        let donor = &parents[rng.usize(..parents.len())];
        input = (assignment.rulebook.vary(&input, donor, &mut rng)).unwrap_or(input);
    }
    let shown = format!("{:?}", cut(&input.shown(), 200));
    let validity = assignment.validity_on(input, &parent.terms, &shown)?;
    if let Validity::Invalid(problem) = &validity
        && problem.stumps_staff
    {
        stumper.get_or_insert_with(|| problem.summary.clone());
    }
    Ok(validity.as_case().cloned())
}

fn from_command(
    assignment: &Assignment,
    generator: &Launch,
    mut entropy: TestRng,
) -> Result<Option<Arc<Case>>> {
    // Small enough for any language's `int`.
    let seed = proptest::prelude::Rng::next_u32(&mut entropy) >> 1;
    let mut launch = generator.clone();
    launch.args.push(seed.to_string().into());
    let outcome = launch
        .run(b"", assignment.course.limits)
        .context("cannot run the generator")?;
    if !outcome.ending.is_clean() {
        bail!(
            "given the seed {seed}, the generator {}\n{}",
            outcome.ending,
            printable(&outcome.stderr)
        );
    }
    let shown = format!("the generator's output for the seed {seed}");
    match assignment.case_in(&outcome.stdout, String::new(), &shown)? {
        Validity::Valid(case) => Ok(Some(case)),
        Validity::Skipped(_) => Ok(None),
        Validity::Invalid(problem) | Validity::Unpaired(problem) => bail!("{}", problem.report),
    }
}
