use jiff::ZonedDateTime;
use rstest::rstest;

use super::{Desk, assert_says};
use crate::harness::sandbox::Sandbox;
use crate::harness::submission::{Expected, HandIn, Roster, Status, build, shown_time};

const METADATA: &str = "---
submission_1:
  :submitters:
  - :name: Red Oak
    :sid: '007'
    :email: oak@example.edu
  :created_at: 2026-03-02 04:59:00.861687000 Z
  :history:
  - :created_at: 2026-02-01 00:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Elm/Ash
    :sid: 8
  - :name: Fir
  :created_at: &1 2026-03-02 21:00:00.000000000 -08:00
submission_3:
  :submitters: []
  :created_at: *1
";

pub(super) fn deadline() -> ZonedDateTime {
    "2026-03-01T23:59:00-05:00[-05:00]".parse().unwrap()
}

fn read(desk: &Desk, name: &str) -> Roster {
    Roster::read(&desk.path(name), &Expected::default()).unwrap()
}

/// Each team as `name|id|time`, with `LATE` for a time where the site says only that.
fn times(roster: &Roster) -> Vec<String> {
    let line = |one: &HandIn| {
        let time = one.time.and_then(|it| it.in_zone(deadline().time_zone()));
        let late = one.late.then(|| "LATE".to_owned());
        let time = time.as_ref().map(shown_time).or(late);
        let id = one.id.as_deref().unwrap_or_default();
        format!("{}|{id}|{}", one.team, time.unwrap_or_default())
    };
    roster.hand_ins.iter().map(line).collect()
}

#[rstest]
#[case("team")]
#[case("team/export")]
#[case("site")]
#[case("site/download.zip")]
#[case("class.tgz")]
fn gradescopes_export_gives_submitters_and_times(#[case] given: &str) {
    let files = [
        ("export/submission_metadata.yml", METADATA),
        ("export/submission_1/xrun", ""),
        ("export/submission_2/a.py", ""),
    ];
    let desk = Desk::with(&files);
    desk.sh("mkdir site; cd team; tar -czf ../class.tgz export");
    desk.zip("site/download.zip", &files);
    let roster = read(&desk, given);
    let expected = [
        "Elm-Ash & Fir||2026-03-03 00:00:00 -05:00",
        "Red Oak|007|2026-03-01 23:59:00 -05:00",
        "submission_3||2026-03-03 00:00:00 -05:00",
    ];
    assert_eq!(times(&roster), expected);
    assert!(roster.strays.is_empty());
    assert_eq!(roster.hand_ins[0].submitters[0].id, "8");
    assert_says(&roster.hand_ins[2].flags, "the export lacks submission_3");
    desk.collect_hand_in(&roster.hand_ins[0]);
    assert_eq!(desk.files("copy/program"), ["a.py"]);
}

#[rstest]
#[case("a: [", "submission_metadata.yml: while parsing")]
#[case("", "lists no submissions")]
#[case("submission_1:\n  :created_at: soon", "the time of submission_1")]
fn damaged_metadata_is_an_error(#[case] text: &str, #[case] cause: &str) {
    let desk = Desk::with(&[("submission_metadata.yml", text), ("submission_1/xrun", "")]);
    let error = Roster::read(&desk.path("team"), &Expected::default())
        .err()
        .unwrap();
    assert_says(&[format!("{error:#}")], cause);
}

#[test]
fn of_brightspaces_attempts_the_last_counts() {
    let desk = Desk::with(&[
        ("1-9 - Red Oak - Feb 9, 2026 1022 AM/old", ""),
        ("1-9 - Red Oak - Feb 10, 2026 905 PM/new", ""),
        ("1-9 - Red Oak - Feb 10, 2026 1222 PM/old", ""),
        ("2-9 - Elm - Mar 2, 2026 1200 AM/a", ""),
        ("3-9 - Elm - Mar 2, 2026 1159 PM/a", ""),
        ("index.html", ""),
    ]);
    let roster = read(&desk, "team");
    let expected = [
        "Elm (2)|2|2026-03-02 00:00:00 -05:00",
        "Elm (3)|3|2026-03-02 23:59:00 -05:00",
        "Red Oak|1|2026-02-10 21:05:00 -05:00",
    ];
    assert_eq!(times(&roster), expected);
    assert!(roster.strays.is_empty());
    desk.collect_hand_in(&roster.hand_ins[2]);
    assert_eq!(desk.files("copy/program"), ["new"]);
}

#[rstest]
#[case(
    "HW_oak_attempt_2026-03-01-23-59-01_a",
    "oak|oak|2026-03-01 23:59:01 -05:00"
)]
#[case("oak_LATE_12_345_a", "oak|12|LATE")]
#[case("oak_12_345_a", "oak|12|")]
#[case("oak.py", "oak||")]
fn lateness_comes_from_the_download(#[case] file: &str, #[case] expected: &str) {
    assert_eq!(times(&read(&Desk::with(&[(file, "")]), "team")), [expected]);
}

#[rstest]
#[case::the_same_files("cat", &["Zoë"])]
#[case::other_files("tac", &["Zoë", "Zoë.zip"])]
fn a_name_is_the_same_in_either_unicode_form(#[case] zipped: &str, #[case] teams: &[&str]) {
    let desk = Desk::with(&[("Zoë/xrun", "cat")]);
    desk.zip("team/Zoe\u{308}.zip", &[("Zoe\u{308}/xrun", zipped)]);
    let hand_ins = read(&desk, "team").hand_ins;
    assert_eq!(Vec::from_iter(hand_ins.iter().map(|it| &it.team)), teams);
    let flags = hand_ins.iter().flat_map(|it| &it.flags);
    assert_eq!(flags.count(), teams.len() - 1);
}

#[test]
fn a_students_uploads_are_joined_in_either_unicode_form() {
    let desk = Desk::with(&[("zoë_1_20_a", ""), ("zoe\u{308}_1_21_b", "")]);
    assert_eq!(times(&read(&desk, "team")), ["zoë|1|"]);
}

#[test]
fn last_weeks_work_is_no_program_and_no_suite() {
    let mut desk = Desk::with(&[("4/xrun", "cat"), ("4/Tests/in0.xml", "")]);
    desk.contract.course.layout.subdir = Some("5".to_owned());
    let collected = desk.collect("team");
    assert!(collected.suite(&desk.contract).unwrap().is_none());
    let into = desk.path("built");
    let built = build(&collected, &desk.contract, &Sandbox::none(), &into);
    assert_eq!(built.unwrap().status(), Status::NoProgram);
}
