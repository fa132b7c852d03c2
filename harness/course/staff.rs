//! The settings that name the staff's tests and programs.

use std::iter;
use std::path::{self, Path};
use std::sync::Arc;

use anyhow::ensure;

use super::Layout;
use super::recorded::Recorded;
use super::setting::Audience::{Secret, Staff, Students};
use super::setting::{Setting, Takes, Topic, yes_if};
use crate::harness::language::Language;
use crate::harness::os::Launch;
use crate::harness::os::files::{is_litter, read_regular};
use crate::harness::workdir::tree::entries;
use crate::text::shell_line;

pub(super) fn settings() -> Vec<Setting> {
    vec![
        Setting::new(Takes::Path(Secret), |course, given| {
            let replaced = course.suite.replace(given.existing_folder()?);
            course.walls.private.extend(replaced);
            Ok(())
        })
        .key("suite")
        .flag(Topic::Suite, "suite", "DIR")
        .help("Use the tests in this folder instead of the contract's own")
        .recorded(|course| shell_line(&course.suite)),
        Setting::new(Takes::Command(Secret), |course, given| {
            let folder = given.folder.unwrap_or(".".as_ref());
            let source = source(&folder.join(given.text()?))?;
            course.reference = Some(source.map_or_else(|| given.command(), Ok)?);
            Ok(())
        })
        .key("reference")
        .flag(Topic::Rules, "reference", "PROGRAM")
        .help("Take right answers from the staff's solution")
        .recorded(|course| {
            shell_line(course.reference.iter().flat_map(|launch| {
                iter::once(launch.program.as_os_str()).chain(launch.args.iter().map(|arg| &**arg))
            }))
        }),
        Setting::new(Takes::Path(Secret), |course, given| {
            course.wrong_programs = wrong_programs(&given.existing_folder()?, &course.layout)?;
            Ok(())
        })
        .key("mutants"),
        Setting::switch(|course, is_on| course.generates_mutants = is_on)
            .key("generate-mutants")
            .recorded(|course| yes_if(course.generates_mutants)),
        Setting::new(Takes::Path(Staff), |course, given| {
            course.recording = Some(Arc::new(Recorded::read(&given.path())?));
            Ok(())
        })
        .key("recorded"),
        Setting::new(Takes::Path(Secret), |course, given| {
            let path = given.path();
            ensure!(path.is_file(), "there is no file {}", path.display());
            course.bugs_file = Some(path);
            Ok(())
        })
        .key("bugs"),
        Setting::command(Secret, |course, it| course.generator = Some(it)).key("generator"),
        Setting::command(Staff, |course, it| course.validator = Some(it)).key("validator"),
        Setting::command(Students, |course, it| course.checker = Some(it)).key("checker"),
        Setting::command(Students, |course, it| course.terms.driver = Some(it)).key("driver"),
    ]
}

/// A program on its own runs in its own folder, as a submission does. Other commands run in `folder`.
pub(super) fn command(folder: &Path, line: &str) -> anyhow::Result<Launch> {
    let program = folder.join(line);
    if program.is_file() {
        return Launch::checked(&[&program], program.parent());
    }
    Launch::from_line(line, Some(folder))
}

/// The file or folder that a launch stands for, if that has to be built as a submission is.
pub(crate) fn source_of(launch: &Launch) -> Option<&Path> {
    let path = &*launch.program;
    let says_what_runs_it =
        || read_regular(path, 3).is_ok_and(|it| it.starts_with(b"#!") && it != b"#![");
    let is_script = || says_what_runs_it() && Launch::checked(&[path], None).is_ok();
    let is_code = || path.is_file() && Language::of(path).is_some() && !is_script();
    (launch.args.is_empty() && (path.is_dir() || is_code())).then_some(path)
}

/// What stands for `path` until it is built, if it needs building.
pub(super) fn source(path: &Path) -> anyhow::Result<Option<Launch>> {
    let program = path::absolute(path)?;
    let launch = Launch {
        directory: program.parent().map(Path::to_owned),
        program,
        ..Launch::default()
    };
    Ok(source_of(&launch).is_some().then_some(launch))
}

/// Each program, source file and folder in a folder.
fn wrong_programs(folder: &Path, layout: &Layout) -> anyhow::Result<Vec<(String, Launch)>> {
    let mut programs = Vec::new();
    for name in entries(folder)? {
        let (path, name) = (folder.join(&name), name.display().to_string());
        if !is_litter(&name) && name != "__pycache__" && !name.starts_with("README") {
            let run = path.join(&layout.run);
            let is_ready = run.is_file() && !path.join(&layout.build).exists();
            let program = if is_ready { run } else { path };
            let as_it_is = || Launch::checked(&[&program], program.parent());
            programs.push((name, source(&program)?.map_or_else(as_it_is, Ok)?));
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
