//! The manual's page on `contract.toml` is held to the keys that the code reads.

use std::collections::BTreeSet;

use super::keys::Keys;
use super::{Course, plain, settings};
use crate::harness::os::Launch;

const TABLES: [(&str, &str); 6] = [
    ("", ""),
    ("[submission]", "submission."),
    ("[grading]", "grading."),
    ("[groups.NAME]", "groups."),
    ("[[rule]]", "rule."),
    ("[[mutant]]", "mutant."),
];

/// The keys that serde would have taken in place of an unknown one, and those of the table.
fn keys_in_the_code() -> BTreeSet<String> {
    let mut keys = BTreeSet::from_iter(settings().filter_map(|it| Some(it.key?.to_owned())));
    for (header, prefix) in TABLES {
        let error = toml::from_str::<Keys>(&format!("{header}\nunknown = 1"))
            .err()
            .unwrap();
        let names = error.message().split('`').skip(3).step_by(2);
        keys.extend(names.map(|name| format!("{prefix}{name}")));
    }
    keys.retain(|key| {
        TABLES
            .iter()
            .all(|(_, prefix)| *prefix != format!("{key}."))
    });
    keys
}

#[test]
fn the_manual_has_each_key_once() {
    let mut prefix = "";
    let mut listed = Vec::new();
    for line in include_str!("../../docs/contract.md").lines() {
        let quoted = line.split('`').nth(1).unwrap_or_default();
        if line.starts_with("## ") {
            let table = TABLES.iter().find(|(header, _)| *header == quoted);
            prefix = table.unwrap().1;
        } else if line.starts_with("| `") {
            listed.push(format!("{prefix}{quoted}"));
        }
    }
    listed.sort();
    assert_eq!(listed, Vec::from_iter(keys_in_the_code()));
}

#[test]
fn an_installed_program_brings_none_of_its_neighbours() {
    let cat = Launch::from_line("cat", Some(tempfile::tempdir().unwrap().path())).unwrap();
    assert_eq!(Course::default().own_files(&cat), [plain(&cat.program)]);
}
