//! The students' `contract.toml`: the staff's, less its comments and whatever leads to their code.

use std::path::{self, Path, PathBuf};

use anyhow::Result;
use toml::{Table, Value};

use crate::harness::course::placed::TextFile;
use crate::harness::course::{Audience, Takes, file_named, settings};
use crate::harness::os::files::{MOST_OF_SETTINGS, real};
use crate::harness::os::is_installed;
use crate::harness::suite::Test;

const HEADING: &str = "# The students' copy, written by `testfest publish`.\n\
    # Check your work with: testfest check THIS-FOLDER --submission YOUR-FOLDER\n\n";

/// The keys of a file that has been loaded, and so is known to be sound.
pub(super) struct Settings {
    pub table: Table,
    /// Where its paths start. It is real.
    pub folder: PathBuf,
}

impl Settings {
    /// Those of a CONTRACT argument.
    pub fn named(contract: &str) -> Result<Self> {
        let Some(file) = file_named(contract) else {
            return Ok(Self {
                table: Table::from_iter([("extends".to_owned(), contract.into())]),
                folder: real(".".as_ref())?,
            });
        };
        Ok(Self {
            table: TextFile::read(&file, MOST_OF_SETTINGS)?.text.parse()?,
            folder: real(&path::absolute(&file)?.with_file_name(""))?,
        })
    }

    /// Has the keys name the staff's files where `moved` puts them.
    ///
    /// That is given a key, its kind and a path, which may be a word of a command.
    pub fn move_files(
        &mut self,
        mut moved: impl FnMut(&'static str, Takes, &str) -> Result<String>,
    ) -> Result<()> {
        let of_files = settings().filter(|it| it.takes.audience().is_some());
        let mut keys = Vec::from_iter(of_files.filter_map(|it| Some((it.key?, it.takes))));
        keys.push(("mutant", Takes::Command(Audience::Secret)));
        keys.sort_by_key(|(key, _)| *key);
        for (key, takes) in keys {
            let Some((table, key)) = holding(&mut self.table, key) else {
                continue;
            };
            for value in table.get_mut(key).into_iter().flat_map(texts) {
                *value = match takes {
                    Takes::Command(_) if !self.folder.join(&*value).is_file() => {
                        command(value, &self.folder, |word| moved(key, takes, word))?
                    }
                    _ => moved(key, takes, value)?,
                };
            }
        }
        Ok(())
    }

    /// The file of a copy with these tests in this folder, and a key for each file `made` for it.
    pub fn for_students(
        mut self,
        suite: Option<(&str, &Vec<Test>)>,
        made: impl Iterator<Item = (&'static str, &'static str)>,
        needs: &[String],
    ) -> Result<String> {
        let table = &mut self.table;
        let is_the_staffs =
            |takes: Takes| takes.audience().is_some_and(|to| to != Audience::Students);
        for key in settings().filter_map(|it| it.key.filter(|_| is_the_staffs(it.takes))) {
            holding(table, key).and_then(|(table, key)| table.remove(key));
        }
        table.remove("generate-mutants");
        if let Some(Value::Array(mutants)) = table.get_mut("mutant") {
            for mutant in mutants.iter_mut().filter_map(Value::as_table_mut) {
                mutant.retain(|key, _| matches!(key, "name" | "rule" | "as-if"));
            }
        }
        if let Some((folder, tests)) = suite {
            table.insert("suite".to_owned(), folder.into());
            if let Some(Value::Table(groups)) = table.get_mut("groups") {
                let holds = |group: &str, test: &Test| test.name.starts_with(&format!("{group}/"));
                groups.retain(|group, _| tests.iter().any(|test| holds(group, test)));
                // Weights mean nothing without the other groups, and may all be 0.
                for group in groups.iter_mut().filter_map(|it| it.1.as_table_mut()) {
                    group.remove("weight");
                }
            }
        }
        table.extend(made.map(|(key, file)| (key.to_owned(), file.into())));
        self.add_needs(needs);
        Ok(HEADING.to_owned() + &toml::to_string(&self.table)?)
    }

    /// Lets the staff's programs have these files when they are confined.
    pub fn add_needs(&mut self, paths: &[String]) {
        let mut all = match self.table.remove("needs") {
            Some(Value::Array(all)) => all,
            one => Vec::from_iter(one),
        };
        all.extend(paths.iter().map(|path| path.as_str().into()));
        (self.table).extend((!all.is_empty()).then(|| ("needs".to_owned(), all.into())));
    }

    /// Takes out the keys that name the class's records, which only a fest reads.
    pub fn drop_records(&mut self) {
        if let Some(Value::Table(grading)) = self.table.get_mut("grading") {
            grading.retain(|key, _| !matches!(key, "roster" | "column" | "adjustments"));
        }
    }
}

fn command(
    line: &str,
    top: &Path,
    mut moved: impl FnMut(&str) -> Result<String>,
) -> Result<String> {
    let given = shell_words::split(line).unwrap_or_default();
    let mut words = given.clone();
    for (index, word) in words.iter_mut().enumerate() {
        let (path, is_program) = (top.join(&*word), index == 0);
        let is_the_machines = is_program && (!word.contains('/') || is_installed(&path));
        if !is_the_machines && is_own(&path, top) {
            *word = moved(word)?;
            if is_program && !word.contains('/') {
                word.insert_str(0, "./");
            }
        }
    }
    // The line may be no command, but the name of a folder that is built.
    Ok(match words == given {
        true => line.to_owned(),
        false => shell_words::join(words),
    })
}

/// Whether there is such a file or folder, and it is not all that the staff have, as `.` is.
pub(super) fn is_own(path: &Path, top: &Path) -> bool {
    real(path).is_ok_and(|it| (it.is_file() || it.is_dir()) && !top.starts_with(it))
}

/// The table that a key such as `grading.roster` lies in, and its name there.
fn holding<'a, 'k>(top: &'a mut Table, key: &'k str) -> Option<(&'a mut Table, &'k str)> {
    match key.split_once('.') {
        Some((outer, key)) => Some((top.get_mut(outer)?.as_table_mut()?, key)),
        None => Some((top, key)),
    }
}

/// A key's one or more values. That of a `[[mutant]]` is its command.
fn texts(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(values) => values.iter_mut().flat_map(texts).collect(),
        Value::Table(mutant) => mutant.get_mut("command").map(texts).unwrap_or_default(),
        _ => Vec::new(),
    }
}
