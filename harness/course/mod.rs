//! What a course decides: the defaults, then `contract.toml`, then the options, as one value.

pub(crate) mod bugs;
mod file;
mod files;
mod grading;
mod groups;
pub(crate) mod keys;
mod own_files;
pub(crate) mod placed;
mod recipes;
pub(crate) mod recorded;
mod running;
mod setting;
mod staff;
mod submission;
mod term_keys;
mod terms;
#[cfg(test)]
mod tests;
mod walls;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::file::{ContractFile, FILE_NAME, file_named, parse_toml};
pub(crate) use self::files::{files_of, is_interpreted};
use self::grading::Fest;
pub(crate) use self::grading::Grading;
pub(crate) use self::own_files::{is_of_a_class, plain, words_in};
pub(crate) use self::recipes::Recipe;
use self::recorded::Recorded;
pub(crate) use self::setting::{Audience, Choices, Given, Setting, Takes, Topic, settings};
pub(crate) use self::staff::source_of;
pub(crate) use self::submission::Layout;
use self::walls::Walls;
use crate::harness::model::{Status, Terms};
use crate::harness::os::{Launch, Limits};
use crate::harness::record::KnownBug;
use crate::harness::record::scheme::{Scheme, lies_in};
use crate::harness::suite::Naming;

/// A course's settings: the defaults, as changed by `contract.toml` and then by options.
#[derive(Clone, Default)]
pub(crate) struct Course {
    /// The staff's suite, in place of the embedded fixtures.
    pub suite: Option<PathBuf>,
    /// The staff's solution, in place of the built-in reference.
    pub reference: Option<Launch>,
    /// Deliberately wrong programs, by name, in place of the built-in mutants.
    pub wrong_programs: Vec<(String, Launch)>,
    /// Whether teams' tests are graded by mutants made from the solution too.
    pub generates_mutants: bool,
    /// How to run the mutant of each mistake, where the kit cannot make them itself.
    pub recipes: Vec<Recipe>,
    /// Stands in for the staff's programs in a students' copy.
    pub recording: Option<Arc<Recorded>>,
    /// The file of the bugs that the staff have commented on, and those bugs.
    pub bugs_file: Option<PathBuf>,
    pub bugs: Vec<KnownBug>,
    /// Given a seed as its last argument, prints one input.
    pub generator: Option<Launch>,
    /// Reads an input, and says by its exit status whether that is valid.
    pub validator: Option<Launch>,
    /// Given the paths of an input, its expected answer and another, says whether that is right.
    pub checker: Option<Launch>,
    /// Those of a test that is in no group, and has no arguments of its own.
    pub terms: Terms,
    /// Each before those that lie within it.
    pub groups: Vec<Group>,
    pub scheme: Scheme,
    /// Whether rulings are left out. Until a key or an option says, the command decides.
    pub core_only: Option<bool>,
    /// The names of further rules that options leave out.
    pub skipped_rules: Vec<String>,
    pub naming: Naming,
    pub layout: Layout,
    pub limits: Limits,
    /// How long a build may take, if not as long as usual.
    pub build_time: Option<Duration>,
    /// Whether programs answer many inputs in one process.
    pub stream: bool,
    pub grading: Grading,
    pub fest: Fest,
    pub walls: Walls,
    /// The names of the settings that are not merely at their defaults.
    stated: BTreeSet<&'static str>,
}

/// What a course sets for the tests in one folder of a suite, and in the folders below it.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// Its path within the suite.
    pub folder: String,
    /// Each of these three takes the place of the course's.
    pub args: Option<Vec<String>>,
    pub status: Option<Status>,
    pub time: Option<Duration>,
}

impl Group {
    /// Whether the test with this name is in it.
    pub fn holds(&self, test: &str) -> bool {
        lies_in(test, &self.folder)
    }
}
