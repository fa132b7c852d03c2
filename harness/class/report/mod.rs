//! Every output of a fest, each made from its results alone.

mod attention;
mod closing;
mod disputes;
mod feedback;
mod folder;
mod page;
mod sheets;
pub(super) mod sources;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;

use self::attention::concerns;
pub(crate) use self::closing::closing_table;
use super::results::{Grade, Results, Team};
use crate::harness::os::files::write_whole_with;

/// Writes or replaces the outputs in `out`, one at a time and without holding any in memory.
pub(crate) fn write_all(results: &Results, out: &Path) -> Result<()> {
    write_whole_with(&out.join("grades.csv"), |file| {
        sheets::grades(results, file)
    })?;
    write_whole_with(&out.join("matrix.csv"), |file| {
        sheets::matrix(results, file)
    })?;
    write_whole_with(&out.join("tests.csv"), |file| sheets::tests(results, file))?;
    write_whole_with(&out.join("bugs.csv"), |file| sheets::bugs(results, file))?;
    folder::write_feedback(results, &out.join("feedback"))?;
    write_whole_with(&out.join("index.html"), |file| page::write(results, file))?;
    write_whole_with(&out.join("results.json"), |file| {
        serde_json::to_writer(&mut *file, results)?;
        writeln!(file)
    })
}

/// Every team that has a grade.
fn graded(results: &Results) -> impl Iterator<Item = (&Team, &Grade)> {
    let teams = results.teams.iter();
    teams.filter_map(|team| Some((team, team.grade.as_ref()?)))
}

fn invalid_tests(team: &Team) -> usize {
    let standings = team.tests.iter().map(|test| test.standing);
    standings.filter(|one| one.is_bad()).count()
}
