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
        let top = self.folder.clone();
        for (key, takes, value) in self.files() {
            *value = match takes {
                Takes::Command(_) if !top.join(&*value).is_file() => {
                    command(value, &top, |word| moved(key, takes, word))?
                }
                _ => moved(key, takes, value)?,
            };
        }
        Ok(())
    }

    /// Each value that names a file or a program of the staff's, with its key.
    fn files(&mut self) -> Vec<(&'static str, Takes, &mut String)> {
        let mut files = Vec::new();
        for (outer, value) in &mut self.table {
            match (outer.as_str(), value) {
                ("mutant", Value::Array(mutants)) => {
                    let commands = mutants.iter_mut().filter_map(|it| it.get_mut("command"));
                    let takes = Takes::Command(Audience::Secret);
                    files.extend(commands.filter_map(|it| Some(("command", takes, text(it)?))));
                }
                (key, Value::Array(values)) => {
                    files.extend(values.iter_mut().filter_map(|it| naming_a_file(key, it)));
                }
                (outer, Value::Table(inner)) => {
                    let named = |(key, value)| naming_a_file(&format!("{outer}.{key}"), value);
                    files.extend(inner.iter_mut().filter_map(named));
                }
                (key, value) => files.extend(naming_a_file(key, value)),
            }
        }
        files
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
            match key.split_once('.') {
                Some((outer, key)) => table
                    .get_mut(outer)
                    .and_then(|it| it.as_table_mut()?.remove(key)),
                None => table.remove(key),
            };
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

fn naming_a_file<'a>(
    key: &str,
    value: &'a mut Value,
) -> Option<(&'static str, Takes, &'a mut String)> {
    let setting = settings().find(|it| it.key == Some(key) && it.takes.audience().is_some())?;
    let key = setting.key?.rsplit('.').next()?;
    Some((key, setting.takes, text(value)?))
}

fn text(value: &mut Value) -> Option<&mut String> {
    match value {
        Value::String(text) => Some(text),
        _ => None,
    }
}
