//! How course sites name the files of a download.

mod brightspace;
mod canvas;
mod clock;
pub(super) mod gradescope;

use std::collections::HashSet;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

pub(crate) use self::clock::clock_time;
use super::origin::Entry;

/// What the course knows of the names in a download.
#[derive(Default)]
pub(crate) struct Expected {
    /// The roster's ids and user names, in lower case.
    pub users: HashSet<String>,
    /// The staff's commands and scripts, which name the files that they need.
    pub scripts: String,
}

/// Where a download came from, which decides what its numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Site {
    Blackboard,
    Brightspace,
    Canvas,
    Gradescope,
    Moodle,
}

/// One file or folder of a download, as its name describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Upload {
    pub student: String,
    pub id: String,
    pub late: bool,
    /// On the site's clock. `None` where a site gives only the last attempt.
    pub attempt: Option<DateTime>,
    /// What the student called it: empty for a folder of their files, `None` for the site's own.
    pub file: Option<String>,
    /// Canvas's number for the file, which grows with time.
    serial: Option<u64>,
}

/// What each entry of a download is. `None` if this is no download, since most names fit no one site.
pub(super) fn recognise(entries: &[Entry]) -> Option<(Site, Vec<Option<Upload>>)> {
    let each = |read: fn(&Entry) -> _| entries.iter().map(read).collect();
    let readings = [
        (Site::Moodle, each(moodle)),
        (Site::Blackboard, each(blackboard)),
        (Site::Brightspace, each(brightspace::read)),
        (Site::Canvas, canvas::read(entries)),
    ];
    readings.into_iter().find(|(_, uploads): &(_, Vec<_>)| {
        !entries.is_empty() && 2 * uploads.iter().flatten().count() >= entries.len()
    })
}

/// Takes off the names what the site has added. `read` gives the text of an entry.
pub(super) fn restore_names(
    site: Site,
    entries: &[Entry],
    uploads: &mut [Option<Upload>],
    expected: &Expected,
    read: &dyn Fn(&Entry) -> String,
) {
    match site {
        Site::Canvas => {
            canvas::go_by_the_roster(entries, uploads, &expected.users);
            canvas::restore_names(entries, uploads, &expected.scripts, read);
        }
        Site::Blackboard => {
            let is_receipt = |it: &Option<Upload>| it.as_ref().is_some_and(|it| it.file.is_none());
            let receipt = uploads.iter().position(is_receipt);
            let receipt = receipt.map(|at| read(&entries[at])).unwrap_or_default();
            take_off_title(uploads, &expected.users, &receipt);
        }
        _ => {}
    }
}

/// `Full Name_123_assignsubmission_file_/`, or without folders `…_file_Main.java`.
fn moodle(entry: &Entry) -> Option<Upload> {
    let (who, what) = entry.name.split_once("_assignsubmission_")?;
    let (student, id) = match who.rsplit_once('_') {
        Some((student, id)) if is_digits(id) => (student, id),
        _ => (who, ""),
    };
    let file = match (what.strip_prefix("file"), entry.is_folder) {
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
}

/// `Assignment_user_attempt_2019-08-27-10-52-33_Main.java`, and a receipt that ends in `-33.txt`.
fn blackboard(Entry { name, .. }: &Entry) -> Option<Upload> {
    const TIME_LENGTH: usize = "2019-08-27-10-52-33".len();
    name.match_indices("_attempt_").find_map(|(at, mark)| {
        let (time, rest) = name[at + mark.len()..].split_at_checked(TIME_LENGTH)?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?;
        let file = match rest {
            ".txt" => None,
            _ => Some(rest.strip_prefix('_').filter(|file| is_usable(file))?),
        };
        Some(Upload {
            student: name[..at].to_owned(),
            attempt: Some(time),
            file: file.map(str::to_owned),
            ..Upload::default()
        })
    })
}

/// Both the assignment and the user may hold `_`, and users may all start alike, as `st_oak` and
/// `st_elm` do. A receipt, which starts `Name: Red Oak (st_oak)`, or the roster tells them apart.
fn take_off_title(uploads: &mut [Option<Upload>], users: &HashSet<String>, receipt: &str) {
    let heads: Vec<_> = uploads.iter().flatten().map(|one| &one.student).collect();
    let first = heads.first().map_or("", |head| head);
    let ends = first.match_indices('_').map(|(at, _)| at + 1);
    let ends = ends.filter(|&end| heads.iter().all(|head| head.starts_with(&first[..end])));
    let receipt = receipt.lines().next().unwrap_or_default().trim_end();
    let is_known = |user: &str| {
        users.contains(&user.to_lowercase()) || receipt.ends_with(&format!("({user})"))
    };
    let known = |&end: &usize| heads.iter().filter(|it| is_known(&it[end..])).count();
    let shared = ends.max_by_key(known).unwrap_or(0);
    for upload in uploads.iter_mut().flatten() {
        upload.student.drain(..shared);
        upload.id = upload.student.clone();
    }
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
        let entry = |name: &&str| Entry {
            path: name.into(),
            name: name.trim_end_matches('/').to_owned(),
            is_folder: name.ends_with('/'),
        };
        let entries: Vec<_> = names.iter().map(entry).collect();
        let (site, mut uploads) = recognise(&entries)?;
        let expected = Expected {
            users: ["st_fir", "4444"].map(str::to_owned).into(),
            scripts: "exec sh ./lab-2.sh".to_owned(),
        };
        restore_names(site, &entries, &mut uploads, &expected, &|_| String::new());
        let show = |one: Upload| {
            let file = one.file.as_deref().unwrap_or("-");
            format!("{}|{}|{}|{file}", one.student, one.id, one.late)
        };
        let show = |one: Option<_>| one.map_or("?".to_owned(), show);
        Some(uploads.into_iter().map(show).collect())
    }

    #[rstest]
    #[case("oak_12_345_GameEntry.java", "oak|12|false|GameEntry.java")]
    #[case("oak_LATE_12_345_GameEntry-1.java", "oak|12|true|GameEntry.java")]
    #[case("red_oak_late_12_345_my_1_2_x.zip", "red_oak|12|true|my_1_2_x.zip")]
    #[case("late_12_345_xrun-2-1", "late|12|false|xrun")]
    #[case("oak_12_345_1-in.xml", "oak|12|false|1-in.xml")]
    #[case("LATE_anon_k3XqZ_345_a.rb", "anon_k3XqZ|k3XqZ|true|a.rb")]
    #[case("oak_12_345_lab-2.sh", "oak|12|false|lab-2.sh")]
    #[case("oak_12_345_lab-2-1.sh", "oak|12|false|lab-2.sh")]
    #[case("oak_12_345_1-3.in.txt", "oak|12|false|1.in.txt")]
    #[case("oak_12_345_lib-1.2.jar", "oak|12|false|lib-1.2.jar")]
    #[case(
        "oak_12_345_a-3f2b8c1e-7a4d-4e9b-a6c0-51d2e8f7b913.tar.gz",
        "oak|12|false|a.tar.gz"
    )]
    #[case("HW_st_fir_attempt_2019-08-27-10-52-33_a", "st_fir|st_fir|false|a")]
    #[case("cs_101_4444_99_a", "cs_101|4444|false|a")]
    #[case(
        "11-50 - N0123 - Red Oak- 1 March 2026 1022 AM - a.c",
        "N0123 - Red Oak|11|false|a.c"
    )]
    #[case("oak_12_text.html", "oak|12|false|-")]
    #[case("HW_5_oak_attempt_2019-08-27-10-52-33_a_b.rb", "oak|oak|false|a_b.rb")]
    #[case("HW 5_oak_attempt_2019-08-27-10-52-33.txt", "oak|oak|false|-")]
    #[case("Red Oak_123_assignsubmission_file_/", "Red Oak|123|false|")]
    #[case("Red Oak_123_assignsubmission_file/", "Red Oak|123|false|")]
    #[case("Red Oak_123_assignsubmission_file_a.rb", "Red Oak|123|false|a.rb")]
    #[case("Red Oak_123_assignsubmission_onlinetext_/", "Red Oak|123|false|-")]
    #[case("team_2_102_9002_hw.zip", "team_2|102|false|hw.zip")]
    #[case("team_2_LATE_102_9002_7_hw.zip", "team_2|102|true|7_hw.zip")]
    #[case("team_2_102_text.html", "team_2|102|false|-")]
    #[case("oak_12_345_2_hw.zip", "oak|12|false|2_hw.zip")]
    #[case("oak_102_9002_20251010_hw.zip", "oak|102|false|20251010_hw.zip")]
    #[case("11-50 - Red Oak - Oct 10, 2025 1022 AM/", "Red Oak|11|false|")]
    #[case(
        "11-50 - A - B - 9 October, 2025 922\u{202f}PM - a - b.c",
        "A - B|11|false|a - b.c"
    )]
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

    #[rstest]
    #[case(&["oak_12_9001_2024_a", "elm_13_9003_a"], "oak|12|false|2024_a")]
    #[case(&["oak_12_345_2024_a", "elm_13_346_a"], "oak|12|false|2024_a")]
    #[case(&["cs_101_70000_9002_a", "elm_70001_9003_a"], "cs_101|70000|false|a")]
    #[case(&["team_101_500_9002_a", "team_102_501_9003_a"], "team_101|500|false|a")]
    fn the_other_files_tell_which_number_is_the_id(#[case] names: &[&str], #[case] first: &str) {
        assert_eq!(read(names).unwrap()[0], first);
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
