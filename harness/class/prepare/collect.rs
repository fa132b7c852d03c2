//! Copying each team's submission, and reading its suite.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::names::Names;
use crate::harness::class::adjustments::OnTeam;
use crate::harness::class::deadline::Deadline;
use crate::harness::class::enrolment::Enrolment;
use crate::harness::class::gradebook::{Gradebook, Times};
use crate::harness::class::results::Adjustment;
use crate::harness::class::setup::Setup;
use crate::harness::course::Course;
use crate::harness::os::files::text_of;
use crate::harness::os::parallel;
use crate::harness::submission::{
    Collected, Expected, HandIn, Moment, Roster, Site, Submitter, collect,
};
use crate::harness::suite::Suite;
use crate::harness::workdir::tree::listing;
use crate::text::printable_line;

/// In bytes. A larger file of the staff's is no script.
const LARGEST_SCRIPT: usize = 1 << 20;

/// What one team handed in. A team whose attempts differ in lateness has several, side by side.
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
    /// Whether nothing tells if it was late.
    pub is_undated: bool,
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
    let expected = expected(&setup.contract.course, setup.settings.gradebook.as_ref());
    let mut roster = Roster::read(submissions, &expected)?;
    let adjustments = &setup.settings.adjustments;
    let mut enrolment = setup.settings.gradebook.clone().map(|gradebook| Enrolment {
        site_may_deduct: gradebook.goes_to_canvas() && adjustments.canvas_deducts != Some(false),
        gradebook,
        adjustments: BTreeMap::new(),
        students: adjustments.students(),
        strays: roster.strays.clone(),
    });
    let names = Names::of(setup, &mut roster.hand_ins, enrolment.as_ref())?;
    let regraded = names.regraded(setup)?;
    names.check_redo(setup)?;
    let decisions = names.decisions(setup)?;
    let bar = setup.progress("collecting", roster.hand_ins.len());
    let hand_ins: Vec<_> = roster.hand_ins.iter().enumerate().collect();
    let teams = parallel::map(setup.settings.jobs, &hand_ins, |(place, hand_in)| {
        let decision = decisions.get(&hand_in.team).copied();
        let times = names.times.get(&hand_in.team).copied().unwrap_or_default();
        let into = scratch.join(place.to_string());
        attempts(setup, hand_in, decision, times, &into).inspect(|_| bar.inc(1))
    })?;
    let (submissions, suites): (Vec<_>, _) = teams.into_iter().flatten().unzip();
    let warnings = roster.strays.iter().map(|file| {
        format!("{file} is among the submissions, but fits no team, and is not graded")
    });
    let decided = |name: &String| Some((name.clone(), adjustment(decisions.get(name)?)?));
    if let Some(enrolment) = &mut enrolment {
        enrolment.adjustments = names.missing.iter().filter_map(decided).collect();
    }
    Ok(Class {
        submissions,
        enrolment,
        suites,
        regraded,
        warnings: warnings.collect(),
    })
}

/// What helps to make sense of a course site's names for files.
pub(crate) fn expected(course: &Course, gradebook: Option<&Gradebook>) -> Expected {
    let mut scripts = vec![course.layout.run.clone(), course.layout.build.clone()];
    let words = course.terms.driver.iter().flat_map(|it| &it.args);
    scripts.extend(words.map(|word| word.to_string_lossy().into_owned()));
    if let Some(overlay) = &course.layout.overlay {
        for (path, _) in listing(overlay).unwrap_or_default() {
            let text = text_of(&overlay.join(&path), LARGEST_SCRIPT);
            scripts.push(format!("{}\n{text}", path.display()));
        }
    }
    let users = gradebook.into_iter().flat_map(|gradebook| gradebook.ids());
    Expected {
        users: users.map(|id| id.to_lowercase()).collect(),
        scripts: scripts.join("\n"),
    }
}

/// A team's last attempt on time and its last on each late day, of which the best will count.
fn attempts(
    setup: &Setup,
    hand_in: &HandIn,
    decision: Option<&OnTeam>,
    times: Times,
    into: &Path,
) -> Result<Vec<(Submission, Suite)>> {
    let of_the_class = setup.settings.deadline.as_ref();
    let on_the_site = of_the_class
        .zip(times.extension)
        .and_then(|(class, time)| class.at(time));
    let own = decision
        .and_then(|it| it.deadline.as_ref())
        .or(on_the_site.as_ref());
    let (deadline, clock) = (own.or(of_the_class), of_the_class.or(own));
    let mut by_lateness = BTreeMap::new();
    for attempt in hand_in.clone().attempts() {
        let stated = decision.and_then(|decision| decision.handed_in);
        let time = stated
            .or(attempt.time)
            .or(times.handed_in.map(Moment::OnTheSitesClock));
        let days_late = match (time, deadline.zip(clock)) {
            (Some(time), Some((deadline, clock))) => Some(deadline.days_late(time, clock)),
            // Canvas's `LATE` says nothing of a deadline that is later than the class's.
            _ if attempt.late => (own <= of_the_class).then_some(1),
            _ if attempt.site == Some(Site::Canvas) || attempt.is_clone() => Some(0),
            _ => None,
        };
        let timing = Timing {
            handed_in: time.and_then(|time| Deadline::shown(deadline, time)),
            deadline: deadline.map(ToString::to_string),
            days_late: days_late.unwrap_or(0),
            is_undated: days_late.is_none() && (time.is_some() || deadline.is_some()),
        };
        by_lateness.insert(timing.days_late, (attempt, timing));
    }
    let due = deadline.map(Deadline::end);
    let copy = |(days, (attempt, timing)): (u32, (HandIn, Timing))| {
        let into = into.with_extension(days.to_string());
        let mut collected = collect(&attempt.until(due.as_ref()), &setup.contract, &into)?;
        let suite = collected.suite(&setup.contract)?.unwrap_or_default();
        let strays = suite.strays.iter().map(|stray| stray.summary.clone());
        collected.notes.extend(strays);
        let submission = Submission {
            team: hand_in.team.clone(),
            id: hand_in.id.as_deref().map(printable_line),
            site: hand_in.site,
            submitters: hand_in.submitters.clone(),
            timing,
            adjustment: decision.and_then(adjustment),
            collected,
        };
        Ok((submission, suite))
    };
    by_lateness.into_iter().map(copy).collect()
}

/// What the team is told, unless the staff have only stated a fact.
fn adjustment(decision: &OnTeam) -> Option<Adjustment> {
    (!decision.reason.is_empty()).then(|| Adjustment {
        points: decision.points,
        deadline: decision.deadline.as_ref().map(ToString::to_string),
        reason: decision.reason.clone(),
        excuses: decision.is_excused,
    })
}
