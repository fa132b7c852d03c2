//! Who has handed in what.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::course_site::{self, Upload};
use super::source_file::Language;
use crate::harness::app::workdir::archive::{Zip, archive_stem, is_archive, is_zip};
use crate::harness::app::workdir::tree::{self, Tree, unreadable};
use crate::harness::app::workdir::{shown, some_of};
use crate::harness::os::files::is_sure_litter;
use crate::text::printable_line;

/// The name under which the staff's own suite and program take part. No team gets it.
pub(crate) const STAFF: &str = "_staff";
/// In bytes. A team's name is also that of its feedback file.
const LONGEST_NAME: usize = 160;

/// The teams in a folder of submissions, or in a course site's download.
pub(crate) struct Roster {
    /// In natural order.
    pub hand_ins: Vec<HandIn>,
    /// The files that fit nobody, printable.
    pub strays: Vec<String>,
}

/// One team's files, where they lie.
#[derive(Clone, Debug, Default)]
pub(crate) struct HandIn {
    /// Printable, usable as a file name, and unique in any letter case.
    pub team: String,
    /// The student's number or user name on a course site.
    pub id: Option<String>,
    pub late: bool,
    pub(super) notes: Vec<String>,
    pub(super) flags: Vec<String>,
    /// Whether a course site has named the files.
    pub(super) is_uploaded: bool,
    /// A folder or a zip.
    origin: PathBuf,
    /// Files and folders in `origin`, each with its path in the copy.
    parts: Vec<(PathBuf, PathBuf)>,
}

/// A file or folder at the top of SUBMISSIONS.
struct Entry {
    path: PathBuf,
    name: String,
    is_folder: bool,
}

impl Entry {
    fn may_be_team(&self) -> bool {
        self.is_folder || is_archive(&self.path)
    }
}

impl Roster {
    /// Reads names only, so that no team's files can spoil it.
    pub fn read(submissions: &Path) -> Result<Self> {
        let read = || {
            let entries = top_of(submissions, Path::new(""))?;
            let (origin, entries) = unwrapped(submissions, &entries)
                .unwrap_or_else(|| (submissions.to_owned(), entries));
            anyhow::Ok(match uploads(&entries) {
                Some(uploads) => Self::of_students(&origin, entries, uploads),
                None => Self::of_teams(&origin, entries),
            })
        };
        let mut roster = read()
            .with_context(|| format!("cannot read the submissions in {}", submissions.display()))?;
        roster.settle_names();
        Ok(roster)
    }

    fn of_teams(origin: &Path, entries: Vec<Entry>) -> Self {
        let (teams, strays): (Vec<_>, _) = entries.into_iter().partition(Entry::may_be_team);
        let folders = teams.iter().filter(|entry| entry.is_folder);
        let folders: HashSet<_> = folders.map(|entry| &*entry.name).collect();
        let hand_in = |entry: &Entry| {
            let mut hand_in = HandIn::at(origin, &entry.path, entry.is_folder);
            if !entry.is_folder && folders.contains(&*hand_in.team) {
                hand_in.team = entry.name.clone();
                let flag = "a folder has the same name as this zip, and each is graded as a team";
                hand_in.flags.push(flag.to_owned());
            }
            hand_in
        };
        Self {
            hand_ins: teams.iter().map(hand_in).collect(),
            strays: strays.iter().map(|entry| shown(&entry.path)).collect(),
        }
    }

    fn of_students(origin: &Path, entries: Vec<Entry>, uploads: Vec<Option<Upload>>) -> Self {
        let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut others = Vec::new();
        for (entry, upload) in entries.into_iter().zip(uploads) {
            match upload {
                Some(upload) => {
                    let key = (upload.student.clone(), upload.id.clone());
                    students.entry(key).or_default().push((entry.path, upload));
                }
                None => others.push(entry),
            }
        }
        // Staff may have added the work of somebody who sent it another way.
        let mut roster = Self::of_teams(origin, others);
        for hand_in in &mut roster.hand_ins {
            let flag = "not named as the course site names its files, and graded as a team";
            hand_in.flags.push(flag.to_owned());
        }
        let students = students.into_iter();
        roster
            .hand_ins
            .extend(students.map(|((team, id), uploads)| HandIn {
                team,
                id: Some(printable_line(&id)).filter(|id| !id.is_empty()),
                ..HandIn::uploaded(origin, &uploads)
            }));
        roster
    }

    /// Makes the names usable and distinct, also where letter case is ignored.
    fn settle_names(&mut self) {
        let mut bearers: BTreeMap<_, usize> = BTreeMap::new();
        for hand_in in &mut self.hand_ins {
            let name = printable_line(hand_in.team.trim_start_matches('.'));
            hand_in.team = match &name[..name.floor_char_boundary(LONGEST_NAME)] {
                "" => "unnamed".to_owned(),
                name => name.to_owned(),
            };
            *bearers.entry(hand_in.team.to_lowercase()).or_default() += 1;
        }
        let mut taken = HashSet::from([STAFF.to_owned()]);
        for hand_in in &mut self.hand_ins {
            let is_shared = bearers[&hand_in.team.to_lowercase()] > 1;
            if let Some(id) = hand_in.id.as_ref().filter(|id| is_shared && id.len() < 40) {
                hand_in.team = format!("{} ({id})", hand_in.team);
            }
            let name = hand_in.team.clone();
            let mut number = 1;
            // A numbered name must not displace a team that really has it.
            while number > 1 && bearers.contains_key(&hand_in.team.to_lowercase())
                || !taken.insert(hand_in.team.to_lowercase())
            {
                number += 1;
                hand_in.team = format!("{name} ({number})");
            }
            if number > 1 {
                let flag = format!("handed in as {name}, a name that is taken");
                hand_in.flags.push(flag);
            }
        }
        self.hand_ins
            .sort_by(|a, b| natord::compare_ignore_case(&a.team, &b.team));
    }
}

impl HandIn {
    /// One team's folder, zip or lone file of classes.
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
        Ok(Self::at(origin, name.as_ref(), real.is_dir()))
    }

    fn at(origin: &Path, path: &Path, is_folder: bool) -> Self {
        let name = path.file_name().unwrap_or_default();
        let (team, place) = match archive_stem(path).or(path.file_stem()) {
            Some(stem) if !is_folder => (stem, name.into()),
            _ => (name, PathBuf::new()),
        };
        Self {
            team: team.to_string_lossy().into_owned(),
            origin: origin.to_owned(),
            parts: vec![(path.to_owned(), place)],
            ..Self::default()
        }
    }

    /// A student's last attempt that has any files.
    fn uploaded(origin: &Path, uploads: &[(PathBuf, Upload)]) -> Self {
        let files = uploads.iter().filter(|(_, upload)| upload.file.is_some());
        let last = files.clone().map(|(_, upload)| &upload.attempt).max();
        let (taken, earlier): (Vec<_>, Vec<_>) =
            files.partition(|(_, upload)| Some(&upload.attempt) == last);
        let mut notes = Vec::new();
        if let Some(last) = last.filter(|_| !earlier.is_empty()) {
            notes.push(format!("took the last attempt, of {last}"));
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
            is_uploaded: true,
            origin: origin.to_owned(),
            parts: taken.into_iter().map(part).collect(),
            ..Self::default()
        }
    }

    /// Adds the team's files to `tree`.
    pub(super) fn pour_into(&self, tree: &mut Tree) -> Result<()> {
        if self.origin.is_dir() {
            let mut parts = self.parts.iter();
            return parts.try_for_each(|(path, place)| tree.copy(&self.origin.join(path), place));
        }
        open_zip(&self.origin)?.unpack(tree, |entry| {
            self.parts.iter().find_map(|(path, place)| {
                let within = entry.strip_prefix(path).ok()?;
                Some(place.components().chain(within.components()).collect())
            })
        })
    }
}

fn open_zip(path: &Path) -> Result<Zip> {
    let name = Path::new(path.file_name().unwrap_or_default());
    Zip::open(
        File::open(path).map_err(|error| unreadable(name, error))?,
        name,
    )
}

/// What lies directly in the folder `within` of a folder or a zip.
fn top_of(origin: &Path, within: &Path) -> Result<Vec<Entry>> {
    let mut found: BTreeMap<PathBuf, bool> = BTreeMap::new();
    if origin.metadata()?.is_dir() {
        let folder = origin.join(within);
        let names = tree::entries(&folder)?.into_iter();
        found.extend(names.map(|name| (name.clone(), folder.join(name).is_dir())));
    } else {
        ensure!(
            origin.is_file() && is_zip(origin),
            "it is neither a folder nor a .zip"
        );
        for (path, is_folder) in open_zip(origin)?.entries {
            let mut parts = path
                .strip_prefix(within)
                .into_iter()
                .flat_map(Path::components);
            if let Some(first) = parts.next() {
                // `..` and `/` are nobody's folder.
                let is_plain = matches!(first, Component::Normal(_));
                *found.entry(first.as_os_str().into()).or_default() |=
                    is_plain && (is_folder || parts.next().is_some());
            }
        }
    }
    let entries = found.into_iter().map(|(name, is_folder)| Entry {
        path: within.join(&name),
        name: name.to_string_lossy().into_owned(),
        is_folder,
    });
    let is_hidden =
        |name: &str| name.starts_with('.') && name != ".." || is_sure_litter(name.as_ref());
    Ok(entries.filter(|entry| !is_hidden(&entry.name)).collect())
}

/// The content of a lone folder or zip that only wraps the submissions.
fn unwrapped(origin: &Path, entries: &[Entry]) -> Option<(PathBuf, Vec<Entry>)> {
    let [only] = entries else {
        return None;
    };
    let (origin, within) = if only.is_folder {
        (origin.to_owned(), &*only.path)
    } else {
        (origin.join(&only.path), Path::new(""))
    };
    let inside = top_of(&origin, within).ok()?;
    // One team's own folder may well hold two, such as `Source` and `Tests`.
    let holds_teams = inside.iter().filter(|entry| entry.may_be_team()).count() > 2;
    let is_zipped_folder = origin.is_file()
        && only.is_folder
        && (holds_teams || origin.file_stem() == Some(within.as_os_str()));
    (is_zipped_folder || uploads(&inside).is_some()).then_some((origin, inside))
}

fn uploads(entries: &[Entry]) -> Option<Vec<Option<Upload>>> {
    let names = entries
        .iter()
        .map(|entry| (entry.name.clone(), entry.is_folder));
    course_site::recognise(&names.collect::<Vec<_>>())
}
