//! Copying each team's submission, and reading its suite.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::harness::app::fest::adjustments::OnTeam;
use crate::harness::app::fest::enrolment::{Enrolment, entrant};
use crate::harness::app::fest::results::{Adjustment, STAFF, Team};
use crate::harness::app::fest::setup::Setup;
use crate::harness::app::fest::store::history::History;
use crate::harness::app::gradebook::Entrant;
use crate::harness::app::submission::{Collected, HandIn, Roster, Site, Submitter, collect};
use crate::harness::os::parallel;
use crate::harness::suite::Suite;
use crate::text::{closest, cut, joined, printable_line, snippet};

/// What one team handed in.
pub(crate) struct Submission {
    pub team: String,
    /// The student's number on a course site.
    pub id: Option<String>,
    pub site: Option<Site>,
    pub submitters: Vec<Submitter>,
    pub timing: Timing,
    pub adjustment: Option<Adjustment>,
    /// Its files are there only while the fest is being prepared.
    pub collected: Collected,
}

/// When a team handed in, and when it had to.
#[derive(Debug)]
pub(crate) struct Timing {
    pub handed_in: Option<String>,
    pub deadline: Option<String>,
    pub days_late: u32,
}

/// All that was handed in, in the order of the teams.
pub(super) struct Class {
    pub submissions: Vec<Submission>,
    pub suites: Vec<Suite>,
    pub enrolment: Option<Enrolment>,
    pub warnings: Vec<String>,
}

/// Copies every team into `scratch`.
pub(super) fn class(setup: &Setup, scratch: &Path) -> Result<Class> {
    let submissions = &setup.settings.submissions;
    let roster = Roster::read(submissions)?;
    ensure!(
        !roster.hand_ins.is_empty(),
        "{} holds no submission: a team is a folder, an archive or a source file in it",
        submissions.display()
    );
    let names: Vec<_> = roster.hand_ins.iter().map(|one| &*one.team).collect();
    let held = held_teams(setup)?;
    let missing = missing_teams(setup, &roster.hand_ins, &held);
    let graded: Vec<_> = missing
        .iter()
        .map(|name| &**name)
        .chain(names.clone())
        .collect();
    check_named("--regrade", &setup.settings.regrade, &graded)?;
    check_named(
        "--redo",
        &setup.settings.redo,
        &[&names[..], &[STAFF]].concat(),
    )?;
    let known: BTreeSet<_> = held.iter().map(|team| &*team.name).chain(graded).collect();
    let decisions = setup
        .settings
        .adjustments
        .on_teams(&Vec::from_iter(known))?;
    let bar = setup.progress("collecting", roster.hand_ins.len());
    let hand_ins: Vec<_> = roster.hand_ins.iter().enumerate().collect();
    let teams = parallel::map(setup.settings.jobs, &hand_ins, |(place, hand_in)| {
        let decision = decisions.get(&hand_in.team).copied();
        team(setup, hand_in, decision, &scratch.join(place.to_string())).inspect(|_| bar.inc(1))
    })?;
    let (submissions, suites): (Vec<_>, _) = teams.into_iter().unzip();
    let warnings = roster.strays.iter().map(|file| {
        format!("{file} is among the submissions, but fits no team, and is not graded")
    });
    let decided = |name: &String| Some((name.clone(), adjustment(decisions.get(name)?)));
    let enrolment = setup.settings.gradebook.clone().map(|gradebook| Enrolment {
        gradebook,
        adjustments: missing.iter().filter_map(decided).collect(),
    });
    Ok(Class {
        submissions,
        enrolment,
        suites,
        warnings: warnings.chain(undated(setup, &roster)).collect(),
    })
}

fn team(
    setup: &Setup,
    hand_in: &HandIn,
    decision: Option<&OnTeam>,
    into: &Path,
) -> Result<(Submission, Suite)> {
    let own = decision.and_then(|decision| decision.deadline.as_ref());
    let deadline = own.or(setup.settings.deadline.as_ref());
    let due = deadline.map(|deadline| &deadline.0);
    // Canvas's `LATE` says nothing of a deadline that is later than the class's.
    let is_excused = own > setup.settings.deadline.as_ref() && hand_in.time.is_none();
    let mut collected = collect(&hand_in.clone().until(due), &setup.contract, into)?;
    if is_excused && hand_in.late {
        let flag = "Canvas calls it late, and it has an extension: look up when it came";
        collected.flags.push(flag.to_owned());
    }
    let suite = collected.suite(&setup.contract)?.unwrap_or_default();
    let strays = suite.strays.iter().map(|stray| stray.summary.clone());
    collected.notes.extend(strays);
    let submission = Submission {
        team: hand_in.team.clone(),
        id: hand_in.id.as_deref().map(printable_line),
        site: hand_in.site,
        submitters: hand_in.submitters.clone(),
        timing: Timing {
            handed_in: hand_in.handed_in(due),
            deadline: deadline.map(ToString::to_string),
            days_late: if is_excused {
                0
            } else {
                hand_in.days_late(due)
            },
        },
        adjustment: decision.map(adjustment),
        collected,
    };
    Ok((submission, suite))
}

fn adjustment(decision: &OnTeam) -> Adjustment {
    Adjustment {
        points: decision.points,
        deadline: decision.deadline.as_ref().map(ToString::to_string),
        reason: decision.reason.clone(),
    }
}

/// The names under which `--roster` will add those who handed in nothing.
fn missing_teams(setup: &Setup, hand_ins: &[HandIn], held: &[Team]) -> Vec<String> {
    let Some(gradebook) = &setup.settings.gradebook else {
        return Vec::new();
    };
    let present = hand_ins.iter().map(|one| Entrant {
        team: &one.team,
        site: one.site,
        submitters: &one.submitters,
    });
    let entrants: Vec<_> = present.chain(held.iter().filter_map(entrant)).collect();
    let missing = gradebook.matching(&entrants).missing.into_iter();
    missing.map(|team| team.name).collect()
}

/// The warning on teams that `--deadline` cannot be held against.
fn undated(setup: &Setup, roster: &Roster) -> Option<String> {
    setup.settings.deadline.as_ref()?;
    let is_dated =
        |one: &HandIn| one.time.is_some() || one.site == Some(Site::Canvas) || one.is_clone();
    let undated = roster.hand_ins.iter().filter(|one| !is_dated(one));
    let teams = joined(undated.map(|one| &one.team), ", ");
    (!teams.is_empty()).then(|| {
        let teams = cut(&teams, 200);
        format!("--deadline: nothing says when {teams} handed in, which counts as on time")
    })
}

/// The teams that `--regrade` holds. A decision may name them, though their files are away.
pub(super) fn held_teams(setup: &Setup) -> Result<Vec<Team>> {
    let regrade = &setup.settings.regrade;
    if regrade.is_empty() {
        return Ok(Vec::new());
    }
    let last = History::read(setup.store.out())?.last_results()?;
    let mut teams = last.unwrap_or_default().teams;
    teams.retain(|team| !team.is_staff() && !regrade.contains(&team.name));
    Ok(teams)
}

/// Fails unless each team that an option names is among `names`.
fn check_named(option: &str, named: &[String], names: &[&str]) -> Result<()> {
    for given in named {
        let meant = closest(given, names.iter().copied());
        let hint = meant.map(|meant| format!(": did you mean {meant}?"));
        ensure!(
            names.contains(&&**given),
            "{option}: there is no team \"{}\"{}",
            snippet(given),
            hint.unwrap_or_default()
        );
    }
    Ok(())
}
