//! `testfest rules`.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::console::{paint, say};
use super::options::{self, ByDefault, RuleOptions, RunOptions};
use crate::harness::app::audit::Audit;
use crate::harness::assignment::{Assignment, Contract};
use crate::harness::os::parallel::default_jobs;
use crate::harness::report::{indented, wrapped};

/// How many fixtures are named for each rule.
const NAMED: usize = 3;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml that extends one
    contract: String,
    /// Name every fixture that shows a rule, not just the smallest
    #[arg(long, short)]
    verbose: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let course = options::contract(
        &arguments.contract,
        &RuleOptions::default(),
        &RunOptions::default(),
        ByDefault::AllRules,
    )?;
    ensure!(
        !course.all_rules().is_empty(),
        "{} has no named rules: its staff solution decides",
        course.name
    );
    let whole = Assignment::new(Contract::new(course.rulebook.clone()))?;
    let audit = Audit::of(&whole, whole.suite()?, default_jobs())?;
    let mut text = String::new();
    for rule in whole.all_rules() {
        let left_out = if course.rules.includes(rule) {
            ""
        } else {
            ", left out"
        };
        text += &format!(
            "{} ({}{left_out})\n",
            paint().strong(rule.name()),
            rule.level()
        );
        text += &wrapped(rule.text(), 2);
        let showing = audit.showing(rule);
        let named = if arguments.verbose {
            showing.len()
        } else {
            showing.len().min(NAMED)
        };
        for test in &showing[..named] {
            text += &indented(&format!("shown by {}/{}", whole.name, test.name), 4);
        }
        if named < showing.len() {
            text += &indented(&format!("and {} more", showing.len() - named), 4);
        }
        text.push('\n');
    }
    say(text + "`testfest explain NAME` walks through a fixture.\n")?;
    Ok(ExitCode::SUCCESS)
}
