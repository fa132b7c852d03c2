//! Hostile and untidy submissions, against bounds that are small enough to reach.

mod building;
mod clones;
mod collecting;
mod downloads;

use std::io::{self, Write};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use zip::write::SimpleFileOptions;

use super::{Collected, HandIn, collect};
use crate::harness::assignment::Contract;
use crate::harness::os::find_on_path;
use crate::harness::workdir::Scratch;
use crate::harness::workdir::tree::listing;

/// A folder for a submission, `team`, and for what is made of it.
struct Desk {
    scratch: Scratch,
    contract: Contract,
}

impl Desk {
    /// Each file is a path and its content. `-> target` makes a link.
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self {
            scratch: Scratch::new().unwrap(),
            contract: Contract::named("spit").unwrap(),
        };
        for (path, content) in files {
            desk.write(&format!("team/{path}"), content);
        }
        desk
    }

    fn path(&self, within: &str) -> PathBuf {
        self.scratch.path().join(within)
    }

    fn write(&self, within: &str, content: &str) {
        let path = self.path(within);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match content.strip_prefix("-> ") {
            Some(target) => symlink(target, path).unwrap(),
            None => fs::write(path, content).unwrap(),
        }
    }

    fn zip(&self, within: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(fs::File::create(self.path(within)).unwrap());
        let options = SimpleFileOptions::default();
        for (path, content) in files {
            if let Some(target) = content.strip_prefix("-> ") {
                zip.add_symlink(path, target, options).unwrap();
            } else {
                zip.start_file(path, options).unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
        }
        zip.finish().unwrap();
    }

    /// What a script prints, which must succeed.
    fn sh(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-ec", script])
            .current_dir(self.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn collect(&self, name: &str) -> Collected {
        self.collect_hand_in(&HandIn::alone(&self.path(name)).unwrap())
    }

    fn collect_hand_in(&self, hand_in: &HandIn) -> Collected {
        collect(hand_in, &self.contract, &self.path("copy")).unwrap()
    }

    /// The files and links below a folder.
    fn files(&self, within: &str) -> Vec<String> {
        let all = listing(&self.path(within)).unwrap().into_iter();
        let files = all.filter(|(_, metadata)| !metadata.is_dir());
        files.map(|(path, _)| path.display().to_string()).collect()
    }
}

/// Whether a tool is missing, and so `what` needs it is left out.
fn lacks(tool: &str, what: &str) -> bool {
    let is_missing = find_on_path(tool).is_none();
    if is_missing {
        assert!(env::var_os("CI").is_none(), "CI may leave nothing out");
        // Not `eprintln!`, which the test runner would hide.
        writeln!(io::stderr(), "left out {what}: {tool} is not installed").unwrap();
    }
    is_missing
}

#[track_caller]
fn assert_says(lines: &[String], text: &str) {
    let is_said = lines.iter().any(|line| line.contains(text));
    assert!(is_said, "no {text:?} in {lines:#?}");
}
