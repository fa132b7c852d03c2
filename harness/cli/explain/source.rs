//! Finding the input that `explain` is given, whose it is, and its answer with the reasons.

use std::fs::File;
use std::io;
use std::path::{self, Path};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use crate::games::{self, GAMES};
use crate::harness::assignment::oracle::Solution;
use crate::harness::assignment::{Assignment, Contract, Validity};
use crate::harness::course::FILE_NAME;
use crate::harness::model::Case;
use crate::harness::os::files::read_up_to;
use crate::harness::submission;
use crate::harness::suite::Test;
use crate::text::{alternatives, closest, cut, joined};
use crate::xml;

pub(super) struct Explained {
    pub assignment: Assignment,
    pub case: Arc<Case>,
    pub solution: Solution,
}

/// What the argument names.
enum Source {
    Bytes(Vec<u8>),
    /// One of a suite's, which may have terms and an expected file of its own.
    Test(Box<Test>),
}

impl Explained {
    /// With no `contract`, the input is a game's or else that of the nearest `contract.toml`.
    pub fn find(contract: Option<&str>, file: &Path, no_sandbox: bool) -> Result<Self> {
        let shown = file.display().to_string();
        let named = contract.map(Contract::named).transpose()?;
        let nearest = nearest_contract(file).filter(|_| named.is_none());
        let nearest = nearest.map(|file| Contract::in_file(&file));
        let contracts = named.iter().chain(nearest.iter().flatten());
        let limits = contracts.map(|contract| contract.format.sizes().input);
        let bytes = read(file, limits.fold(xml::MAX_INPUT, usize::max));
        let bytes = bytes.with_context(|| format!("cannot read {shown}"))?;
        let in_game = || Self::in_any_game(bytes.as_deref(), &shown);
        let mut contract = match named {
            Some(contract) => contract,
            None => match (in_game(), nearest) {
                (Err(_), Some(nearest)) => nearest?,
                (explained, _) => return explained,
            },
        };
        let mut tests = named_tests(&contract);
        let source = match bytes {
            Some(bytes) => {
                tests.retain(|(_, it)| is_same_file(file, it.input.path()));
                let names = joined(tests.iter().map(|(_, test)| &test.name), "\n  ");
                match tests.len() {
                    0 => Source::Bytes(bytes),
                    1 => Source::Test(tests.remove(0).1.into()),
                    _ => bail!(
                        "{shown} has several cases, so name one:\n  {}",
                        cut(&names, 2000)
                    ),
                }
            }
            None => Source::Test(test_named(&shown, tests, "test")?.into()),
        };
        contract.course.walls.is_off = no_sandbox || matches!(source, Source::Test(_));
        Self::of(contract, source, &shown)
    }

    fn in_any_game(bytes: Option<&[u8]>, shown: &str) -> Result<Self> {
        let bytes = match bytes {
            Some(bytes) => bytes.to_vec(),
            None => {
                let fixtures = GAMES.iter().flat_map(|&it| named_tests(&Contract::of(it)));
                let fixture = test_named(shown, fixtures.collect(), "fixture")?;
                fixture.input.read(xml::MAX_INPUT)?.into_owned()
            }
        };
        let game = xml::read(&bytes, xml::MAX_INPUT, |document| games::of(&document.root));
        let game = game.map_err(|invalid| anyhow!(invalid.in_file(shown)))?;
        Self::of(Contract::of(game), Source::Bytes(bytes), shown)
    }

    fn of(mut contract: Contract, source: Source, shown: &str) -> Result<Self> {
        contract.rules = Default::default();
        let assignment = submission::assignment(contract)?;
        let validity = match source {
            // The solution's answer is what a test with a wrong expected file needs explained.
            Source::Test(test) => assignment.validate_input(&test)?,
            Source::Bytes(bytes) => {
                assignment.require_reference()?;
                assignment.case_in(&bytes, String::new(), shown)?
            }
        };
        match validity {
            Validity::Valid(case) => Ok(Self {
                solution: assignment.solution(&case)?,
                assignment,
                case,
            }),
            Validity::Invalid(problem) | Validity::Unpaired(problem) => bail!(problem.report),
            Validity::Skipped(rule) => bail!("it depends on {}, which is left out", rule.name()),
        }
    }
}

/// What a file or standard input holds, if there is such a file.
fn read(file: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    if file == Path::new("-") {
        return read_up_to(io::stdin(), limit).map(Some);
    }
    match File::open(file) {
        Ok(file) => read_up_to(file, limit).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// The `contract.toml` in a folder above the file, or else in the current folder.
fn nearest_contract(file: &Path) -> Option<path::PathBuf> {
    let file = path::absolute(file).ok()?;
    let folders = file.ancestors().skip(1).chain([Path::new(".")]);
    folders.map(|it| it.join(FILE_NAME)).find(|it| it.is_file())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = one.canonicalize();
    real.is_ok_and(|real| other.canonicalize().is_ok_and(|it| it == real))
}

/// Its tests, each with its full name.
fn named_tests(contract: &Contract) -> Vec<(String, Test)> {
    let tests = contract.suite().unwrap_or_default().tests.into_iter();
    tests.map(|it| (contract.case_name(&it), it)).collect()
}

/// The one test whose full name is `name`, or ends in it after a slash. Messages say `noun` for it.
fn test_named(name: &str, tests: Vec<(String, Test)>, noun: &str) -> Result<Test> {
    let parts = name.split('/').count();
    let (mut meant, others): (Vec<_>, Vec<_>) =
        (tests.into_iter()).partition(|(full, _)| last_parts(full, parts) == name);
    let names = others.iter().map(|(full, _)| last_parts(full, parts));
    let cause = match meant.len() {
        1 => return Ok(meant.remove(0).1),
        0 => match closest(name, names) {
            Some(guess) => format!("there is no such file or {noun}; did you mean {guess}?"),
            None => format!("there is no such file or {noun}"),
        },
        _ => format!("it could be {}", alternatives(meant.iter().map(|it| &it.0))),
    };
    bail!("cannot read {name}: {cause}")
}

fn last_parts(name: &str, count: usize) -> &str {
    let slash = name.rmatch_indices('/').nth(count - 1);
    slash.map_or(name, |(index, _)| &name[index + 1..])
}
