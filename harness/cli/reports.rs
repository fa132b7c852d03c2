//! The options that ask for reports in files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use clap::Args;

use super::console::{say_verbatim, warn};
use crate::harness::os::files::write_whole;
use crate::harness::record::score::parse_points;
use crate::harness::record::{Record, Worth};
use crate::harness::report::{github, gradescope};
use crate::harness::run::session::Detail;

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct ReportOptions {
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[cfg(feature = "cli")]
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl ReportOptions {
    /// JSON gives the rules of every case, and not only those of failures.
    pub fn detail(&self) -> Detail {
        self.json
            .as_ref()
            .map_or(Detail::Failures, |_| Detail::Everything)
    }

    /// Writes the reports that were asked for, and those that GitHub Actions shows.
    pub fn write(
        &self,
        records: &[Record],
        json: impl FnOnce() -> serde_json::Value,
    ) -> Result<()> {
        if let Some(path) = &self.json {
            write_json(path, &json())?;
        }
        #[cfg(feature = "cli")]
        if let Some(path) = &self.junit {
            write_whole(path, crate::harness::report::junit::render(records)?)?;
        }
        if is_on_github() {
            tell_github(records)?;
        }
        Ok(())
    }
}

fn is_on_github() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

fn tell_github(records: &[Record]) -> Result<()> {
    if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        let summary = github::step_summary(records);
        // Other commands of the same step write there too.
        let file = fs::File::options().create(true).append(true).open(&path);
        // Nobody asked for it, so it must not change the exit status.
        if let Err(error) = file.and_then(|mut file| file.write_all(summary.as_bytes())) {
            let path = path.display();
            warn(format!("cannot write the step summary to {path}: {error}"));
        }
    }
    say_verbatim(github::annotations(records))
}

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct GradescopeOptions {
    /// Also write a score and feedback for Gradescope
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// What a right program scores there [default: 100]
    #[arg(long, value_name = "N", requires = "gradescope", value_parser = parse_points)]
    points: Option<f64>,
    /// Also audit the submission's own tests there, for this many points
    #[arg(long, value_name = "N", hide_short_help = true, requires_all = ["gradescope", "submission"], conflicts_with = "program", value_parser = parse_points)]
    test_points: Option<f64>,
}

impl GradescopeOptions {
    /// Whether students read the results: on Gradescope, or in the log of a workflow.
    pub fn is_for_students(&self) -> bool {
        self.gradescope.is_some() || is_on_github()
    }

    /// Whether the submission's own tests earn points.
    pub fn audits(&self) -> bool {
        self.test_points.is_some()
    }

    pub fn write(&self, records: &[Record], own: Option<&Worth>) -> Result<()> {
        let (points, own) = (self.points.unwrap_or(100.0), own.zip(self.test_points));
        let write = |path| write_json(path, &gradescope::render(records, points, own));
        self.gradescope.as_deref().map_or(Ok(()), write)
    }

    /// Tells the student why the submission could not be tried.
    pub fn excuse(&self, error: &anyhow::Error) {
        let write = |path| write_json(path, &gradescope::not_checked(error));
        if let Some(Err(error)) = self.gradescope.as_deref().map(write) {
            warn(format!("{error:#}"));
        }
    }
}

pub(super) fn write_json(path: &Path, json: &serde_json::Value) -> Result<()> {
    write_whole(path, format!("{json:#}\n"))
}
