//! The options that several commands share, and the contract that they make.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use crate::harness::assignment::{self, Contract};
use crate::harness::os::{Launch, Limits, parallel};

#[derive(Args, Default)]
#[command(next_help_heading = "Whose rules")]
pub(super) struct RuleOptions {
    /// Leave out every ruling [default with --submission and in a fest]
    #[arg(long, conflicts_with = "all_rules")]
    core_only: bool,
    /// Leave out no ruling [default otherwise]
    #[arg(long)]
    all_rules: bool,
    /// Leave out one more rule
    #[arg(long, value_name = "NAME")]
    skip_rule: Vec<String>,
    /// Take right answers from the staff's solution
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Running")]
pub(super) struct RunOptions {
    /// Cases to run at once [default: one a processor]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Time limit for each case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Memory limit for each case [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..))]
    memory: Option<u64>,
    /// One process answers many cases, a line each
    #[arg(long)]
    stream: bool,
}

/// Which rules a command goes by when neither an option nor the course says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ByDefault {
    AllRules,
    CoreOnly,
}

/// The contract that a CONTRACT argument names, as the options change it.
pub(super) fn contract(
    name: &str,
    rules: &RuleOptions,
    run: &RunOptions,
    by_default: ByDefault,
) -> Result<Contract> {
    let mut contracts = [Contract::named(name)?];
    configure(&mut contracts, rules, run, by_default)?;
    let [contract] = contracts;
    // Only `check` can go by expected files alone.
    contract.require_reference()?;
    Ok(contract)
}

/// Applies the options to contracts that run together.
pub(super) fn configure(
    contracts: &mut [Contract],
    rules: &RuleOptions,
    run: &RunOptions,
    by_default: ByDefault,
) -> Result<()> {
    for name in &rules.skip_rule {
        assignment::skip_rule(contracts, name)?;
    }
    for contract in contracts {
        let course = &mut contract.course;
        let asked = (rules.core_only || rules.all_rules).then_some(rules.core_only);
        contract.rules.core_only = asked
            .or(course.core_only)
            .unwrap_or(by_default == ByDefault::CoreOnly);
        course.limits.time = run.timeout.unwrap_or(course.limits.time);
        for group in &mut course.groups {
            group.time.take_if(|_| run.timeout.is_some());
        }
        course.limits.memory_mib = run.memory.unwrap_or(course.limits.memory_mib);
        course.stream |= run.stream;
        if run.stream {
            course.terms.require_streaming().context("--stream")?;
        }
        if let Some(command) = &rules.reference {
            course.reference = Some(Launch::from_line(command, None).context("--reference")?);
        }
    }
    Ok(())
}

impl RuleOptions {
    /// These options as they would be typed.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = Words::default();
        words.flag("--core-only", self.core_only);
        words.flag("--all-rules", self.all_rules);
        words.option("--skip-rule", &self.skip_rule);
        words.option("--reference", &self.reference);
        words.0
    }
}

impl RunOptions {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::default_jobs, usize::from)
    }

    /// The options that can change a verdict, as they would be typed.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = Words::default();
        words.option(
            "--timeout",
            self.timeout.map(|limit| limit.as_secs_f64().to_string()),
        );
        words.option("--memory", self.memory.map(|limit| limit.to_string()));
        words.flag("--stream", self.stream);
        words.0
    }
}

/// A command line being put together.
#[derive(Default)]
pub(super) struct Words(pub Vec<OsString>);

impl Words {
    pub fn flag(&mut self, name: &str, is_set: bool) {
        self.0.extend(is_set.then(|| name.into()));
    }

    pub fn option(&mut self, name: &str, values: impl IntoIterator<Item = impl Into<OsString>>) {
        self.0.extend(
            values
                .into_iter()
                .flat_map(|value| [name.into(), value.into()]),
        );
    }
}

/// Reads a positive number of seconds.
pub(super) fn seconds(text: &str) -> Result<Duration> {
    Limits::time_from(text.parse().context("it is not a number of seconds")?)
}
