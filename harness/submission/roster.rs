//! Who has handed in what.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::course_site::{Expected, Site, Upload, gradescope, recognise, restore_names};
use super::origin::{Entry, Origin};
use super::twins::are_twins;
use super::{HandIn, Submitter};
use crate::harness::workdir::archive::archive_stem;
use crate::harness::workdir::shown;
use crate::text::{joined, printable_line};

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

impl Roster {
    /// There must be a team. No team's files can make this fail.
    pub fn read(submissions: &Path, expected: &Expected) -> Result<Self> {
        let read = || {
            let origin = Origin::open(submissions)?;
            let entries = origin.entries(Path::new(""))?;
            let inner = unwrapped(submissions, &origin, &entries);
            let (origin, entries) = inner.unwrap_or((origin, entries));
            if let Some(metadata) = entries.iter().find(|entry| is_metadata(entry)) {
                let metadata = metadata.path.clone();
                return Self::of_gradescope(&origin, entries, &metadata);
            }
            let Some((site, mut uploads)) = recognise(&entries) else {
                return Ok(Self::of_teams(&origin, entries));
            };
            let read = |entry: &Entry| origin.read(&entry.path).unwrap_or_default();
            restore_names(site, &entries, &mut uploads, expected, &read);
            Ok(Self::of_students(&origin, entries, site, uploads))
        };
        let place = submissions.display();
        let mut roster =
            read().with_context(|| format!("cannot read the submissions in {place}"))?;
        ensure!(
            !roster.hand_ins.is_empty(),
            "{place} holds no submission: a team is a folder, an archive or a source file in it"
        );
        roster.settle_names();
        Ok(roster)
    }

    fn of_teams(origin: &Origin, entries: Vec<Entry>) -> Self {
        let (teams, strays): (Vec<_>, _) = entries.into_iter().partition(Entry::may_be_team);
        let folders = teams.iter().filter(|entry| entry.is_folder);
        let folders: HashMap<_, _> = folders.map(|it| (composed(&it.name), &it.path)).collect();
        let are_few_files = 2 * teams.iter().filter(|it| it.holds_files()).count() > teams.len();
        let hand_in = |entry: &Entry| {
            let mut hand_in = HandIn::at(origin, &entry.path, entry.is_folder);
            let namesake = folders.get(&composed(&hand_in.team));
            if let Some(folder) = namesake.filter(|_| !entry.is_folder) {
                if are_twins(origin, folder, &entry.path) {
                    return None;
                }
                hand_in.team = entry.name.clone();
                let flag = "a folder has the same name as this file, and each is graded as a team";
                hand_in.flags.push(flag.to_owned());
            } else if are_few_files && !entry.holds_files() {
                let flag = "one source file among the teams' folders, and graded as a team";
                hand_in.flags.push(flag.to_owned());
            }
            Some(hand_in)
        };
        Self {
            hand_ins: teams.iter().filter_map(hand_in).collect(),
            strays: strays.iter().map(|entry| shown(&entry.path)).collect(),
        }
    }

    /// Staff may have added to a download the work of somebody who sent it another way.
    fn of_additions(origin: &Origin, entries: Vec<Entry>) -> Self {
        let mut roster = Self::of_teams(origin, entries);
        for hand_in in &mut roster.hand_ins {
            let flag = "not named as the course site names its files, and graded as a team";
            hand_in.flags.push(flag.to_owned());
        }
        roster
    }

    fn of_students(
        origin: &Origin,
        entries: Vec<Entry>,
        site: Site,
        uploads: Vec<Option<Upload>>,
    ) -> Self {
        let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut others = Vec::new();
        for (entry, upload) in entries.into_iter().zip(uploads) {
            match upload {
                Some(upload) => {
                    // A name may change between uploads. Moodle's number may be a group's too.
                    let name = (site == Site::Moodle).then(|| composed(&upload.student));
                    let key = (composed(&upload.id), name);
                    students.entry(key).or_default().push((entry.path, upload));
                }
                None if site == Site::Brightspace && entry.name == "index.html" => {}
                None => others.push(entry),
            }
        }
        let mut roster = Self::of_additions(origin, others);
        let students = students.into_iter().map(|((id, _), uploads)| HandIn {
            submitters: vec![Submitter::new(&composed(&uploads[0].1.student), &id, "")],
            team: uploads[0].1.student.clone(),
            id: Some(printable_line(&id)).filter(|id| !id.is_empty()),
            site: Some(site),
            ..HandIn::uploaded(origin, &uploads)
        });
        roster.hand_ins.extend(students);
        roster
    }

    fn of_gradescope(origin: &Origin, entries: Vec<Entry>, metadata: &Path) -> Result<Self> {
        let records = origin
            .read(metadata)
            .and_then(|it| gradescope::records(&it));
        let entries = entries.into_iter().filter(|entry| !is_metadata(entry));
        let mut entries: BTreeMap<_, _> = entries.map(|it| (it.name.clone(), it)).collect();
        let mut hand_ins = Vec::new();
        for record in records.context(gradescope::METADATA)? {
            let lack = format!("the export lacks {}", shown(record.folder.as_ref()));
            let mut hand_in = match entries.remove(&record.folder) {
                Some(entry) => HandIn::at(origin, &entry.path, entry.is_folder),
                None => HandIn {
                    flags: vec![lack],
                    origin: origin.clone(),
                    ..HandIn::default()
                },
            };
            let names = record.submitters.iter().map(|one| &one.name);
            hand_in.team = match joined(names.filter(|name| !name.is_empty()), " & ") {
                names if names.is_empty() => record.folder,
                names => names,
            };
            hand_in.id = match &record.submitters[..] {
                [only] if !only.id.is_empty() => Some(printable_line(&only.id)),
                _ => None,
            };
            hand_ins.push(HandIn {
                site: Some(Site::Gradescope),
                time: record.time,
                submitters: record.submitters,
                ..hand_in
            });
        }
        let mut roster = Self::of_additions(origin, entries.into_values().collect());
        roster.hand_ins.extend(hand_ins);
        Ok(roster)
    }

    /// Makes the names usable and distinct, in any letter case and Unicode form.
    fn settle_names(&mut self) {
        let mut bearers: BTreeMap<_, usize> = BTreeMap::new();
        for hand_in in &mut self.hand_ins {
            let name = composed(hand_in.team.trim_start_matches('.'));
            let name = printable_line(&name).replace('/', "-");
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
                hand_in.team = format!("{} ({})", hand_in.team, id.replace('/', "-"));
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

/// macOS writes an accent apart from its letter, and other systems write the two as one.
fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// The content of a lone folder or archive that only wraps the submissions.
fn unwrapped(
    submissions: &Path,
    origin: &Origin,
    entries: &[Entry],
) -> Option<(Origin, Vec<Entry>)> {
    let [only] = entries else {
        return None;
    };
    let (origin, within) = match only.is_folder {
        true => (origin.clone(), &*only.path),
        false => (origin.open_within(&only.path).ok()?, Path::new("")),
    };
    let inside = origin.entries(within).ok()?;
    // One team's own folder may well hold two, such as `Source` and `Tests`.
    let holds_teams = inside.iter().filter(|entry| entry.holds_files()).count() > 2;
    let is_packed_folder = submissions.is_file()
        && only.is_folder
        && (holds_teams || archive_stem(submissions) == Some(within.as_os_str()));
    if is_packed_folder || inside.iter().any(is_metadata) || recognise(&inside).is_some() {
        return Some((origin, inside));
    }
    // Gradescope's zip has a folder around the export.
    let is_export = |(_, inside): &(Origin, Vec<Entry>)| inside.iter().any(is_metadata);
    let deeper = || unwrapped(Path::new(""), &origin, &inside).filter(is_export);
    (!only.is_folder && inside.iter().all(|entry| entry.is_folder)).then(deeper)?
}

fn is_metadata(entry: &Entry) -> bool {
    entry.name == gradescope::METADATA && !entry.is_folder
}
