//! One team's files where they lie, and when they were handed in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use super::course_site::{Site, Upload};
use super::origin::Origin;
use super::submitter::{Moment, Submitter};
use crate::harness::language::Language;
use crate::harness::os::files::real;
use crate::harness::workdir::archive::{archive_stem, is_archive};
use crate::harness::workdir::some_of;

/// The endings of files that are no program by themselves.
const PAPERS: [&str; 8] = [
    ".md", ".txt", ".pdf", ".doc", ".docx", ".rtf", ".png", ".jpg",
];

/// One team's files, where they lie.
#[derive(Clone, Debug, Default)]
pub(crate) struct HandIn {
    /// Printable, usable as a file name, and unique in any letter case and Unicode form.
    pub team: String,
    /// The student's number or user name on a course site.
    pub id: Option<String>,
    /// Whether the course site calls it late, and gives no time.
    pub late: bool,
    pub time: Option<Moment>,
    /// The course site that has named the files, if one has.
    pub site: Option<Site>,
    /// As the download or the folder names them.
    pub submitters: Vec<Submitter>,
    /// The attempts before this one, the first first. Each has only its files, notes and lateness.
    pub(super) earlier: Vec<HandIn>,
    pub(super) notes: Vec<String>,
    pub(super) flags: Vec<String>,
    pub(super) origin: Origin,
    /// Files and folders in `origin`, each with its path in the copy.
    pub(super) parts: Vec<(PathBuf, PathBuf)>,
    /// When a git clone is to be read.
    pub(super) deadline: Option<ZonedDateTime>,
}

impl HandIn {
    /// One team's folder, archive or source file.
    pub fn alone(path: &Path) -> Result<Self> {
        let real = real(path)?;
        ensure!(
            real.is_dir() || real.is_file() && (is_archive(&real) || Language::of(&real).is_some()),
            "{} is no folder, archive or source file; a program to check goes after `--`",
            path.display()
        );
        let place = real.parent().zip(real.file_name());
        let (origin, name) = place.context("/ is no submission")?;
        Ok(Self::at(&Origin::at(origin), name.as_ref(), real.is_dir()))
    }

    pub(super) fn at(origin: &Origin, path: &Path, is_folder: bool) -> Self {
        let name = path.file_name().unwrap_or_default();
        let (team, place) = match archive_stem(path).or(path.file_stem()) {
            Some(stem) if !is_folder => (stem, name.into()),
            _ => (name, PathBuf::new()),
        };
        Self {
            team: team.to_string_lossy().into_owned(),
            submitters: vec![Submitter::new(&team.to_string_lossy(), "", "")],
            origin: origin.clone(),
            parts: vec![(path.to_owned(), place)],
            ..Self::default()
        }
    }

    /// A student's last attempt that has any work, with those before it.
    pub(super) fn uploaded(origin: &Origin, uploads: &[(PathBuf, Upload)]) -> Self {
        let mut attempts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for one in uploads.iter().filter(|(_, upload)| upload.file.is_some()) {
            // Two of Canvas's downloads may have been unpacked into one folder.
            let when = (one.1.attempt, one.1.late);
            attempts.entry(when).or_default().push(one);
        }
        let is_paper = |name: &str| PAPERS.iter().any(|it| name.to_lowercase().ends_with(it));
        let is_work = |(path, upload): &&(PathBuf, Upload)| match upload.file.as_deref() {
            Some("") => origin
                .entries(path)
                .map_or(true, |all| all.iter().any(|it| !is_paper(&it.name))),
            file => !file.is_some_and(is_paper),
        };
        let is_one_of_several = attempts.len() > 1;
        // A forgotten README that is sent afterwards replaces no program.
        if is_one_of_several && attempts.values().flatten().any(is_work) {
            attempts.retain(|_, files| files.iter().any(is_work));
        }
        let attempt = |((time, _), files): (_, Vec<_>)| {
            Self::attempt(origin, time, &files, is_one_of_several)
        };
        let mut earlier: Vec<_> = attempts.into_iter().map(attempt).collect();
        let none = || Self::attempt(origin, None, &[], false);
        let last = earlier.pop().unwrap_or_else(none);
        Self { earlier, ..last }
    }

    fn attempt(
        origin: &Origin,
        time: Option<DateTime>,
        taken: &[&(PathBuf, Upload)],
        is_one_of_several: bool,
    ) -> Self {
        let named = time.filter(|_| is_one_of_several);
        let mut notes =
            Vec::from_iter(named.map(|it| format!("took the attempt of {}", it.strftime("%F %T"))));
        let renamed = taken.iter().filter_map(|(path, upload)| {
            let file = upload.file.as_ref()?;
            (!path.to_string_lossy().ends_with(file)).then_some(file)
        });
        let renamed: Vec<_> = renamed.collect();
        if !renamed.is_empty() {
            let names = some_of(&renamed);
            notes.push(format!(
                "took the course site's number off the name of {names}"
            ));
        }
        let part = |(path, upload): &&(PathBuf, Upload)| {
            (path.clone(), upload.file.clone().unwrap_or_default().into())
        };
        Self {
            late: taken.iter().any(|(_, upload)| upload.late),
            notes,
            time: time.map(Moment::OnTheSitesClock),
            origin: origin.clone(),
            parts: taken.iter().map(part).collect(),
            ..Self::default()
        }
    }

    /// Each of its attempts, the first first.
    pub fn attempts(mut self) -> Vec<Self> {
        let earlier = std::mem::take(&mut self.earlier);
        let whole = |attempt: Self| Self {
            late: attempt.late,
            time: attempt.time,
            notes: attempt.notes,
            parts: attempt.parts,
            ..self.clone()
        };
        let mut attempts: Vec<_> = earlier.into_iter().map(whole).collect();
        attempts.push(self);
        attempts
    }

    /// Has a git clone collected as it was at the deadline, and not as it is now.
    pub fn until(self, deadline: Option<&ZonedDateTime>) -> Self {
        let deadline = deadline.cloned();
        Self { deadline, ..self }
    }
}

/// A time as feedback gives it.
pub(crate) fn shown_time(time: &ZonedDateTime) -> String {
    time.strftime("%F %T %:z").to_string()
}
