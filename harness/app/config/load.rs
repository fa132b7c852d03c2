//! From `contract.toml` to an assignment. Every error has its place in the file.

use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::format::Format;
use super::json::Json;
use super::own::Own;
use super::selector::{Leniency, Selectors};
use super::settings::{self, Compare, Key, Rules, Settings, Version};
use super::text::{self, Text};
use super::xml::Xml;
use crate::games::{self, GAMES};
use crate::harness::assignment::score::checked_points;
use crate::harness::assignment::{Contract, Course, Grading, Layout, skip_rule};
use crate::harness::os::files::is_litter;
use crate::harness::os::{Launch, Limits};
use crate::harness::suite::Naming;
use crate::invalid::Flaw;
use crate::text::{alternatives, closest, printable_line};
use crate::xml::decode;

pub(crate) const FILE_NAME: &str = "contract.toml";
const FORMAT: u32 = 1;

/// Loads a `contract.toml`. The paths in it start from its folder.
pub(crate) fn load(file: &Path) -> anyhow::Result<Contract> {
    let shown = file.display().to_string();
    let bytes = fs::read(file).with_context(|| format!("cannot read {shown}"))?;
    let text = decode(&bytes).map_err(|invalid| anyhow!(invalid.in_file(&shown)))?;
    let folder = path::absolute(file)?
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default();
    contract(&text, &folder).map_err(|flaw| anyhow!(flaw.within(&text).in_file(&shown)))
}

fn contract(text: &str, folder: &Path) -> Result<Contract, Flaw> {
    if let Some(format) = parse::<Version>(text)?
        .format
        .filter(|format| *format.get_ref() != FORMAT)
    {
        return Err(
            flaw(&format, format!("this testfest reads format {FORMAT} only"))
                .hint("install a newer one"),
        );
    }
    let settings: Settings = parse(text)?;
    let mut contract = match &settings.extends {
        Some(game) => extending(game, &settings)?,
        None => of_its_own(&settings)?,
    };
    if let Some(name) = checked(&settings.name, file_name)? {
        contract.name = name;
    }
    let layout = layout(&settings.submission, folder)?;
    let defaults = contract.course;
    contract.course = Course {
        suite: checked(&settings.suite, |suite| existing_folder(folder, suite))?,
        reference: checked(&settings.reference, |line| command(folder, line))?,
        wrong_programs: checked(&settings.mutants, |name| {
            wrong_programs(&existing_folder(folder, name)?, &layout)
        })?
        .unwrap_or_default(),
        generator: checked(&settings.generator, |line| command(folder, line))?,
        naming: naming(&settings.submission)?.unwrap_or(defaults.naming),
        limits: Limits {
            time: checked(&settings.timeout, |&seconds| Limits::time_from(seconds))?
                .unwrap_or(defaults.limits.time),
            memory_mib: settings
                .memory
                .map_or(defaults.limits.memory_mib, u64::from),
        },
        build_time: checked(&settings.submission.build_timeout, |&seconds| {
            Limits::time_from(seconds)
        })?,
        stream: settings.stream,
        grading: grading(&settings.grading)?,
        layout,
        ..defaults
    };
    Ok(contract)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Flaw> {
    toml::from_str(text).map_err(|error| {
        let message = error
            .message()
            .trim()
            .replace("unknown field", "unknown key");
        let flaw = Flaw::at(
            error.span().map_or(0, |span| span.start),
            printable_line(&message),
        );
        // serde quotes the unknown word first, and then each that it would take.
        let mut quoted = message.split('`').skip(1).step_by(2);
        match quoted
            .next()
            .filter(|_| message.starts_with("unknown"))
            .and_then(|word| closest(word, quoted))
        {
            Some(meant) => flaw.hint(format!("did you mean `{meant}`?")),
            None => flaw,
        }
    })
}

fn extending(game: &Spanned<String>, settings: &Settings) -> Result<Contract, Flaw> {
    let why = "a built-in game compares answers in its own way, so this does not go with `extends`";
    refuse(&settings.compare, why)?;
    refuse(&settings.ignore, why)?;
    refuse(&settings.unordered, why)?;
    refuse(&settings.exact, why)?;
    let unknown = || {
        flaw(
            game,
            format!(
                "`extends` must be {}",
                alternatives(GAMES.iter().map(|game| game.name()))
            ),
        )
    };
    let mut contracts = [Contract::of(
        games::named(game.get_ref()).ok_or_else(unknown)?,
    )];
    for rule in settings.skip_rules.iter().flat_map(Spanned::get_ref) {
        skip_rule(&mut contracts, rule.get_ref()).map_err(|error| flaw(rule, error.to_string()))?;
    }
    let [mut contract] = contracts;
    // The same for every command, so that students run exactly what will grade them.
    contract.course.core_only = Some(
        settings
            .rules
            .as_ref()
            .is_none_or(|rules| *rules.get_ref() == Rules::Core),
    );
    Ok(contract)
}

fn of_its_own(settings: &Settings) -> Result<Contract, Flaw> {
    let why = "only a built-in game has named rules, so this needs `extends`";
    refuse(&settings.rules, why)?;
    refuse(&settings.skip_rules, why)?;
    let lacks = |key: &str| Flaw::at(0, format!("the key `{key}` is missing"));
    let name = settings
        .name
        .as_ref()
        .ok_or_else(|| lacks("name").hint("name the assignment, or give `extends`"))?;
    let compare = settings
        .compare
        .as_ref()
        .ok_or_else(|| lacks("compare").hint("write compare = \"json\", \"xml\" or \"text\""))?;
    let compare = *compare.get_ref();
    let words = |allowed: &'static [&'static str]| (compare == Compare::Text).then_some(allowed);
    let leniency = Leniency {
        ignore: selectors(&settings.ignore, words(&text::IGNORABLE))?,
        unordered: selectors(&settings.unordered, words(&text::UNORDERED))?,
    };
    let exact = settings
        .exact
        .as_ref()
        .is_some_and(|exact| *exact.get_ref());
    if compare != Compare::Text {
        refuse(&settings.exact, "`exact` is for compare = \"text\"")?;
    } else if exact {
        refuse(&settings.ignore, "`ignore` does not go with `exact`")?;
    }
    let (format, extension): (Box<dyn Format>, _) = match compare {
        Compare::Json => (Box::new(Json(leniency)), "json"),
        Compare::Xml => (Box::new(Xml(leniency)), "xml"),
        Compare::Text => (Box::new(Text { exact, leniency }), "txt"),
    };
    let name = name.get_ref().clone();
    let mut contract = Contract::new(Arc::new(Own { name, format }));
    contract.course.naming = Naming::for_extension(extension);
    Ok(contract)
}

/// Paths, or else some of `words`.
fn selectors(key: &Key<Vec<Spanned<String>>>, words: Option<&[&str]>) -> Result<Selectors, Flaw> {
    let check = |item: &Spanned<String>| match words {
        Some(words) if !words.contains(&item.get_ref().as_str()) => Err(flaw(
            item,
            format!("for text, this must be {}", alternatives(words)),
        )),
        _ if item.get_ref().is_empty() => Err(flaw(item, "an empty path names nothing")),
        _ => Ok(item.get_ref().clone()),
    };
    key.iter()
        .flat_map(Spanned::get_ref)
        .map(check)
        .collect::<Result<_, _>>()
        .map(Selectors)
}

fn layout(submission: &settings::Submission, folder: &Path) -> Result<Layout, Flaw> {
    let defaults = Layout::default();
    Ok(Layout {
        run: checked(&submission.run, file_name)?.unwrap_or(defaults.run),
        build: checked(&submission.build, file_name)?.unwrap_or(defaults.build),
        tests: checked(&submission.tests, file_name)?.unwrap_or(defaults.tests),
        subdir: checked(&submission.subdir, |subdir| {
            let stays_inside = Path::new(subdir)
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            ensure!(
                stays_inside && !subdir.is_empty(),
                "this must be a folder within a submission"
            );
            Ok(subdir.clone())
        })?,
        java_package: checked(&submission.java_package, |package| {
            let is_name = |name: &str| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            ensure!(
                package.is_empty() || package.split('.').all(is_name),
                "this is not the name of a Java package"
            );
            Ok(package.clone())
        })?,
        overlay: checked(&submission.overlay, |name| existing_folder(folder, name))?,
        builds_online: submission.build_network,
        max_files: submission.max_files.map_or(defaults.max_files, u32::from),
        max_mib: submission.max_size.map_or(defaults.max_mib, u32::from),
    })
}

fn naming(submission: &settings::Submission) -> Result<Option<Naming>, Flaw> {
    match (&submission.input, &submission.expected) {
        (None, None) => Ok(None),
        (Some(one), None) | (None, Some(one)) => {
            Err(flaw(one, "`input` and `expected` go together"))
        }
        (Some(input), Some(expected)) => {
            // Beside a pattern that is sure to be sound, a fault can only be the input's.
            checked(&submission.input, |input| {
                Naming::from_patterns(input, "\0*")
            })?;
            let naming = Naming::from_patterns(input.get_ref(), expected.get_ref());
            naming
                .map(Some)
                .map_err(|error| flaw(expected, error.to_string()))
        }
    }
}

fn grading(grading: &settings::Grading) -> Result<Grading, Flaw> {
    let points = |key: &Key<f64>| checked(key, |&points| checked_points(points));
    let defaults = Grading::default();
    Ok(Grading {
        program_weight: points(&grading.program)?.unwrap_or(defaults.program_weight),
        suite_weight: points(&grading.suite)?.unwrap_or(defaults.suite_weight),
        bonus_cap: points(&grading.bonus)?.unwrap_or(defaults.bonus_cap),
        max_tests: grading.max_tests.map_or(defaults.max_tests, usize::from),
    })
}

/// A program on its own runs in its own folder, as a submission does. Other commands run in `folder`.
fn command(folder: &Path, line: &str) -> anyhow::Result<Launch> {
    let program = folder.join(line);
    if program.is_file() {
        return Launch::checked(&[&program], program.parent());
    }
    Launch::from_line(line, Some(folder))
}

/// Each program in a folder, and the entry point of each folder in it.
fn wrong_programs(folder: &Path, layout: &Layout) -> anyhow::Result<Vec<(String, Launch)>> {
    let mut programs = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if !is_litter(&name) && name != "__pycache__" && !name.starts_with("README") {
            let program = if path.is_dir() {
                path.join(&layout.run)
            } else {
                path
            };
            programs.push((name, Launch::checked(&[&program], program.parent())?));
        }
    }
    ensure!(
        !programs.is_empty(),
        "{} holds no programs",
        folder.display()
    );
    programs.sort_by(|(a, _), (b, _)| natord::compare(a, b));
    Ok(programs)
}

fn existing_folder(folder: &Path, name: &str) -> anyhow::Result<PathBuf> {
    let path = folder.join(name);
    ensure!(path.is_dir(), "there is no folder {}", path.display());
    Ok(path)
}

fn file_name(name: &impl AsRef<str>) -> anyhow::Result<String> {
    let name = name.as_ref();
    let is_plain = Path::new(name).file_name().is_some_and(|last| last == name)
        && !name.contains(char::is_control);
    ensure!(is_plain, "this must be a plain name, with no `/`");
    Ok(name.to_owned())
}

/// What `check` makes of a key's value, if the key is given.
fn checked<T, U>(
    key: &Key<T>,
    check: impl FnOnce(&T) -> anyhow::Result<U>,
) -> Result<Option<U>, Flaw> {
    let placed =
        |key: &Spanned<T>| check(key.get_ref()).map_err(|error| flaw(key, format!("{error:#}")));
    key.as_ref().map(placed).transpose()
}

fn refuse<T>(key: &Key<T>, why: &str) -> Result<(), Flaw> {
    key.as_ref().map_or(Ok(()), |key| Err(flaw(key, why)))
}

fn flaw<T>(value: &Spanned<T>, cause: impl AsRef<str>) -> Flaw {
    Flaw::at(value.span().start, printable_line(cause.as_ref()))
}
