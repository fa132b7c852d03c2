//! The options that say what is to be checked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::console::warn;
use super::options::Words;
use crate::harness::assignment::{Assignment, ByDefault};
use crate::harness::course::{Choices, Course, Topic};
use crate::harness::os::Launch;
use crate::harness::subject::{Form, Program, Subject};
use crate::harness::submission::{self, Collected, HandIn};
use crate::harness::suite::Suite;
use crate::harness::workdir::Scratch;

#[derive(Args)]
#[command(next_help_heading = "What to check")]
pub(super) struct SubjectOptions {
    /// A folder, archive or source file, to collect, build and run as a fest would
    #[arg(long, value_name = "DIR", conflicts_with = "program")]
    submission: Option<PathBuf>,
    /// Stop where there is no sandbox, and say why
    #[arg(long, hide_short_help = true, requires = "submission", conflicts_with_all = ["program", "no-sandbox"])]
    sandbox: bool,
    /// Send each input file as it was written
    #[arg(long, conflicts_with = "stream")]
    raw: bool,
    /// The program and its arguments [default: the reference]
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
    /// Holds the submission's copies until the command ends.
    #[arg(skip)]
    collected: OnceLock<(Scratch, Collected)>,
}

impl SubjectOptions {
    pub fn is_submission(&self) -> bool {
        self.submission.is_some()
    }

    /// Fails if `choices` are for a submission, and there is none.
    pub fn rules_by_default(&self, choices: &Choices) -> Result<ByDefault> {
        if self.is_submission() {
            return Ok(ByDefault::CoreOnly);
        }
        ensure!(
            choices.words(Topic::Submission).is_empty(),
            "--subdir and --build-timeout are for a --submission"
        );
        Ok(ByDefault::AllRules)
    }

    /// Has programs confined if they can meet a student's code or input, as another suite may be.
    pub fn confine(&self, course: &mut Course, choices: &Choices) {
        let walls = &mut course.walls;
        walls.is_off |= !self.is_submission() && choices.get("suite").is_none();
        walls.is_required = self.sandbox;
        walls.private.extend(self.submission.clone());
    }

    /// Makes the subject ready to run.
    pub fn prepare(&self, assignment: &Assignment) -> Result<Arc<dyn Subject>> {
        let form = match (self.raw, assignment.course.stream) {
            (true, true) => bail!("--raw cannot be streamed, and this contract streams"),
            (true, false) => Form::Raw,
            (false, true) => Form::Stream,
            (false, false) => Form::Canonical,
        };
        if let Some(path) = &self.submission {
            return self.build(path, assignment);
        }
        if self.program.is_empty() {
            let advice = "name what to check, with --submission DIR or with -- PROGRAM";
            ensure!(assignment.has_reference(), advice);
            return assignment.reference();
        }
        ensure!(
            assignment.format.scripted().is_none(),
            "calls are made of source code, and not of a command: name it with --submission"
        );
        let (launch, limits) = (
            Launch::checked(&self.program, None)?,
            assignment.course.limits,
        );
        Ok(Arc::new(Program::new(launch, limits, form)))
    }

    /// The tests that the submission holds.
    pub fn own_tests(&self, assignment: &Assignment) -> Result<Suite> {
        let Some(path) = &self.submission else {
            return Ok(Suite::default());
        };
        let (_, collected) = self.collect(path, assignment)?;
        Ok(collected.suite(assignment)?.unwrap_or_default())
    }

    fn collect(&self, path: &Path, assignment: &Assignment) -> Result<&(Scratch, Collected)> {
        if let Some(collected) = self.collected.get() {
            return Ok(collected);
        }
        let hand_in = HandIn::alone(path)?;
        let scratch = Scratch::new()?;
        let collected =
            submission::collect(&hand_in, assignment, &scratch.path().join("collected"))?;
        collected.notes.iter().for_each(warn);
        if let Some(refusal) = collected.refusal() {
            bail!("{refusal}");
        }
        Ok(self.collected.get_or_init(|| (scratch, collected)))
    }

    fn build(&self, path: &Path, assignment: &Assignment) -> Result<Arc<dyn Subject>> {
        let (scratch, collected) = self.collect(path, assignment)?;
        let sandbox = assignment.sandbox()?;
        sandbox.shortfall.iter().for_each(warn);
        let folder = scratch.path().join("built");
        let built = submission::build(collected, assignment, &sandbox, &folder)?;
        built.notes.iter().for_each(warn);
        for flag in collected.flags.iter().chain(&built.flags) {
            warn(format!("a fest would have a person look at this: {flag}"));
        }
        built.subject(&folder, assignment, &sandbox, self.raw)
    }

    /// These options as they would be typed, which must be last on the line.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = Words::default();
        words.option("--submission", &self.submission);
        words.flag("--sandbox", self.sandbox);
        words.flag("--raw", self.raw);
        words.flag("--", !self.program.is_empty());
        [words.0, self.program.clone()].concat()
    }
}
