//! Writing up what was prepared and run, in the types that are stored.

use super::failures::Tally;
use super::programs::Summary;
use crate::harness::class::bugs::Survey;
use crate::harness::class::prepare::{Owner, Prepared, Submission};
use crate::harness::class::report::sources;
use crate::harness::class::results::{FORMAT, KIT, Results, Runs, STAFF, Status, Team};
use crate::harness::class::store::shards::ShardResults;
use crate::harness::run::audit::described;
use crate::harness::subject::Obstacle;
use crate::harness::submission::{self, Built};
use crate::text::{counted, printable, printable_line};

/// `summaries` has one for each of the prepared programs.
pub(super) fn shard_results(
    prepared: Prepared,
    summaries: Vec<Summary>,
    tally: Tally,
    survey: Survey,
) -> ShardResults {
    let (assignment, submissions) = (&prepared.staff.assignment, &prepared.submissions);
    let staff = Team {
        name: STAFF.to_owned(),
        ..Team::default()
    };
    let mut teams = vec![staff];
    teams.extend(submissions.iter().map(team));
    for (team, tests) in teams.iter_mut().zip(prepared.pool.suites) {
        team.tests = tests;
    }
    for (team, flags) in teams.iter_mut().zip(prepared.pool.flags) {
        team.flags.extend(flags);
    }
    let mut builds = Vec::new();
    let mut runs = Runs {
        staff_made: prepared.staff.runs(),
        ..Runs::default()
    };
    for (program, summary) in prepared.programs.into_iter().zip(summaries) {
        let Owner::Teams {
            places, build, key, ..
        } = program.owner
        else {
            add_summary(&mut teams[0], &summary);
            continue;
        };
        builds.push(key);
        runs += summary.runs;
        runs.builds_reused += usize::from(build.is_reused);
        runs.builds_made += usize::from(!build.is_reused);
        let source = (!summary.failed.is_empty()).then(|| sources::read(&build.folder));
        for place in places {
            let team = &mut teams[place + 1];
            add_build(team, &build.built, &submissions[place], assignment.kinds());
            add_summary(team, &summary);
            team.source = source.clone().unwrap_or_default();
        }
    }
    let mut results = Results {
        format: FORMAT,
        kit: KIT.to_owned(),
        contract: printable_line(&assignment.name),
        options: prepared.options,
        warnings: prepared.warnings,
        runs,
        rules: assignment.rules_in_force().map(Into::into).collect(),
        mutants: assignment.mutants().iter().map(described).collect(),
        scheme: assignment.course.scheme.clone(),
        teams,
        cases: prepared.descriptions,
        regraded: prepared.regraded,
        ..Results::default()
    };
    if let failed @ 1.. = results.staff().failed.len() {
        let cases = counted(failed, "case");
        let warning = format!("the staff's own solution fails {cases}: see {STAFF}");
        results.warnings.push(warning);
    }
    tally.settle(&mut results);
    let hashes = submissions.iter().map(|one| one.collected.hash.clone());
    ShardResults {
        shard: prepared.shard,
        grading: assignment.course.grading,
        programs: hashes.collect(),
        builds: Some(builds),
        enrolment: prepared.enrolment,
        survey,
        results,
    }
}

fn team(submission: &Submission) -> Team {
    Team {
        name: submission.team.clone(),
        id: submission.id.clone(),
        program: Some(submission.collected.hash.clone()),
        site: submission.site,
        submitters: submission.submitters.clone(),
        late: submission.timing.days_late > 0,
        days_late: submission.timing.days_late,
        is_undated: submission.timing.is_undated,
        handed_in: submission.timing.handed_in.clone(),
        deadline: submission.timing.deadline.clone(),
        adjustment: submission.adjustment.clone(),
        notes: lines(&submission.collected.notes),
        flags: lines(&submission.collected.flags),
        ..Team::default()
    }
}

fn add_build(team: &mut Team, built: &Built, submission: &Submission, kinds: &[&str]) {
    team.build_log = printable(&built.log);
    team.notes.extend(lines(&built.notes));
    team.flags.extend(lines(&built.flags));
    team.status = match built.status() {
        _ if submission.collected.refusal().is_some() => Status::NotCollected,
        submission::Status::Ready => Status::Ok,
        submission::Status::NoProgram => Status::NoProgram,
        submission::Status::Failed => Status::BuildFailed,
    };
    let mut broken = kinds.iter().filter_map(|kind| match built.obstacle(kind)? {
        Obstacle::Broken(cause) => Some((kind, printable(&cause))),
        Obstacle::NotItsKind(_) => None,
    });
    match broken.next() {
        Some((kind, cause)) if team.status == Status::Ok => {
            team.flags.push(format!("it cannot be run on <{kind}>"));
            team.notes.push(format!("not run on <{kind}>: {cause}"));
        }
        Some((_, cause)) => team.cause = cause,
        None => {}
    }
}

fn add_summary(team: &mut Team, summary: &Summary) {
    team.failed.clone_from(&summary.failed);
    team.diagnosis.clone_from(&summary.diagnosis);
    team.diagnoses.clone_from(&summary.diagnoses);
    team.notes.extend(summary.notes.iter().cloned());
    team.flags.extend(summary.flags.iter().cloned());
    if let Some(cause) = &summary.given_up {
        team.status = Status::GivenUp;
        team.cause.clone_from(cause);
    }
}

fn lines(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| printable(text)).collect()
}
