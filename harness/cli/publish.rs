//! `testfest publish`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::console::{say, warn};
use super::options::seconds;
use crate::harness::os::parallel::default_jobs;
use crate::harness::publish::autograder::{Autograder, MEMORY_MIB, Order};
use crate::harness::publish::{Publication, lies_in};
use crate::harness::report::indented;
use crate::text::{counted, joined, printable_line, shell_line};

/// Gradescope stops an autograder after ten minutes, unless the course gives it longer.
const USUAL_BUDGET: Duration = Duration::from_secs(540);

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml
    contract: String,
    /// The folder for the students' copy: a new one, or that of an earlier copy
    #[arg(long, value_name = "DIR", required_unless_present = "gradescope")]
    out: Option<PathBuf>,
    /// Write the zip to upload as a Gradescope autograder
    #[arg(long, value_name = "FILE.zip")]
    gradescope: Option<PathBuf>,
    /// Also put this file or folder in the copy and the zip, such as one that the checker imports
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
    /// Have the autograder grade on the tests in this folder
    #[arg(long, value_name = "DIR", requires = "gradescope")]
    suite: Option<PathBuf>,
    /// A Bash script that installs what else the autograder needs
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    setup: Option<PathBuf>,
    /// The time in which the autograder ends [default: 540]
    #[arg(long, value_name = "SECONDS", requires = "gradescope", value_parser = seconds)]
    time_budget: Option<Duration>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let order = arguments.gradescope.as_deref().map(|zip| Order {
        contract: &arguments.contract,
        zip,
        suite: arguments.suite.as_deref(),
        extras: &arguments.include,
        setup: arguments.setup.as_deref(),
        budget: arguments.time_budget.unwrap_or(USUAL_BUDGET),
    });
    if let Some((zip, out)) = arguments.gradescope.as_ref().zip(arguments.out.as_ref()) {
        let inside =
            "the zip holds your solution, so it cannot be written inside the students' copy";
        ensure!(!lies_in(zip, out), inside);
    }
    // Neither is written unless both can be made.
    let autograder = order.as_ref().map(Autograder::of).transpose()?;
    if let Some(out) = &arguments.out {
        publish_copy(arguments, out)?;
    }
    if let Some((autograder, order)) = autograder.zip(order) {
        publish_autograder(&autograder, &order)?;
    }
    Ok(())
}

fn publish_autograder(autograder: &Autograder, order: &Order<'_>) -> Result<()> {
    autograder.write(order.zip)?;
    autograder.warnings.iter().for_each(warn);
    let (memory_mib, program_points) = (autograder.memory_mib, autograder.program_points);
    if memory_mib > MEMORY_MIB {
        warn(format!(
            "a program may use {memory_mib} MiB, and Gradescope's default container has room for \
             {MEMORY_MIB}: choose a larger one there, or lower `memory`"
        ));
    }
    // There it has half the budget at most, and half a processor.
    if autograder.validation > order.budget / 4 {
        warn(format!(
            "validating the suite took {} s here, and is done for each submission, so cases may not \
             be reached: raise Gradescope's timeout, and --time-budget with it",
            autograder.validation.as_secs()
        ));
    }
    let zip = printable_line(&order.zip.to_string_lossy());
    let cases = counted(autograder.cases, "case");
    let tests = autograder
        .test_points
        .map(|points| format!(", and {points} for a student's own tests"));
    let mut packed = String::new();
    if !autograder.packed.is_empty() {
        packed += "Of your files, it holds:\n";
        packed.extend(
            autograder
                .packed
                .iter()
                .map(|it| indented(&printable_line(it), 2)),
        );
    }
    say(format!(
        "Wrote the autograder {zip}. It gives {program_points} points for {cases}{}.\n\
         {packed}Upload it to Gradescope, and keep it from students: it holds your suite and your programs.\n",
        tests.unwrap_or_default()
    ))
}

fn publish_copy(arguments: &Arguments, out: &Path) -> Result<()> {
    let copy = Publication::of(&arguments.contract, &arguments.include, default_jobs())?;
    copy.write(out)?;
    if !copy.uncaught.is_empty() {
        let names = joined(&copy.uncaught, ", ");
        warn(format!(
            "no public test catches these mutants, so the copy cannot name them: {names}"
        ));
    }
    for title in &copy.untold {
        warn(format!(
            "the public tests cannot tell who has this bug, so the copy lacks its comment: {title}"
        ));
    }
    if copy.overruled > 0 {
        let tests = counted(copy.overruled, "public test");
        warn(format!(
            "your solution overrules the built-in reference on {tests}; \
             on any other input, as in a hunt, the copy goes by the built-in one"
        ));
    }
    say(summary(&copy, out))
}

fn summary(copy: &Publication, folder: &Path) -> String {
    let out = printable_line(&folder.to_string_lossy());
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
    let folder = shell_line([folder]);
    text + &format!("Students run: testfest check {folder} --submission THEIR-FOLDER\n")
}
