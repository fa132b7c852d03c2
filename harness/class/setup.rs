//! What a fest is told, and what each of its steps is given to work with.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::adjustments::Adjustments;
use super::deadline::Deadline;
use super::results::KIT;
use super::store::history::History;
use super::store::options::Options;
use super::store::{self, Store, shards, toolchain};
use crate::harness::assignment::Contract;
use crate::harness::class::gradebook::Gradebook;
use crate::harness::os::crowd::{self, USUAL_THREADS};
use crate::harness::sandbox::Sandbox;
use crate::text::{joined, printable_line};

/// What a fest needs to know besides the assignment.
#[derive(Clone)]
pub(crate) struct Settings {
    pub submissions: PathBuf,
    pub out: PathBuf,
    pub jobs: usize,
    /// What `out` is to remember.
    pub options: Options,
    /// Tests to take out, as `SUITE/TEST`.
    pub drop_tests: Vec<String>,
    pub adjustments: Adjustments,
    pub deadline: Option<Deadline>,
    pub gradebook: Option<Gradebook>,
    /// The teams to grade anew while the others are held. With none, all are graded.
    pub regrade: Vec<String>,
    /// Teams whose stored builds and runs are not to be reused.
    pub redo: Vec<String>,
    /// Whether this is a task of an array, for which the command that submitted it has prepared.
    pub is_prepared: bool,
    /// Makes a bar for a named step of this many pieces.
    pub progress: fn(&str, Option<usize>) -> ProgressBar,
}

/// The settings, once the folders and the sandbox have been checked. It is never changed.
#[derive(Clone)]
pub(crate) struct Setup {
    pub(super) contract: Contract,
    pub(super) settings: Settings,
    pub(super) sandbox: Sandbox,
    pub(super) store: Store,
    /// Changes with the software that programs can use.
    pub(super) toolchain: String,
    /// What is known before the fest starts, and goes into its results.
    pub(super) warnings: Vec<String>,
}

impl Setup {
    /// Makes the fest's folder, and runs nobody's program.
    pub fn new(mut contract: Contract, settings: Settings) -> Result<Self> {
        let Settings {
            submissions, out, ..
        } = &settings;
        std::fs::metadata(submissions)
            .with_context(|| format!("cannot read {}", submissions.display()))?;
        store::keep_apart(out, submissions, "a submission")?;
        let mut warnings = Vec::new();
        let suite = contract.course.suite.as_ref().with_context(|| {
            format!(
                "a fest of {} needs tests that the class has not seen, or a table of the public \
                 answers would win it: give yours with --suite DIR",
                contract.name
            )
        })?;
        store::keep_apart(out, suite, "tests")?;
        let store = Store::create(out)?;
        let name = printable_line(&contract.name);
        let history = History::read(store.out())?;
        history.refuse_another(&name)?;
        shards::refuse_another(&store, &name)?;
        let walls = &mut contract.course.walls;
        walls.is_required = true;
        walls.private.extend([submissions.clone(), out.clone()]);
        let sandbox = Sandbox::of(&contract.course)?;
        warnings.extend(sandbox.gaps().iter().map(|gap| gap.warning.to_owned()));
        if crowd::most_threads() < USUAL_THREADS {
            warnings.push(format!(
                "`ulimit -u` is low, so a program may have {} processes and threads, and not \
                 {USUAL_THREADS}",
                crowd::most_threads()
            ));
        }
        let setup = Self {
            toolchain: toolchain::stamp(&contract.course.walls.binds, [submissions, out]),
            contract,
            settings,
            sandbox,
            store,
            warnings,
        };
        let (options, course) = (&setup.settings.options, &setup.contract.course);
        options.refuse_a_loss(&history, &setup.options(), course)?;
        Ok(setup)
    }

    pub(super) fn progress(&self, what: &str, total: usize) -> ProgressBar {
        (self.settings.progress)(what, Some(total))
    }

    pub(super) fn redoes(&self, team: &str) -> bool {
        self.settings.redo.iter().any(|name| name == team)
    }

    /// The settings that can change a grade, as results and history keep them.
    pub(super) fn options(&self) -> BTreeMap<String, String> {
        let (course, rules) = (&self.contract.course, &self.contract.rules);
        let skipped = rules.skipped.iter().map(|rule| rule.name());
        let lacked = self.sandbox.gaps().into_iter().map(|gap| gap.option);
        let flag = |is_set: bool| if is_set { "yes" } else { "" }.to_owned();
        let gradebook = self.settings.gradebook.as_ref();
        let options = [
            ("version", KIT.to_owned()),
            ("contract", self.contract.name.clone()),
            ("skip-rule", joined(skipped, " ")),
            ("roster", joined(gradebook.map(Gradebook::digest), "")),
            ("column", joined(gradebook.and_then(Gradebook::title), "")),
            ("adjustments", self.settings.adjustments.digest()),
            ("deadline", joined(&self.settings.deadline, "")),
            ("stated-weights", flag(course.grading.states_weights)),
            ("groups", course.scheme.to_string()),
            ("sandbox-lacks", joined(lacked, " ")),
        ];
        let options = course.recorded().chain(options);
        let given = options.filter(|(_, value)| !value.is_empty());
        given
            .map(|(name, value)| (name.to_owned(), printable_line(&value)))
            .collect()
    }
}
