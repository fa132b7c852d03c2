//! `testfest check`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::console::{paint, progress, say, warn};
use super::holes;
use super::options::{self, Settings, Words, seconds};
use super::reports::{GradescopeOptions, ReportOptions};
use super::status;
use super::subject::SubjectOptions;
use crate::games::{self, GAMES};
use crate::harness::assignment::{Assignment, Contract};
use crate::harness::course::Topic;
use crate::harness::record::{Counts, Record};
use crate::harness::report::json;
use crate::harness::report::snapshots::Store;
use crate::harness::report::terminal;
use crate::harness::run::audit::worth::appraise;
use crate::harness::run::check::{Check, Validated};
use crate::harness::run::known_failures::KnownFailures;
use crate::harness::run::session::{Budget, Effort};
use crate::harness::submission;
use crate::harness::suite::{Naming, Suite};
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
    /// As root, where bubblewrap is refused: confine the submission as this user, who is cleared after each case
    #[arg(long, value_name = "NAME", hide_short_help = true, requires = "submission", conflicts_with_all = ["sandbox", "no-sandbox", "jobs", "program"])]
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

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let budget = Budget::from_now(arguments.time_budget);
    let assignments = arguments.assignments()?;
    let (mut suites, mut names) = (Vec::new(), Vec::new());
    for assignment in &assignments {
        let suite = assignment.suite()?;
        names.extend(suite.tests.iter().map(|test| assignment.case_name(test)));
        suites.push(suite);
    }
    let known = match &arguments.known_failures {
        Some(path) => KnownFailures::read(path, &names)?,
        None => KnownFailures::default(),
    };
    let check = |assignment| Check {
        assignment,
        effort: Effort {
            jobs: arguments.jobs(),
            budget,
            detail: arguments.reports.detail(),
        },
        known: &known,
        keeps_answers: arguments.snapshots.is_some(),
        is_for_students: arguments.gradescope.is_for_students(),
        warn: |text| warn(text),
    };
    let checks: Vec<_> = assignments.iter().map(check).collect();
    let validated = arguments.validate(&checks, &suites, &names, budget.part(FOR_VALIDATION))?;

    let excuse = |error: &_| arguments.gradescope.excuse(error);
    let own = match (&assignments[..], &suites[..], &validated[..]) {
        ([assignment], [suite], [tests]) if arguments.gradescope.audits() => {
            assignment.require_reference().context("--test-points")?;
            let own = arguments.subject.own_tests(assignment);
            let own = own.inspect_err(excuse)?;
            let survey = holes::survey(assignment, arguments.jobs());
            let made = submission::made_mutants(assignment, survey)?;
            let assignment = assignment.with_mutants(made);
            let budget = budget.part(FOR_THE_AUDIT);
            Some(appraise(&assignment, &own, suite, tests.cases(), budget))
        }
        _ => None,
    };
    let mut all = Vec::new();
    for (check, validated) in checks.iter().zip(validated) {
        if !validated.tests.is_empty() {
            all.push(arguments.record(check, validated).inspect_err(excuse)?);
        }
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
    arguments.gradescope.write(&all, own.as_ref())?;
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
        let by_default = self.subject.rules_by_default(choices)?;
        Contract::resolve(&mut contracts, choices, by_default)?;
        for course in contracts.iter_mut().map(|it| &mut it.course) {
            self.subject.confine(course, choices);
            course.walls.user.clone_from(&self.user);
        }
        contracts.into_iter().map(submission::assignment).collect()
    }

    /// The selected tests of each suite. Any bad one is an error, before anybody is judged.
    fn validate(
        &self,
        checks: &[Check<'_>],
        suites: &[Suite],
        names: &[String],
        budget: Budget,
    ) -> Result<Vec<Validated>> {
        let matches_nothing = |filter: &&String| !names.iter().any(|name| name.contains(*filter));
        if let Some(filter) = self.filters.iter().find(matches_nothing)
            && !names.is_empty()
        {
            bail!(
                "no case's name contains \"{}\" (a program goes after `--`, and a folder after --submission)",
                snippet(filter)
            );
        }
        // A filter that is a case's whole name selects just that case.
        let (whole, parts): (Vec<_>, Vec<_>) =
            self.filters.iter().partition(|it| names.contains(it));
        let is_selected = |name: &str| {
            let is_named = whole.iter().any(|filter| *filter == name);
            self.filters.is_empty() || is_named || parts.iter().any(|it| name.contains(*it))
        };
        let mut all = Vec::new();
        for (check, suite) in checks.iter().zip(suites) {
            all.push(check.validate(suite, is_selected, budget)?);
        }
        let bad: Vec<_> = all.iter().flat_map(|validated| &validated.bad).collect();
        ensure!(
            bad.is_empty(),
            "the suite has {}, so nothing was run:\n\n{}",
            counted(bad.len(), "bad test"),
            joined(&bad, "\n\n")
        );
        ensure!(
            all.iter().any(|validated| !validated.tests.is_empty()),
            "there are no cases to run; a test is {}",
            checks[0].assignment.course.naming.description("")
        );
        Ok(all)
    }

    fn record(&self, check: &Check<'_>, validated: Validated) -> Result<Record> {
        let assignment = check.assignment;
        let build = || self.subject.prepare(assignment);
        let mut record = check.run(validated, build, |cases| {
            let bar = progress(&assignment.name, Some(cases));
            move || bar.inc(1)
        })?;
        record.set_repeats(|case| self.repeat(assignment, case));
        Ok(record)
    }

    /// An account runs one case at a time.
    fn jobs(&self) -> usize {
        match self.user {
            Some(_) => 1,
            None => self.settings.jobs(),
        }
    }

    fn repeat(&self, assignment: &Assignment, case: &str) -> String {
        let contract = self.contract.as_deref().unwrap_or(&assignment.name);
        let start = ["testfest", "check", contract, case];
        let mut words = Words(start.map(OsString::from).into());
        words.option("--user", &self.user);
        shell_line([words.0, self.settings.words(), self.subject.words()].concat())
    }
}

/// The games of a suite given with no contract: those with a folder, or else that of its inputs.
fn games_in(folder: &Path) -> Result<Vec<Contract>> {
    let mut found = GAMES.to_vec();
    found.retain(|game| folder.join(game.name()).is_dir());
    if found.is_empty() {
        let tests = Suite::in_folder(folder, &Naming::default())?.tests;
        found.extend(tests.iter().find_map(|it| games::with_root(&it.root()?)));
    }
    ensure!(
        !found.is_empty(),
        "cannot tell which game {} tests: name the contract",
        folder.display()
    );
    Ok(found.into_iter().map(Contract::of).collect())
}
