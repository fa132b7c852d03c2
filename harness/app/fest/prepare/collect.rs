//! Copying each team's submission, and reading its suite.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::harness::app::fest::results::STAFF;
use crate::harness::app::fest::setup::Setup;
use crate::harness::app::submission::{Collected, HandIn, Roster, collect};
use crate::harness::os::parallel;
use crate::harness::suite::Suite;
use crate::text::{closest, printable_line, snippet};

/// What one team handed in.
pub(crate) struct Submission {
    pub team: String,
    /// The student's number on a course site.
    pub id: Option<String>,
    pub late: bool,
    /// Its files are there only while the fest is being prepared.
    pub collected: Collected,
}

/// All that was handed in, in the order of the teams.
pub(super) struct Class {
    pub submissions: Vec<Submission>,
    pub suites: Vec<Suite>,
    /// One for each file that fits no team.
    pub warnings: Vec<String>,
}

/// Copies every team into `scratch`.
pub(super) fn class(setup: &Setup, scratch: &Path) -> Result<Class> {
    let submissions = &setup.settings.submissions;
    let roster = Roster::read(submissions)?;
    ensure!(
        !roster.hand_ins.is_empty(),
        "{} holds no submission: a team is a folder or a .zip in it",
        submissions.display()
    );
    let bar = setup.progress("collecting", roster.hand_ins.len());
    let hand_ins: Vec<_> = roster.hand_ins.iter().enumerate().collect();
    let teams = parallel::map(setup.settings.jobs, &hand_ins, |(place, hand_in)| {
        team(setup, hand_in, &scratch.join(place.to_string())).inspect(|_| bar.inc(1))
    })?;
    let (submissions, suites): (Vec<_>, _) = teams.into_iter().unzip();
    check_redo(&setup.settings.redo, &submissions)?;
    let warnings = roster.strays.iter().map(|file| {
        format!("{file} is among the submissions, but fits no team, and is not graded")
    });
    Ok(Class {
        submissions,
        suites,
        warnings: warnings.collect(),
    })
}

fn team(setup: &Setup, hand_in: &HandIn, into: &Path) -> Result<(Submission, Suite)> {
    let mut collected = collect(hand_in, &setup.contract, into)?;
    let suite = collected.suite(&setup.contract)?.unwrap_or_default();
    let strays = suite.strays.iter().map(|stray| stray.summary.clone());
    collected.notes.extend(strays);
    let submission = Submission {
        team: hand_in.team.clone(),
        id: hand_in.id.as_deref().map(printable_line),
        late: hand_in.late,
        collected,
    };
    Ok((submission, suite))
}

fn check_redo(redo: &[String], submissions: &[Submission]) -> Result<()> {
    let teams = submissions.iter().map(|submission| &*submission.team);
    let names: Vec<_> = teams.chain([STAFF]).collect();
    for given in redo {
        let meant = closest(given, names.iter().copied());
        let hint = meant.map(|meant| format!(": did you mean {meant}?"));
        ensure!(
            names.contains(&&**given),
            "--redo: there is no team \"{}\"{}",
            snippet(given),
            hint.unwrap_or_default()
        );
    }
    Ok(())
}
