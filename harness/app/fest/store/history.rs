//! The grades and options of each fest held in a folder, and what moved since the last.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::{list, read_versioned};
use crate::harness::app::fest::results::{Change, Changes, Results, Status};
use crate::harness::os::files::write_whole;

/// The version of a file in `history/`.
const FORMAT: u32 = 1;

/// The folder `history/`: `1.json`, `2.json` and so on. A file there is never changed.
pub(crate) struct History {
    next: PathBuf,
    last: Option<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    format: u32,
    /// In seconds since 1970.
    held_at: i64,
    options: BTreeMap<String, String>,
    grades: BTreeMap<String, Points>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Points {
    status: Status,
    program: f64,
    suite: f64,
    bonus: f64,
    total: f64,
}

impl History {
    pub fn read(out: &Path) -> Result<Self> {
        let folder = out.join("history");
        let file = |number: u64| folder.join(format!("{number}.json"));
        let number_of = |path: &PathBuf| {
            let name = path.file_name()?.to_str()?;
            name.strip_suffix(".json")?.parse::<u32>().ok()
        };
        let last = list(&folder)?.iter().filter_map(number_of).max();
        let last = u64::from(last.unwrap_or(0));
        Ok(Self {
            next: file(last + 1),
            last: read_versioned(&file(last), FORMAT)?,
        })
    }

    /// How `results` differ from the last fest, if there was one.
    pub fn changes(&self, results: &Results) -> Option<Changes> {
        let (before, after) = (self.last.as_ref()?, Entry::of(results));
        Some(Changes {
            grades: differences(&before.totals(), &after.totals()),
            options: differences(&before.options, &after.options),
        })
    }

    /// Adds `results`, unless the grades and options are those of the last fest.
    pub fn record(self, results: &Results) -> Result<()> {
        let entry = Entry::of(results);
        let is_same = |last: Entry| last.options == entry.options && last.grades == entry.grades;
        if self.last.is_some_and(is_same) {
            return Ok(());
        }
        write_whole(&self.next, serde_json::to_string_pretty(&entry)? + "\n")
    }
}

impl Entry {
    fn of(results: &Results) -> Self {
        let grades = results.teams.iter().filter_map(|team| {
            let grade = team.grade.as_ref()?;
            let points = Points {
                status: team.status,
                program: grade.program,
                suite: grade.suite,
                bonus: grade.bonus,
                total: grade.total,
            };
            Some((team.name.clone(), points))
        });
        Self {
            format: FORMAT,
            held_at: Timestamp::now().as_second(),
            options: results.options.clone(),
            grades: grades.collect(),
        }
    }

    fn totals(&self) -> BTreeMap<String, f64> {
        let grades = self.grades.iter();
        grades
            .map(|(team, points)| (team.clone(), points.total))
            .collect()
    }
}

fn differences<T: Clone + PartialEq>(
    before: &BTreeMap<String, T>,
    after: &BTreeMap<String, T>,
) -> Vec<Change<T>> {
    let new = after.keys().filter(|name| !before.contains_key(*name));
    let changes = before.keys().chain(new).map(|name| Change {
        name: name.clone(),
        before: before.get(name).cloned(),
        after: after.get(name).cloned(),
    });
    let mut changes: Vec<_> = changes.filter(|one| one.before != one.after).collect();
    changes.sort_by(|a, b| natord::compare(&a.name, &b.name));
    changes
}
