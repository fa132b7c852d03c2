//! The folder of feedback: one file for each team, and none for a team that is gone.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::feedback::Feedback;
use super::graded;
use crate::harness::class::results::Results;
use crate::harness::os::files::write_whole_with;

/// The first line of each file. A file without it is somebody else's, and is never removed.
const MARK: &str = "<!-- Written by testfest. The next run replaces or removes this file. -->\n";

/// In bytes. Most file systems allow 255.
const LONGEST_STEM: usize = 200;

pub(super) fn write_feedback(results: &Results, folder: &Path) -> Result<()> {
    let names = file_names(graded(results).map(|(team, _)| &*team.name));
    remove_all_but(&names, folder).with_context(|| format!("cannot tidy {}", folder.display()))?;
    for ((team, grade), name) in graded(results).zip(names) {
        write_whole_with(&folder.join(name), |file| {
            write!(file, "{MARK}{}", Feedback::new(results, team, grade))
        })?;
    }
    Ok(())
}

/// `<team>.md`, unless that cannot be a file of its own. Then a hash keeps it apart.
pub(super) fn file_names<'a>(teams: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let file_name = |team: &str| {
        let is_unsafe = |c: char| c == '/' || c == '\\' || c.is_control();
        let safe = team.trim_start_matches('.').replace(is_unsafe, "_");
        let mut stem = safe[..safe.floor_char_boundary(LONGEST_STEM)].to_owned();
        let hash = format!("-{}", &blake3::hash(team.as_bytes()).to_hex()[..8]);
        if stem != team || stem.is_empty() {
            stem += &hash;
        }
        // Some file systems ignore letter case.
        while !taken.insert(stem.to_lowercase()) {
            stem += &hash;
        }
        stem + ".md"
    };
    teams.map(file_name).collect()
}

fn remove_all_but(kept: &[String], folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // A run that was killed may have left a draft.
        let may_be_ours = name.ends_with(".md") || name.starts_with(".tmp");
        if may_be_ours && !kept.contains(&name) && is_marked(&entry) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn is_marked(entry: &fs::DirEntry) -> bool {
    let mut start = [0; MARK.len()];
    entry.file_type().is_ok_and(|kind| kind.is_file())
        && fs::File::open(entry.path()).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && start == MARK.as_bytes()
}
