//! `name_[LATE_]userid_fileid_Main.java`; with anonymous grading, `[LATE_]anon_id_fileid_Main.java`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::successors;

use super::{Entry, Upload, is_digits, is_usable};
use crate::harness::language::Language;

/// What each entry is, if Canvas named it.
pub(super) fn read(entries: &[Entry]) -> Vec<Option<Upload>> {
    let of_entry = |entry: &Entry| match entry.is_folder {
        true => Vec::new(),
        false => readings(&entry.name),
    };
    let readings: Vec<_> = entries.iter().map(of_entry).collect();
    let evidence = Evidence::of(&readings);
    let choose = |readings: &Vec<Upload>| match &readings[..] {
        [plain, numbered] if evidence.favours(numbered, plain) => Some(numbered.clone()),
        readings => readings.first().cloned(),
    };
    let uploads: Vec<_> = readings.iter().map(choose).collect();
    // Teams called `hw_5_2024_north.zip` and `hw_5_2024_south.zip` only look like Canvas's.
    let serials = Vec::from_iter(uploads.iter().flatten().flat_map(|one| one.serial));
    if serials.len() > 1 && 2 * serials.iter().collect::<HashSet<_>>().len() <= serials.len() {
        return Vec::new();
    }
    uploads
}

/// The ways to read a name. With three numbers in a row there are two, since the first may end a
/// group's name and the last may start the file's. Canvas allows no other number within a name.
fn readings(name: &str) -> Vec<Upload> {
    let words: Vec<_> = name.split('_').collect();
    let mut places = 1..words.len();
    let Some(first) = places.find(|&at| with_id_at(&words, at).is_some()) else {
        return Vec::new();
    };
    let plain = with_id_at(&words, first);
    let may_be_name = plain
        .as_ref()
        .is_some_and(|it| !it.late && it.serial.is_some());
    let numbered = with_id_at(&words, first + 1).filter(|_| may_be_name);
    plain.into_iter().chain(numbered).collect()
}

fn with_id_at(words: &[&str], at: usize) -> Option<Upload> {
    let is_number = |word: &str| is_digits(word) && !word.starts_with('0');
    let (id, mut student) = (*words.get(at)?, words[..at].to_vec());
    let is_anonymous = matches!(student[..], ["anon"] | ["LATE", "anon"]);
    let (serial, file) = match words[at + 1..] {
        _ if !is_anonymous && !is_number(id) => return None,
        ["text.html" | "link.html"] => (None, None),
        [serial, ref file @ ..] if is_number(serial) && is_usable(&file.join("_")) => {
            (Some(serial.parse().ok()?), Some(file.join("_")))
        }
        _ => return None,
    };
    let mark = if is_anonymous { 0 } else { at - 1 };
    let late = at > 1 && student[mark].eq_ignore_ascii_case("late");
    if late {
        student.remove(mark);
    }
    student.extend(is_anonymous.then_some(id));
    Some(Upload {
        student: student.join("_"),
        id: id.to_owned(),
        late,
        attempt: None,
        file,
        serial,
    })
}

/// What the rest of a download says about a name with two readings.
struct Evidence<'a> {
    /// The median number of the files with one reading. Those of one assignment lie close together.
    usual_serial: Option<u64>,
    /// The numbers that follow each name, as 1 and 2 follow `team`.
    numbers: HashMap<&'a str, HashSet<&'a str>>,
}

impl<'a> Evidence<'a> {
    fn of(readings: &'a [Vec<Upload>]) -> Self {
        let sure = readings.iter().filter(|readings| readings.len() == 1);
        let mut serials: Vec<_> = sure.flat_map(|readings| readings[0].serial).collect();
        serials.sort_unstable();
        let mut numbers: HashMap<_, HashSet<_>> = HashMap::new();
        for plain in readings.iter().flat_map(|readings| readings.first()) {
            let following = numbers.entry(&*plain.student).or_default();
            following.insert(&*plain.id);
        }
        Self {
            usual_serial: serials.get(serials.len() / 2).copied(),
            numbers,
        }
    }

    fn favours(&self, numbered: &Upload, plain: &Upload) -> bool {
        if let (Some(usual), Some(serial)) = (self.usual_serial, numbered.serial) {
            return serial.abs_diff(usual) < plain.serial.unwrap_or_default().abs_diff(usual);
        }
        // A site has more files than users, and more users than a course has groups.
        let counts_groups = plain.id.len() <= 2 || self.numbers[&*plain.student].len() > 1;
        counts_groups && (numbered.serial.is_none() || numbered.serial > plain.serial)
    }
}

/// Of a name's two readings, takes the one whose id is on the roster, if only one's is.
pub(super) fn go_by_the_roster(
    entries: &[Entry],
    uploads: &mut [Option<Upload>],
    users: &HashSet<String>,
) {
    for (Entry { name, .. }, upload) in entries.iter().zip(uploads) {
        if let Some(upload) = upload.as_mut().filter(|it| !users.contains(&it.id))
            && let Some(known) = readings(name).into_iter().find(|it| users.contains(&it.id))
        {
            *upload = known;
        }
    }
}

/// Undoes the `-1` that Canvas adds to a name used before, and drops the earlier file of that name.
///
/// A number may be the file's own, as in `lab-2.sh`. The staff's files or the student's scripts
/// then ask for it by that name. `staffs` is the text of the first, and `read` gives the second.
pub(super) fn restore_names(
    entries: &[Entry],
    uploads: &mut [Option<Upload>],
    staffs: &str,
    read: &dyn Fn(&Entry) -> String,
) {
    let mut students: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (entry, upload) in entries.iter().zip(uploads) {
        if let Some(upload) = upload.as_mut().filter(|it| it.file.is_some()) {
            let key = (upload.id.clone(), upload.late);
            students.entry(key).or_default().push((entry, upload));
        }
    }
    for files in students.into_values() {
        let name = |upload: &Upload| upload.file.clone().unwrap_or_default();
        let is_script =
            |upload: &Upload| !name(upload).contains('.') || name(upload).ends_with(".sh");
        let may_be_numbered = files.len() > 1 && files.iter().any(|(_, it)| name(it).contains('-'));
        let scripts = files
            .iter()
            .filter(|(_, it)| may_be_numbered && is_script(it));
        let own: String = scripts.map(|(entry, _)| read(entry) + "\n").collect();
        let mut versions: BTreeMap<_, (bool, Vec<_>)> = BTreeMap::new();
        for (_, upload) in files {
            let names: Vec<_> = successors(Some(name(upload)), |it| unnumbered(it)).collect();
            let asked = |text: &str| names.iter().find(|name| asks_for(text, name));
            let asked = asked(staffs).or_else(|| asked(&own));
            let original = asked.or(names.last()).cloned().unwrap_or_default();
            let (is_asked, uploads) = versions.entry(original).or_default();
            *is_asked |= asked.is_some();
            uploads.push(upload);
        }
        for (name, (is_asked, mut versions)) in versions {
            // `part-1.py` and `part-2.py` may be two files, but no Java class has such a name.
            let has_original = versions.iter().any(|one| one.file.as_ref() == Some(&name));
            let is_named_by_rule =
                Language::of(name.as_ref()).is_some_and(|it| it.file_name.is_some());
            if versions.len() == 1 || is_asked || has_original || is_named_by_rule {
                versions.sort_by_key(|upload| upload.serial);
                let mut name = Some(name);
                for upload in versions.into_iter().rev() {
                    upload.file = name.take();
                }
            }
        }
    }
}

fn asks_for(text: &str, name: &str) -> bool {
    let is_of_a_name = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_of_a_name) && !text[at + name.len()..].starts_with(is_of_a_name)
    })
}

/// The name less what Canvas may have put before its extensions: a number or, after 7, a UUID.
/// Older versions went on counting.
fn unnumbered(file: &str) -> Option<String> {
    const UUID: [usize; 5] = [12, 4, 4, 4, 8];
    let is_uuid = |stem: &str| {
        let groups = stem.rsplit('-').take(UUID.len());
        let groups = groups.filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()));
        groups.map(str::len).eq(UUID)
    };
    let dots = file.match_indices('.').map(|(at, _)| at);
    dots.chain([file.len()]).find_map(|end| {
        let (stem, extensions) = file.split_at(end);
        let (shorter, number) = stem.rsplit_once('-')?;
        let shorter = match is_digits(number) && number.len() <= 2 && !number.starts_with('0') {
            true => shorter,
            false => stem
                .rsplitn(UUID.len() + 1, '-')
                .nth(UUID.len())
                .filter(|_| is_uuid(stem))?,
        };
        // In `lib-1.2.3.jar` the number is a version.
        let is_version = extensions.split('.').rev().skip(1).any(is_digits);
        (!is_version && shorter.contains(|it| it != '.')).then(|| format!("{shorter}{extensions}"))
    })
}
