//! Eliminate's `EliminationGameEngine`, `GameEntry` and `DiceSelection`, in Java.

mod project;

use std::collections::BTreeSet;

use anyhow::Result;
use include_dir::Dir;

use self::project::Project;
use super::Plan;
use crate::harness::language::adapter::{Adapter, Prepared, Source};
use crate::harness::language::java::outline::Outline;
use crate::harness::language::protocol::Site;
use crate::text::joined;

pub(crate) const ADAPTER: Adapter = Adapter {
    kind: "eliminate",
    extension: "java",
    lacks: &[],
    signs_of_a_program: &["void main"],
    code: Dir::new("", &[]),
    has_a_class: |source| has_a_class(&Outline::of(&source.text)),
    prepare,
};

const DICE: &str = "DiceSelection";
/// Each kind of input, and the class that answers it.
const CLASSES: [(&str, &str); 3] = [
    ("eliminate", "EliminationGameEngine"),
    ("entry", "GameEntry"),
    ("dice", DICE),
];
/// What we compile in the place of a class that a submission lacks.
const SPARES: [(&str, &str); 2] = [
    (DICE, include_str!("spares/DiceSelection.java")),
    (
        "InvalidSelectionException",
        include_str!("spares/InvalidSelectionException.java"),
    ),
];
const DEFAULT_PACKAGE: &str = "week12";

fn has_a_class(outline: &Outline<'_>) -> bool {
    CLASSES.iter().any(|it| outline.types.contains(&it.1))
}

fn prepare(site: &mut Site<'_>, package: Option<&str>) -> Result<Prepared> {
    let sources = site.read_sources()?;
    let spares = SPARES.map(|(name, text)| Source {
        path: format!("{name}.java").into(),
        text: text.to_owned(),
    });
    let package = package.unwrap_or(DEFAULT_PACKAGE);
    let project = Project::new(&sources, &spares, package);
    let mut plan = Plan::default();
    let used = stage(site, &project, &mut plan)?;
    let (report, launch) = plan.examine(site, "eliminate")?;
    let mut prepared = report.prepared(launch, &CLASSES.map(|(kind, _)| kind));
    site.notes.extend(strays(&project, &used, package));
    prepared.flags.extend(rivals(&project, &used));
    Ok(prepared)
}

/// Adds to the plan what each kind of input needs, and gives all those files.
fn stage(site: &Site<'_>, project: &Project<'_>, plan: &mut Plan) -> Result<BTreeSet<usize>> {
    let mut used = BTreeSet::new();
    for (kind, class) in CLASSES {
        let Some(file) = project.find(class, None) else {
            continue;
        };
        let name = project.outline(file).qualify(class, &project.home);
        plan.add(&format!("class {class}"), [name]);
        let mut add = |name: &str, dice: Option<usize>| {
            let files = project.needed_by([file].into_iter().chain(dice));
            plan.add(&format!("files {name}"), &files);
            used.extend(files);
        };
        if class == CLASSES[0].1 {
            // The engine's dice are scripted whether or not it mentions them.
            add(kind, project.find(DICE, Some(file)));
            add("spare", project.declaring(DICE).last());
        } else if project.is_own(file) {
            add(kind, None);
        }
    }
    for &file in &used {
        let source = project.source(file);
        let needs_package = project.outline(file).package.is_empty();
        // On the first line, so that line numbers stay true.
        let package = needs_package.then(|| format!("package {}; ", project.home));
        let text = package.unwrap_or_default() + &source.text;
        plan.stage(site, file, source, &text)?;
    }
    Ok(used)
}

/// A note on each of the three classes that is not in the course's package.
fn strays(project: &Project<'_>, used: &BTreeSet<usize>, package: &str) -> Option<String> {
    let is_stray = |&&file: &&usize| {
        let outline = project.outline(file);
        project.is_own(file) && has_a_class(outline) && outline.package != package
    };
    let strays = used.iter().filter(is_stray);
    let names = joined(strays.map(|&file| project.source(file).name()), ", ");
    (!names.is_empty()).then(|| format!("`package {package};` should begin {names}"))
}

/// A flag for each class that was compiled from one of several files that differ.
fn rivals(project: &Project<'_>, used: &BTreeSet<usize>) -> Vec<String> {
    let mut flags = Vec::new();
    for &file in used.iter().filter(|&&file| project.is_own(file)) {
        let (chosen, outline) = (project.source(file), project.outline(file));
        for name in &outline.types {
            let package = |file| project.outline(file).package_or(&project.home);
            let is_rival = |&other: &usize| {
                project.is_own(other)
                    && package(other) == package(file)
                    && project.source(other).text != chosen.text
            };
            let others = project.declaring(name).filter(is_rival);
            let others = joined(others.map(|other| project.source(other).name()), ", ");
            if !others.is_empty() {
                let path = chosen.name();
                flags.push(format!(
                    "{name} was taken from {path}, but is also in {others}"
                ));
            }
        }
    }
    flags
}
