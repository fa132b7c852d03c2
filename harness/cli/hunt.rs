//! `testfest hunt`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::console::{paint, progress, say};
use super::holes::{self, Order};
use super::options::{self, Settings, Words};
use super::reports::ReportOptions;
use super::status;
use super::subject::SubjectOptions;
use crate::Rule;
use crate::harness::assignment::{Assignment, ByDefault};
use crate::harness::course::Topic;
use crate::harness::model::{Case, Judgement, Verdict};
use crate::harness::record::{CaseResult, Failure};
use crate::harness::report::json;
use crate::harness::report::{terminal, wrapped};
use crate::harness::run::bugs::Recogniser;
use crate::harness::run::hunt::save::{about, save};
use crate::harness::run::hunt::{self, Haul, Plan, Source};
use crate::harness::run::runner::Runner;
use crate::harness::submission;
use crate::text::{counted, printable_line, shell_line};

#[derive(clap::Args)]
#[command(args = options::of(&[Topic::Submission, Topic::Rules, Topic::Running]))]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml
    contract: String,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Cases for each kind of input [default: 1000; 200 with --class]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// Stop trying new cases after this long
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    time: Option<Duration>,
    /// Try every transition of Eliminate's engine instead
    #[arg(long, conflicts_with_all = ["seed", "cases", "time"])]
    exhaustive: bool,
    /// Hunt every program here that passes the suite, and propose tests
    #[arg(long, value_name = "SUBMISSIONS", conflicts_with_all = ["submission", "program", "raw", "time", "exhaustive"])]
    class: Option<PathBuf>,
    /// Write each finding here as a test
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    subject: SubjectOptions,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reports: ReportOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    if let Some(submissions) = &arguments.class {
        return arguments.hunt_a_class(submissions);
    }
    let by_default = arguments
        .subject
        .rules_by_default(&arguments.settings.choices)?;
    let mut contract = arguments
        .settings
        .contract(&arguments.contract, by_default)?;
    (arguments.subject).confine(&mut contract.course, &arguments.settings.choices);
    let assignment = submission::assignment(contract)?;
    let (mut haul, coverage) = arguments.search(&assignment)?;
    for (result, &count) in haul.record.cases.iter_mut().zip(&haul.counts) {
        if let (Some(case), Some(failure)) = (&result.case, &mut result.failure) {
            let about = about(&assignment, failure);
            failure.repeat = Some(arguments.save_and_repeat(&assignment, case, &about)?);
            let (report, cases) = (terminal::failure(failure, paint()), counted(count, "case"));
            say(format!("{report}  {cases} failed in this way.\n\n"))?;
        }
    }
    ensure!(
        haul.tried > 0,
        "no case was run: each depends on a rule left out, or was skipped"
    );
    say(arguments.summary(&assignment, &haul, &coverage))?;

    if haul.counts.is_empty() {
        let (name, pass) = (
            format!("{}/hunt", assignment.name),
            Judgement::of(Verdict::Pass),
        );
        haul.record.cases.push(CaseResult::new(name, pass));
    }
    let records = std::slice::from_ref(&haul.record);
    arguments.reports.write(records, || {
        let reached: serde_json::Map<_, _> = reached(&assignment, &haul)
            .map(|(rule, count)| (rule.name().to_owned(), json!(count)))
            .collect();
        let mut report = json::render(records);
        report["hunt"] = json!({ "seed": arguments.seed, "tried": haul.tried, "reached": reached });
        report
    })?;
    Ok(status(haul.counts.is_empty()))
}

/// Where only mutants can show a rule, it would take a run of each on every case to tell.
fn reached(assignment: &Assignment, haul: &Haul) -> impl Iterator<Item = (&'static Rule, usize)> {
    assignment
        .rules_in_force()
        .filter(|_| !haul.reached.is_empty())
        .map(|rule| (rule, haul.reached.get(rule).copied().unwrap_or(0)))
}

impl Arguments {
    fn hunt_a_class(&self, submissions: &Path) -> Result<ExitCode> {
        let mut contract = self
            .settings
            .contract(&self.contract, ByDefault::CoreOnly)?;
        contract.course.walls.is_required = true;
        contract.course.walls.private.push(submissions.to_owned());
        let assignment = submission::assignment(submission::with_nothing_hidden(contract))?;
        let order = Order {
            seed: self.seed,
            cases: self.cases.map(usize::from),
            save: self.save.as_deref(),
        };
        let survey = holes::survey(&assignment, self.settings.jobs());
        let found = holes::in_class(survey, submissions, &order)?;
        let records = std::slice::from_ref(&found.holes.record);
        self.reports.write(records, || {
            let mut report = json::render(records);
            report["hunt"] = found.json.clone();
            report
        })?;
        Ok(status(found.holes.fails.is_empty()))
    }

    /// The haul, and what an exhaustive search covered.
    fn search(&self, assignment: &Assignment) -> Result<(Haul, String)> {
        let runner = Runner::new(assignment, self.subject.prepare(assignment)?);
        let plan = Plan {
            source: self.source(assignment)?,
            time: self.time,
            jobs: self.settings.jobs(),
        };
        let (bar, coverage) = match &plan.source {
            Source::Tour(tour) => (progress("documents", Some(tour.length)), &*tour.coverage),
            Source::Generated { .. } => (progress("cases", None), ""),
        };
        let mut haul = hunt::hunt(assignment, &runner, &plan, &|| bar.inc(1))?;
        let cases = Vec::from_iter(haul.record.cases.iter().flat_map(|it| it.case.clone()));
        let bugs = Recogniser::new(assignment, &assignment.course.bugs, &cases);
        haul.record.comments = bugs.comments(&haul.record, &runner);
        Ok((haul, coverage.to_owned()))
    }

    fn source(&self, assignment: &Assignment) -> Result<Source> {
        if self.exhaustive {
            let tour = assignment.tour().map(Source::Tour);
            return tour
                .with_context(|| format!("{} is too large for --exhaustive", assignment.name));
        }
        let unbounded = self.time.map(|_| usize::MAX);
        let cases = self
            .cases
            .map(usize::from)
            .or(unbounded)
            .unwrap_or(hunt::DEFAULT_CASES);
        Ok(Source::Generated {
            seed: self.seed,
            kinds: assignment.kinds_to_draw().to_vec(),
            cases,
        })
    }

    fn summary(&self, assignment: &Assignment, haul: &Haul, coverage: &str) -> String {
        let mut text = String::new();
        if !haul.reached.is_empty() {
            text += &format!("{}\n", paint().strong("Cases that reached each rule"));
            text.extend(
                reached(assignment, haul)
                    .map(|(rule, count)| format!("{count:>8}  {}\n", rule.name())),
            );
            text.push('\n');
        }
        text.extend(
            (haul.cut_short.iter().chain(&haul.doubts))
                .map(|why| wrapped(&format!("note: {why}"), 0)),
        );
        if haul.cut_short.is_empty() {
            text += &wrapped(coverage, 0);
        }
        for sentence in haul.record.failures().filter_map(Failure::diagnosis) {
            text += &wrapped(&paint().strong(sentence), 0);
        }
        text += &terminal::comments(&haul.record, paint());
        let found = match haul.counts.len() {
            0 => paint().good("no difference"),
            count => paint().bad(counted(count, "difference")),
        };
        let seed = if self.exhaustive {
            String::new()
        } else {
            format!(" (seed {})", self.seed)
        };
        text + &format!(
            "{}: {found} in {}{seed}\n",
            printable_line(&assignment.name),
            counted(haul.tried, "case")
        )
    }

    /// Saves a finding if asked to, and gives the command that meets it again.
    fn save_and_repeat(&self, assignment: &Assignment, case: &Case, about: &str) -> Result<String> {
        let mut words = Words(vec![OsString::from("testfest")]);
        if let Some(folder) = &self.save {
            let name = save(assignment, case, about, folder)?;
            words
                .0
                .extend(["check", &self.contract, &name].map(OsString::from));
            words.option("--suite", [folder]);
        } else {
            words.0.extend(["hunt", &self.contract].map(OsString::from));
            words.flag("--exhaustive", self.exhaustive);
            words.option("--seed", (!self.exhaustive).then(|| self.seed.to_string()));
            words.option("--cases", self.cases.map(|cases| cases.to_string()));
            words.option(
                "--time",
                self.time.map(|time| time.as_secs_f64().to_string()),
            );
        }
        Ok(shell_line(
            [words.0, self.settings.words(), self.subject.words()].concat(),
        ))
    }
}
