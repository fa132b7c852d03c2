//! The command line. Each command has a file, with its arguments and a `run`.

mod audit;
mod check;
mod console;
mod cross;
mod explain;
mod holes;
mod hunt;
mod init;
#[cfg(feature = "cli")]
mod log;
mod merge;
mod options;
mod publish;
mod reference;
mod reports;
mod rules;
#[cfg(feature = "cli")]
mod shell;
mod subject;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::harness::os::children;
use crate::harness::report::exit_with;
use crate::harness::sandbox;

/// Checks programs against the rules of Eliminate, Ingenious and Spit, or of your own assignment.
///
/// A CONTRACT is `eliminate`, `ingenious`, `spit`, or a folder with a contract.toml.
#[derive(Parser)]
#[command(
    name = "testfest",
    version,
    max_term_width = 100,
    disable_help_subcommand = true
)]
#[command(
    after_help = "Exit status: 0 all passed, 1 something failed, 2 the command could not do its job."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the fixtures, or a suite, against a program or the references
    Check(check::Arguments),
    /// Look for a bug on generated cases, and shrink it to a small one
    Hunt(hunt::Arguments),
    /// Show each step of an input's answer, the rules behind it, and a picture
    Explain(explain::Arguments),
    /// List a contract's rules, their levels, and the fixtures that show each
    Rules(rules::Arguments),
    /// Tell how good a suite is: what is invalid, what it covers, which bugs it misses
    Audit(audit::Arguments),
    /// Hold a test fest: every team's program against every team's tests, with grades
    Cross(cross::Arguments),
    /// Make the reports of a fest that was run in shards
    Merge(merge::Arguments),
    /// Write the students' copy of an assignment, or its Gradescope autograder
    Publish(publish::Arguments),
    /// Write a starter program, with only the rules left to write
    Init(init::Arguments),
    /// Answer standard input on standard output, as a correct program does
    Reference(reference::Arguments),
    /// Print the script that completes testfest's commands in a shell
    #[cfg(feature = "cli")]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder, for packaging
    #[cfg(feature = "cli")]
    #[command(hide = true)]
    ManPages { folder: std::path::PathBuf },
}

/// The `main` of the `testfest` program. Not part of the public interface.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    let entered = sandbox::enter(std::env::args_os().skip(1));
    entered.unwrap_or_else(|| exit_with(CommandLine::parse().command.run()))
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        #[cfg(feature = "cli")]
        log::start()?;
        // `reference` starts no process, and is itself started once for every case.
        let starts_processes = !matches!(self, Command::Reference(_));
        let _supervision = starts_processes.then(children::supervise).transpose()?;
        match self {
            Command::Check(arguments) => return check::run(&arguments),
            Command::Hunt(arguments) => return hunt::run(&arguments),
            Command::Explain(arguments) => explain::run(&arguments)?,
            Command::Rules(arguments) => rules::run(&arguments)?,
            Command::Audit(arguments) => return audit::run(&arguments),
            Command::Cross(arguments) => cross::run(&arguments)?,
            Command::Merge(arguments) => merge::run(&arguments)?,
            Command::Publish(arguments) => publish::run(&arguments)?,
            Command::Init(arguments) => init::run(&arguments)?,
            Command::Reference(arguments) => reference::run(&arguments)?,
            #[cfg(feature = "cli")]
            Command::Completions { shell } => shell::completions::<CommandLine>(shell)?,
            #[cfg(feature = "cli")]
            Command::ManPages { folder } => shell::man_pages::<CommandLine>(&folder)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// 0 if all passed, else 1.
fn status(all_passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!all_passed))
}
