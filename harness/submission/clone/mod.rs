//! A git clone as it was at a deadline.

mod history;

use std::ffi::OsStr;
use std::io::{self, BufRead, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jiff::{Timestamp, ZonedDateTime};

use self::history::History;
use super::HandIn;
use super::hand_in::shown_time;
use super::remarks::{Absence, Remarks};
use crate::harness::workdir::Refusal;
use crate::harness::workdir::archive::read_name;
use crate::harness::workdir::tree::{Stamp, Tree};
use crate::text::{counted, escaped};

/// Of a line that git prints.
const LONGEST_LINE: u64 = 1 << 16;

impl HandIn {
    /// Whether it is a git clone, which a deadline cuts.
    pub fn is_clone(&self) -> bool {
        matches!(repository_of(self), Ok(Some(_)))
    }
}

/// The `.git` of a team's folder, if it has one. What was uploaded to a course site is no clone.
pub(super) fn repository_of(hand_in: &HandIn) -> Result<Option<PathBuf>> {
    let [(folder, place)] = &hand_in.parts[..] else {
        return Ok(None);
    };
    let repository = folder.join(".git");
    let is_folder = hand_in.site.is_none() && place.as_os_str().is_empty();
    Ok((is_folder && hand_in.origin.has(&repository)?).then_some(repository))
}

/// Adds to `tree` the files of the branch's last commit up to the deadline.
pub(super) fn pour(
    hand_in: &HandIn,
    repository: &Path,
    deadline: &ZonedDateTime,
    tree: &mut Tree,
    remarks: &mut Remarks,
) -> Result<()> {
    let poured = History::of(&hand_in.origin, repository, tree.allowance()).and_then(|history| {
        let commit = choose(&history, deadline, remarks)?;
        add_files(&history, &commit, tree)
    });
    // The staff made the clone, so they may be able to make a better one.
    if let Some(Refusal(why)) = poured.as_ref().err().and_then(|it| it.downcast_ref()) {
        remarks.flags.push(format!("its clone was not read: {why}"));
    }
    poured
}

struct Commit {
    id: String,
    /// The committer's.
    time: Timestamp,
}

impl Commit {
    /// From a line of `rev-list --timestamp`. One with no sound time is late.
    fn of(line: &str) -> Self {
        let (seconds, id) = line.split_once(' ').unwrap_or_default();
        let time = Timestamp::from_second(seconds.parse().unwrap_or(i64::MAX));
        let (id, time) = (id.to_owned(), time.unwrap_or(Timestamp::MAX));
        Self { id, time }
    }
}

fn choose(history: &History, deadline: &ZonedDateTime, remarks: &mut Remarks) -> Result<Commit> {
    // By first parents, since a side branch that was merged later was not handed in by then.
    let args = [
        "rev-list",
        "--first-parent",
        "--timestamp",
        "--ignore-missing",
        "HEAD",
        "--",
    ];
    let commits: Vec<_> = history.ask(&args, "", |output| {
        output.lines().map(|line| Ok(Commit::of(&line?))).collect()
    })?;
    let is_late = |commit: &Commit| commit.time > deadline.timestamp();
    let later = commits.iter().take_while(|commit| is_late(commit)).count();
    let mut in_time = commits.into_iter().skip(later);
    let (due, commits) = (shown_time(deadline), counted(later, "later commit"));
    let commit = match in_time.next() {
        Some(commit) => commit,
        None if later == 0 => bail!(Refusal("its .git holds no commit of its branch".to_owned())),
        None if history.is_shallow() => {
            let why = format!("the clone is shallow, and has no commit up to {due}");
            bail!(Refusal(why))
        }
        None => {
            let why = format!("there is no commit up to the deadline, {due}, only {commits}");
            bail!(Absence(why))
        }
    };
    let short = commit.id.get(..12).unwrap_or(&commit.id);
    let made = shown_time(&commit.time.to_zoned_datetime(deadline.time_zone().clone()));
    let graded = format!("graded commit {short}, of {made}");
    remarks.notes.push(match later {
        0 => format!("{graded}, which is the last"),
        _ => format!("{graded}, and left out {commits} after the deadline, {due}"),
    });
    if in_time.any(|earlier| is_late(&earlier)) {
        let flag = format!("commit {short} is dated before the deadline, but follows one after it");
        remarks.flags.push(flag);
    }
    Ok(commit)
}

/// A file or a symbolic link of a commit.
struct Blob {
    path: PathBuf,
    mode: String,
    id: String,
}

fn add_files(history: &History, commit: &Commit, tree: &mut Tree) -> Result<()> {
    let args = ["ls-tree", "-r", "-t", "-z", &commit.id];
    let blobs = history.ask(&args, "", |output| list(output, tree))?;
    let ids: String = blobs.iter().map(|blob| format!("{}\n", blob.id)).collect();
    history.ask(&["cat-file", "--batch"], &ids, |output| {
        for Blob { path, mode, .. } in &blobs {
            let header = escaped(&line(output, b'\n')?);
            let Some(Ok(length)) = header.rsplit(' ').next().map(str::parse) else {
                bail!(Refusal("its .git lacks files of the commit".to_owned()));
            };
            let mut content = (&mut *output).take(length);
            if mode == "120000" {
                tree.add_link(path, &read_name(&mut content)?)?;
            } else {
                let stamp = Stamp {
                    is_runnable: mode == "100755",
                    modified: commit.time.try_into().ok(),
                };
                tree.add_file(path, &mut content, length, stamp)?;
            }
            io::copy(&mut content, &mut io::sink())?;
            line(output, b'\n')?;
        }
        Ok(())
    })
}

/// Reads the entries of a commit. They are counted here, since a few trees can describe billions.
fn list(output: &mut dyn BufRead, tree: &mut Tree) -> Result<Vec<Blob>> {
    let (mut blobs, most) = (Vec::new(), tree.allowance().files);
    for _ in 0..=most {
        let entry = line(output, 0)?;
        let Some(tab) = entry.iter().position(|&byte| byte == b'\t') else {
            return Ok(blobs);
        };
        let path = PathBuf::from(OsStr::from_bytes(&entry[tab + 1..]));
        match Vec::from_iter(escaped(&entry[..tab]).split(' '))[..] {
            [mode, "blob", id] => {
                let (mode, id) = (mode.to_owned(), id.to_owned());
                blobs.push(Blob { path, mode, id });
            }
            [_, "commit", _] => tree.leave_out(&path, "a submodule")?,
            _ => {}
        }
    }
    bail!(Refusal(format!("it holds more than {most} files")))
}

/// Less its `end`. It is empty when the output is over.
fn line(output: &mut dyn BufRead, end: u8) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    output.take(LONGEST_LINE).read_until(end, &mut line)?;
    if line.pop().is_some_and(|last| last != end) {
        bail!(Refusal("a name in its history is too long".to_owned()));
    }
    Ok(line)
}
