//! The keys of `[groups.NAME]`.

use std::collections::BTreeSet;

use anyhow::ensure;
use toml::Spanned;

use super::keys::{self, Keys};
use super::placed::{checked, flaw};
use super::{Group, term_keys};
use crate::harness::os::Limits;
use crate::harness::record::scheme::{Declared, Scheme};
use crate::harness::suite::Suite;
use crate::invalid::Flaw;
use crate::text::closest;

/// The groups, each before those that lie within it.
pub(super) fn groups(
    settings: &Keys,
    suite: impl FnOnce() -> Option<Suite>,
) -> Result<Vec<Group>, Flaw> {
    if settings.groups.is_empty() {
        return Ok(Vec::new());
    }
    let folders = suite().map(|suite| folders(&suite));
    let group = |(name, keys): (&Spanned<String>, &keys::Group)| {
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
            args: term_keys::args(&keys.args)?,
            status: term_keys::status(&keys.status, settings)?,
            time: checked(&keys.timeout, |&seconds| Limits::time_from(seconds))?,
        })
    };
    settings.groups.iter().map(group).collect()
}

/// What each group is worth, and who may see it.
pub(super) fn scheme(settings: &Keys) -> Result<Scheme, Flaw> {
    let declared = |(name, keys): (&Spanned<String>, &keys::Group)| {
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
    let groups: Result<_, _> = settings.groups.iter().map(declared).collect();
    groups.map(Scheme)
}

/// Each folder of the suite with a test somewhere below it.
fn folders(suite: &Suite) -> BTreeSet<String> {
    let ways = suite.tests.iter().flat_map(|test| {
        let slashes = test.name.match_indices('/');
        slashes.map(|(end, _)| test.name[..end].to_owned())
    });
    ways.collect()
}
