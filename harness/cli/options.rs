//! The options that several commands share, most of which come from the table of settings.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches};

use crate::harness::assignment::{ByDefault, Contract};
use crate::harness::course::{Choices, Course, Given, Setting, Takes, Topic, settings};
use crate::harness::os::{Limits, parallel};

/// The options of these topics, for `#[command(args = …)]`. [`Settings`] gets their values.
pub(super) fn of(topics: &[Topic]) -> Vec<Arg> {
    let of_topic = |&topic| settings().filter_map(move |setting| option(setting, topic));
    topics.iter().flat_map(of_topic).collect()
}

fn option(setting: &'static Setting, topic: Topic) -> Option<Arg> {
    let flag = setting.flag.as_ref().filter(|flag| flag.topic == topic)?;
    let heading = match topic {
        Topic::Suite => None,
        Topic::Rules => Some("Whose rules"),
        Topic::Running | Topic::Submission => Some("Running"),
        Topic::Grading => Some("Grading"),
    };
    // A bad number is refused at once, with the usage.
    let checked = move |value: OsString| {
        let given = Given {
            value: &value,
            folder: None,
        };
        let is_number = setting.takes == Takes::Number;
        let tried = is_number.then(|| setting.apply(&mut Course::default(), given));
        tried.transpose().map(|_| value)
    };
    let option = Arg::new(flag.name)
        .long(flag.name)
        .help(flag.help)
        .hide_short_help(setting.is_rare)
        .help_heading(heading);
    let option = option.value_parser(OsStringValueParser::new().try_map(checked));
    Some(match setting.takes {
        Takes::Switch => option.action(ArgAction::SetTrue),
        _ if setting.repeats => option.value_name(flag.value_name).action(ArgAction::Append),
        _ => option.value_name(flag.value_name),
    })
}

/// The values of whichever options from [`of`] a command has. It must have those on rules.
pub(super) struct Settings {
    pub choices: Choices,
    pub jobs: Option<NonZeroUsize>,
}

impl Settings {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::default_jobs, usize::from)
    }

    /// The contract that a CONTRACT argument names, which must have a solution.
    pub fn contract(&self, name: &str, by_default: ByDefault) -> Result<Contract> {
        let contract = Contract::open(name, &self.choices, by_default)?;
        // Only `check` can go by expected files alone.
        contract.require_reference()?;
        Ok(contract)
    }

    /// The options that can change a verdict, as they would be typed.
    pub fn words(&self) -> Vec<OsString> {
        let topics = [
            Topic::Suite,
            Topic::Rules,
            Topic::Running,
            Topic::Submission,
        ];
        topics.map(|topic| self.choices.words(topic)).concat()
    }
}

impl Args for Settings {
    fn augment_args(command: Command) -> Command {
        let jobs = Arg::new("jobs").long("jobs").short('j').value_name("N");
        let jobs = jobs.help("Cases to run at once [default: one a processor]");
        let jobs = jobs.value_parser(clap::value_parser!(NonZeroUsize));
        let rulings = ArgGroup::new("rulings").args(["core-only", "all-rules"]);
        command.arg(jobs.help_heading("Running")).group(rulings)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut choices = Choices::default();
        let mut given = Vec::from_iter(matches.ids().map(|id| id.as_str()));
        given.retain(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
        for setting in settings().filter(|it| it.flag.is_some() && given.contains(&it.name())) {
            let values = matches.get_raw(setting.name()).into_iter().flatten();
            choices = choices.with(setting.name(), values);
        }
        let jobs = matches.get_one("jobs").copied();
        Ok(Self { choices, jobs })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|settings| *self = settings)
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
        for value in values {
            self.0.extend([name.into(), value.into()]);
        }
    }
}

/// Reads a positive number of seconds.
pub(super) fn seconds(text: &str) -> Result<Duration> {
    Limits::time_from(text.parse().context("it is not a number of seconds")?)
}
