//! What a course decides about an assignment, beyond its rules.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::recipes::{Recipe, Recording};
use super::scheme::{Scheme, lies_in};
use crate::harness::model::{Status, Terms};
use crate::harness::os::{Launch, Limits};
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
    /// How to run the mutant of each mistake, where the rulebook cannot make them itself.
    pub recipes: Vec<Recipe>,
    /// Stands in for the staff's programs in a students' copy.
    pub recording: Option<Arc<dyn Recording>>,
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
    /// Whether rulings are left out, if the course says. Else each command has its own default.
    pub core_only: Option<bool>,
    pub naming: Naming,
    pub layout: Layout,
    pub limits: Limits,
    /// How long a build may take, if not as long as usual.
    pub build_time: Option<Duration>,
    /// Whether programs answer many inputs in one process.
    pub stream: bool,
    pub grading: Grading,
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

/// What a submission holds.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The file name of the entry point.
    pub run: String,
    /// The file name of the optional build script. `Makefile` is run by `make`.
    pub build: String,
    /// The name of the folder of tests.
    pub tests: String,
    /// The folder that holds these, where a submission may have several.
    pub subdir: Option<String>,
    /// The package of the classes, where Java classes are handed in.
    pub java_package: Option<String>,
    /// A folder of the staff's files, which are laid over the working directory.
    pub overlay: Option<PathBuf>,
    /// Whether the build script may reach the network.
    pub builds_online: bool,
    /// How many files and folders are collected at most.
    pub max_files: u32,
    /// How much is collected at most.
    pub max_mib: u32,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            run: "xrun".to_owned(),
            build: "xbuild".to_owned(),
            tests: "Tests".to_owned(),
            subdir: None,
            java_package: None,
            overlay: None,
            builds_online: false,
            max_files: 20_000,
            max_mib: 256,
        }
    }
}

/// What a fest's grade is made of.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Grading {
    pub program_weight: f64,
    pub suite_weight: f64,
    pub bonus_cap: f64,
    /// How many of a team's tests count.
    pub max_tests: usize,
    /// The points taken off for each day begun after the deadline.
    #[serde(default)]
    pub late_penalty: f64,
    /// Whether the course gave either weight. Else a fest may give all points for the program.
    #[serde(default)]
    pub states_weights: bool,
    #[serde(default)]
    pub states_bonus: bool,
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            program_weight: 70.0,
            suite_weight: 30.0,
            bonus_cap: 5.0,
            max_tests: 10,
            late_penalty: 0.0,
            states_weights: false,
            states_bonus: false,
        }
    }
}
