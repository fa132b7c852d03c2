//! The bugs that teams share. No grade depends on anything here.
//!
//! ```text
//! records ──survey──▶ misses ──find──▶ patterns ──describe──▶ titles and evidence
//! ```
//!
//! A diagnosed mistake is a bug already, so the search is only of the misses that are left.

mod describe;
mod find;
mod survey;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

use anyhow::Result;

use self::describe::{describe, is_like};
use self::find::Class;
use self::survey::{Exhibit, Observed};
pub(super) use self::survey::{Survey, Surveyor};
use super::results::{Bug, Results, Team};
use super::setup::Setup;
use super::store::Store;
use crate::harness::course::bugs::{self as file, FILE_NAME, MOST_BYTES};
use crate::harness::os::files::{self, write_whole};
use crate::harness::record::{KnownBug, digest};
use crate::text::{printable, printable_line};

/// A bug is one that has a comment already, if this share of its teams get that.
const COVERED: f64 = 0.8;

/// Logs how long it was held, which is how the benchmark knows the bugs' share of a fest.
struct Timed(Instant);

impl Timed {
    fn now() -> Self {
        Self(Instant::now())
    }
}

impl Drop for Timed {
    fn drop(&mut self) {
        tracing::debug!(seconds = self.0.elapsed().as_secs_f64(), "looked for bugs");
    }
}

/// The bugs with a comment: those of the course's file, or else of the one that the last fest wrote.
pub(super) fn commented(setup: &Setup) -> Result<Vec<KnownBug>> {
    let (course, last) = (&setup.contract.course, setup.store.out().join(FILE_NAME));
    match course.bugs_file {
        None if last.exists() => file::read(&last),
        _ => Ok(course.bugs.clone()),
    }
}

/// Fills in the bugs of graded results. `last` are those that any held team comes from.
pub(super) fn find(results: &mut Results, survey: &Survey, last: Option<&Results>) {
    let _timed = Timed::now();
    let nothing = Observed::default();
    let observed = |team: &Team| survey.programs.get(team.program.as_ref()?);
    let class = Class::new(
        results
            .teams
            .iter()
            .map(|it| observed(it).unwrap_or(&nothing))
            .collect(),
    );
    let places = survey.exhibits.iter().enumerate();
    let places: HashMap<_, _> = places.map(|(case, it)| (&*it.id, case)).collect();
    let tests = survey.exhibits.iter().filter(|it| it.is_test).count();
    let wrong_cases = |bug: &KnownBug| {
        let signs = bug.evidence.iter().filter(|sign| sign.it.is_some());
        Vec::from_iter(signs.filter_map(|sign| places.get(&*sign.case).copied()))
    };

    let mut bugs = Vec::new();
    for bug in &survey.commented {
        let has = |&team: &usize| match observed(&results.teams[team]) {
            Some(program) => program.bugs.contains(&bug.id),
            None => last.is_some_and(|last| had(last, &results.teams[team], &bug.id)),
        };
        bugs.push((
            bug.clone(),
            Vec::from_iter((0..class.teams.len()).filter(has)),
        ));
    }
    let mut anew = diagnosed(results, &class);
    for found in class.bugs(tests) {
        let names = found
            .teams
            .iter()
            .map(|&team| results.teams[team].name.to_lowercase());
        let mut bug = describe(&found, &class, &survey.exhibits, &Vec::from_iter(names));
        let mut mutants = survey.mutants.iter();
        if let Some((name, _)) = mutants.find(|(_, it)| is_like(&found, &class, it)) {
            bug.title = format!("{}, as the mutant {} does", bug.title, printable_line(name));
        }
        // How many teams it shares with a commented bug that is akin to it.
        let shared = |(old, teams): &(KnownBug, Vec<usize>)| {
            let (cases, is_in) = (wrong_cases(old), |team| teams.binary_search(team).is_ok());
            let shared = found.teams.iter().filter(|&team| is_in(team)).count() as f64;
            let meets = cases
                .iter()
                .any(|case| found.pattern.wrong.contains_key(case));
            // Where the suite has changed, only the teams tell.
            let is_akin = meets || cases.is_empty() && shared >= COVERED * teams.len() as f64;
            (old.mutant.is_none() && is_akin).then_some(shared)
        };
        let covers = |old: &_, teams| shared(old).is_some_and(|it| it >= COVERED * teams as f64);
        if bugs.iter().any(|old| covers(old, found.teams.len())) {
            continue;
        }
        // The evidence of the narrower bug rules the rest out, so its comment may not be for them.
        let mut teams = found.teams.clone();
        let is_within = |old: &&(_, Vec<_>)| !old.1.is_empty() && covers(old, old.1.len());
        if let Some((_, told)) = bugs.iter().find(is_within) {
            teams.retain(|team| !told.contains(team));
            bug.title += ", but differs elsewhere from a bug that has a comment";
        }
        anew.push((bug, teams));
    }
    anew.retain(|(bug, _)| survey.commented.iter().all(|old| old.id != bug.id));
    bugs.extend(anew);
    bugs.sort_by_cached_key(|(bug, teams)| (Reverse(teams.len()), bug.title.clone()));
    let entry = |(bug, teams): (KnownBug, Vec<usize>)| {
        let program = teams.first().map_or(&nothing, |&team| class.teams[team]);
        let cases = wrong_cases(&bug);
        entry(results, &bug, teams, program, cases, &survey.exhibits)
    };
    results.bugs = bugs.into_iter().map(entry).collect();
}

/// A commented bug keeps its old words, whose test may since have been hidden, or edited and hidden.
fn may_quote_hidden(bug: &KnownBug, exhibits: &[Exhibit]) -> bool {
    let mut shown = (bug.evidence.iter()).filter(|sign| sign.it.is_some() && !sign.unvouched);
    (!bug.comment.is_empty() || shown.clone().all(|sign| sign.input.is_none()))
        && shown.any(|sign| match exhibits.iter().find(|it| it.id == sign.case) {
            Some(exhibit) => exhibit.hidden.is_some(),
            None => exhibits.iter().any(|it| it.hidden.is_some()),
        })
}

/// Whether a team is held, and had a bug when it was graded.
fn had(last: &Results, team: &Team, id: &str) -> bool {
    let mut teams = last
        .bugs
        .iter()
        .filter(|bug| bug.id == id)
        .flat_map(|bug| &bug.teams);
    team.is_held && teams.any(|&then| last.teams.get(then).is_some_and(|it| it.name == team.name))
}

/// The mutants that several teams behave like.
fn diagnosed(results: &Results, class: &Class<'_>) -> Vec<(KnownBug, Vec<usize>)> {
    let mut makers = BTreeMap::<_, Vec<_>>::new();
    for (team, program) in class.teams.iter().enumerate() {
        program
            .mistakes
            .keys()
            .for_each(|name| makers.entry(name).or_default().push(team));
    }
    let bug = |(name, teams): (&String, Vec<usize>)| {
        let mutant = results.teams[teams[0]]
            .diagnoses
            .iter()
            .find(|it| it.name == *name)?;
        let (as_if, rule) = (mutant.as_if.as_ref()?, mutant.rule.as_ref()?);
        let bug = KnownBug {
            title: printable_line(&format!("Behaves as if {as_if} ({rule})")),
            id: digest([name]),
            teams: teams.len(),
            mutant: Some(name.clone()),
            ..KnownBug::default()
        };
        (teams.len() > 1).then_some((bug, teams))
    };
    makers.into_iter().filter_map(bug).collect()
}

/// A bug as the results have it. `program` has it, and `cases` may show it.
fn entry(
    results: &Results,
    bug: &KnownBug,
    teams: Vec<usize>,
    program: &Observed,
    cases: Vec<usize>,
    exhibits: &[Exhibit],
) -> Bug {
    let mistake = bug
        .mutant
        .as_ref()
        .and_then(|name| program.mistakes.get(name));
    let misses = cases
        .iter()
        .filter_map(|&case| Some((case, program.misses.get(&case)?)));
    let mut misses = misses.chain(mistake.map(|(case, miss)| (*case, miss)));
    let smallest = misses.find(|it| exhibits[it.0].is_test);
    let sign = bug
        .evidence
        .iter()
        .find(|sign| sign.right.is_some() && !sign.unvouched);
    let [input, expected, actual] = match (smallest, sign) {
        (Some((case, miss)), _) => {
            [&results.cases[case].input, &miss.right, &miss.text].map(String::clone)
        }
        (None, Some(sign)) => [&sign.input, &sign.right, &sign.it]
            .map(|it| printable(it.as_deref().unwrap_or_default())),
        (None, None) => Default::default(),
    };
    Bug {
        id: bug.id.clone(),
        title: bug.title.clone(),
        may_quote_hidden: may_quote_hidden(bug, exhibits),
        comment: bug.comment.clone(),
        input,
        expected,
        actual: actual.strip_prefix("gives ").unwrap_or(&actual).to_owned(),
        case: smallest.map(|(case, _)| case),
        teams,
        evidence: file::evidence(bug),
    }
}

/// Writes `bugs.toml`. An old one is set aside if comments that were typed into it would be lost.
pub(super) fn write(results: &mut Results, store: &Store) -> Result<()> {
    let (path, as_written) = (store.out().join(FILE_NAME), store.path(FILE_NAME));
    let is_kept = |old: &KnownBug| {
        results
            .bugs
            .iter()
            .any(|it| it.id == old.id && it.comment == old.comment)
    };
    let old = path.exists().then(|| files::read(&path, MOST_BYTES));
    if let Some(old) = old.transpose()?
        && files::read(&as_written, MOST_BYTES).ok().as_ref() != Some(&old)
        && !file::read(&path).is_ok_and(|bugs| bugs.iter().all(is_kept))
    {
        let aside = format!("bugs-{}.toml", digest([&old]));
        write_whole(&store.out().join(&aside), old)?;
        results.warnings.push(format!(
            "the last {FILE_NAME} here had comments that this fest has not used, and is now {aside}: \
             move them to the file that `bugs` names in contract.toml"
        ));
    }
    let bugs = results.bugs.iter();
    let text = file::write(bugs.map(|it| [&*it.title, &it.comment, &it.evidence]));
    write_whole(&path, &text)?;
    write_whole(&as_written, text)
}
