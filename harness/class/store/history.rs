//! The grades and options of each fest held in a folder, and what moved since the last.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::{list, read_versioned};
use crate::harness::class::identity;
use crate::harness::class::results::{self, Change, Changes, Results, Status};
use crate::harness::os::files::write_whole;

/// The version of a file in `history/`.
const FORMAT: u32 = 1;

/// The folder `history/`: `1.json`, `2.json` and so on. A file there is never changed.
pub(crate) struct History {
    out: PathBuf,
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
    /// Whether tests count, as the first run with no stated weights chose.
    #[serde(default)]
    tests_count: Option<bool>,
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
            out: out.to_owned(),
            next: file(last + 1),
            last: read_versioned(&file(last), FORMAT)?,
        })
    }

    /// Fails if the last fest was of another assignment.
    pub fn refuse_another(&self, contract: &str) -> Result<()> {
        super::refuse_another(&self.out, self.option("contract"), contract)
    }

    /// What the last fest had for an option.
    pub fn option(&self, name: &str) -> Option<&String> {
        self.last.as_ref()?.options.get(name)
    }

    /// Whether tests count, if an earlier fest here has had to choose.
    pub fn tests_count(&self) -> Result<Option<bool>> {
        match &self.last {
            None => Ok(None),
            Some(last) if last.tests_count.is_some() => Ok(last.tests_count),
            Some(_) if self.option("stated-weights").is_some() => Ok(None),
            // An older version kept its choice only in the grades.
            Some(_) => Ok(self.last_results()?.and_then(|last| {
                let grade = last.teams.into_iter().find_map(|team| team.grade)?;
                Some(grade.suite_weight > 0.0)
            })),
        }
    }

    /// The results whose grades `--regrade` holds.
    pub fn to_hold(&self) -> Result<Results> {
        let out = self.out.display();
        let mut last = self.last_results()?.with_context(|| {
            format!("--regrade: {out} has no results.json, and so no grades to hold")
        })?;
        anyhow::ensure!(
            super::shards::is_sound(&last),
            "--regrade: results.json in {out} is damaged, so its grades cannot be held"
        );
        super::upgrade::upgrade(&mut last);
        Ok(last)
    }

    /// The results of the last fest, if they are here, as it stored them.
    pub fn last_results(&self) -> Result<Option<Results>> {
        read_versioned(&self.out.join("results.json"), results::FORMAT)
    }

    /// How `results` differ from the last fest, if there was one.
    pub fn changes(&self, results: &Results) -> Option<Changes> {
        let (before, after) = (self.last.as_ref()?, Entry::of(results));
        let (mut old, new) = (before.totals(), after.totals());
        if old.keys().any(|team| !new.contains_key(team)) {
            let names = self.names_now(results);
            let renamed = |(team, total)| (names.get(&team).cloned().unwrap_or(team), total);
            old = old.into_iter().map(renamed).collect();
        }
        Some(Changes {
            grades: differences(&old, &new),
            options: differences(&before.options, &after.options),
        })
    }

    /// What the teams of the last fest are called in `results`, as far as its own results tell.
    fn names_now(&self, results: &Results) -> BTreeMap<String, String> {
        let last = self.last_results().ok().flatten().unwrap_or_default();
        let pairs = identity::earlier(&last.teams, &results.teams).into_iter();
        let name = |results: &Results, team: usize| results.teams[team].name.clone();
        pairs
            .map(|(now, then)| (name(&last, then), name(results, now)))
            .collect()
    }

    /// Adds `results`, unless the grades and options are those of the last fest.
    pub fn record(self, results: &Results) -> Result<()> {
        let mut entry = Entry::of(results);
        let chosen = self.last.as_ref().and_then(|last| last.tests_count);
        entry.tests_count = entry.tests_count.or(chosen);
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
        let chosen = results.weights.filter(|weights| !weights.are_stated);
        Self {
            format: FORMAT,
            held_at: Timestamp::now().as_second(),
            options: results.options.clone(),
            grades: grades.collect(),
            tests_count: chosen.map(|weights| weights.suite > 0.0),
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
