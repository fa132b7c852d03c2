//! The students' copy of an assignment: its public tests, and none of the staff's code.
//!
//! [`Publication::of`] makes the files and proves that they work by themselves. Writing them is a
//! step apart.

pub(crate) mod autograder;
mod comments;
mod files;
mod folder;
mod included;
mod record;
mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use self::files::Files;
pub(crate) use self::folder::lies_in;
use self::included::Included;
use self::settings::Settings;
use super::course::{Audience, Choices, FILE_NAME, bugs, recorded};
use crate::harness::assignment::{Assignment, ByDefault, Contract, Validity};
use crate::harness::format::Scripted;
use crate::harness::model::Case;
use crate::harness::os::parallel;
use crate::harness::record::scheme::Visibility;
use crate::harness::submission;
use crate::harness::suite::{File, Test};
use crate::harness::workdir::Scratch;
use crate::text::{counted, joined};

/// Where the copy has its tests, and what the staff's programs did on them.
const SUITE: &str = "tests";
const RECORDED: &str = "recorded.json";
const BAD: &str = "bad public test";

/// A students' copy, not yet written.
pub(crate) struct Publication {
    files: Files,
    /// How many tests it holds, and how many the staff's suite has, unless that is the fixtures.
    pub tests: Option<[usize; 2]>,
    /// The staff's own files that it holds, each with what it is for.
    pub included: Vec<(&'static str, PathBuf)>,
    /// The mutants that it cannot diagnose, since no public test catches them.
    pub uncaught: Vec<&'static str>,
    /// The titles of the bugs whose comments it lacks, since its tests cannot tell who has them.
    pub untold: Vec<String>,
    /// How many of its tests have another answer than the built-in game's.
    pub overruled: usize,
    /// The folders that it was made from, into which it must not be written.
    sources: Vec<PathBuf>,
}

impl Publication {
    /// The copy of what a CONTRACT argument names. `extras` are further files for it to hold.
    pub fn of(name: &str, extras: &[PathBuf], jobs: usize) -> Result<Self> {
        // A test is valid if a fest would take it.
        let contract = Contract::open(name, &Choices::default(), ByDefault::CoreOnly)?;
        let staff = submission::assignment(contract.trusted())?;
        let mut settings = Settings::named(name)?;
        let mut files = Files::default();

        let suite = staff.suite()?.tests;
        let total = suite.len();
        let tests = public_tests(&staff, suite)?;
        require_valid(&staff, &tests, jobs, BAD).context("nothing was published")?;
        let records = parallel::map(jobs, &tests, |test| record::of(&staff, test))?;
        if staff.course.naming.framework.is_some() {
            require_steady(&staff, &tests, jobs)?;
            add_units(&mut files, &staff, &tests)?;
        } else if let Some(format) = staff.format.scripted() {
            add_scripts(&mut files, &staff, format, &tests)?;
        } else {
            for (test, record) in tests.iter().zip(&records) {
                add_test(&mut files, &staff, test, record.answer.as_deref())?;
            }
        }
        let mut uncaught = Vec::from_iter(staff.course.recipes.iter().map(|it| it.mistake.name));
        uncaught.retain(|name| !records.iter().any(|it| it.caught.contains(name)));
        let overruled = records.iter().filter(|it| it.overrules).count();
        let mut runs = Vec::from_iter(records.into_iter().map(|record| record.runs));
        runs.retain(|runs| !runs.is_empty());
        let is_recorded = !runs.is_empty() || !staff.course.recipes.is_empty();
        if is_recorded {
            files.add(RECORDED, recorded::write(runs)?, false)?;
        }

        let mut included = Included::new(&staff, &settings.folder, extras)?;
        included.take_from(&mut settings, &mut files)?;
        let extras = included.named.iter().filter(|it| it.0 == "--include");
        let extras = Vec::from_iter(extras.map(|it| it.1.to_string_lossy().into_owned()));
        let has_programs = staff.course.programs().any(|it| it.1 == Audience::Students);
        let has_suite = staff.course.suite.is_some();
        let (has_bugs, untold) = comments::add(&mut files, &staff, &tests)?;
        let recorded = is_recorded.then_some(("recorded", RECORDED));
        let bugs = has_bugs.then_some(("bugs", bugs::FILE_NAME));
        let file = settings.for_students(
            has_suite.then_some((SUITE, &tests)),
            recorded.into_iter().chain(bugs),
            if has_programs { &extras } else { &[] },
        );
        files.add(FILE_NAME, file?, false)?;
        let suite = staff.course.suite.iter().cloned();
        let publication = Self {
            files,
            tests: has_suite.then_some([tests.len(), total]),
            included: included.named,
            uncaught,
            untold,
            overruled,
            sources: suite.chain(included.folders).collect(),
        };
        publication.try_out(&staff, jobs).context(
            "the copy does not work by itself, so nothing was published \
             (if a checker or driver needs more files, give each with --include)",
        )?;
        Ok(publication)
    }

    /// Writes the copy into a folder that is new, is empty, or holds an earlier copy.
    pub fn write(&self, out: &Path) -> Result<()> {
        folder::keep_apart(out, &self.sources)?;
        folder::write(&self.files, out)
    }

    /// Holds the copy's tests to the staff's solution, with nothing else of the staff's at hand.
    fn try_out(&self, staff: &Assignment, jobs: usize) -> Result<()> {
        let folder = Scratch::new()?;
        folder::update(&self.files, folder.path())?;
        let name = folder.path().to_string_lossy();
        let mut copy = Contract::open(&name, &Choices::default(), ByDefault::CoreOnly)?;
        copy.course.reference = staff.course.reference.clone();
        let copy = submission::assignment(copy.trusted())?;
        require_valid(&copy, &public_tests(&copy, copy.suite()?.tests)?, jobs, BAD)?;
        Ok(())
    }
}

/// Students have a game's fixtures already, so those need no copying.
fn public_tests(contract: &Contract, mut tests: Vec<Test>) -> Result<Vec<Test>> {
    if contract.course.suite.is_none() {
        return Ok(Vec::new());
    }
    tests.retain(|test| contract.course.scheme.visibility(&test.name) == Visibility::Public);
    let (kind, name) = match contract.course.naming.framework {
        Some(framework) => ("file", framework.example),
        None if contract.format.scripted().is_some() => ("file", "examples.calls"),
        None => ("folder", "examples"),
    };
    let group = name.split('.').next().unwrap_or(name);
    ensure!(
        !tests.is_empty(),
        "no test is public: put some in a {kind} of the suite, such as `{name}`, and add to {FILE_NAME}:\n\n\
         [groups.{group}]\nvisibility = \"public\""
    );
    Ok(tests)
}

/// The cases that `tests` make. An error calls an invalid one by this `noun`.
fn require_valid(
    assignment: &Assignment,
    tests: &[Test],
    jobs: usize,
    noun: &str,
) -> Result<Vec<Arc<Case>>> {
    let validate = |test| assignment.validate(test, assignment.case_name(test));
    let all = parallel::map(jobs, tests, validate)?;
    let bad = all.iter().filter_map(|validity| match validity {
        Validity::Invalid(problem) | Validity::Unpaired(problem) => Some(&problem.report),
        Validity::Valid(_) | Validity::Skipped(_) => None,
    });
    let bad: Vec<_> = bad.collect();
    if !bad.is_empty() {
        let count = counted(bad.len(), noun);
        bail!("the suite has {count}:\n\n{}", joined(bad, "\n\n"));
    }
    Ok(all.iter().filter_map(Validity::as_case).cloned().collect())
}

/// Adds the files that these tests are the cases of, with the solution's values written in.
fn add_scripts(
    files: &mut Files,
    staff: &Assignment,
    format: &dyn Scripted,
    tests: &[Test],
) -> Result<()> {
    for tests in tests.chunk_by(|a, b| a.input.path() == b.input.path()) {
        let mut cases = Vec::new();
        for test in tests {
            let title = test.name.rsplit('/').next().unwrap_or_default();
            if let Some(case) = staff.validate_input(test)?.as_case() {
                cases.push(format.written(&case.input, &*staff.expected(case)?, title));
            }
        }
        let group = Path::new(SUITE).join(tests[0].name.rsplit_once('/').unwrap_or_default().0);
        let name = tests[0].input.path().file_name().unwrap_or_default();
        files.add(group.with_file_name(name), cases.join("\n"), false)?;
    }
    Ok(())
}

/// Fails if any is a unit test that the solution passes only now and then.
fn require_steady(staff: &Assignment, tests: &[Test], jobs: usize) -> Result<()> {
    let steady = |test| match staff.validate_steadily(test, String::new())? {
        Validity::Invalid(problem) => bail!("nothing was published: {}", problem.report),
        _ => Ok(()),
    };
    parallel::map(jobs, tests, steady).map(drop)
}

/// Adds these unit tests' files, with those that they name unless another test there is not public.
fn add_units(files: &mut Files, staff: &Assignment, tests: &[Test]) -> Result<()> {
    let (mut all, scheme) = (BTreeMap::new(), &staff.course.scheme);
    for test in tests {
        all.extend(test.files()?.iter().cloned());
    }
    for test in staff.suite()?.tests {
        if scheme.visibility(&test.name) != Visibility::Public {
            all.remove(&test.files()?[0].0);
        }
    }
    (all.into_iter())
        .try_for_each(|(path, content)| files.add(Path::new(SUITE).join(path), content, false))
}

/// Adds a test's files under their own names. `answer` takes the place of what it expects.
fn add_test(
    files: &mut Files,
    contract: &Contract,
    test: &Test,
    answer: Option<&[u8]>,
) -> Result<()> {
    let folder = Path::new(SUITE).join(&test.name);
    let largest = contract.format.sizes().answer;
    let mut add = |file: &File, content: Option<&[u8]>| {
        let path = folder.with_file_name(Path::new(&file.shown).file_name().unwrap_or_default());
        let unreadable = || format!("cannot read {}", file.shown);
        match content {
            Some(content) => files.add(path, content, false),
            None => files.add(path, file.read(largest).with_context(unreadable)?, false),
        }
    };
    add(&test.input, None)?;
    test.args.iter().try_for_each(|file| add(file, None))?;
    test.expected.iter().try_for_each(|file| add(file, answer))
}
