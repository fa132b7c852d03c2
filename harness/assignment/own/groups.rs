//! The keys of `[groups.NAME]`.

use std::collections::BTreeSet;

use anyhow::ensure;
use toml::Spanned;

use super::keys::{checked, flaw};
use super::settings::{self, Settings};
use super::terms;
use crate::harness::assignment::scheme::{Declared, Scheme};
use crate::harness::assignment::{Contract, Group};
use crate::harness::os::Limits;
use crate::invalid::Flaw;
use crate::text::closest;

/// The groups, each before those that lie within it.
pub(super) fn groups(settings: &Settings, contract: &Contract) -> Result<Vec<Group>, Flaw> {
    if settings.groups.is_empty() {
        return Ok(Vec::new());
    }
    let folders = folders(contract);
    let group = |(name, keys): (&Spanned<String>, &settings::Group)| {
        let folder = name.get_ref();
        if let Some(folders) = folders.as_ref().filter(|all| !all.contains(folder)) {
            let flaw = flaw(
                name,
                format!("the suite has no tests in a folder `{folder}`"),
            );
            return Err(match closest(folder, folders.iter().map(String::as_str)) {
                Some(meant) => flaw.hint(format!("did you mean `{meant}`?")),
                None => flaw,
            });
        }
        Ok(Group {
            folder: folder.clone(),
            args: terms::args(&keys.args)?,
            status: terms::status(&keys.status, settings)?,
            time: checked(&keys.timeout, |&seconds| Limits::time_from(seconds))?,
        })
    };
    settings.groups.iter().map(group).collect()
}

/// What each group is worth, and who may see it.
pub(super) fn scheme(settings: &Settings) -> Result<Scheme, Flaw> {
    let declared = |(name, keys): (&Spanned<String>, &settings::Group)| {
        let weight = checked(&keys.weight, |&weight| {
            ensure!(
                (0.0..=1e6).contains(&weight),
                "a weight is a number from 0 to 1000000"
            );
            Ok(weight.abs())
        });
        Ok(Declared {
            folder: name.get_ref().clone(),
            weight: weight?,
            all_or_nothing: keys.all_or_nothing,
            visibility: keys.visibility,
        })
    };
    Ok(Scheme(
        settings
            .groups
            .iter()
            .map(declared)
            .collect::<Result<_, Flaw>>()?,
    ))
}

/// Each folder of the suite with a test somewhere below it, if the contract names a suite.
fn folders(contract: &Contract) -> Option<BTreeSet<String>> {
    let tests = contract.suite().ok()?.tests;
    let ways = tests.iter().flat_map(|test| {
        let slashes = test.name.match_indices('/');
        slashes.map(|(end, _)| test.name[..end].to_owned())
    });
    Some(ways.collect())
}
