//! The keys of `[submission]`.

use std::path::{Component, Path};

use anyhow::ensure;

use super::keys::{checked, existing_folder, file_name, flaw};
use super::settings;
use crate::harness::assignment::Layout;
use crate::harness::suite::Naming;
use crate::invalid::Flaw;

pub(super) fn layout(submission: &settings::Submission, folder: &Path) -> Result<Layout, Flaw> {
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

pub(super) fn naming(submission: &settings::Submission) -> Result<Option<Naming>, Flaw> {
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
