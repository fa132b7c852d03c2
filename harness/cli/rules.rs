//! `testfest rules`.

use anyhow::{Result, ensure};

use super::console::{paint, say, warn};
use crate::Rule;
use crate::harness::assignment::{Assignment, ByDefault, Contract};
use crate::harness::course::Choices;
use crate::harness::os::parallel::default_jobs;
use crate::harness::report::{indented, wrapped};
use crate::harness::run::audit::Audit;
use crate::harness::submission;
use crate::mutant::Mistake;
use crate::text::{printable_line, shell_line};

/// How many fixtures are named for each rule.
const NAMED: usize = 3;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml
    contract: String,
    /// Name every fixture or test that shows a rule, not just the smallest
    #[arg(long, short)]
    verbose: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let choices = Choices::default();
    let course = Contract::open(&arguments.contract, &choices, ByDefault::AllRules)?;
    ensure!(
        !course.all_rules().is_empty(),
        "{} has no named rules: its staff solution decides",
        course.name
    );
    let whole = submission::assignment(course.showing_all_rules().trusted())?;
    let suite = whole.has_suite().then(|| whole.suite()).transpose()?;
    let audit = Audit::of(&whole, suite.unwrap_or_default(), default_jobs())?;
    audit.problems().for_each(|problem| warn(&problem.summary));
    audit.broken_mutants(&whole)?.iter().for_each(warn);
    let most = if arguments.verbose { usize::MAX } else { NAMED };
    let mut text = String::new();
    for rule in whole.all_rules() {
        let (name, level) = (paint().strong(rule.name()), rule.level());
        text += &match course.rules.includes(rule) {
            true => format!("{name} ({level})\n"),
            false => format!("{name} ({level}, left out)\n"),
        };
        text += &wrapped(rule.text(), 2);
        let showing = audit.showing(rule);
        for test in showing.iter().take(most) {
            let line = format!("shown by {}/{}", whole.name, test.name);
            text += &indented(&printable_line(&line), 4);
        }
        if showing.len() > most {
            text += &indented(&format!("and {} more", showing.len() - most), 4);
        }
        text.extend(gaps(&whole, &audit, rule).map(|gap| wrapped(&paint().warning(gap), 4)));
        text.push('\n');
    }
    text += &match whole.has_suite() && whole.course.suite.is_none() {
        true => "`testfest explain NAME` walks through a fixture.\n".to_owned(),
        false => {
            let contract = shell_line([&arguments.contract]);
            format!("`testfest explain {contract} NAME` walks through a test.\n")
        }
    };
    say(text)
}

/// What keeps the tests from showing all of a rule.
fn gaps(whole: &Assignment, audit: &Audit, rule: &'static Rule) -> impl Iterator<Item = String> {
    let survivors = audit.survivors().into_iter().filter_map(|it| it.mistake());
    let survivors = survivors.filter(move |mistake| mistake.rule == rule);
    let is_unbroken = whole.rules_without_mutants().contains(&rule);
    survivors
        .map(|Mistake { name, as_if, .. }| {
            format!("no test catches its mutant {name} (as if {as_if})")
        })
        .chain(is_unbroken.then(|| "it has no mutant, so no test can show it".to_owned()))
}
