//! Generating the case with a given number, the same one every time.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::contract::Game;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::{Case, Input};
use crate::harness::os::Launch;
use crate::text::printable;
use crate::xml::Element;

/// How often a draw is repeated because it depends on a rule left out.
const ATTEMPTS: u64 = 20;

/// Which case to generate.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    pub seed: u64,
    pub kind: &'static str,
    pub number: usize,
}

/// A generated case, and the means to shrink it if proptest made it.
pub(crate) struct Drawn {
    pub case: Arc<Case>,
    pub tree: Option<Box<dyn ValueTree<Value = Element>>>,
}

impl Ticket {
    /// The case, unless every attempt depends on a rule left out.
    pub fn draw(self, assignment: &Assignment) -> Result<Option<Drawn>> {
        for attempt in 0..ATTEMPTS {
            let entropy = self.entropy(attempt);
            let drawn = match (&assignment.course.generator, assignment.game) {
                (Some(command), _) => from_command(assignment, command, entropy)?,
                (None, Some(game)) => from_strategy(assignment, game, self.kind, entropy)?,
                (None, None) => bail!(
                    "{} cannot be hunted: its contract.toml names no `generator`",
                    assignment.name
                ),
            };
            if drawn.is_some() {
                return Ok(drawn);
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

fn from_strategy(
    assignment: &Assignment,
    game: &dyn Game,
    kind: &str,
    entropy: TestRng,
) -> Result<Option<Drawn>> {
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner = TestRunner::new_with_rng(config, entropy);
    let strategy = game.generator(kind, &assignment.rules);
    let tree = proptest::strategy::Strategy::new_tree(&strategy, &mut runner);
    let tree = tree.map_err(|why| anyhow!("a bug in testfest: the generator failed: {why}"))?;
    let case = case_from(assignment, &tree.current())?;
    Ok(case.map(|case| Drawn {
        case,
        tree: Some(tree),
    }))
}

fn from_command(
    assignment: &Assignment,
    generator: &Launch,
    mut entropy: TestRng,
) -> Result<Option<Drawn>> {
    // Small enough for any language's `int`.
    let seed = proptest::prelude::Rng::next_u32(&mut entropy) >> 1;
    let mut launch = generator.clone();
    launch.args.push(seed.to_string().into());
    let outcome = launch
        .run_fairly(b"", assignment.course.limits)
        .context("cannot run the generator")?;
    if !outcome.ending.is_clean() {
        bail!(
            "given the seed {seed}, the generator {}\n{}",
            outcome.ending,
            printable(&outcome.stderr)
        );
    }
    let shown = format!("the generator's output for the seed {seed}");
    match Case::from_file(assignment, String::new(), &outcome.stdout, &shown)? {
        Validity::Valid(case) => Ok(Some(Drawn { case, tree: None })),
        Validity::Skipped(_) => Ok(None),
        Validity::Invalid(problem) | Validity::Unpaired(problem) => bail!("{}", problem.report),
    }
}

/// The case that a built-in game's document asks, if it is valid under the rules in force.
pub(super) fn case_from(assignment: &Assignment, root: &Element) -> Result<Option<Arc<Case>>> {
    let Some((game, Ok(question))) = assignment.game.map(|game| (game, game.read(root))) else {
        return Ok(None);
    };
    Ok(
        Case::from_input(assignment, String::new(), Input::of(game, question), "")?
            .as_case()
            .cloned(),
    )
}
