//! What one shard found, and joining the shards' parts into the results of the fest.
//!
//! A fest on one machine is a single part, so it takes the same way to its grades.

pub(crate) mod copies;
pub(crate) mod kinds;
pub(crate) mod points;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::harness::app::fest::Shard;
use crate::harness::app::fest::results::{Results, Runs, Team};
use crate::harness::app::fest::run::failures::Tally;
use crate::harness::assignment::Grading;

#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    pub shard: Shard,
    pub grading: Grading,
    /// The hash of each team's program, in order and without the staff.
    pub programs: Vec<String>,
    /// Every team with its tests, and no grades. Only the shard's own teams were built and run.
    pub results: Results,
}

impl Part {
    /// Whether every index leads somewhere, as it must in a part that is read from a file.
    pub fn is_sound(&self) -> bool {
        let Results {
            teams,
            cases,
            failures,
            scenes,
            mutants,
            ..
        } = &self.results;
        let mut tests = teams.iter().flat_map(Team::valid_tests);
        let mut failed = teams.iter().flat_map(|team| &team.failed);
        let mut shown = failures.iter().filter_map(|failure| failure.scene);
        let mut caught = cases.iter().flat_map(|case| &case.catches);
        teams.len() == self.programs.len() + 1
            && tests.all(|(_, case)| case < cases.len())
            && failed.all(|one| one.case < cases.len() && one.failure < failures.len())
            && shown.all(|scene| scene < scenes.len())
            && caught.all(|&mutant| mutant < mutants.len())
    }

    /// Takes in the teams that another shard of the same plan ran.
    pub fn join(&mut self, mut other: Part) {
        let mut tally = Tally::default();
        // Going first, this part's failures keep their indices.
        tally.absorb(&mut self.results);
        let moved_to = tally.absorb(&mut other.results);
        let pairs = self.results.teams.iter_mut().zip(other.results.teams);
        for (place, (ours, theirs)) in pairs.skip(1).enumerate() {
            if other.shard.has(place) {
                *ours = theirs;
                for failed in &mut ours.failed {
                    failed.failure = moved_to[failed.failure];
                }
            }
        }
        tally.settle(&mut self.results);
        self.results.runs += other.results.runs;
    }

    /// The graded results, once every shard has been joined.
    pub fn conclude(self) -> Result<Results> {
        let mut results = self.results;
        kinds::level(&mut results)?;
        copies::flag_same_suites(&mut results.teams);
        copies::flag_staff_tests(&mut results.teams);
        copies::flag_same_programs(&mut results.teams, &self.programs);
        points::score(&mut results, self.grading);
        points::flag_zeros(&mut results);
        Ok(results)
    }
}

impl std::ops::AddAssign for Runs {
    fn add_assign(&mut self, other: Self) {
        self.made += other.made;
        self.reused += other.reused;
        self.staff_made += other.staff_made;
        self.builds_made += other.builds_made;
        self.builds_reused += other.builds_reused;
    }
}
