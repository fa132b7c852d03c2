//! `audit CONTRACT` and `hunt --class`: the tests that the staff's suite lacks.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::console::{paint, progress, say};
use crate::harness::assignment::Assignment;
use crate::harness::class::Passing;
use crate::harness::report::{indented, json, terminal, wrapped};
use crate::harness::run::hunt::save::{about, save};
use crate::harness::run::hunt::{Dragnet, Holes, Survey};
use crate::harness::submission::Mutator;
use crate::text::{counted, cut, joined, printable_line};

/// How many cases each of a class's programs is tried on, unless the hunt is told otherwise.
const FOR_A_CLASS: usize = 200;
/// How many runs may shrink the tests that are proposed for it.
const SHRINKING: usize = 1200;
const WEIGHTS: &str = "Put each test in the group where it belongs. A new folder or .calls file \
    would be a new group, worth as much as any other.";

/// What is to be done about the holes.
pub(super) struct Order<'a> {
    pub seed: u64,
    pub cases: Option<usize>,
    pub save: Option<&'a Path>,
}

/// What was found, once it has been told.
pub(super) struct Found {
    pub holes: Holes,
    pub json: Value,
}

pub(super) fn survey(assignment: &Assignment, jobs: usize) -> Survey<'_> {
    Survey {
        assignment,
        jobs,
        progress,
    }
}

/// Tells of the small changes to the solution that the suite does not notice.
pub(super) fn by_mutants(survey: Survey<'_>, order: &Order<'_>) -> Result<Found> {
    let trial = Mutator::new(survey)?.trial(order.seed, order.cases)?;
    let (mut holes, survivors, caught) = (trial.holes, trial.survivors, trial.caught);
    let test_for = |mutant: usize| holes.fails.iter().position(|it| it.contains(&mutant));
    let tests = Vec::from_iter((0..survivors.len()).map(test_for));
    let untold = Vec::from_iter((0..survivors.len()).filter(|&it| tests[it].is_none()));
    let diffs = |indices: &[usize]| {
        let shown = indices.iter().map(|&it| &survivors[it]);
        String::from_iter(shown.map(|it| indented(&it.title, 4) + &indented(&it.diff, 6)))
    };
    if !untold.is_empty() {
        let title = match holes.tried {
            0 => "Pass the suite, and no other case could be made to try them on".to_owned(),
            tried => format!(
                "Pass the suite and {}, so they may be right (more --cases may tell)",
                counted(tried, "generated case")
            ),
        };
        say(format!("\n{}\n{}", paint().strong(title), diffs(&untold)))?;
    }
    say("\n")?;
    order.propose(survey.assignment, &mut holes, |fails| {
        let mutants = counted(fails.len(), "mutant");
        format!(
            "  It would catch {mutants} that the suite misses:\n{}",
            diffs(fails)
        )
    })?;
    let wrong = counted(caught + survivors.len() - untold.len(), "mutant");
    let mut summary = format!("The suite catches {caught} of {wrong} made from the solution.");
    if !holes.fails.is_empty() {
        let tests = counted(holes.fails.len(), "more test");
        summary += &format!(" {tests} would catch the rest.");
    }
    let uncounted = [
        (untold.len(), "that no case has told from the solution"),
        (trial.unbuilt, "that did not build"),
        (trial.untried, "that are left to other seeds, for time"),
    ];
    let uncounted = uncounted.iter().filter(|it| it.0 > 0);
    let uncounted = joined(uncounted.map(|(count, why)| format!("{count} {why}")), ", ");
    if !uncounted.is_empty() {
        summary += &format!(" Not counted: {uncounted}.");
    }
    say(wrapped(&summary, 0))?;
    let survivors = (survivors.iter().zip(tests))
        .map(|(it, test)| json!({ "title": it.title, "diff": it.diff, "caught_by": test }));
    let json = json!({
        "caught": caught,
        "unbuilt": trial.unbuilt,
        "survivors": Vec::from_iter(survivors),
        "proposed": json::render(std::slice::from_ref(&holes.record)),
    });
    Ok(Found { holes, json })
}

/// Tells of the programs in `submissions` that pass the suite and are wrong.
pub(super) fn in_class(survey: Survey<'_>, submissions: &Path, order: &Order<'_>) -> Result<Found> {
    let passing = Passing::among(submissions, survey)?;
    let dragnet = Dragnet {
        survey,
        programs: &passing.programs,
        seed: order.seed,
        cases: order.cases.unwrap_or(FOR_A_CLASS),
        runs: None,
        shrinking: SHRINKING,
    };
    let mut holes = dragnet.holes()?;
    ensure!(
        holes.tried > 0 || passing.programs.is_empty(),
        "no case was run: none that was made up is valid"
    );
    let teams = |fails: &[usize]| Vec::from_iter(fails.iter().flat_map(|&it| &passing.teams[it]));
    order.propose(survey.assignment, &mut holes, |fails| {
        let names = printable_line(&cut(&joined(teams(fails), ", "), 400));
        let teams = counted(teams(fails).len(), "more team");
        wrapped(&format!("It would fail {teams}: {names}"), 2)
    })?;
    let wrong = BTreeSet::from_iter(holes.fails.iter().flat_map(|it| teams(it))).len();
    let found = match wrong {
        0 => paint().good("none fails"),
        _ => paint().bad(format!(
            "{wrong} would fail {}",
            counted(holes.fails.len(), "new test")
        )),
    };
    say(format!(
        "{}: {} of {} pass the suite; of those, {found} ({}, seed {})\n",
        printable_line(&survey.assignment.name),
        passing.teams.iter().flatten().count(),
        counted(passing.class, "team"),
        counted(holes.tried, "generated case"),
        order.seed
    ))?;
    let fails = Vec::from_iter(holes.fails.iter().map(|it| teams(it)));
    let json = json!({ "seed": order.seed, "tried": holes.tried, "teams": fails });
    Ok(Found { holes, json })
}

impl Order<'_> {
    /// Shows each test with what `effect` says of the programs that fail it, and saves it if asked to.
    fn propose(
        &self,
        assignment: &Assignment,
        holes: &mut Holes,
        effect: impl Fn(&[usize]) -> String,
    ) -> Result<()> {
        for (result, fails) in holes.record.cases.iter_mut().zip(&holes.fails) {
            let (Some(case), Some(failure)) = (&result.case, &mut result.failure) else {
                continue;
            };
            let about = about(assignment, failure);
            say(terminal::failure(failure, paint()) + "\n" + &effect(fails))?;
            if let Some(folder) = self.save {
                let name = printable_line(&save(assignment, case, &about, folder)?);
                let saved = format!("It is saved in {} as {name}.", folder.display());
                say(wrapped(&saved, 2))?;
            }
            say("\n")?;
        }
        if self.save.is_some() && !holes.fails.is_empty() {
            say(wrapped(WEIGHTS, 0) + "\n")?;
        }
        Ok(())
    }
}
