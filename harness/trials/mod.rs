//! The fixtures as ordinary tests.

mod arguments;
mod mimic;
mod snapshots;
mod worker;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use self::snapshots::Snapshots;
use crate::Implementation;
use crate::games::GAMES;
use crate::harness::assignment::{ByDefault, Contract, InProcess};
use crate::harness::course::{Choices, FILE_NAME};
use crate::harness::os::{Launch, Limits};
use crate::harness::report::exit_with;
use crate::harness::report::snapshots::Store;
use crate::harness::run::known_failures::KnownFailures;
use crate::harness::subject::{Form, Program, Subject};
use crate::harness::submission;

/// Runs the fixtures against your own types, as the `main` of a `harness = false` test target.
///
/// Each fixture of a kind that you give an implementation for is one test, and each kind has a
/// test that hunts for a difference on generated cases. Your types run in a process of their own,
/// so a panic, a stack overflow or an endless loop fails just that case, and they may print.
///
/// With no implementation, the tests run against the program that `TESTFEST_PROGRAM` names.
///
/// For an assignment of your own, `run_contract` takes the place of `run`.
#[derive(Debug, Default)]
#[must_use = "nothing is tested until `run` is called"]
pub struct Conformance {
    implementations: Vec<Implementation>,
    core_only: bool,
    skipped_rules: Vec<String>,
    known_failures: KnownFailures,
    timeout: Option<Duration>,
    snapshots: Option<Snapshots>,
}

impl Conformance {
    /// All rules, no known failures, and ten seconds a case.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tests one more type. A second one for the same kind of input replaces the first.
    pub fn with(mut self, implementation: Implementation) -> Self {
        self.implementations.push(implementation);
        self
    }

    /// Ignores the cases that depend on a ruling.
    pub fn core_only(mut self) -> Self {
        self.core_only = true;
        self
    }

    /// Ignores the cases that depend on this rule, such as `spit.no-wrap`.
    pub fn skip_rule(mut self, name: impl Into<String>) -> Self {
        self.skipped_rules.push(name.into());
        self
    }

    /// Expects the test with this name to fail. It is then an error if it passes.
    pub fn known_failure(mut self, name: impl Into<String>) -> Self {
        self.known_failures.add(name.into());
        self
    }

    /// Sets the time limit for each case.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit.min(Limits::LONGEST));
        self
    }

    /// Keeps an insta snapshot of each answer in this folder, which should hold nothing else.
    ///
    /// A snapshot only shows change: no setting of insta's turns a wrong answer into a pass.
    pub fn snapshots(mut self, folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        self.snapshots = Some(Snapshots {
            store: Store(folder),
            of_references: false,
        });
        self
    }

    /// Runs the tests that the command line selects, as `cargo test` and `cargo nextest` ask.
    #[must_use = "return it from `main`, or failures go unnoticed"]
    pub fn run(self) -> ExitCode {
        exit_with(if worker::is_this_process() {
            worker::serve(&self.implementations).map(|()| ExitCode::SUCCESS)
        } else {
            self.subject().and_then(|subject| self.test(subject))
        })
    }

    /// Runs the suite of a `contract.toml` against a program, with a test for each case.
    ///
    /// `contract` is that file or its folder, and `command` is the program and then any arguments.
    /// For `compare = "calls"`, it is one source file or folder.
    ///
    /// ```no_run
    /// # macro_rules! env { ($name:literal) => { "" } }
    /// fn main() -> std::process::ExitCode {
    ///     testfest::Conformance::new().run_contract("course", [env!("CARGO_BIN_EXE_xboard")])
    /// }
    /// ```
    #[must_use = "return it from `main`, or failures go unnoticed"]
    pub fn run_contract(
        self,
        contract: impl AsRef<Path>,
        command: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> ExitCode {
        exit_with(self.test_contract(contract.as_ref(), &Vec::from_iter(command)))
    }

    fn subject(&self) -> Result<Arc<dyn Subject>> {
        let mut limits = Limits::default();
        limits.time = self.timeout.unwrap_or(limits.time);
        if !self.implementations.is_empty() {
            return Ok(program(worker::launch()?, limits, true));
        }
        let Some(command) = program_named() else {
            bail!("there is nothing to test: call `with`, or set TESTFEST_PROGRAM");
        };
        let launch = Launch::from_line(&command, None).context("TESTFEST_PROGRAM")?;
        let streams =
            env::var_os("TESTFEST_STREAM").is_some_and(|value| !value.is_empty() && value != "0");
        Ok(program(launch, limits, streams))
    }

    fn test_contract(self, path: &Path, words: &[impl AsRef<OsStr>]) -> Result<ExitCode> {
        ensure!(
            self.implementations.is_empty(),
            "`with` is for the built-in games' fixtures: call `run`, or else give only a program"
        );
        let mut contract = match path.is_dir() {
            true => Contract::in_file(&path.join(FILE_NAME))?,
            false => Contract::in_file(path)?,
        };
        self.resolve(std::slice::from_mut(&mut contract))?;
        let course = &contract.course;
        let subject = match (contract.format.scripted(), words) {
            (None, _) => program(Launch::checked(words, None)?, course.limits, course.stream),
            // Functions and classes are built as a submission is.
            (Some(_), [source]) => submission::called(&contract, source.as_ref().as_ref())?,
            (Some(_), _) => bail!("for calls, give one source file or folder, and no command"),
        };
        self.test_on(vec![contract], subject)
    }

    fn test(self, subject: Arc<dyn Subject>) -> Result<ExitCode> {
        let mut contracts = Vec::from_iter(GAMES.iter().map(|&game| Contract::of(game)));
        self.resolve(&mut contracts)?;
        self.test_on(contracts, subject)
    }

    fn resolve(&self, contracts: &mut [Contract]) -> Result<()> {
        let seconds = self.timeout.map(|it| it.as_secs_f64().to_string());
        let choices = Choices::default()
            .with("core-only", self.core_only.then_some("true"))
            .with("skip-rule", &self.skipped_rules)
            .with("timeout", seconds);
        Contract::resolve(contracts, &choices, ByDefault::AllRules)
    }

    fn test_on(self, contracts: Vec<Contract>, subject: Arc<dyn Subject>) -> Result<ExitCode> {
        let assignment = |contract: Contract| submission::assignment(contract.trusted());
        mimic::run(mimic::Setup {
            assignments: (contracts.into_iter().map(assignment)).collect::<Result<_>>()?,
            subject,
            own_kinds: self.implementations.iter().map(|it| it.root).collect(),
            known_failures: self.known_failures,
            snapshots: self.snapshots,
        })
    }
}

/// The `main` of this crate's own conformance tests. Not part of the public interface.
#[doc(hidden)]
pub fn test_references(snapshots: &Path) -> ExitCode {
    if program_named().is_some() {
        return Conformance::new().run();
    }
    let mut conformance = Conformance::new();
    conformance.snapshots = Some(Snapshots {
        store: Store(snapshots.to_owned()),
        of_references: true,
    });
    exit_with(conformance.test(Arc::new(InProcess::default())))
}

fn program(launch: Launch, limits: Limits, streams: bool) -> Arc<dyn Subject> {
    let form = match streams {
        true => Form::Stream,
        false => Form::Canonical,
    };
    Arc::new(Program::new(launch, limits, form))
}

fn program_named() -> Option<String> {
    let command = env::var_os("TESTFEST_PROGRAM").filter(|command| !command.is_empty());
    command.map(|command| command.to_string_lossy().into_owned())
}
