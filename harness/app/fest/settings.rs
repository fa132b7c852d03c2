//! What a fest is told, and which of it can change a grade or a stored result.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;

use super::store::key::Key;
use super::{Fest, KIT};
use crate::harness::assignment::{Course, Layout};
use crate::harness::report::shell_line;
use crate::text::{joined, printable_line};

/// What a fest needs to know besides the assignment.
pub(crate) struct Settings {
    pub submissions: PathBuf,
    pub out: PathBuf,
    pub jobs: usize,
    /// Tests to take out, as `SUITE/TEST`.
    pub drop_tests: Vec<String>,
    /// Teams whose stored builds and runs are not to be reused.
    pub redo: Vec<String>,
    pub is_sandboxed: bool,
    /// More paths for the sandbox to show.
    pub binds: Vec<PathBuf>,
    /// Makes a bar for a named step of this many pieces.
    pub progress: fn(&str, Option<usize>) -> ProgressBar,
    /// Says what cannot wait for the results.
    pub warn: fn(&str),
}

impl Fest {
    /// The settings that can change a grade, as results and history keep them.
    pub(super) fn options(&self) -> BTreeMap<String, String> {
        let (course, rules) = (&self.contract.course, &self.contract.rules);
        let skipped = rules.skipped.iter().map(|rule| rule.name());
        let reference = course.reference.iter().flat_map(|launch| {
            let args = launch.args.iter().map(|arg| &**arg);
            iter::once(launch.program.as_os_str()).chain(args)
        });
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let flag = |is_set: bool| if is_set { "yes" } else { "" }.to_owned();
        let options = [
            ("version", KIT.to_owned()),
            ("contract", self.contract.name.clone()),
            ("core-only", flag(rules.core_only)),
            ("all-rules", flag(!rules.core_only)),
            ("skip-rule", joined(skipped, " ")),
            ("reference", shell_line(reference)),
            ("suite", shell_line(&course.suite)),
            ("subdir", shell_line(&course.layout.subdir)),
            ("timeout", seconds(course.limits.time)),
            (
                "build-timeout",
                course.build_time.map(seconds).unwrap_or_default(),
            ),
            ("memory", course.limits.memory_mib.to_string()),
            ("stream", flag(course.stream)),
            ("max-tests", course.grading.max_tests.to_string()),
            ("drop-test", shell_line(&self.settings.drop_tests)),
            ("program-weight", course.grading.program_weight.to_string()),
            ("suite-weight", course.grading.suite_weight.to_string()),
            ("bonus-cap", course.grading.bonus_cap.to_string()),
            ("no-sandbox", flag(!self.settings.is_sandboxed)),
            ("bind", shell_line(&self.settings.binds)),
        ];
        let given = options.into_iter().filter(|(_, value)| !value.is_empty());
        given
            .map(|(name, value)| (name.to_owned(), printable_line(&value)))
            .collect()
    }

    /// Covers a team's program, given the hash of its files, and all that decides how it starts.
    pub(super) fn program_key(&self, hash: &str) -> Key {
        let Course {
            layout,
            limits,
            stream,
            ..
        } = &self.contract.course;
        let Layout {
            run,
            build,
            java_package,
            // The hash covers what came of these.
            tests: _,
            subdir: _,
        } = layout;
        let binds = self.settings.binds.iter().map(|path| path.as_os_str());
        Key::new()
            .and_all([hash, &self.contract.name, run, build])
            .and(java_package.as_deref().unwrap_or_default())
            .and(limits.memory_mib.to_le_bytes())
            .and([u8::from(*stream), u8::from(self.settings.is_sandboxed)])
            .and_all(binds.map(OsStr::as_encoded_bytes))
    }

    /// Names the build of a program.
    pub(super) fn build_key(&self, program: Key) -> String {
        let time = self.contract.course.build_time.unwrap_or_default();
        program.and(time.as_nanos().to_le_bytes()).finish()
    }

    /// Names the runs of a program. A case's own key covers its input and its answer.
    pub(super) fn run_key(&self, program: Key) -> String {
        let limits = self.contract.course.limits;
        program
            .and(limits.time.as_nanos().to_le_bytes())
            .and(limits.memory_mib.to_le_bytes())
            .and(self.contract.rulebook.settings())
            .finish()
    }
}
