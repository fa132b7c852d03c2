//! The stored formats that `merge` does not read must still open too.

use std::path::{Path, PathBuf};

use super::builds::Record;
use super::files::{list, read_json};
use super::history::History;
use super::{answers, verdicts};
use crate::harness::class::results::Results;
use crate::harness::model::Verdict;
use crate::harness::record::Blame;

fn sample(path: &str) -> PathBuf {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    samples.join("fest-1").join(path)
}

/// Everything in the folders of one part of the store.
fn stored(part: &str) -> Vec<PathBuf> {
    let folders = list(&sample("store").join(part)).unwrap();
    let inner = folders.iter().flat_map(|folder| list(folder).unwrap());
    inner.collect()
}

#[test]
fn results_still_open() {
    let results: Results = read_json(&sample("results.json")).unwrap().unwrap();
    let bolt = &results.teams[2];
    assert_eq!(bolt.grade.as_ref().unwrap().total, 35.0);
    let scene = results.failures[bolt.failed[0].failure].scene.unwrap();
    assert_eq!(results.scenes[scene].expected.as_deref(), Some("200"));
}

#[test]
fn old_results_are_given_their_blames_as_they_are_loaded() {
    let results = History::read(&sample("")).unwrap().to_hold().unwrap();
    let blames: Vec<_> = results.failures.into_iter().map(|it| it.blame).collect();
    assert_eq!(blames, vec![Blame::of(Verdict::Wrong, ""); 2]);
}

#[test]
fn verdicts_still_open() {
    let logs = stored("runs");
    let lines = logs.iter().flat_map(|log| verdicts::read(log).unwrap());
    let mut verdicts: Vec<_> = lines.map(|line| line.judgement.verdict).collect();
    verdicts.sort();
    assert_eq!(verdicts[..4], [Verdict::Pass; 4]);
    assert_eq!(verdicts[4..], [Verdict::Wrong; 2]);
}

#[test]
fn builds_still_open() {
    let files = stored("builds").into_iter().filter(|path| path.is_file());
    let records = files.filter_map(|file| read_json::<Record>(&file).unwrap());
    assert_eq!(records.count(), 2);
}

#[test]
fn the_staffs_answers_still_open_unless_they_are_cut_short() {
    let files = stored("answers");
    assert_eq!(files.len(), 6);
    for file in files.iter().map(|file| std::fs::read(file).unwrap()) {
        assert!(answers::parse(&file).unwrap().ending.is_clean());
        assert!(answers::parse(&file[..file.len() - 1]).is_none());
    }
}
