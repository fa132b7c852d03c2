//! No fixture is shipped that `cargo test --test conformance` does not run.

use std::collections::BTreeSet;

use walkdir::WalkDir;

use crate::expect;

// The target itself, and so its very list of trials.
#[path = "../../harness/conformance.rs"]
mod conformance;

pub use self::conformance::main;

fn listed(options: &[&str]) -> BTreeSet<String> {
    let list = expect("references", options, &[], 0, &[]);
    let names = list.lines().filter_map(|line| line.strip_suffix(": test"));
    names.map(str::to_owned).collect()
}

pub fn every_file_under_fixtures_is_in_a_trial_that_is_not_ignored() {
    let run = &listed(&["--list"]) - &listed(&["--list", "--ignored"]);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/");
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let mut files: BTreeSet<_> = entries
        .filter(|entry| !entry.file_type().is_dir())
        .map(|entry| entry.path().to_str().unwrap()[folder.len()..].to_owned())
        .collect();
    assert!(files.remove("README.md"));
    for name in run {
        files.remove(&format!("{name}.in.xml"));
        files.remove(&format!("{name}.ex.xml"));
    }
    assert!(files.is_empty(), "no trial runs {files:#?}");
}
