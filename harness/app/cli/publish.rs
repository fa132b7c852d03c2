//! `testfest publish`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{say, warn};
use crate::harness::app::publish::Publication;
use crate::harness::os::parallel::default_jobs;
use crate::harness::report::{indented, shell_line};
use crate::text::{counted, joined, printable_line};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A folder with a contract.toml
    contract: String,
    /// The folder for the students' copy: a new one, or that of an earlier copy
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also hand out this file or folder, such as one that the checker imports
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let copy = Publication::of(&arguments.contract, &arguments.include, default_jobs())?;
    copy.write(&arguments.out)?;
    if !copy.uncaught.is_empty() {
        let names = joined(&copy.uncaught, ", ");
        warn(format!(
            "no public test catches these mutants, so the copy cannot name them: {names}"
        ));
    }
    if copy.overruled > 0 {
        let tests = counted(copy.overruled, "public test");
        warn(format!(
            "your solution overrules the built-in reference on {tests}; \
             on any other input, as in a hunt, the copy goes by the built-in one"
        ));
    }
    say(summary(&copy, arguments))?;
    Ok(ExitCode::SUCCESS)
}

fn summary(copy: &Publication, arguments: &Arguments) -> String {
    let out = printable_line(&arguments.out.to_string_lossy());
    let mut text = match copy.tests {
        Some([public, all]) => {
            format!("Published {public} of {} in {out}.\n", counted(all, "test"))
        }
        None => format!("Published the settings in {out}. The tests are the game's fixtures.\n"),
    };
    if !copy.included.is_empty() {
        text += "\nStudents can read these files of yours, which the copy needs:\n";
        for (purpose, path) in &copy.included {
            let path = printable_line(&path.to_string_lossy());
            text += &indented(&format!("{path} ({purpose})"), 2);
        }
        text.push('\n');
    }
    let folder = shell_line([&arguments.out]);
    text + &format!("Students run: testfest check {folder} --submission THEIR-FOLDER\n")
}
