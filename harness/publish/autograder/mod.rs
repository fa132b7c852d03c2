//! The zip that Gradescope takes as an autograder: two scripts, this program and the assignment.

mod program;
mod staff_files;

use std::ffi::OsString;
use std::io::{Cursor, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use self::staff_files::StaffFiles;
use super::files::Files;
use super::settings::Settings;
use super::{folder, require_valid};
use crate::harness::assignment::{Assignment, ByDefault, Contract};
use crate::harness::course::{Choices, file_named};
use crate::harness::language;
use crate::harness::os::files::{MOST_OF_SETTINGS, read, write_unseen};
use crate::harness::run::audit::caught_by;
use crate::harness::submission;
use crate::harness::workdir::Scratch;
use crate::text::{counted, joined};

const SETUP: &str = include_str!("setup.sh");
const RUN: &str = include_str!("run_autograder");
const PROGRAM: &str = "testfest";
/// What a program may use of the default container's 768 MB.
pub(crate) const MEMORY_MIB: u64 = 512;

/// What the staff ask of an autograder.
pub(crate) struct Order<'a> {
    /// A CONTRACT argument.
    pub contract: &'a str,
    pub zip: &'a Path,
    pub suite: Option<&'a Path>,
    /// Further files and folders that the staff's programs need.
    pub extras: &'a [PathBuf],
    /// A script that installs what else the course needs.
    pub setup: Option<&'a Path>,
    pub budget: Duration,
}

/// An autograder that is known to work, not yet written.
pub(crate) struct Autograder {
    files: Files,
    /// How many cases it grades on.
    pub cases: usize,
    pub program_points: f64,
    /// If the course gives any for a student's tests.
    pub test_points: Option<f64>,
    pub memory_mib: u64,
    /// How long validating the suite took here, which is done again for each submission.
    pub validation: Duration,
    pub warnings: Vec<String>,
    /// What is wrong with the staff's programs. With any, it is not made.
    faults: Vec<String>,
    /// A line for each file or folder of the staff's that it holds.
    pub packed: Vec<String>,
}

/// What `check` is told to go by, as paths within the zip.
struct Places {
    /// Nothing for a bare game.
    contract: Option<PathBuf>,
    suite: Option<PathBuf>,
}

impl Autograder {
    pub fn of(order: &Order<'_>) -> Result<Self> {
        let program = program::own_file()?;
        let staff = assignment(order.contract, order.suite, None)?;
        let settings = Settings::named(order.contract)?;
        let grading = staff.course.grading;
        let test_points = Some(grading.suite_weight)
            .filter(|&it| staff.course.states("suite-weight") && it > 0.0);
        if test_points.is_some() {
            let unable = "the course gives points for tests, which cannot be audited";
            staff.require_reference().context(unable)?;
        }
        let mut autograder = Self {
            files: Files::default(),
            cases: 0,
            program_points: match grading.states_weights {
                true => grading.program_weight,
                false => 100.0,
            },
            test_points,
            memory_mib: match staff.course.states("memory") {
                true => staff.course.limits.memory_mib,
                false => MEMORY_MIB,
            },
            validation: Duration::ZERO,
            warnings: Vec::new(),
            faults: Vec::new(),
            packed: Vec::new(),
        };
        let places = autograder.add_assignment(order, &staff, settings)?;
        let tests = staff.suite()?.tests;
        if let Err(error) = autograder.try_out(order, &places, &staff) {
            require_valid(&staff, &tests, 1, "bad test")?;
            return Err(error.context(
                "the autograder does not work by itself, so it was not written \
                 (if a program of yours needs more files, give each with --include; \
                 if it needs more than the usual memory, give `memory`)",
            ));
        }
        ensure!(
            autograder.faults.is_empty(),
            "the staff's programs would give wrong grades, so no autograder was written:\n\n{}",
            autograder.faults.join("\n")
        );
        ensure!(autograder.cases > 0, "the suite has no case to grade on");
        (staff.course.scheme).require_weight(tests.iter().map(|test| &*test.name))?;
        let framework = staff.course.naming.framework;
        if framework.is_some() {
            super::require_steady(&staff, &tests, 1)?;
        }
        let packages = framework.map(|it| it.packages).unwrap_or_default();
        autograder.add_machinery(order, &places, program, packages)?;
        Ok(autograder)
    }

    pub fn write(&self, zip: &Path) -> Result<()> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in self.files.iter() {
            let name = path.to_str();
            let name = name.with_context(|| format!("the name {} is not UTF-8", path.display()))?;
            let options = SimpleFileOptions::default()
                .unix_permissions(if content.is_runnable { 0o755 } else { 0o644 })
                // Packing the program would take longer than all the rest of `publish`.
                .compression_method(match name {
                    PROGRAM => CompressionMethod::Stored,
                    _ => CompressionMethod::Deflated,
                });
            archive.start_file(name, options)?;
            archive.write_all(&content.bytes)?;
        }
        write_unseen(zip, &archive.finish()?.into_inner())
    }

    fn add_assignment(
        &mut self,
        order: &Order<'_>,
        staff: &Contract,
        mut settings: Settings,
    ) -> Result<Places> {
        let mut own = StaffFiles::new(&settings.folder);
        let file = file_named(order.contract).map(|file| own.take(&file));
        let file = file.transpose()?;
        settings.drop_records();
        own.take_named_by(&mut settings, staff)?;
        let suite = order.suite.map(|suite| own.take(suite)).transpose()?;
        let mut extras = Vec::new();
        for extra in order.extras {
            let taken = own.take(extra)?;
            extras.push(own.name(&taken.to_string_lossy()));
        }
        settings.add_needs(&extras);
        let contract = file.map(|file| own.place(&file));
        if let Some(file) = &contract {
            self.files
                .add(file, toml::to_string(&settings.table)?, false)?;
        }
        own.pack(&mut self.files, staff, order.zip)?;
        self.packed = own.list(&self.files);
        let suite = suite.map(|suite| own.place(&suite));
        Ok(Places { contract, suite })
    }

    /// Validates the suite, and tries the mutants, with nothing at hand but what the zip holds.
    fn try_out(&mut self, order: &Order<'_>, places: &Places, staff: &Assignment) -> Result<()> {
        let scratch = Scratch::new()?;
        folder::update(&self.files, scratch.path())?;
        let [contract, suite] = [&places.contract, &places.suite]
            .map(|place| place.as_ref().map(|it| scratch.path().join(it)));
        let contract = contract.as_ref().map(|file| file.to_string_lossy());
        let copy = assignment(
            contract.as_deref().unwrap_or(order.contract),
            suite.as_deref(),
            Some(self.memory_mib),
        )?;
        let (tests, started) = (copy.suite()?.tests, Instant::now());
        ensure!(
            tests.len() == staff.suite()?.tests.len(),
            "it lacks some of the tests"
        );
        let cases = require_valid(&copy, &tests, 1, "bad test")?;
        (self.cases, self.validation) = (cases.len(), started.elapsed());
        self.faults.extend(copy.lax_checker(&cases)?);
        self.faults.extend(copy.broken_mutants(&cases)?);
        if cases.len() < tests.len() && copy.course.suite.is_some() {
            let skipped = counted(tests.len() - cases.len(), "skipped test");
            let warning = format!(
                "the suite has {skipped} that no program is graded on: `testfest audit --core-only` says why"
            );
            self.warnings.push(warning);
        }
        // A mutant that cannot start would be caught by any test.
        if let Some(case) = cases.iter().min_by_key(|case| case.input.bulk()) {
            let (here, there) = (caught_by(staff, case)?, caught_by(&copy, case)?);
            let odd = here.symmetric_difference(&there).next();
            let odd = odd.and_then(|&index| staff.mutants().get(index));
            let name = odd.map(|mutant| mutant.name()).unwrap_or_default();
            ensure!(odd.is_none(), "the mutant {name} behaves differently there");
        }
        Ok(())
    }

    fn add_machinery(
        &mut self,
        order: &Order<'_>,
        places: &Places,
        program: Vec<u8>,
        packages: &[&str],
    ) -> Result<()> {
        let contract = places
            .contract
            .as_deref()
            .unwrap_or(order.contract.as_ref());
        let mut words = vec![contract.to_string_lossy().into_owned()];
        let mut option = |name: &str, value: String| words.extend([name.to_owned(), value]);
        if let Some(suite) = &places.suite {
            option("--suite", suite.display().to_string());
        }
        option("--points", self.program_points.to_string());
        if let Some(points) = self.test_points {
            option("--test-points", points.to_string());
        }
        option("--memory", self.memory_mib.to_string());
        option("--time-budget", order.budget.as_secs_f64().to_string());
        let files = &mut self.files;
        files.add(PROGRAM, program, true)?;
        let needs = language::every(|it| it.packages);
        let needs = needs.map(|(tool, package)| format!("{tool}:{package}"));
        let setup = SETUP.replace("@NEEDS@", &joined(needs, " "));
        let setup = setup.replace("@PACKAGES@", &packages.join(" "));
        files.add("setup.sh", setup, true)?;
        let run = RUN.replace("@ARGUMENTS@", &shell_words::join(words));
        files.add("run_autograder", run, true)?;
        if let Some(path) = order.setup {
            let script = String::from_utf8(read(path, MOST_OF_SETTINGS)?);
            let script = script.with_context(|| format!("cannot read {}", path.display()))?;
            files.add("course-setup.sh", script.replace("\r\n", "\n"), false)?;
        }
        let runnable = files.iter().filter(|(_, content)| content.is_runnable);
        let runnable = Vec::from_iter(runnable.map(|(path, _)| OsString::from(path)));
        files.add("runnable", runnable.join("\0".as_ref()).as_bytes(), false)
    }
}

/// The assignment as `check --submission` has it.
fn assignment(name: &str, suite: Option<&Path>, memory_mib: Option<u64>) -> Result<Assignment> {
    let choices = Choices::default().with("suite", suite);
    let choices = choices.with("memory", memory_mib.map(|mib| mib.to_string()));
    submission::assignment(Contract::open(name, &choices, ByDefault::CoreOnly)?.trusted())
}
