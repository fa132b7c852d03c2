//! `--roster`, as a fest carries it from the shards to `gradebook.csv`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::adjustments::folded;
use super::results::{Adjustment, Results, Status, Team};
use crate::harness::class::gradebook::{Entrant, Gradebook, Matching};
use crate::harness::os::files::write_whole;
use crate::harness::submission::{Site, Submitter};
use crate::harness::workdir::remove_any;

const FILE: &str = "gradebook.csv";

/// All that `merge` needs to know of the roster.
#[derive(Serialize, Deserialize)]
pub(crate) struct Enrolment {
    pub gradebook: Gradebook,
    /// The staff's decisions on those who handed in nothing, by team.
    pub adjustments: BTreeMap<String, Adjustment>,
    /// Whose work the staff say that a team's is, by its folded name.
    #[serde(default)]
    pub students: BTreeMap<String, Vec<String>>,
    /// The files among the submissions that fit no team.
    #[serde(default)]
    pub strays: Vec<String>,
    /// Whether Canvas may take points off an imported grade for lateness.
    #[serde(default)]
    pub site_may_deduct: bool,
}

impl Enrolment {
    pub(super) fn entrant<'a>(
        &'a self,
        team: &'a str,
        site: Option<Site>,
        submitters: &'a [Submitter],
    ) -> Entrant<'a> {
        let students = self.students.get(&folded(team)).map(Vec::as_slice);
        Entrant {
            team,
            site,
            submitters,
            students,
        }
    }

    /// What a roster is held against, unless this is the staff or a missing team.
    pub(super) fn entrant_of<'a>(&'a self, team: &'a Team) -> Option<Entrant<'a>> {
        (!team.is_staff() && team.status != Status::Missing)
            .then(|| self.entrant(&team.name, team.site, &team.submitters))
    }

    /// It is of the graded teams and not of the download, since a held team's files may be away.
    pub(super) fn matching(&self, teams: &[Team]) -> Matching {
        let entrants: Vec<_> = teams.iter().filter_map(|it| self.entrant_of(it)).collect();
        self.gradebook.matching(&entrants, &self.strays)
    }

    /// The roster with every grade in it that is sure, if `--column` asks for that.
    fn filled(&self, results: &Results) -> Result<Option<Vec<u8>>> {
        let waiting: HashSet<_> = results
            .questions
            .iter()
            .flat_map(|it| &it.waiting)
            .collect();
        let sure = results
            .teams
            .iter()
            .filter(|it| !waiting.contains(&it.name));
        let totals = sure.filter_map(|team| Some((&*team.name, team.grade.as_ref()?.total)));
        let out_of = results.weights.map_or(0.0, |it| it.program + it.suite);
        let matching = self.matching(&results.teams);
        self.gradebook.filled(&matching, &totals.collect(), out_of)
    }
}

/// Writes the gradebook into `out` if `--column` asks for one, and else removes any earlier one.
pub(super) fn write_gradebook(
    enrolment: Option<&Enrolment>,
    results: &mut Results,
    out: &Path,
) -> Result<()> {
    results
        .warnings
        .extend(enrolment.and_then(|it| it.gradebook.warning()));
    match enrolment.map_or(Ok(None), |it| it.filled(results))? {
        Some(content) => write_whole(&out.join(FILE), content),
        None => remove_any(&out.join(FILE)),
    }
}
