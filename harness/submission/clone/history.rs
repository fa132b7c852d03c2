//! Asking git about a clone's history, without letting it see the clone.
//!
//! Git runs programs that a repository's configuration, attributes and hooks name, and reads
//! wherever its alternates point. So it gets a repository of our making, with a copy of the objects
//! and the branches and nothing else, and is asked only for what is stored, never for a checkout.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::harness::os::files::text_of;
use crate::harness::os::find_on_path;
use crate::harness::submission::origin::Origin;
use crate::harness::workdir::tree::{Size, Tree};
use crate::harness::workdir::{Refusal, Scratch, remove_any};
use crate::text::{cut, printable_line};

/// All that is taken from `.git`. `config` is only read here, and then written anew.
const PARTS: [&str; 7] = [
    "HEAD",
    "config",
    "objects",
    "packed-refs",
    "refs",
    "reftable",
    "shallow",
];
/// How many times as much as a submission its history may hold.
const ROOM: u64 = 4;

/// A copy of a clone's history.
pub(super) struct History {
    git: PathBuf,
    scratch: Scratch,
    /// In bytes, for one object in git's memory.
    largest: u64,
}

impl History {
    /// `folder` is the clone's `.git`.
    pub fn of(origin: &Origin, folder: &Path, allowance: Size) -> Result<Self> {
        let history = Self {
            git: find_on_path("git").context("a clone needs git, which is not installed")?,
            scratch: Scratch::new()?,
            largest: ROOM * allowance.bytes,
        };
        if !origin.has_unlinked(folder)? || !origin.has_unlinked(&folder.join("HEAD"))? {
            let why = "its .git only points elsewhere, so its history cannot be read";
            bail!(Refusal(why.to_owned()));
        }
        let mut parts = Vec::new();
        for name in PARTS {
            let part = folder.join(name);
            parts.extend(origin.has_unlinked(&part)?.then(|| (part, name.into())));
        }
        let room = Size {
            bytes: history.largest,
            files: ROOM * allowance.files,
        };
        let mut tree = Tree::new(&history.root(), room)?;
        origin.pour(&parts, &mut tree)?;
        // A zip may leave out an empty folder, and none of these may be a link.
        for needed in ["objects", "refs"] {
            tree.add_folder(needed.as_ref())?;
        }
        tree.finish(|_| false)?;
        history.disarm()?;
        Ok(history)
    }

    fn root(&self) -> PathBuf {
        self.scratch.path().join("git")
    }

    fn disarm(&self) -> Result<()> {
        let config = self.root().join("config");
        let theirs = text_of(&config, 1 << 16).to_lowercase();
        let mut ours =
            "[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\n".to_owned();
        for format in ["objectformat = sha256", "refstorage = reftable"] {
            if theirs.lines().any(|line| line.trim() == format) {
                ours += &format!("{format}\n");
            }
        }
        // The alternates are there.
        remove_any(&self.root().join("objects/info"))?;
        remove_any(&config)?;
        Ok(fs::write(config, ours)?)
    }

    pub fn is_shallow(&self) -> bool {
        self.root().join("shallow").exists()
    }

    /// Runs git, and has `read` take all of its output as it comes.
    pub fn ask<T>(
        &self,
        args: &[&str],
        input: &str,
        read: impl FnOnce(&mut dyn BufRead) -> Result<T>,
    ) -> Result<T> {
        let [asked, said] = ["stdin", "stderr"].map(|name| self.scratch.path().join(name));
        fs::write(&asked, input)?;
        let mut git = Command::new(&self.git)
            .args(["--no-replace-objects", "--git-dir=."])
            .args(args)
            .current_dir(self.root())
            .env_clear()
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_ALLOC_LIMIT", self.largest.to_string())
            .stdin(File::open(asked)?)
            .stdout(Stdio::piped())
            .stderr(File::create(&said)?)
            .spawn()
            .context("cannot start git")?;
        let output = git.stdout.take().context("cannot read git's output")?;
        // If this stops early, the pipe closes and ends git.
        let answer = read(&mut BufReader::new(output));
        let status = git.wait()?;
        match (status.code(), answer) {
            (Some(0), answer) | (None, answer @ Err(_)) => answer,
            (None, Ok(_)) => bail!("git was stopped: {status}"),
            (Some(_), _) => {
                let said = text_of(&said, 4096);
                let said = printable_line(&cut(said.lines().next().unwrap_or_default(), 200));
                bail!(Refusal(format!("git cannot read its history: {said}")))
            }
        }
    }
}
