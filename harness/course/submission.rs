//! The settings of `[submission]`.

use std::path::{Component, Path, PathBuf};

use anyhow::ensure;

use super::keys;
use super::placed::{checked, file_name, flaw};
use super::setting::{Audience, Setting, Takes, Topic};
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

pub(super) static SETTINGS: &[Setting] = &[
    Setting::new(Takes::Text, |course, given| {
        course.layout.run = file_name(&given.text()?)?;
        Ok(())
    })
    .key("submission.run"),
    Setting::new(Takes::Text, |course, given| {
        course.layout.build = file_name(&given.text()?)?;
        Ok(())
    })
    .key("submission.build"),
    Setting::new(Takes::Text, |course, given| {
        course.layout.tests = file_name(&given.text()?)?;
        Ok(())
    })
    .key("submission.tests"),
    Setting::new(Takes::Text, |course, given| {
        let subdir = given.text()?;
        let mut parts = Path::new(subdir).components();
        let stays_inside = parts.all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            stays_inside && !subdir.is_empty(),
            "this must be a folder within a submission"
        );
        course.layout.subdir = Some(subdir.to_owned());
        Ok(())
    })
    .key("submission.subdir")
    .flag(
        Topic::Submission,
        ["subdir", "NAME"],
        "The folder of a submission to work in, if it has several",
    )
    .recorded(|course| shell_line(&course.layout.subdir)),
    Setting::new(Takes::Number, |course, given| {
        course.build_time = Some(given.seconds()?);
        Ok(())
    })
    .key("submission.build-timeout")
    .flag(
        Topic::Submission,
        ["build-timeout", "SECONDS"],
        "Time limit for a submission's build [default: 120]",
    )
    .recorded(|course| joined(course.build_time.map(|time| time.as_secs_f64()), "")),
    Setting::new(Takes::Switch, |course, given| {
        course.layout.builds_online = given.is_on();
        Ok(())
    })
    .key("submission.build-network"),
    Setting::new(Takes::Text, |course, given| {
        let package = given.text()?;
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        ensure!(
            package.is_empty() || package.split('.').all(is_name),
            "this is not the name of a Java package"
        );
        course.layout.java_package = Some(package.to_owned());
        Ok(())
    })
    .key("submission.java-package"),
    Setting::new(Takes::Path(Audience::Students), |course, given| {
        course.layout.overlay = Some(given.existing_folder()?);
        Ok(())
    })
    .key("submission.overlay"),
    Setting::new(Takes::Text, |course, given| {
        course
            .layout
            .flags
            .extend(shell_words::split(given.text()?)?);
        Ok(())
    })
    .key("submission.flags")
    .repeated(),
    Setting::new(Takes::Text, |course, given| {
        let name = given
            .text()?
            .trim()
            .trim_end_matches("()")
            .trim_matches(['.', '!', '<', '>']);
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .chars()
                    .all(|c| c.is_alphanumeric() || "_?/".contains(c))
        };
        ensure!(
            name.split('.').all(is_word),
            "this must be one name, such as \"sort\" or \"math.sqrt\"; give several as a list"
        );
        course.layout.forbid.push(name.to_owned());
        Ok(())
    })
    .key("submission.forbid")
    .repeated(),
    Setting::new(Takes::Number, |course, given| {
        course.layout.max_files = given.count()?;
        Ok(())
    })
    .key("submission.max-files"),
    Setting::new(Takes::Number, |course, given| {
        course.layout.max_mib = given.count()?;
        Ok(())
    })
    .key("submission.max-size"),
];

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
