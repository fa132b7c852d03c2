//! From `contract.toml` to a contract. Each family of keys has its own file.

use std::fs;
use std::path::{self, Path};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;

use super::extends::extending;
use super::grading::grading;
use super::groups::{groups, scheme};
use super::inputs::Inputs;
use super::keys::{checked, existing_folder, file_name, flaw, is_set};
use super::own::Own;
use super::recorded::Recorded;
use super::rules::{self, Declared};
use super::settings::{Settings, Version};
use super::staff::{command, wrong_programs};
use super::submission::{layout, naming};
use super::{answers, terms};
use crate::harness::assignment::{Contract, Course};
use crate::harness::os::Limits;
use crate::harness::suite::Naming;
use crate::invalid::Flaw;
use crate::text::{closest, printable_line};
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
    if let Some(format) = parse_toml::<Version>(text)?
        .format
        .filter(|format| *format.get_ref() != FORMAT)
    {
        return Err(
            flaw(&format, format!("this testfest reads format {FORMAT} only"))
                .hint("install a newer one"),
        );
    }
    let settings: Settings = parse_toml(text)?;
    let mut contract = match &settings.extends {
        Some(game) => extending(game, &settings)?,
        None => of_its_own(&settings)?,
    };
    rules::choose(&settings, &mut contract)?;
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
        recipes: rules::recipes(&settings, &contract.rulebook.mistakes(), folder)?,
        recording: checked(&settings.recorded, |file| {
            Ok(Arc::new(Recorded::read(&folder.join(file))?) as _)
        })?,
        generator: checked(&settings.generator, |line| command(folder, line))?,
        validator: checked(&settings.validator, |line| command(folder, line))?,
        checker: answers::checker(&settings, folder)?,
        naming: naming(&settings.submission)?.unwrap_or(defaults.naming),
        limits: Limits {
            time: checked(&settings.timeout, |&seconds| Limits::time_from(seconds))?
                .unwrap_or(defaults.limits.time),
            memory_mib: settings
                .memory
                .map_or(defaults.limits.memory_mib, u64::from),
            ..defaults.limits
        },
        build_time: checked(&settings.submission.build_timeout, |&seconds| {
            Limits::time_from(seconds)
        })?,
        stream: is_set(&settings.stream),
        grading: grading(&settings.grading)?,
        layout,
        ..defaults
    };
    rules::refuse_twins(&settings, &contract.course)?;
    terms::apply(&settings, folder, &mut contract.course)?;
    contract.course.scheme = scheme(&settings)?;
    contract.course.groups = groups(&settings, &contract)?;
    Ok(contract)
}

/// Reads a file of TOML. A key that is misspelt gets a hint.
pub(crate) fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, Flaw> {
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

fn of_its_own(settings: &Settings) -> Result<Contract, Flaw> {
    let name = settings.name.as_ref().ok_or_else(|| {
        Flaw::at(0, "the key `name` is missing").hint("name the assignment, or give `extends`")
    })?;
    let compare = answers::compare(settings)?;
    let inputs = Inputs::of(settings, compare)?;
    let mut contract = Contract::new(Arc::new(Own {
        name: name.get_ref().clone(),
        declared: Declared::of(settings, name.get_ref())?,
        inputs,
        format: answers::format(settings, compare)?,
        spelling: answers::spelling(settings, compare, inputs)?,
        has_checker: settings.checker.is_some(),
    }));
    let extensions = [inputs.format.extension(), compare.extension()];
    contract.course.naming = Naming::for_extensions(extensions);
    contract.course.limits.output = inputs.sizes.answer;
    Ok(contract)
}
