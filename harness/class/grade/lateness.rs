//! Lateness that is fair: the best of a team's attempts, and no penalty that rests on a guess.

use std::collections::{BTreeSet, HashMap};

use super::{held, points};
use crate::harness::class::identity;
use crate::harness::class::results::{Doubt, Question, Remedy, Results, Team};
use crate::harness::class::run::failures::Tally;
use crate::harness::class::store::history::History;
use crate::harness::course::Grading;
use crate::harness::record::score::hundredths;
use crate::text::{cut, joined};

/// Leaves one of the attempts of each team, which come side by side under its name, the earliest
/// first. `programs` has a hash for each attempt.
pub(super) fn keep_best(results: &mut Results, programs: &mut Vec<String>, grading: Grading) {
    let is_same = |one: &Team, other: &Team| one.name == other.name;
    if results.teams.chunk_by(is_same).count() == results.teams.len() {
        return;
    }
    let (mut kept, mut place) = (Vec::new(), 0);
    for attempts in results.students().chunk_by(is_same) {
        let worths: Vec<_> = attempts
            .iter()
            .map(|it| worth(results, it, grading))
            .collect();
        let by_worth = |a: &usize, b: &usize| worths[*a].total_cmp(&worths[*b]);
        let best = (0..attempts.len())
            .rev()
            .max_by(by_worth)
            .unwrap_or_default();
        let mut team = attempts[best].clone();
        let others = (0..attempts.len()).filter(|&other| other != best);
        let others = others.map(|other| passed_over(&attempts[other], worths[other]));
        team.notes.extend(others);
        kept.push((team, programs[place + best].clone()));
        place += attempts.len();
    }
    let teams: Vec<_>;
    (teams, *programs) = kept.into_iter().unzip();
    results.teams.splice(1.., teams);
    drop_unused_cases(results);
}

/// Brings back from the last run each attempt on time whose place in the download a late one
/// has taken that is no better, as happens on sites that give only the last.
pub(super) fn recall(results: &mut Results, history: &History, grading: Grading) {
    let is_any_late = results.teams.iter().any(|team| team.late);
    let Some(Ok(mut last)) = is_any_late.then(|| history.to_hold()) else {
        return;
    };
    let mut rivals = HashMap::new();
    for (now, then) in identity::earlier(&last.teams, &results.teams) {
        let (now, then) = (&results.teams[now], &mut last.teams[then]);
        let was_on_time = !then.late && !then.is_undated && then.deadline == now.deadline;
        if now.late && was_on_time && then.site.is_some() {
            (then.name, then.adjustment) = (now.name.clone(), now.adjustment.clone());
            let worth = worth(results, now, grading);
            rivals.insert(now.name.clone(), (worth, passed_over(now, worth)));
        }
    }
    if rivals.is_empty() {
        return;
    }
    // The tests may have changed, so the old grade does not say what an attempt is worth now.
    let mut trial = results.clone();
    bring_back(&mut trial, last.clone(), |name| rivals.contains_key(name));
    for team in trial.students() {
        if rivals
            .get(&team.name)
            .is_some_and(|(late, _)| *late > worth(&trial, team, grading))
        {
            rivals.remove(&team.name);
        }
    }
    bring_back(results, last, |name| rivals.contains_key(name));
    for team in results.students_mut() {
        // Its verdicts are old, but its grade is worked out anew.
        (team.is_held, team.total_now) = (false, None);
        let note = rivals.remove(&team.name).map(|(_, note)| note);
        team.notes
            .extend(note.filter(|it| !team.notes.contains(it)));
    }
    drop_unused_cases(results);
}

fn bring_back(results: &mut Results, mut last: Results, is_wanted: impl Fn(&str) -> bool) {
    last.teams
        .retain(|it| it.is_staff() || it.site.is_some() && is_wanted(&it.name));
    let regraded = std::mem::take(&mut results.regraded);
    held::hold(results, last);
    results.regraded = regraded;
}

/// What an attempt earns less the bonus, so that no classmate has a say.
fn worth(results: &Results, attempt: &Team, grading: Grading) -> f64 {
    let grade = points::grade(results, attempt, grading);
    hundredths(grade.sum() - grade.bonus)
}

fn passed_over(attempt: &Team, worth: f64) -> String {
    let which = match &attempt.handed_in {
        Some(time) => format!("of {time}"),
        None if attempt.late => "that came late".to_owned(),
        None => "that came on time".to_owned(),
    };
    format!(
        "the best attempt counts, and the one {which} would earn {:.2}",
        worth.max(0.0)
    )
}

/// Takes out the cases that only the tests of an attempt which does not count had.
fn drop_unused_cases(results: &mut Results) {
    let tests = results.teams.iter().flat_map(Team::valid_tests);
    let used = Vec::from_iter(tests.map(|(_, case)| case).collect::<BTreeSet<_>>());
    let moved = |case| used.binary_search(&case).ok();
    results.cases = used.iter().map(|&it| results.cases[it].clone()).collect();
    for team in &mut results.teams {
        for test in &mut team.tests {
            test.case = test.case.and_then(moved);
        }
        team.failed
            .retain_mut(|failed| moved(failed.case).map(|case| failed.case = case).is_some());
    }
    let mut tally = Tally::default();
    tally.absorb(results);
    tally.settle(results);
}

/// Asks about each penalty that may be missing, or that the site may take a second time.
pub(super) fn ask(results: &mut Results, site_may_deduct: bool) {
    let no_penalty = |when| Remedy::plain(format!("{when}, run again with --late-penalty 0."));
    let names = |fits: &dyn Fn(&Team, f64) -> bool| -> Vec<_> {
        let daily = |team: &Team| team.grade.as_ref().map_or(0.0, |it| it.late_penalty_a_day);
        let teams = results.students().iter().filter(|it| fits(it, daily(it)));
        teams.map(|team| team.name.clone()).collect()
    };
    let undated = |has_deadline| {
        names(&|it, daily| daily > 0.0 && it.is_undated && it.deadline.is_some() == has_deadline)
    };
    let (no_deadline, no_time) = (undated(false), undated(true));
    let deducted = names(&|it, daily| daily > 0.0 && it.late && site_may_deduct);
    let first = no_time.first().map_or("", String::as_str);
    let when = Remedy::deciding(
        "With the time for each",
        first,
        "handed-in = YYYY-MM-DDTHH:MM:00",
    );
    let no_policy = Remedy {
        how: "If the course has no late policy on Canvas, add to a file that you give as --adjustments:"
            .to_owned(),
        lines: "[canvas]\nlate-policy = false".to_owned(),
    };
    let deadline = Remedy::plain("Give --deadline, such as \"2026-03-01 23:59 America/New_York\".");
    let questions = [
        (
            Doubt::HowLate,
            "When was the work due? There is a late penalty, but no deadline",
            no_deadline,
            deadline,
            "If nobody is to lose points",
        ),
        (
            Doubt::HowLate,
            "When was the work handed in? Neither the download nor the roster gives a time",
            no_time,
            when,
            "If nobody is to lose points",
        ),
        (
            Doubt::WhoDeducts,
            "Who deducts for lateness? Canvas's own late policy would do so a second time",
            deducted,
            no_policy,
            "If Canvas deducts",
        ),
    ];
    for (doubt, asks, waiting, remedy, otherwise) in questions {
        results
            .questions
            .extend((!waiting.is_empty()).then(|| Question {
                doubt,
                asks: format!("{asks} for {}.", cut(&joined(&waiting, ", "), 300)),
                remedies: vec![remedy, no_penalty(otherwise)],
                waiting,
            }));
    }
}
