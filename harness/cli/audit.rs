//! `testfest audit`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::console::{paint, say, warn};
use super::holes::{self, Order};
use super::options::{self, Settings};
use super::reports::write_json;
use super::status;
use crate::harness::assignment::{Assignment, ByDefault, Contract, Mutant, Validity};
use crate::harness::course::Topic;
use crate::harness::model::Grounds;
use crate::harness::record::Worth;
use crate::harness::record::scheme::Visibility;
use crate::harness::record::score::suite_points;
use crate::harness::report::json::{FORMAT, rule_names};
use crate::harness::report::{indented, terminal, wrapped};
use crate::harness::run::audit::worth::appraise;
use crate::harness::run::audit::{Audit, Audited};
use crate::harness::run::session::Budget;
use crate::harness::submission;
use crate::harness::suite::Suite;
use crate::text::{counted, joined, printable_line};
use crate::{Level, Rule};

#[derive(clap::Args)]
#[command(args = options::of(&[Topic::Rules, Topic::Running]))]
pub(super) struct Arguments {
    /// A game, or a folder with a contract.toml
    contract: String,
    /// The folder of tests [default: the suite, tried on mutants made from the solution]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Write the tests that the suite lacks here
    #[arg(long, value_name = "DIR", conflicts_with = "folder")]
    save: Option<PathBuf>,
    /// Cases to try on each mutant that passes the suite [default: as time allows]
    #[arg(long, value_name = "N", conflicts_with = "folder")]
    cases: Option<NonZeroUsize>,
    /// The same seed gives the same mutants and cases
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "folder")]
    seed: u64,
    /// Also write the findings as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    match &arguments.folder {
        Some(folder) => audit_a_folder(arguments, folder),
        None => find_holes(arguments),
    }
}

/// Audits the staff's suite, by their own mutants and then by those made from their solution.
fn find_holes(arguments: &Arguments) -> Result<ExitCode> {
    let settings = &arguments.settings;
    let contract = settings.contract(&arguments.contract, ByDefault::AllRules)?;
    ensure!(
        contract.course.reference.is_some(),
        "name the folder of tests to audit: {} has no solution's source to make mutants of",
        contract.name
    );
    let assignment = submission::assignment(submission::with_nothing_hidden(contract))?;
    let audit = Audit::of(&assignment, assignment.suite()?, settings.jobs())?;
    say(render(&assignment, &audit, None, &[]))?;
    audit.broken_mutants(&assignment)?.iter().for_each(warn);
    let order = Order {
        seed: arguments.seed,
        cases: arguments.cases.map(usize::from),
        save: arguments.save.as_deref(),
    };
    let found = holes::by_mutants(holes::survey(&assignment, settings.jobs()), &order)?;
    if let Some(path) = &arguments.json {
        let mut report = as_json(&assignment, &audit, None);
        report["made"] = found.json;
        write_json(path, &report)?;
    }
    Ok(status(
        audit.problems().next().is_none() && found.holes.fails.is_empty(),
    ))
}

fn audit_a_folder(arguments: &Arguments, folder: &Path) -> Result<ExitCode> {
    let settings = &arguments.settings;
    let choices = settings.choices.clone().with("suite", [folder]);
    let contract = Contract::open(&arguments.contract, &choices, ByDefault::AllRules)?;
    contract.require_reference()?;
    let fest = settings.contract(&arguments.contract, ByDefault::CoreOnly)?;
    let assignment = submission::assignment(contract)?;
    // They are made by the staff's suite, whichever tests are audited.
    let made = submission::made_mutants(&fest, holes::survey(&assignment, settings.jobs()))?;
    let assignment = assignment.with_mutants(made.clone());
    let audit = Audit::of(&assignment, assignment.suite()?, settings.jobs())?;
    let worth = worth_in(fest, &assignment, made)?;
    let superfluous = audit.superfluous();
    say(render(&assignment, &audit, worth.as_ref(), &superfluous))?;
    audit.broken_mutants(&assignment)?.iter().for_each(warn);
    if let Some(path) = &arguments.json {
        write_json(path, &as_json(&assignment, &audit, worth.as_ref()))?;
    }
    let (folder, examples) = (folder.display(), assignment.course.naming.description(""));
    ensure!(
        !audit.tests.is_empty(),
        "{folder} has no tests; a test is {examples}"
    );
    Ok(status(audit.problems().next().is_none()))
}

/// What the audited tests would earn for a team in a fest. The staff's own suite is no team's.
fn worth_in(fest: Contract, audited: &Assignment, made: Vec<Mutant>) -> Result<Option<Worth>> {
    let place = |contract: &Contract| contract.course.suite.as_ref()?.canonicalize().ok();
    let staff = match place(&fest) {
        None => Suite::default(),
        folder if folder == place(audited) => return Ok(None),
        Some(_) => fest.suite()?,
    };
    // The audit's own assignment remembers what its mutants did.
    let fest = match fest.rules_in_force().eq(audited.rules_in_force()) {
        true => audited.clone(),
        false => submission::assignment(fest)?.with_mutants(made),
    };
    let mut public = Vec::new();
    for test in &staff.tests {
        if fest.course.scheme.visibility(&test.name) == Visibility::Public {
            public.extend(fest.validate_input(test)?.as_case().cloned());
        }
    }
    let (own, budget) = (audited.suite()?, Budget::default());
    Ok(Some(appraise(&fest, &own, &staff, public.iter(), budget)))
}

/// Of the staff's own suite no test is called `superfluous`, since it may catch a made mutant.
fn render(
    assignment: &Assignment,
    audit: &Audit,
    worth: Option<&Worth>,
    superfluous: &[(&Audited, String)],
) -> String {
    let paint = paint();
    let mut text = String::new();
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            text += &format!("{}\n{}\n", paint.strong(title), lines.concat());
        }
    };
    let item = |name: &str, remark: &str| {
        indented(
            &format!("{}: {}", printable_line(name), printable_line(remark)),
            2,
        )
    };

    // With no valid test, these would only list every rule and mutant.
    if audit.valid().next().is_some() {
        let rules = assignment.rules_in_force().map(|rule| {
            format!(
                "  {:<42} {}\n",
                marked(rule),
                coverage(assignment, audit, rule)
            )
        });
        section("Rules", rules.collect());
        section(
            "Bugs that no test catches",
            audit.survivors().into_iter().map(describe).collect(),
        );
        let superfluous = superfluous.iter().map(|(test, why)| item(&test.name, why));
        section("Add nothing", superfluous.collect());
    }
    let remarks = worth.iter().flat_map(|worth| &worth.remarks);
    let remarks = remarks.filter(|remark| !remark.is_invalid);
    section(
        "Earn nothing in a fest",
        remarks.map(|remark| indented(&remark.text, 2)).collect(),
    );
    let mut by_default = Contract::clone(assignment);
    by_default.rules.core_only = true;
    let on_rulings = audit.tests.iter().filter_map(|test| {
        let mut rulings = rulings_of(test);
        if test.validity.as_case().is_some() {
            rulings.retain(|ruling| !by_default.can_judge(ruling));
        }
        let rulings = joined(rule_names(&rulings), ", ");
        (!rulings.is_empty()).then(|| item(&test.name, &rulings))
    });
    section(
        "Depend on a rule with no fair readings to judge by (a fest skips these by default)",
        on_rulings.collect(),
    );
    // Last, so that it is still on the screen.
    section(
        "Invalid",
        audit
            .problems()
            .map(|problem| indented(&problem.report, 2))
            .collect(),
    );

    let skipped = audit.tests.iter().filter_map(|test| match test.validity {
        Validity::Skipped(rule) => Some(format!("it {}", rule.why_skipped())),
        _ => None,
    });
    let skipped: Vec<_> = skipped.collect();
    text += &terminal::skipped(skipped.clone());
    text += &format!(
        "{} of {} valid",
        audit.valid().count(),
        counted(audit.tests.len(), "test")
    );
    if !skipped.is_empty() {
        text += &format!(", {} skipped", skipped.len());
    }
    if !audit.mutants.is_empty() {
        let caught = audit.mutants.len() - audit.survivors().len();
        text += &format!(
            "; {caught} of {} caught",
            counted(audit.mutants.len(), "mutant")
        );
    }
    if let Some(worth) = worth {
        let ((earned, possible), out_of) = (worth.tally, assignment.course.grading.suite_weight);
        let what = counted(possible, worth.missed.as_ref().map_or("test", |_| "mutant"));
        let points = suite_points(worth.tally, out_of);
        text += &format!(
            "\nIn a fest they would earn {points:.2} of {out_of} points, for {earned} of {what}."
        );
    }
    text + "\n"
}

fn rulings_of(test: &Audited) -> Vec<&'static Rule> {
    match &test.validity {
        Validity::Valid(case) => case
            .depends_on
            .iter()
            .copied()
            .filter(|rule| rule.level() == Level::Ruling)
            .collect(),
        Validity::Skipped(rule) => vec![rule],
        Validity::Invalid(_) | Validity::Unpaired(_) => Vec::new(),
    }
}

/// A rule's name, and whether it is a ruling, on which a fest gives no points by default.
fn marked(rule: &Rule) -> String {
    match rule.level() {
        Level::Ruling => format!("{}, a ruling", rule.name()),
        _ => rule.name().to_owned(),
    }
}

fn coverage(assignment: &Assignment, audit: &Audit, rule: &'static Rule) -> String {
    if assignment.rules_without_mutants().contains(&rule) {
        return paint().warning("has no mutant, so no test can show it");
    }
    let reaching = audit
        .valid()
        .filter(|(_, case)| case.depends_on.contains(&rule))
        .count();
    let is_cited = audit
        .valid()
        .any(|(_, case)| case.grounds == Grounds::Cited);
    match (audit.showing(rule).len(), reaching) {
        (0, _) if !is_cited => paint().bad("shown by no test"),
        (0, 0) => paint().bad("not reached"),
        (0, _) => paint().warning("reached, but breaking it fails no test"),
        (showing, _) => format!("shown by {}", counted(showing, "test")),
    }
}

fn describe(mutant: &Mutant) -> String {
    match mutant.mistake() {
        Some(mistake) => {
            indented(&format!("{} ({})", mistake.name, marked(mistake.rule)), 2)
                + &wrapped(&format!("as if {}", mistake.as_if), 4)
        }
        None => indented(&printable_line(mutant.name()), 2),
    }
}

fn as_json(assignment: &Assignment, audit: &Audit, worth: Option<&Worth>) -> Value {
    let superfluous: HashSet<_> = audit
        .superfluous()
        .into_iter()
        .map(|(test, _)| &test.name)
        .collect();
    let tests = audit.tests.iter().map(|test| {
        let (status, reason) = match &test.validity {
            Validity::Valid(_) => ("valid", ""),
            Validity::Skipped(rule) => ("skipped", rule.name()),
            Validity::Invalid(problem) | Validity::Unpaired(problem) => ("invalid", &*problem.summary),
        };
        json!({
            "name": test.name,
            "status": status,
            "reason": reason,
            "rules": test.validity.as_case().map(|case| rule_names(&case.depends_on)).unwrap_or_default(),
            "rulings": rule_names(&rulings_of(test)),
            "catches": test.catches.iter().map(|&index| audit.mutants[index].name()).collect::<Vec<_>>(),
            "adds_nothing": superfluous.contains(&test.name),
        })
    });
    let rules = assignment.rules_in_force().map(|rule| {
        let shown_by: Vec<_> = audit.showing(rule).iter().map(|test| &test.name).collect();
        json!({ "name": rule.name(), "shown_by": shown_by })
    });
    let out_of = assignment.course.grading.suite_weight;
    let in_a_fest =
        worth.map(|worth| json!({ "points": suite_points(worth.tally, out_of), "out_of": out_of }));
    json!({
        "format": FORMAT,
        "in_a_fest": in_a_fest,
        "tests": tests.collect::<Vec<_>>(),
        "strays": audit.strays.iter().map(|stray| &stray.summary).collect::<Vec<_>>(),
        "rules": rules.collect::<Vec<_>>(),
        "rules_without_mutants": rule_names(&assignment.rules_without_mutants()),
        "mutants": audit.mutants.len(),
        "survivors": audit.survivors().iter().map(|mutant| mutant.name()).collect::<Vec<_>>(),
    })
}
