//! Eliminate's `EliminationGameEngine`, `GameEntry` and `DiceSelection`, in Java.

mod project;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use include_dir::include_dir;

use self::project::Project;
use super::outline::Outline;
use crate::harness::language::adapter::{Adapter, Classes, Prepared, Report, Run, Source, Wishes};
use crate::harness::language::{Find, WORKSHOP};
use crate::text::joined;

pub(super) const ADAPTER: Adapter = Adapter {
    kind: "eliminate",
    extension: "java",
    lacks: &[],
    signs_of_a_program: &["void main"],
    code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/java/adapter/code"),
    has_a_class: |source| {
        let types = Outline::of(&source.text).types;
        CLASSES.iter().any(|(_, class)| types.contains(class))
    },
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
const NEEDS: &str =
    "Java classes need a JDK, 11 or later: install Debian's package default-jdk-headless";

/// A small JVM that starts quickly, prints nothing of its own and is the same everywhere.
const OPTIONS: [&str; 9] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Djava.awt.headless=true",
    // Up to JDK 17, else a short case would spend most of its time making classes for reflection.
    "-Dsun.reflect.inflationThreshold=1000",
];

fn prepare(
    classes: &Classes,
    wishes: Wishes<'_>,
    find: Find<'_>,
    run: Run<'_>,
) -> Result<Prepared> {
    let java = java_of_a_jdk(find).with_context(|| format!("there is no javac here. {NEEDS}"))?;
    let spares = SPARES.map(|(name, text)| Source {
        path: format!("{name}.java").into(),
        text: text.to_owned(),
    });
    let package = wishes.package.unwrap_or(DEFAULT_PACKAGE);
    let project = Project::new(&classes.sources, &spares, package);
    let used = stage(classes, &project)?;

    let jvm = |heap_mib: u64, words: &[&str]| {
        let options = OPTIONS.map(String::from).into_iter();
        let heap = [format!("-Xmx{heap_mib}m")];
        classes.launch(
            &java,
            options
                .chain(heap)
                .chain(words.iter().map(|&word| word.to_owned())),
        )
    };
    let bootstrap = [
        "-cp",
        &format!("{WORKSHOP}/classes"),
        &format!("{WORKSHOP}/Bootstrap.java"),
    ];
    let examined = run(jvm(512, &bootstrap))?;
    // The rest of the limit is for the JVM itself.
    let heap_mib = (wishes.memory_mib / 2).clamp(16, 1 << 14);
    let adapter = [
        "-cp",
        &format!("{WORKSHOP}/classes/adapter"),
        "testfest.Adapter",
    ];
    let mut prepared = Report::read(&examined, NEEDS)?.prepared(
        jvm(heap_mib, &adapter),
        &CLASSES.map(|(kind, _)| kind),
        "Java, compiling the classes,",
    );
    prepared.notes.extend(strays(&project, &used, package));
    prepared.flags.extend(rivals(&project, &used));
    Ok(prepared)
}

/// The `java` beside `javac`, since the first on the `PATH` may have no compiler.
fn java_of_a_jdk(find: Find<'_>) -> Option<PathBuf> {
    let beside = fs::canonicalize(find("javac")?)
        .ok()?
        .with_file_name("java");
    beside.is_file().then_some(beside).or_else(|| find("java"))
}

/// Gives the adapter the files to compile and a plan, which `Plan.java` reads. Returns the files.
fn stage(classes: &Classes, project: &Project<'_>) -> Result<BTreeSet<usize>> {
    let mut plan = String::new();
    let mut used = BTreeSet::new();
    let mut add = |name: &str, files: Vec<usize>| {
        plan += &format!("files {name}\t{}\n", joined(&files, " "));
        used.extend(files);
    };
    let mut names = String::new();
    for (kind, class) in CLASSES {
        let Some(file) = project.find(class, None) else {
            continue;
        };
        let name = project.outline(file).qualify(class, &project.home);
        names += &format!("class {class}\t{name}\n");
        if class == CLASSES[0].1 {
            // The engine's dice are scripted whether or not it mentions them.
            let dice = project.find(DICE, Some(file));
            add(
                kind,
                project.needed_by(&[[file].as_slice(), dice.as_slice()].concat()),
            );
            let spare = project.declaring(DICE).last();
            add(
                "spare",
                project.needed_by(&[[file].as_slice(), spare.as_slice()].concat()),
            );
        } else if project.is_own(file) {
            add(kind, project.needed_by(&[file]));
        }
    }
    for &file in &used {
        let source = project.source(file);
        let needs_package = project.outline(file).package.is_empty();
        // On the first line, so that line numbers stay true.
        let package = needs_package.then(|| format!("package {}; ", project.home));
        let text = package.unwrap_or_default() + &source.text;
        classes.write(&format!("sources/{file}"), &text)?;
        plan += &format!("name {file}\t{}\n", source.name());
    }
    classes.write("plan", &(plan + &names))?;
    Ok(used)
}

/// A note on each of the three classes that is not in the course's package.
fn strays(project: &Project<'_>, used: &BTreeSet<usize>, package: &str) -> Option<String> {
    let is_stray = |&&file: &&usize| {
        let outline = project.outline(file);
        let has_a_class = CLASSES
            .iter()
            .any(|(_, class)| outline.types.contains(class));
        project.is_own(file) && has_a_class && outline.package != package
    };
    let names: Vec<_> = used
        .iter()
        .filter(is_stray)
        .map(|&file| project.source(file).name())
        .collect();
    (!names.is_empty()).then(|| format!("`package {package};` should begin {}", names.join(", ")))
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
                flags.push(format!(
                    "{name} was taken from {}, but is also in {others}",
                    chosen.name()
                ));
            }
        }
    }
    flags
}
