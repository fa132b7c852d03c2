//! How Canvas, Blackboard and Moodle name the files of a download.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::DateTime;

/// One file or folder of a download, as its name describes it.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Upload {
    pub student: String,
    pub id: String,
    pub late: bool,
    /// Sorts by time. Empty where a site gives only the last attempt.
    pub attempt: String,
    /// What the student called it: empty for a folder of their files, `None` for the site's own.
    pub file: Option<String>,
    /// Canvas's number for the file, which grows with time.
    serial: Option<u64>,
}

/// What each entry of a download is, given its name and whether it is a folder.
///
/// `None` if this is no download, since most names fit no one site.
pub(super) fn recognise(entries: &[(String, bool)]) -> Option<Vec<Option<Upload>>> {
    let mut readings = [moodle, blackboard, canvas]
        .into_iter()
        .map(|site| site(entries));
    readings.find(|uploads| {
        !entries.is_empty() && 2 * uploads.iter().flatten().count() >= entries.len()
    })
}

/// `Full Name_123_assignsubmission_file_/`, or without folders `…_file_Main.java`.
fn moodle(entries: &[(String, bool)]) -> Vec<Option<Upload>> {
    let read = |(name, is_folder): &(String, bool)| {
        let (who, what) = name.split_once("_assignsubmission_")?;
        let (student, id) = match who.rsplit_once('_') {
            Some((student, id)) if is_digits(id) => (student, id),
            _ => (who, ""),
        };
        let file = match (what.strip_prefix("file"), is_folder) {
            (Some(_), true) => Some(""),
            (Some(rest), false) => Some(rest.strip_prefix('_').filter(|file| is_usable(file))?),
            (None, _) => None,
        };
        Some(Upload {
            student: student.trim_end_matches('_').to_owned(),
            id: id.to_owned(),
            file: file.map(str::to_owned),
            ..Upload::default()
        })
    };
    entries.iter().map(read).collect()
}

/// `Assignment_user_attempt_2019-08-27-10-52-33_Main.java`, and a receipt that ends in `-33.txt`.
fn blackboard(entries: &[(String, bool)]) -> Vec<Option<Upload>> {
    const TIME_LENGTH: usize = "2019-08-27-10-52-33".len();
    let read = |(name, _): &(String, bool)| {
        name.match_indices("_attempt_").find_map(|(at, mark)| {
            let (time, rest) = name[at + mark.len()..].split_at_checked(TIME_LENGTH)?;
            DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?;
            let file = match rest {
                ".txt" => None,
                _ => Some(rest.strip_prefix('_').filter(|file| is_usable(file))?),
            };
            Some(Upload {
                student: name[..at].to_owned(),
                attempt: time.to_owned(),
                file: file.map(str::to_owned),
                ..Upload::default()
            })
        })
    };
    let mut uploads: Vec<_> = entries.iter().map(read).collect();
    // Both the assignment and the user may hold `_`, but only the assignment is the same for all.
    let heads: Vec<_> = uploads.iter().flatten().map(|one| &one.student).collect();
    let first = heads.first().map_or("", |head| head);
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    let shared = ends.find(|&end| heads.iter().all(|head| head.starts_with(&first[..end])));
    for upload in uploads.iter_mut().flatten() {
        upload.student.drain(..shared.unwrap_or(0));
        upload.id = upload.student.clone();
    }
    uploads
}

/// `name_[LATE_]userid_fileid_Main.java`; with anonymous grading, `[LATE_]anon_id_fileid_Main.java`.
fn canvas(entries: &[(String, bool)]) -> Vec<Option<Upload>> {
    let read = |(name, is_folder): &(String, bool)| canvas_upload(name).filter(|_| !is_folder);
    let mut uploads: Vec<_> = entries.iter().map(read).collect();
    // Teams called `hw_5_2024_north.zip` and `hw_5_2024_south.zip` only look like Canvas's.
    let serials: Vec<_> = uploads
        .iter()
        .flatten()
        .flat_map(|one| one.serial)
        .collect();
    if serials.len() > 1 && 2 * serials.iter().collect::<HashSet<_>>().len() <= serials.len() {
        return Vec::new();
    }
    restore_names(uploads.iter_mut().flatten().collect());
    uploads
}

fn canvas_upload(name: &str) -> Option<Upload> {
    let words: Vec<_> = name.split('_').collect();
    let is_number = |word: &str| is_digits(word) && !word.starts_with('0');
    (1..words.len()).find_map(|at| {
        let (mut student, id) = (words[..at].to_vec(), words[at]);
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
            attempt: String::new(),
            file,
            serial,
        })
    })
}

/// Undoes the `-1` that Canvas adds to a name used before, and drops the earlier file of that name.
fn restore_names(uploads: Vec<&mut Upload>) {
    let mut versions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for upload in uploads {
        if let Some(file) = &upload.file {
            let key = (upload.id.clone(), unnumbered(file));
            versions.entry(key).or_default().push(upload);
        }
    }
    for ((_, name), mut versions) in versions {
        // `part-1.py` and `part-2.py` may be two files, but no Java class has such a name.
        let has_original = versions.iter().any(|one| one.file.as_ref() == Some(&name));
        if versions.len() == 1 || has_original || name.ends_with(".java") {
            versions.sort_by_key(|upload| upload.serial);
            let mut name = Some(name);
            for upload in versions.into_iter().rev() {
                upload.file = name.take();
            }
        }
    }
}

fn unnumbered(file: &str) -> String {
    let (mut stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    while let Some((shorter, _)) = stem.rsplit_once('-').filter(|(shorter, number)| {
        shorter.contains(|letter| letter != '.') && number.len() <= 2 && is_digits(number)
    }) {
        stem = shorter;
    }
    format!("{stem}{extension}")
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_usable(file: &str) -> bool {
    !["", ".", ".."].contains(&file)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// Each name as `student|id|late|file`, or `?`.
    fn read(names: &[&str]) -> Option<Vec<String>> {
        let entry = |name: &&str| (name.trim_end_matches('/').to_owned(), name.ends_with('/'));
        let uploads = recognise(&names.iter().map(entry).collect::<Vec<_>>())?;
        let show = |one: Upload| {
            let file = one.file.as_deref().unwrap_or("-");
            format!("{}|{}|{}|{file}", one.student, one.id, one.late)
        };
        let uploads = uploads.into_iter();
        Some(
            uploads
                .map(|one| one.map_or("?".to_owned(), show))
                .collect(),
        )
    }

    #[rstest]
    #[case("oak_12_345_GameEntry.java", "oak|12|false|GameEntry.java")]
    #[case("oak_LATE_12_345_GameEntry-1.java", "oak|12|true|GameEntry.java")]
    #[case("red_oak_late_12_345_my_1_2_x.zip", "red_oak|12|true|my_1_2_x.zip")]
    #[case("late_12_345_xrun-2-1", "late|12|false|xrun")]
    #[case("oak_12_345_1-in.xml", "oak|12|false|1-in.xml")]
    #[case("LATE_anon_k3XqZ_345_a.rb", "anon_k3XqZ|k3XqZ|true|a.rb")]
    #[case("oak_12_text.html", "oak|12|false|-")]
    #[case("HW_5_oak_attempt_2019-08-27-10-52-33_a_b.rb", "oak|oak|false|a_b.rb")]
    #[case("HW 5_oak_attempt_2019-08-27-10-52-33.txt", "oak|oak|false|-")]
    #[case("Red Oak_123_assignsubmission_file_/", "Red Oak|123|false|")]
    #[case("Red Oak_123_assignsubmission_file/", "Red Oak|123|false|")]
    #[case("Red Oak_123_assignsubmission_file_a.rb", "Red Oak|123|false|a.rb")]
    #[case("Red Oak_123_assignsubmission_onlinetext_/", "Red Oak|123|false|-")]
    fn a_name_tells_whose_file_it_is(#[case] name: &str, #[case] meaning: &str) {
        assert_eq!(read(&[name]).unwrap(), [meaning]);
    }

    #[rstest]
    #[case(&["oak.zip", "elm/"])]
    #[case(&["team_1_2_oak/"])]
    #[case(&["team_05_2024_oak.zip"])]
    #[case(&["hw_5_2024_north.zip", "hw_5_2024_south.zip"])]
    #[case(&["oak_1_2_final.zip", "elm.zip", "ash.zip"])]
    #[case(&["oak_12_345_.."])]
    #[case(&["HW_oak_attempt_two_of_our_best_a.zip"])]
    fn ordinary_teams_are_no_download(#[case] names: &[&str]) {
        assert_eq!(read(names), None);
    }

    #[test]
    fn a_user_name_may_hold_an_underscore() {
        let names = [
            "HW_5_red_oak_attempt_2019-08-27-10-52-33_a.rb",
            "HW_5_elm_attempt_2019-08-27-10-52-33_a.rb",
        ];
        let meanings = ["red_oak|red_oak|false|a.rb", "elm|elm|false|a.rb"];
        assert_eq!(read(&names).unwrap(), meanings);
    }

    #[test]
    fn a_later_upload_replaces_its_namesake_but_numbered_files_both_stay() {
        let names = [
            "oak_1_100_spit-1.rb",
            "oak_1_99_spit.rb",
            "oak_1_101_part-1.py",
            "oak_1_102_part-2.py",
        ];
        let files = ["spit.rb", "-", "part-1.py", "part-2.py"];
        let meanings = files.map(|file| format!("oak|1|false|{file}"));
        assert_eq!(read(&names).unwrap(), meanings);
    }
}
