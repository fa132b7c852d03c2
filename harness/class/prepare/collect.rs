//! Copying each team's submission, and reading its suite.

use std::path::Path;

use anyhow::{Result, ensure};

use super::names::Names;
use crate::harness::class::adjustments::OnTeam;
use crate::harness::class::enrolment::Enrolment;
use crate::harness::class::results::Adjustment;
use crate::harness::class::setup::Setup;
use crate::harness::os::parallel;
use crate::harness::submission::{Collected, HandIn, Roster, Site, Submitter, collect};
use crate::harness::suite::Suite;
use crate::text::{cut, joined, printable_line};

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
    /// The teams that `--regrade` means.
    pub regraded: Vec<String>,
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
    let names = Names::of(setup, &roster.hand_ins)?;
    let regraded = names.regraded(setup)?;
    names.check_redo(setup)?;
    let decisions = names.decisions(setup)?;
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
        adjustments: names.missing.iter().filter_map(decided).collect(),
    });
    Ok(Class {
        submissions,
        enrolment,
        suites,
        regraded,
        warnings: warnings.chain(undated(setup, &roster)).collect(),
    })
}

fn team(
    setup: &Setup,
    hand_in: &HandIn,
    decision: Option<&OnTeam>,
    into: &Path,
) -> Result<(Submission, Suite)> {
    let of_the_class = setup.settings.deadline.as_ref();
    let hand_in = hand_in
        .clone()
        .on_the_clock_of(of_the_class.map(|it| it.0.time_zone()));
    let own = decision.and_then(|decision| decision.deadline.as_ref());
    let deadline = own.or(of_the_class);
    let due = deadline.map(|deadline| &deadline.0);
    // Canvas's `LATE` says nothing of a deadline that is later than the class's.
    let is_excused = own > of_the_class && hand_in.time.is_none();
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

/// The warning on teams that no deadline can be held against.
fn undated(setup: &Setup, roster: &Roster) -> Option<String> {
    if setup.settings.deadline.is_none() {
        let is_idle = setup.contract.course.grading.late_penalty > 0.0
            && roster.hand_ins.iter().any(|one| one.time.is_some());
        let warning = "there is a late penalty but no --deadline, so the class counts as on time";
        return is_idle.then(|| warning.to_owned());
    }
    let is_dated =
        |one: &HandIn| one.time.is_some() || one.site == Some(Site::Canvas) || one.is_clone();
    let undated = roster.hand_ins.iter().filter(|one| !is_dated(one));
    let teams = joined(undated.map(|one| &one.team), ", ");
    (!teams.is_empty()).then(|| {
        let teams = cut(&teams, 200);
        format!("--deadline: nothing says when {teams} handed in, which counts as on time")
    })
}
