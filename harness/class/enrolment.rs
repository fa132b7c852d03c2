//! `--roster`, as a fest carries it from the shards to `gradebook.csv`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::results::{Adjustment, Results, Status, Team};
use crate::harness::class::gradebook::{Entrant, Gradebook, Matching};
use crate::harness::os::files::write_whole;

const FILE: &str = "gradebook.csv";

/// All that `merge` needs to know of the roster.
#[derive(Serialize, Deserialize)]
pub(crate) struct Enrolment {
    pub gradebook: Gradebook,
    /// The staff's decisions on those who handed in nothing, by team.
    pub adjustments: BTreeMap<String, Adjustment>,
}

/// What a roster is held against, unless this is the staff or a missing team.
pub(super) fn entrant(team: &Team) -> Option<Entrant<'_>> {
    (!team.is_staff() && team.status != Status::Missing).then_some(Entrant {
        team: &team.name,
        site: team.site,
        submitters: &team.submitters,
    })
}

impl Enrolment {
    /// It is of the graded teams and not of the download, since a held team's files may be away.
    pub(super) fn matching(&self, teams: &[Team]) -> Matching {
        let entrants: Vec<_> = teams.iter().filter_map(entrant).collect();
        self.gradebook.matching(&entrants)
    }
}

/// Writes the gradebook into `out` if `--column` asks for one, and adds its warnings to `results`.
pub(super) fn write_gradebook(
    enrolment: Option<&Enrolment>,
    results: &mut Results,
    out: &Path,
) -> Result<()> {
    let filled = enrolment.and_then(|enrolment| {
        let teams = results.teams.iter();
        let totals = teams.filter_map(|team| Some((&*team.name, team.grade.as_ref()?.total)));
        let out_of = results.weights.map_or(0.0, |it| it.program + it.suite);
        let matching = enrolment.matching(&results.teams);
        enrolment
            .gradebook
            .filled(&matching, &totals.collect(), out_of)
    });
    let file = out.join(FILE);
    match filled {
        Some((content, warnings)) => {
            results.warnings.extend(warnings);
            write_whole(&file, content)?;
        }
        None if file.exists() => results.warnings.push(format!(
            "{FILE} is from an earlier run, since this one has no --column"
        )),
        None => {}
    }
    Ok(())
}
