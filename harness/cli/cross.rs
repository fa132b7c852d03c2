//! `testfest cross`.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::console::{paint, progress, say};
use super::options;
use crate::harness::assignment::{ByDefault, Contract};
use crate::harness::class::gradebook::Gradebook;
use crate::harness::class::results::{Results, Runs};
use crate::harness::class::{
    self, Adjustments, Array, Deadline, Options, Settings, Setup, Shard, report,
};
use crate::harness::course::Topic;
use crate::text::printable_line;

#[derive(Args)]
#[command(args = options::of(&[Topic::Suite, Topic::Submission, Topic::Grading, Topic::Rules, Topic::Running]))]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml
    contract: String,
    /// A folder with a folder or .zip for each team, or a course site's zip
    submissions: PathBuf,
    /// Where the results go. It remembers the options, and a later run resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Run only the Ith of N shares of the teams, for `testfest merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run N shards as a Slurm job array, and merge them
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u16).range(1..))]
    slurm: Option<u16>,
    /// More options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION", requires = "slurm")]
    sbatch_options: Vec<OsString>,
    /// Build and run this team again, whatever is stored
    #[arg(long, value_name = "TEAM", hide_short_help = true)]
    redo: Vec<String>,
    /// Drop an option that --out remembers. `regrade` releases the held grades
    #[arg(long, value_name = "NAME")]
    forget: Vec<String>,
    #[command(flatten)]
    settings: options::Settings,
    /// Use the builds and the staff's answers that --slurm has just prepared
    #[arg(long, hide = true, requires = "shard")]
    prepared: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let setup = arguments.setup()?;
    let results = match (arguments.shard, arguments.slurm) {
        (None, None) => class::hold(&setup)?,
        (None, Some(shards)) => class::hold_on_slurm(&setup, &arguments.array(shards)?)?,
        (Some(shard), _) => {
            let work = work_done(class::hold_shard(&setup, shard)?);
            return say(format!(
                "{work}Shard {shard} is done. Once all are, `testfest merge` makes the reports.\n"
            ));
        }
    };
    close(&results, &arguments.out)
}

/// Prints what a fest ends with.
pub(super) fn close(results: &Results, out: &std::path::Path) -> Result<()> {
    say(report::closing_table(results, paint()))?;
    let page = printable_line(&out.join("index.html").to_string_lossy());
    say(format!("\n{}Report: {page}\n", work_done(results.runs)))
}

fn work_done(runs: Runs) -> String {
    let mut text = format!(
        "Runs: {} made, {} reused. Builds: {} made, {} reused.",
        runs.made, runs.reused, runs.builds_made, runs.builds_reused
    );
    if runs.staff_made > 0 {
        text += &format!(" Runs of the staff's programs: {}.", runs.staff_made);
    }
    text + "\n"
}

impl Arguments {
    /// The tasks run this very command line, less what has been done here.
    fn array(&self, shards: u16) -> Result<Array> {
        const DONE_HERE: [&str; 2] = ["--slurm", "--redo"];
        let program = env::current_exe().context("cannot find testfest itself")?;
        let mut command = vec![program.into()];
        let mut words = env::args_os().skip(1).take_while(|word| word != "--");
        while let Some(word) = words.next() {
            match word.to_string_lossy().split_once('=') {
                Some((option, _)) if DONE_HERE.contains(&option) => {}
                None if DONE_HERE.iter().any(|option| word == *option) => drop(words.next()),
                _ => command.push(word.clone()),
            }
        }
        command.push("--prepared".into());
        Ok(Array {
            shards: shards.into(),
            command,
            jobs: self.settings.jobs,
            sbatch_options: self.sbatch_options.clone(),
        })
    }

    fn setup(&self) -> Result<Setup> {
        let options = Options::recall(&self.out, &self.settings.choices, &self.forget)?;
        if let Some(line) = options.reminder() {
            say(line + "\n\n")?;
        }
        let contract = Contract::open(&self.contract, &options.choices(), ByDefault::CoreOnly)?;
        contract.require_reference()?;
        let fest = &contract.course.fest;
        ensure!(
            fest.roster.is_some() || fest.column.is_none(),
            "--column needs --roster: give that too, or --forget column"
        );
        let deadline = fest.deadline.as_deref().map(str::parse::<Deadline>);
        let adjustments = fest.adjustments.as_deref().map(Adjustments::read);
        let (roster, column) = (fest.roster.as_ref(), fest.column.as_deref());
        let gradebook = roster.map(|file| Gradebook::read(file, column));
        let settings = Settings {
            submissions: self.submissions.clone(),
            out: self.out.clone(),
            jobs: self.settings.jobs(),
            drop_tests: fest.drop_tests.clone(),
            adjustments: adjustments.transpose()?.unwrap_or_default(),
            gradebook: gradebook.transpose()?,
            deadline: deadline.transpose().context("--deadline")?,
            regrade: fest.regrade.clone(),
            options,
            redo: self.redo.clone(),
            is_prepared: self.prepared,
            progress,
        };
        Setup::new(contract, settings)
    }
}
