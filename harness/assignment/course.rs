//! What a course decides about an assignment, beyond its rules.

use std::path::PathBuf;
use std::time::Duration;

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
    /// Given a seed as its last argument, prints one input.
    pub generator: Option<Launch>,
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
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grading {
    pub program_weight: f64,
    pub suite_weight: f64,
    pub bonus_cap: f64,
    /// How many of a team's tests count.
    pub max_tests: usize,
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            program_weight: 70.0,
            suite_weight: 30.0,
            bonus_cap: 5.0,
            max_tests: 10,
        }
    }
}
