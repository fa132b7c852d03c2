//! What `results.json` holds: everything, so that each other output can be made from it alone.
//!
//! Whatever many teams share (a case, a scene, a failure) is stored once and named by its index.
//! All text is printable, but none of it is escaped for HTML, Markdown or CSV.
//! Fields may be added, but never changed or removed.

mod failures;
mod questions;
mod team;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::failures::{Bug, Case, Failed, Failure, Scene};
pub(crate) use self::questions::{Dispute, Doubt, Question, Remedy};
pub(crate) use self::team::{Adjustment, Grade, Standing, Status, Team, Test, Ungraded};
use crate::harness::record::scheme::Scheme;
pub(crate) use crate::harness::record::score::Group;
use crate::harness::record::{Citation, Mutant};
pub(crate) use crate::harness::submission::STAFF;

/// The version of `results.json`.
pub(crate) const FORMAT: u32 = 1;

/// The version of testfest.
pub(crate) const KIT: &str = env!("CARGO_PKG_VERSION");

/// A whole fest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub format: u32,
    /// The version of testfest.
    pub kit: String,
    pub contract: String,
    /// Every setting that can change a grade, by the name of its option.
    pub options: BTreeMap<String, String>,
    /// About the fest as a whole, for the staff.
    pub warnings: Vec<String>,
    pub runs: Runs,
    /// What differs from the fest held here before, if there was one.
    pub changes: Option<Changes>,
    /// The rules in force.
    pub rules: Vec<Citation>,
    pub mutants: Vec<Mutant>,
    /// The groups of the staff's suite that the course has declared.
    #[serde(default)]
    pub scheme: Scheme,
    /// The staff first, and then the teams in natural order.
    pub teams: Vec<Team>,
    /// The distinct inputs of all valid tests, the smallest first. Every team gets every one.
    ///
    /// Those that only a held team's tests of an earlier run have come last.
    pub cases: Vec<Case>,
    pub scenes: Vec<Scene>,
    pub failures: Vec<Failure>,
    /// Missing until the fest is graded.
    #[serde(default)]
    pub weights: Option<Weights>,
    /// Where the class agrees against the staff, the staff's own tests first.
    #[serde(default)]
    pub disputes: Vec<Dispute>,
    /// The teams that `--regrade` names. If there are any, the others may be held.
    #[serde(default)]
    pub regraded: Vec<String>,
    /// What the staff must settle before every grade is sure.
    #[serde(default)]
    pub questions: Vec<Question>,
    /// The commonest first. Last come those with a comment that no team has now.
    #[serde(default)]
    pub bugs: Vec<Bug>,
}

/// How much work the command did, and how much it found already done.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runs {
    /// Runs of a team's program on one case.
    pub made: usize,
    pub reused: usize,
    /// Runs of the staff's solution and of the course's wrong programs.
    pub staff_made: usize,
    pub builds_made: usize,
    pub builds_reused: usize,
    /// Second runs of a team's program on a case, to see whether its answers vary.
    #[serde(default)]
    pub repeated: usize,
}

/// How a fest differs from the one before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// Totals, by team.
    pub grades: Vec<Change<f64>>,
    pub options: Vec<Change<String>>,
}

/// One value that moved. A side is `None` where there was, or is, no such team or option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change<T> {
    pub name: String,
    pub before: Option<T>,
    pub after: Option<T>,
}

/// What the parts of a grade are worth in this run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Weights {
    pub program: f64,
    pub suite: f64,
    pub bonus_cap: f64,
    /// Whether the course gave them. Else the first run in this folder chose them.
    pub are_stated: bool,
}

impl Results {
    /// Results that were made, or found sound, always have the staff.
    pub fn staff(&self) -> &Team {
        &self.teams[0]
    }

    /// Every team but the staff.
    pub fn students(&self) -> &[Team] {
        &self.teams[1..]
    }

    pub fn students_mut(&mut self) -> &mut [Team] {
        &mut self.teams[1..]
    }

    /// Whether a team's program has met a case, or would have if it could be run.
    pub fn has_tried(&self, team: &Team, case: usize) -> bool {
        let failure = team.failure_on(case);
        failure.is_none_or(|failure| !self.failures[failure].is_untried)
    }
}
