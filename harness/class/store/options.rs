//! `options.json`: the options that a fest's folder remembers from one run to the next.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::files::read_versioned;
use super::history::History;
use crate::harness::course::{Choices, Course, Setting, Takes, settings};
use crate::harness::os::files::write_whole;
use crate::text::{closest, joined, printable_line, shell_line, snippet};

const FILE: &str = "options.json";
const FORMAT: u32 = 1;

/// Either takes the place of the other.
const RIVALS: [&str; 2] = ["core-only", "all-rules"];

/// It can change a grade, but hands out rights, and so holds only for the run that gives it.
const NEVER_KEPT: &str = "no-sandbox";

/// The options of this run, and those of earlier runs that it neither replaces nor forgets.
#[derive(Clone)]
pub(crate) struct Options {
    recalled: Vec<Kept>,
    given: Vec<Kept>,
    forgotten: Vec<String>,
    here: PathBuf,
    /// Whether the folder has a file of options. Version 0.1 wrote none.
    has_file: bool,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: u32,
    options: Vec<Kept>,
}

/// One option, as it was typed.
#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    name: String,
    value: String,
    /// Where its paths start.
    typed_in: PathBuf,
}

impl Options {
    /// Adds what `out` remembers to the options that are `given`, less the names to `forget`.
    pub fn recall(out: &Path, given: &Choices, forget: &[String]) -> Result<Self> {
        let here = env::current_dir().context("cannot find the working directory")?;
        let forgotten = forget.iter().map(|name| forgettable(name));
        let forgotten = forgotten.collect::<Result<Vec<_>>>()?;
        let path = out.join(FILE);
        let file = path.is_file().then(|| read_versioned(&path, FORMAT));
        let file: Option<File> = file.transpose()?.flatten();
        let has_file = file.is_some();
        let mut recalled = file.map(|file| file.options).unwrap_or_default();
        let is_replaced = |name: &str| match RIVALS.contains(&name) {
            true => RIVALS.iter().any(|rival| given.get(rival).is_some()),
            false => given.get(name).is_some(),
        };
        recalled.retain(|kept| !is_replaced(&kept.name) && !forgotten.contains(&kept.name));
        if let Some(kept) = recalled.iter().find(|kept| kept.setting().is_none()) {
            let (path, name) = (path.display(), snippet(&kept.name));
            bail!("{path} has --{name}, which is no option of this testfest: take it out");
        }
        let given = given.iter().map(|(setting, value)| {
            let name = setting.name().to_owned();
            let value = value.to_str().map(str::to_owned);
            Ok(Kept {
                value: value.with_context(|| format!("--{name}: this is not UTF-8"))?,
                name,
                typed_in: here.clone(),
            })
        });
        Ok(Self {
            given: given.collect::<Result<_>>()?,
            recalled,
            forgotten,
            here,
            has_file,
        })
    }

    /// All that hold for this run.
    pub fn choices(&self) -> Choices {
        let all = self.recalled.iter().chain(&self.given);
        all.fold(Choices::default(), |choices, kept| {
            choices.with(&kept.name, [kept.seen_from(&self.here)])
        })
    }

    /// The line that says what is remembered, if anything is.
    pub fn reminder(&self) -> Option<String> {
        let words = self.recalled.iter().flat_map(|kept| {
            let has_value = kept.setting().is_some_and(|it| it.takes != Takes::Switch);
            let value = has_value.then(|| kept.seen_from(&self.here));
            [format!("--{}", kept.name)].into_iter().chain(value)
        });
        let line = printable_line(&shell_line(words));
        (!line.is_empty()).then(|| format!("Remembered (--forget NAME drops one): {line}"))
    }

    /// Fails if the last fest had an option that is neither remembered, given nor forgotten.
    ///
    /// `now` has this run's settings in the form in which `history` has the last one's.
    pub fn refuse_a_loss(
        &self,
        history: &History,
        now: &BTreeMap<String, String>,
        course: &Course,
    ) -> Result<()> {
        let is_lost = |name: &&str| {
            let then = history.option(name);
            // The weights are recorded even at their defaults.
            let has_moved = then != now.get(*name)
                || *name == "suite-weight" && history.option("stated-weights").is_some();
            let is_stated = match *name {
                "suite-weight" | "program-weight" => course.grading.states_weights,
                _ if RIVALS.contains(name) => RIVALS.iter().any(|rival| course.states(rival)),
                NEVER_KEPT => now.contains_key(*name),
                _ => course.states(name),
            };
            then.is_some() && has_moved && !is_stated && !self.forgotten.iter().any(|it| it == name)
        };
        let unkept = names().filter(|name| !self.has_file || *name == NEVER_KEPT);
        let lost: Vec<_> = unkept.filter(is_lost).collect();
        ensure!(
            lost.is_empty(),
            "the last run in this folder had --{}, which the folder does not remember, so grades \
             could move: give the same again, or --forget {}",
            joined(&lost, " and --"),
            joined(&lost, " --forget ")
        );
        Ok(())
    }

    /// Has `out` remember them.
    pub fn keep(&self, out: &Path) -> Result<()> {
        let mut options = [&self.recalled[..], &self.given].concat();
        options.retain(|kept| kept.name != NEVER_KEPT);
        let file = File {
            format: FORMAT,
            options,
        };
        write_whole(&out.join(FILE), serde_json::to_string_pretty(&file)? + "\n")
    }
}

impl Kept {
    fn setting(&self) -> Option<&'static Setting> {
        settings().find(|it| it.flag.is_some() && it.name() == self.name)
    }

    /// The value that names the same files from the folder `here`.
    fn seen_from(&self, here: &Path) -> String {
        let in_full = |word: &str| self.typed_in.join(word).display().to_string();
        let if_a_file = |word: String| match self.typed_in.join(&word).is_file() {
            true => in_full(&word),
            false => word,
        };
        match self.setting().map(|setting| setting.takes) {
            _ if self.typed_in == here => self.value.clone(),
            Some(Takes::Path(_)) => in_full(&self.value),
            Some(Takes::Command(_)) => match shell_words::split(&self.value) {
                Ok(words) => shell_words::join(words.into_iter().map(if_a_file)),
                Err(_) => in_full(&self.value),
            },
            _ => self.value.clone(),
        }
    }
}

/// Of every option that can change a grade.
fn names() -> impl Iterator<Item = &'static str> {
    settings().filter_map(|setting| Some(setting.flag.as_ref()?.name))
}

fn forgettable(given: &str) -> Result<String> {
    let name = given.trim_start_matches('-');
    if names().any(|known| known == name) {
        return Ok(name.to_owned());
    }
    let hint = match closest(name, names()) {
        Some(meant) => format!("did you mean {meant}?"),
        None => format!("give one of {}", joined(names(), ", ")),
    };
    bail!(
        "--forget: no option is called \"{}\": {hint}",
        snippet(name)
    )
}
