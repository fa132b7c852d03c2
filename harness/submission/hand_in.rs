//! One team's files where they lie, and when they were handed in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use super::course_site::{Site, Upload};
use super::origin::Origin;
use super::submitter::{Moment, Submitter};
use crate::harness::language::Language;
use crate::harness::workdir::archive::{archive_stem, is_archive};
use crate::harness::workdir::some_of;

const DAY: u64 = 24 * 60 * 60;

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
        let real = path.canonicalize();
        let real = real.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            real.is_dir() || real.is_file() && (is_archive(&real) || Language::of(&real).is_some()),
            "{} is no folder, archive or source file; a program to check goes after `--`",
            path.display()
        );
        let (origin, name) = real
            .parent()
            .zip(real.file_name())
            .context("/ is no submission")?;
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

    /// A student's last attempt that has any files.
    pub(super) fn uploaded(origin: &Origin, uploads: &[(PathBuf, Upload)]) -> Self {
        let files = uploads.iter().filter(|(_, upload)| upload.file.is_some());
        let last = files.clone().flat_map(|(_, upload)| upload.attempt).max();
        let (taken, earlier): (Vec<_>, Vec<_>) =
            files.partition(|(_, upload)| upload.attempt == last);
        let mut notes = Vec::new();
        if let Some(last) = last.filter(|_| !earlier.is_empty()) {
            notes.push(format!(
                "took the last attempt, of {}",
                last.strftime("%F %T")
            ));
        }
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
        let part = |(path, upload): &(PathBuf, Upload)| {
            (path.clone(), upload.file.clone().unwrap_or_default().into())
        };
        Self {
            late: uploads.iter().any(|(_, upload)| upload.late),
            notes,
            time: last.map(Moment::OnTheSitesClock),
            origin: origin.clone(),
            parts: taken.into_iter().map(part).collect(),
            ..Self::default()
        }
    }

    /// Has a time with no zone read in this one, whatever deadline it is held against.
    pub fn on_the_clock_of(self, zone: Option<&TimeZone>) -> Self {
        let exact = zone.and_then(|zone| self.time?.in_zone(zone));
        let time = exact.map(|time| Moment::Exact(time.timestamp()));
        Self {
            time: time.or(self.time),
            ..self
        }
    }

    /// Has a git clone collected as it was at the deadline, and not as it is now.
    pub fn until(self, deadline: Option<&ZonedDateTime>) -> Self {
        let deadline = deadline.cloned();
        Self { deadline, ..self }
    }

    /// How many spans of 24 hours had begun since the deadline. Canvas's `LATE` counts as one.
    pub fn days_late(&self, deadline: Option<&ZonedDateTime>) -> u32 {
        let delay = deadline.and_then(|deadline| {
            let time = self.time?.in_zone(deadline.time_zone())?;
            u64::try_from(time.timestamp().as_second() - deadline.timestamp().as_second()).ok()
        });
        let days = delay.map_or(self.late.into(), |seconds| seconds.div_ceil(DAY));
        days.try_into().unwrap_or(u32::MAX)
    }

    /// The time that the download gives, in the deadline's zone if there is one.
    pub fn handed_in(&self, deadline: Option<&ZonedDateTime>) -> Option<String> {
        match (self.time?, deadline) {
            (Moment::OnTheSitesClock(time), None) => Some(time.strftime("%F %T").to_string()),
            (time, deadline) => {
                let zone = deadline.map_or(TimeZone::UTC, |it| it.time_zone().clone());
                time.in_zone(&zone).as_ref().map(shown_time)
            }
        }
    }
}

/// A time as feedback gives it.
pub(crate) fn shown_time(time: &ZonedDateTime) -> String {
    time.strftime("%F %T %:z").to_string()
}
