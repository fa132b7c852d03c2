//! `--roster`: who is in each team, and a team for everybody who handed in nothing.

use std::collections::HashMap;

use crate::harness::class::enrolment::Enrolment;
use crate::harness::class::results::{
    Doubt, Failed, Failure, Question, Remedy, Results, Status, Team, Ungraded,
};
use crate::harness::class::run::failures::Tally;
use crate::harness::model::Verdict;
use crate::text::shell_line;

const CAUSE: &str = "nothing was handed in";

/// Holds the roster against the teams, and asks what is in doubt.
///
/// The missing teams that it adds have no grade yet.
pub(super) fn enrol(results: &mut Results, enrolment: Option<&Enrolment>) {
    for team in results.students_mut() {
        // A team that had no grade has none to hold.
        team.is_held &= team.ungraded.take().is_none();
    }
    let Some(enrolment) = enrolment else { return };
    // Those of the last run, which stay only if they are missing still.
    let held = results
        .teams
        .extract_if(.., |team| team.status == Status::Missing);
    let mut held: HashMap<_, _> = held.map(|team| (team.name.clone(), team)).collect();
    let matching = enrolment.matching(&results.teams);
    for (team, finding) in results.students_mut().iter_mut().zip(matching.findings) {
        team.members = finding.members;
        team.ungraded = finding.is_excused.then_some(Ungraded::Excused);
        team.flags.retain(|flag| !team.roster_flags.contains(flag));
        let flags = finding.flags.iter().map(|flag| format!("roster: {flag}"));
        team.roster_flags = flags.collect();
        team.flags.extend(team.roster_flags.clone());
    }

    let mut tally = Tally::default();
    tally.absorb(results);
    let failure = tally.insert(Failure::unrun(Verdict::NotRun, CAUSE));
    for missing in matching.missing {
        let team = held.remove(&missing.name).filter(|it| it.is_held);
        let team = team.unwrap_or_else(|| Team {
            status: Status::Missing,
            cause: CAUSE.to_owned(),
            adjustment: enrolment.adjustments.get(&missing.name).cloned(),
            name: missing.name,
            ..Team::default()
        });
        let cases = 0..results.cases.len();
        results.teams.push(Team {
            id: missing.id,
            members: missing.members,
            ungraded: missing.ungraded,
            failed: cases.map(|case| Failed::new(case, failure)).collect(),
            ..team
        });
    }
    results
        .students_mut()
        .sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
    tally.settle(results);
    results.questions = matching.questions;
}

/// Takes away the grade of each team that is to have none, so that no report has a zero for it.
pub(super) fn withhold(results: &mut Results) {
    for team in results.students_mut() {
        if team.adjustment.as_ref().is_some_and(|it| it.excuses) {
            team.ungraded = Some(Ungraded::Excused);
        }
        team.grade.take_if(|_| team.ungraded.is_some());
    }
}

/// Asks about each zero for a team that has handed in files, which were not read or not graded.
pub(super) fn ask_for_files(results: &mut Results) {
    let question = |team: &Team| {
        let (name, total) = (&team.name, team.grade.as_ref()?.total);
        let (why, remedies) = match team.status {
            Status::NotCollected if team.adjustment.is_none() => {
                let zero = "points = 0\nreason = \"Your files could not be read.\"";
                let mend =
                    Remedy::plain("If not, replace its files, or raise the limit that they pass.");
                (
                    &*team.cause,
                    vec![Remedy::deciding("If so", name, zero), mend],
                )
            }
            Status::Missing if team.total_now.is_some_and(|now| now > total) => {
                let regrade = format!("If not, add --regrade {}.", shell_line([name]));
                let remedies = ["If so, remove its files.", &regrade].map(Remedy::plain);
                ("it has handed in since its grade was held", remedies.into())
            }
            _ => return None,
        };
        Some(Question {
            doubt: Doubt::WhereIsTheWork,
            asks: format!("Does {name} get {total:.2}, given that {why}?"),
            waiting: vec![name.clone()],
            remedies,
        })
    };
    let questions: Vec<_> = results.teams.iter().filter_map(question).collect();
    results.questions.extend(questions);
}
