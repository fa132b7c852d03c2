//! Finding the working directory and the tests in the copy of a submission.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::other_weeks::{has_number_of, is_another_weeks};
use super::remarks::Absence;
use crate::harness::course::{Course, Layout};
use crate::harness::language::Language;
use crate::harness::os::files::{is_litter, name_of, text_of};
use crate::harness::workdir::tree::listing;
use crate::harness::workdir::{Refusal, links, shown, some_of};

/// In the order in which `make` looks for them.
pub(super) const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// How much of a script is searched for names.
const SEARCHED: usize = 1 << 16;

/// Whether a build script is not run, but read by `make`.
pub(super) fn is_makefile(name: &str) -> bool {
    MAKEFILES.contains(&name)
}

/// The names that the build script may have.
pub(super) fn build_scripts(layout: &Layout) -> Vec<&str> {
    match is_makefile(&layout.build) {
        true => MAKEFILES.to_vec(),
        false => vec![&layout.build],
    }
}

/// The files of a copy, as far as they tell where things are.
pub(super) struct Survey<'a> {
    root: &'a Path,
    course: &'a Course,
    pub folders: Vec<PathBuf>,
    /// With the links.
    pub files: Vec<PathBuf>,
}

impl<'a> Survey<'a> {
    pub fn of(root: &'a Path, course: &'a Course) -> Result<Self> {
        let (mut folders, mut files) = (Vec::new(), Vec::new());
        for (path, metadata) in listing(root)? {
            match metadata.is_dir() {
                true => folders.push(path),
                false => files.push(path),
            }
        }
        Ok(Self {
            root,
            course,
            folders,
            files,
        })
    }

    /// The folder to build and run in, and a note if it is not the one that was asked for.
    pub fn working_directory(&self) -> Result<(PathBuf, Option<String>)> {
        let Some(subdir) = &self.course.layout.subdir else {
            return Ok((self.best_within(Path::new(""))?, None));
        };
        let subdir = Path::new(subdir);
        let mut named = Vec::from_iter(self.folders.iter().filter(|it| it.ends_with(subdir)));
        // `05/Source/05` and `old/05` give way to `05`.
        let depth = named.iter().map(|path| path.iter().count()).min();
        named.retain(|path| Some(path.iter().count()) == depth);
        match named[..] {
            [folder] => Ok((self.best_within(folder)?, None)),
            [] => {
                let found = self.in_place_of(subdir)?;
                let (asked, taken) = (shown(subdir), described(&found));
                let note = format!("there is no folder {asked}, so {taken} was taken");
                Ok((found, Some(note)))
            }
            _ => bail!(ambiguous(&named)),
        }
    }

    /// The best folder for a submission that lacks `subdir`, which is never another week's.
    fn in_place_of(&self, subdir: &Path) -> Result<PathBuf> {
        let is_other = |folder: &&PathBuf| {
            is_another_weeks(folder, subdir) && !folder.ancestors().any(|it| self.is_for_tests(it))
        };
        let others: Vec<_> = self.folders.iter().filter(is_other).collect();
        let is_own = |path: &&PathBuf| {
            let is_elsewhere =
                |it| is_another_weeks(it, subdir) && others.iter().any(|other| *other == it);
            has_number_of(path.parent().unwrap_or(path), subdir)
                || !path.ancestors().any(is_elsewhere)
        };
        let rest = Self {
            folders: self.folders.iter().filter(is_own).cloned().collect(),
            files: self.files.iter().filter(is_own).cloned().collect(),
            ..*self
        };
        let has_work = rest.only_candidate(Path::new(""))?.is_some()
            || rest.files.iter().any(|file| Language::of(file).is_some());
        if !has_work && rest.files.len() < self.files.len() {
            bail!(Absence(format!(
                "there is no folder {}, only {}, and another assignment is not graded in its place",
                shown(subdir),
                some_of(&others)
            )));
        }
        rest.best_within(Path::new(""))
    }

    fn best_within(&self, within: &Path) -> Result<PathBuf> {
        let found = self.only_candidate(within)?;
        Ok(found.unwrap_or_else(|| self.under_the_overlay(within)))
    }

    /// Where the scripts are the staff's, folders that only wrap the team's files are entered.
    fn under_the_overlay(&self, within: &Path) -> PathBuf {
        let layout = &self.course.layout;
        let is_inside = |path: &&PathBuf| path.parent() == Some(within);
        let folders: Vec<_> = self.folders.iter().filter(is_inside).collect();
        match (&layout.overlay, &folders[..]) {
            (Some(overlay), [only])
                if !self.files.iter().any(|file| is_inside(&file))
                    && !is_expected(overlay, layout, only.strip_prefix(within).unwrap_or(only)) =>
            {
                self.under_the_overlay(only)
            }
            _ => within.to_owned(),
        }
    }

    fn only_candidate(&self, within: &Path) -> Result<Option<PathBuf>> {
        let mut candidates = self.programs();
        candidates.retain(|folder| folder.starts_with(within));
        if candidates.is_empty() {
            candidates = self.suites();
            candidates.retain(|folder| folder.starts_with(within));
        }
        // `Source/xrun`, which a build copies into place, makes no second submission.
        let is_part_of_another = |folder: &Path| {
            let mut above = folder.ancestors().skip(1);
            above.any(|outer| candidates.contains(outer)) && self.tests_in(folder).is_none()
        };
        let outermost = Vec::from_iter(candidates.iter().filter(|it| !is_part_of_another(it)));
        if outermost.len() > 1 {
            bail!(ambiguous(&outermost));
        }
        Ok(outermost.first().map(|&folder| folder.clone()))
    }

    /// The folders that have an entry point, or the means to build one.
    pub fn programs(&self) -> BTreeSet<PathBuf> {
        let layout = &self.course.layout;
        let named = |name: &'a str| self.files.iter().filter(move |path| path.ends_with(name));
        // Any library may have a Makefile.
        let builds_it = |script: &&PathBuf| {
            !is_makefile(&layout.build) || self.start_of(script).contains(&layout.run)
        };
        let builds = || build_scripts(layout).into_iter().flat_map(named);
        let sure = named(&layout.run).chain(builds().filter(builds_it));
        let mut scripts: Vec<_> = sure.collect();
        if scripts.is_empty() {
            scripts.extend(builds());
        }
        let mut folders: BTreeSet<_> = scripts.iter().map(|script| folder_of(script)).collect();
        // A Makefile that nobody asked for counts only where no other program lies above or below.
        for makefile in MAKEFILES.into_iter().flat_map(named) {
            let folder = folder_of(makefile);
            let is_kin = |other: &PathBuf| other.starts_with(&folder) || folder.starts_with(other);
            if !folders.iter().any(is_kin) && self.start_of(makefile).contains(&layout.run) {
                folders.insert(folder);
            }
        }
        folders
    }

    /// Whether a build script in `directory` speaks of the folder of tests.
    pub fn build_names_tests(&self, directory: &Path) -> bool {
        let layout = &self.course.layout;
        let names = MAKEFILES.into_iter().chain([&*layout.build]);
        let mut scripts = names.filter_map(|name| links::resolve(self.root, &directory.join(name)));
        let tests = layout.tests.to_lowercase();
        scripts.any(|script| self.start_of(&script).to_lowercase().contains(&tests))
    }

    /// The folders that have a folder of tests.
    fn suites(&self) -> BTreeSet<PathBuf> {
        let tests = self.files.iter().filter(|it| self.is_input(it).is_some());
        let folders =
            tests.filter_map(|path| path.ancestors().find(|folder| self.is_for_tests(folder)));
        folders.map(folder_of).collect()
    }

    /// The folder of tests in `folder`, or else the one whose name differs only in letter case.
    pub fn tests_in(&self, folder: &Path) -> Option<PathBuf> {
        let all = self.folders.iter().chain(&self.files);
        let found = all.filter(|path| path.parent() == Some(folder) && self.is_for_tests(path));
        let best = found.max_by_key(|path| path.ends_with(&self.course.layout.tests))?;
        links::resolve(self.root, best).filter(|real| self.root.join(real).is_dir())
    }

    /// Whether this is named like the folder of tests.
    pub fn is_for_tests(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case(&self.course.layout.tests)
    }

    /// For a file that is named like part of a test, whether it is the input.
    pub fn is_input(&self, path: &Path) -> Option<bool> {
        let name = name_of(path);
        let role = self.course.naming.role(&name)?;
        (!is_litter(&name)).then_some(role.is_input)
    }

    /// Whether the other file of its test lies beside it.
    pub fn has_partner(&self, path: &Path) -> bool {
        let role = self.course.naming.role(&name_of(path));
        role.is_some_and(|role| self.root.join(path.with_file_name(role.partner)).exists())
    }

    fn start_of(&self, file: &Path) -> String {
        text_of(&self.root.join(file), SEARCHED)
    }
}

/// Whether the staff's files count on a folder of this name, such as `src`, in a submission.
fn is_expected(overlay: &Path, layout: &Layout, folder: &Path) -> bool {
    let speaks_of_it = |script: &str| {
        let text = text_of(&overlay.join(script), SEARCHED);
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let mut words = text.split(|letter| !is_in_name(letter));
        words.any(|word| folder == word && word != layout.run)
    };
    let mut scripts = MAKEFILES.into_iter().chain([&*layout.build, &layout.run]);
    overlay.join(folder).is_dir() || scripts.any(speaks_of_it)
}

pub(super) fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

/// Completes "There is none in …".
pub(super) fn described(folder: &Path) -> String {
    match folder.as_os_str().is_empty() {
        true => "the top folder".to_owned(),
        false => format!("{}/", shown(folder)),
    }
}

fn ambiguous(folders: &[&PathBuf]) -> Refusal {
    let folders = some_of(folders);
    Refusal(format!(
        "more than one folder could be the one to check ({folders}); --subdir says which"
    ))
}
