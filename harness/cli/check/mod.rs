//! `testfest check`.

mod budget;
mod judging;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use self::budget::Budget;
use self::judging::Validated;
use super::console::{self, paint, say, warn};
use super::options::{self, Settings, Words, seconds};
use super::reports::{GradescopeOptions, ReportOptions};
use super::status;
use super::subject::SubjectOptions;
use crate::games::{self, GAMES};
use crate::harness::assignment::{Assignment, Contract, Validity};
use crate::harness::course::Topic;
use crate::harness::report::json;
use crate::harness::report::snapshots::Store;
use crate::harness::report::{Counts, KnownFailures, terminal};
use crate::harness::run::audit::student::StudentAudit;
use crate::harness::suite::{Naming, Problem, Suite, Test};
use crate::text::{counted, joined, shell_line, snippet};

#[derive(clap::Args)]
#[command(args = options::of(&[Topic::Suite, Topic::Submission, Topic::Rules, Topic::Running]))]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml [default: all three games]
    contract: Option<String>,
    /// Run only the cases whose names contain one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Cases expected to fail, a name a line; one that passes fails the run
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Record answers here, and show what changed since
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// Replace the snapshots that changed
    #[arg(long, requires = "snapshots")]
    update_snapshots: bool,
    /// List every case, and show every failure in full
    #[arg(long, short)]
    verbose: bool,
    /// End within this time, and count the cases not reached as not run
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_budget: Option<Duration>,
    /// As root, build and run the submission as this user, whose processes and temporary files are cleared after each case
    #[arg(long, value_name = "NAME", hide_short_help = true, requires = "submission", conflicts_with_all = ["sandbox", "jobs", "program"])]
    user: Option<String>,
    #[command(flatten)]
    subject: SubjectOptions,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    gradescope: GradescopeOptions,
}

/// The shares of the time left that validating the suite, and then auditing a student's, may take.
const FOR_VALIDATION: f64 = 0.5;
const FOR_THE_AUDIT: f64 = 0.5;

const UNSOUND_SUITE: &str = "a file of the suite is no valid test";
const FOR_DETAILS: &str = "since tests are hidden, only a run without --gradescope, and outside GitHub Actions, says more";

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let budget = Budget::from_now(arguments.time_budget);
    let assignments = arguments.assignments()?;
    let suites = assignments
        .iter()
        .map(|assignment| assignment.suite())
        .collect::<Result<Vec<_>>>()?;
    let tests = assignments
        .iter()
        .zip(&suites)
        .flat_map(|(assignment, suite)| suite.tests.iter().map(|test| assignment.case_name(test)));
    let names: Vec<_> = tests.collect();
    let known = arguments
        .known_failures
        .as_deref()
        .map(|path| KnownFailures::read(path, &names));
    let known = known.transpose()?.unwrap_or_default();
    let validated =
        arguments.validate(&assignments, &suites, &names, budget.part(FOR_VALIDATION))?;
    let audit = match (&assignments[..], &suites[..], &validated[..]) {
        ([assignment], [suite], [tests]) if arguments.gradescope.audits() => {
            assignment.require_reference().context("--test-points")?;
            let audit = arguments.audit(assignment, suite, tests, budget.part(FOR_THE_AUDIT));
            Some(audit.inspect_err(|error| arguments.gradescope.excuse(error))?)
        }
        _ => None,
    };

    let mut all = Vec::new();
    for (assignment, tests) in assignments
        .iter()
        .zip(validated)
        .filter(|(_, tests)| !tests.is_empty())
    {
        let results = arguments.check(assignment, tests, &known, budget);
        all.push(results.inspect_err(|error| arguments.gradescope.excuse(error))?);
    }
    if let Some(folder) = &arguments.snapshots {
        let store = Store(folder.clone());
        say(store.orphans(&all, &names))?;
        say(store.compare(&all, arguments.update_snapshots)?)?;
    }
    say(terminal::render(&all, arguments.verbose, paint()))?;
    arguments.reports.write(&all, || json::render(&all))?;
    let counts = Counts::of(&all);
    ensure!(
        counts.passed + counts.failed + counts.known_failures > 0,
        "no case was run: all were skipped"
    );
    arguments.gradescope.write(&all, audit.as_ref())?;
    Ok(status(counts.failed == 0))
}

impl Arguments {
    fn assignments(&self) -> Result<Vec<Assignment>> {
        let choices = &self.settings.choices;
        let mut contracts = match (&self.contract, choices.get("suite")) {
            (Some(name), _) => vec![Contract::named(name)?],
            (None, Some(folder)) => games_in(folder.as_ref())?,
            (None, None) if self.subject.is_submission() => {
                bail!("name the contract that the submission is for")
            }
            (None, None) => GAMES.iter().map(|&game| Contract::of(game)).collect(),
        };
        Contract::resolve(
            &mut contracts,
            choices,
            self.subject.rules_by_default(choices)?,
        )?;
        contracts.into_iter().map(Assignment::new).collect()
    }

    /// A filter that is a case's whole name selects just that case.
    fn selects(filter: &str, name: &str, names: &[String]) -> bool {
        name == filter || name.contains(filter) && !names.iter().any(|other| other == filter)
    }

    /// The selected tests of each suite. Any bad one is an error, before anybody is judged.
    fn validate(
        &self,
        assignments: &[Assignment],
        suites: &[Suite],
        names: &[String],
        budget: Budget,
    ) -> Result<Vec<Vec<Validated>>> {
        let matches_nothing = |filter: &&String| !names.iter().any(|name| name.contains(*filter));
        if let Some(filter) = self
            .filters
            .iter()
            .find(matches_nothing)
            .filter(|_| !names.is_empty())
        {
            bail!(
                "no case's name contains \"{}\" (a program goes after `--`, and a folder after --submission)",
                snippet(filter)
            );
        }
        let is_selected = |name: &str| {
            self.filters.is_empty()
                || self
                    .filters
                    .iter()
                    .any(|filter| Self::selects(filter, name, names))
        };
        let mut all = Vec::new();
        let mut bad = Vec::new();
        for (assignment, suite) in assignments.iter().zip(suites) {
            let withholds = self.withholds(assignment);
            let warn = |problem: &Problem| match withholds {
                true => warn(format!("{UNSOUND_SUITE}; {FOR_DETAILS}")),
                false => warn(&problem.summary),
            };
            suite.strays.iter().for_each(warn);
            let selected: Vec<&Test> = suite
                .tests
                .iter()
                .filter(|test| is_selected(&assignment.case_name(test)))
                .collect();
            let validities = budget.share_out(
                self.jobs(),
                &selected,
                |test| assignment.course.scheme.group_of(&test.name).name,
                |test| assignment.validate(test, assignment.case_name(test)),
            );
            let validities = validities.map_err(|error| self.discreet(assignment, error))?;
            let names = selected.iter().map(|test| assignment.case_name(test));
            let mut tests: Vec<Validated> = names.zip(validities).collect();
            if tests.iter().any(|(_, validity)| validity.is_none()) {
                console::warn("the time budget was too small to validate the whole suite");
            }
            for validity in tests.iter().flat_map(|(_, validity)| validity) {
                match validity {
                    Validity::Invalid(_) if withholds => {
                        bad.push(format!("{UNSOUND_SUITE}; {FOR_DETAILS}"))
                    }
                    Validity::Invalid(problem) => bad.push(problem.report.clone()),
                    Validity::Unpaired(problem) => warn(problem),
                    Validity::Valid(_) | Validity::Skipped(_) => {}
                }
            }
            tests.retain(|(_, validity)| !matches!(validity, Some(Validity::Unpaired(_))));
            all.push(tests);
        }
        ensure!(
            bad.is_empty(),
            "the suite has {}, so nothing was run:\n\n{}",
            counted(bad.len(), "bad test"),
            joined(&bad, "\n\n")
        );
        let examples = assignments
            .first()
            .map(|assignment| assignment.course.naming.examples())
            .unwrap_or_default();
        ensure!(
            all.iter().any(|tests| !tests.is_empty()),
            "there are no cases to run; a test is a pair of files, such as {examples}"
        );
        Ok(all)
    }

    /// Audits the submission's own tests, given the staff's suite and what came of it.
    fn audit(
        &self,
        assignment: &Assignment,
        staff: &Suite,
        tests: &[Validated],
        budget: Budget,
    ) -> Result<StudentAudit> {
        let own = self.subject.own_tests(assignment)?;
        let cases = tests.iter().filter_map(|(_, it)| it.as_ref()?.as_case());
        Ok(StudentAudit::of(assignment, &own, staff, cases, budget.end))
    }

    /// Two cases of one user could read and kill each other.
    fn jobs(&self) -> usize {
        match self.user {
            Some(_) => 1,
            None => self.settings.jobs(),
        }
    }

    fn withholds(&self, assignment: &Assignment) -> bool {
        self.gradescope.is_for_students() && assignment.course.scheme.hides_any()
    }

    /// An error may quote the test that it arose on.
    fn discreet(&self, assignment: &Assignment, error: Error) -> Error {
        match self.withholds(assignment) {
            true => anyhow!("testfest or a program of the staff's failed; {FOR_DETAILS}"),
            false => error,
        }
    }

    fn repeat(&self, assignment: &Assignment, case: &str) -> String {
        let contract = self.contract.as_deref().unwrap_or(&assignment.name);
        let mut words = Words(
            ["testfest", "check", contract, case]
                .map(OsString::from)
                .into(),
        );
        words.option("--user", &self.user);
        shell_line([words.0, self.settings.words(), self.subject.words()].concat())
    }
}

/// The games of a suite given with no contract: those with a folder, or else that of its inputs.
fn games_in(folder: &Path) -> Result<Vec<Contract>> {
    let with_a_folder = GAMES
        .iter()
        .filter(|game| folder.join(game.name()).is_dir());
    let mut found: Vec<_> = with_a_folder.copied().collect();
    if found.is_empty() {
        let game_of = |test: &Test| games::with_root(&test.root()?);
        found.extend(
            Suite::in_folder(folder, &Naming::default())?
                .tests
                .iter()
                .find_map(game_of),
        );
    }
    ensure!(
        !found.is_empty(),
        "cannot tell which game {} tests: name the contract",
        folder.display()
    );
    Ok(found.into_iter().map(Contract::of).collect())
}
