//! Joining what several shards found.

use crate::harness::class::results::Runs;
use crate::harness::class::run::failures::Tally;
use crate::harness::class::store::shards::ShardResults;

/// Takes in the teams that another shard of the same plan ran.
pub(crate) fn join(whole: &mut ShardResults, mut other: ShardResults) {
    let mut tally = Tally::default();
    tally.absorb(&mut whole.results);
    tally.absorb(&mut other.results);
    let pairs = whole.results.teams.iter_mut().zip(other.results.teams);
    for (place, (ours, theirs)) in pairs.skip(1).enumerate() {
        if other.shard.has(place) {
            *ours = theirs;
        }
    }
    tally.settle(&mut whole.results);
    whole.survey.join(other.survey);
    whole.results.runs += other.results.runs;
    for warning in other.results.warnings {
        if !whole.results.warnings.contains(&warning) {
            whole.results.warnings.push(warning);
        }
    }
    let builds = whole.builds.take().zip(other.builds);
    whole.builds = builds.map(|(ours, theirs)| [ours, theirs].concat());
}

impl std::ops::AddAssign for Runs {
    fn add_assign(&mut self, other: Self) {
        self.made += other.made;
        self.reused += other.reused;
        self.staff_made += other.staff_made;
        self.repeated += other.repeated;
        self.builds_made += other.builds_made;
        self.builds_reused += other.builds_reused;
    }
}
