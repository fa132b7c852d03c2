//! The settings of `[submission]`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::keys;
use super::placed::{checked, file_name, flaw};
use super::setting::{Audience, Given, Setting, Takes, Topic};
use crate::harness::os::files::is_below;
use crate::harness::suite::Naming;
use crate::invalid::Flaw;
use crate::text::{joined, shell_line};

/// What a submission holds.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The file name of the entry point.
    pub run: String,
    /// The file name of the optional build script. `Makefile` is run by `make`.
    pub build: String,
    /// The name of the folder of tests.
    pub tests: String,
    /// The folder that holds these, where a submission may have several.
    pub subdir: Option<String>,
    /// The package of the classes, where Java classes are handed in.
    pub java_package: Option<String>,
    /// A folder of the staff's files, which are laid over the working directory.
    pub overlay: Option<PathBuf>,
    /// For the compiler of what the kit builds itself.
    pub flags: Vec<String>,
    /// The functions, methods and modules that a program may not use.
    pub forbid: Vec<String>,
    /// Whether the build script may reach the network.
    pub builds_online: bool,
    /// How many files and folders are collected at most.
    pub max_files: u32,
    /// How much is collected at most.
    pub max_mib: u32,
}

impl Layout {
    /// Whether the overlay replaces what a working directory has at this path.
    pub fn overlays(&self, path: &Path) -> bool {
        self.overlay.iter().any(|it| it.join(path).exists())
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            run: "xrun".to_owned(),
            build: "xbuild".to_owned(),
            tests: "Tests".to_owned(),
            subdir: None,
            java_package: None,
            overlay: None,
            flags: Vec::new(),
            forbid: Vec::new(),
            builds_online: false,
            max_files: 20_000,
            max_mib: 256,
        }
    }
}

pub(super) fn settings() -> Vec<Setting> {
    let name = |set| Setting::of(Takes::Text, |given| file_name(&given.text()?), set);
    vec![
        name(|course, name| course.layout.run = name).key("submission.run"),
        name(|course, name| course.layout.build = name).key("submission.build"),
        name(|course, name| course.layout.tests = name).key("submission.tests"),
        Setting::of(Takes::Text, subdir, |course, it| {
            course.layout.subdir = Some(it)
        })
        .key("submission.subdir")
        .flag(Topic::Submission, "subdir", "NAME")
        .help("The folder of a submission to work in, if it has several")
        .recorded(|course| shell_line(&course.layout.subdir)),
        Setting::seconds(|course, time| course.build_time = Some(time))
            .key("submission.build-timeout")
            .flag(Topic::Submission, "build-timeout", "SECONDS")
            .help("Time limit for a submission's build [default: 120]")
            .recorded(|course| joined(course.build_time.map(|time| time.as_secs_f64()), "")),
        Setting::switch(|course, is_on| course.layout.builds_online = is_on)
            .key("submission.build-network"),
        Setting::of(Takes::Text, java_package, |course, package| {
            course.layout.java_package = Some(package)
        })
        .key("submission.java-package"),
        Setting::new(Takes::Path(Audience::Students), |course, given| {
            course.layout.overlay = Some(given.existing_folder()?);
            Ok(())
        })
        .key("submission.overlay"),
        Setting::of(Takes::Text, words, |course, words| {
            course.layout.flags.extend(words)
        })
        .key("submission.flags")
        .repeated(),
        Setting::of(Takes::Text, forbidden, |course, name| {
            course.layout.forbid.push(name)
        })
        .key("submission.forbid")
        .repeated(),
        Setting::count(|course, count| course.layout.max_files = count).key("submission.max-files"),
        Setting::count(|course, mib| course.layout.max_mib = mib).key("submission.max-size"),
    ]
}

fn subdir(given: Given<'_>) -> Result<String> {
    let subdir = given.text()?;
    let is_plain = is_below(subdir.as_ref()) && !subdir.is_empty();
    ensure!(is_plain, "this must be a folder within a submission");
    Ok(subdir.to_owned())
}

fn java_package(given: Given<'_>) -> Result<String> {
    let package = given.text()?;
    let is_name = package.is_empty() || is_dotted_name(package, "_");
    ensure!(is_name, "this is not the name of a Java package");
    Ok(package.to_owned())
}

fn words(given: Given<'_>) -> Result<Vec<String>> {
    Ok(shell_words::split(given.text()?)?)
}

fn forbidden(given: Given<'_>) -> Result<String> {
    let name = given.text()?.trim().trim_end_matches("()");
    let name = name.trim_matches(['.', '!', '<', '>']);
    ensure!(
        is_dotted_name(name, "_?/"),
        "this must be one name, such as \"sort\" or \"math.sqrt\"; give several as a list"
    );
    Ok(name.to_owned())
}

/// Whether it is words of letters, digits and these `signs`, with a dot between each two.
fn is_dotted_name(name: &str, signs: &str) -> bool {
    let fits = |c: char| c.is_alphanumeric() || signs.contains(c);
    name.split('.')
        .all(|word| !word.is_empty() && word.chars().all(fits))
}

pub(super) fn naming(submission: &keys::Submission) -> Result<Option<Naming>, Flaw> {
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
