//! Copying a submission: whole, within bounds, repaired, and with its tests set apart.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::fingerprint::fingerprint;
use super::layout::{Survey, described, folder_of};
use super::remarks::{Absence, Remarks};
use super::unit_tests::unit_tests;
use super::{HandIn, clone, entry_point, leftovers, overlay, wrapping};
use crate::harness::assignment::Contract;
use crate::harness::course::{Course, Layout};
use crate::harness::language::Language;
use crate::harness::os::files::{is_sure_litter, read_regular};
use crate::harness::suite::{Naming, Suite};
use crate::harness::workdir::tree::{Size, Tree, entries};
use crate::harness::workdir::{links, refusable, remove_tree, shown, some_of};
use crate::text::{Decoded, printable_line};

/// What came of copying a submission.
#[derive(Debug)]
pub(crate) struct Collected {
    /// Of all that is left in the copy once the tests are set apart, in hexadecimal.
    pub hash: String,
    /// For the team: what was repaired or left out.
    pub notes: Vec<String>,
    /// For the staff: what a person should look at.
    pub flags: Vec<String>,
    /// Or why nothing could be taken.
    pub(super) files: Result<Files, String>,
    /// Whether that is because the work that was asked for is not there.
    pub(super) is_absent: bool,
}

/// Where things are in the copy of a submission.
#[derive(Debug, Default)]
pub(super) struct Files {
    pub root: PathBuf,
    /// The working directory, from `root`.
    pub directory: PathBuf,
    /// Where the tests are now, and where their authors know them to be.
    tests: Option<(PathBuf, PathBuf)>,
}

/// How much of a submission is collected.
pub(super) fn allowance(layout: &Layout) -> Size {
    Size {
        bytes: u64::from(layout.max_mib) << 20,
        files: layout.max_files.into(),
    }
}

/// Copies a submission into the folder `into`, in place of whatever is there.
pub(crate) fn collect(hand_in: &HandIn, contract: &Contract, into: &Path) -> Result<Collected> {
    remove_tree(into)?;
    let mut remarks = Remarks {
        notes: hand_in.notes.clone(),
        flags: hand_in.flags.clone(),
    };
    let mut files = Files {
        root: into.join("program"),
        ..Files::default()
    };
    let filled = files.fill(hand_in, contract, &mut remarks);
    let is_absent = filled.as_ref().is_err_and(|error| error.is::<Absence>());
    let filled = match filled {
        Err(absence) if is_absent => Err(absence.to_string()),
        filled => refusable(filled)
            .with_context(|| format!("cannot collect {}", hand_in.team))?
            .map_err(|cause| format!("the submission was not collected: {cause}")),
    };
    let (hash, files) = match filled {
        Ok(hash) => (hash, Ok(files)),
        Err(cause) => {
            let cause = printable_line(&cause);
            remove_tree(into)?;
            (blake3::hash(cause.as_bytes()).to_string(), Err(cause))
        }
    };
    Ok(Collected {
        hash,
        notes: remarks.notes,
        flags: remarks.flags,
        files,
        is_absent,
    })
}

impl Collected {
    /// Why nothing could be taken, if so.
    pub fn refusal(&self) -> Option<&String> {
        self.files.as_ref().err().filter(|_| !self.is_absent)
    }

    /// The team's tests, if it has any.
    pub fn suite(&self, contract: &Contract) -> Result<Option<Suite>> {
        let naming = &contract.course.naming;
        let tests = self.files.as_ref().ok().and_then(|it| it.tests.as_ref());
        tests
            .map(|(folder, shown)| Suite::in_folder_shown_as(folder, shown, naming))
            .transpose()
    }
}

impl Files {
    /// Makes the copy, and gives its hash.
    fn fill(
        &mut self,
        hand_in: &HandIn,
        contract: &Contract,
        remarks: &mut Remarks,
    ) -> Result<String> {
        let (root, course) = (self.root.clone(), &contract.course);
        let mut tree = Tree::new(&root, allowance(&course.layout))?.without(is_sure_litter);
        if let Some(deadline) = &hand_in.deadline
            && let Some(repository) = clone::repository_of(hand_in)?
        {
            clone::pour(hand_in, &repository, deadline, &mut tree, remarks)?;
        } else {
            hand_in.origin.pour(&hand_in.parts, &mut tree)?;
        }
        let Remarks { notes, flags } = remarks;
        if hand_in.site.is_some() {
            self.name_source_files(notes)?;
        }
        wrapping::unwrap(&mut tree, course, hand_in.site.is_some())?;
        notes.extend(tree.finish(|_| false)?.0);

        let survey = Survey::of(&root, course)?;
        let (directory, surprise) = survey.working_directory()?;
        flags.extend(surprise.clone().filter(|_| directory != Path::new("")));
        notes.extend(surprise);
        self.directory = directory;
        let tests = self.set_tests_apart(&survey, course, notes)?;
        self.remove_tests(&survey, contract, &tests)?;
        notes.extend(leftovers::outdate(&root, &self.directory, &course.layout)?);
        // Before the hash is taken, which is how a changed overlay meets nothing that was stored.
        let has_work = survey.files.iter().any(|file| !tests.contains(file));
        if let Some(overlay) = course.layout.overlay.as_ref().filter(|_| has_work) {
            notes.extend(overlay::lay(overlay, &root.join(&self.directory))?);
        }
        notes.extend(entry_point::repair(&root, &self.directory, &course.layout)?);

        let (hash, kits) = fingerprint(&root, &self.directory)?;
        if !kits.is_empty() {
            flags.push(format!("holds a copy of testfest: {}", some_of(&kits)));
        }
        Ok(hash)
    }

    /// Copies the tests to a folder beside `root`, and tells which files they are.
    fn set_tests_apart(
        &mut self,
        survey: &Survey<'_>,
        course: &Course,
        notes: &mut Vec<String>,
    ) -> Result<HashSet<PathBuf>> {
        let mut above = self.directory.ancestors();
        let found = above.find_map(|folder| survey.tests_in(folder));
        let folder = found.clone().unwrap_or_else(|| self.directory.clone());
        let is_near = |path: &&PathBuf| match path.strip_prefix(&self.directory) {
            Ok(within) => !course.layout.overlays(within),
            Err(_) => path.starts_with(&folder),
        };
        let near = Vec::from_iter(survey.files.iter().filter(is_near));
        let units = unit_tests(&self.root, &near, course.naming.framework, notes);
        let units = HashSet::<_>::from_iter(units);
        // A framework looks beyond the folder of tests, too.
        let found = found.filter(|_| {
            units.iter().all(|it| it.starts_with(&folder)) || !folder.starts_with(&self.directory)
        });
        let folder = found.clone().unwrap_or_else(|| self.directory.clone());
        let is_test = |path: &&PathBuf| match found {
            Some(_) => path.starts_with(&folder),
            None if course.naming.framework.is_some() => units.contains(path),
            // A course site takes no folders.
            None => folder_of(path) == folder && survey.has_partner(path),
        };
        let files: Vec<_> = survey.files.iter().filter(is_test).collect();
        if files.is_empty() {
            return Ok(HashSet::new());
        }
        if folder != self.directory.join(&course.layout.tests) && units.is_empty() {
            notes.push(format!("took the tests from {}", described(&folder)));
        }
        let into = self.root.with_file_name("tests");
        let mut tree = Tree::new(&into, allowance(&course.layout))?;
        for path in &files {
            let real = links::resolve(&self.root, path).map(|real| self.root.join(real));
            if let Some(real) = real.filter(|real| real.is_file()) {
                tree.copy(&real, path.strip_prefix(&folder)?)?;
            }
        }
        self.tests = Some((into, folder.clone()));
        Ok(files.into_iter().cloned().collect())
    }

    /// Takes out every expected file, and the suite's inputs unless the build may read them.
    fn remove_tests(
        &self,
        survey: &Survey<'_>,
        contract: &Contract,
        tests: &HashSet<PathBuf>,
    ) -> Result<()> {
        let keeps_inputs = survey.build_names_tests(&self.directory);
        for path in &survey.files {
            let is_unwanted = match survey.is_input(path) {
                Some(true) => tests.contains(path) && !keeps_inputs,
                // A course's own pattern, such as `*.out`, may also fit a file that is no test's.
                Some(false) => {
                    contract.course.naming == Naming::default()
                        || tests.contains(path)
                        || survey.has_partner(path)
                }
                None => false,
            };
            if is_unwanted {
                fs::remove_file(self.root.join(path))?;
            }
        }
        Ok(())
    }

    /// A language may want a file named after its public class, and an upload may be `GameEntry (2).java`.
    fn name_source_files(&self, notes: &mut Vec<String>) -> Result<()> {
        for name in entries(&self.root)? {
            let path = self.root.join(&name);
            let rule = Language::of(&name).and_then(|language| language.file_name);
            let Some(file_name) = rule.filter(|_| path.is_file()) else {
                continue;
            };
            let proper = file_name(&Decoded::source_code(&read_regular(&path, 1 << 20)?).text);
            if let Some(proper) = proper.filter(|proper| !self.root.join(proper).exists()) {
                fs::rename(&path, self.root.join(&proper))?;
                let name = shown(&name);
                notes.push(format!(
                    "renamed {name} to {proper}, after its public class"
                ));
            }
        }
        Ok(())
    }
}
