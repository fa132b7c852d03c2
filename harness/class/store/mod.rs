//! The `--out` folder: whose it is, who may work in it, and where things lie.

pub(super) mod answers;
pub(super) mod builds;
pub(super) mod files;
pub(super) mod history;
mod judgement;
pub(super) mod key;
pub(super) mod options;
mod outputs;
pub(super) mod prune;
#[cfg(test)]
mod samples;
pub(super) mod shards;
pub(super) mod toolchain;
pub(super) mod upgrade;
pub(super) mod verdicts;

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use self::files::{Versioned, read_versioned, write_json};
use super::shard::Shard;
use crate::harness::os::files::{is_litter, resolved};
use crate::text::printable_line;

/// The version of everything under `store/`.
const FORMAT: u32 = 1;

/// The first file made, and so the mark of a fest's folder.
const LOCK: &str = "fest.lock";

/// A fest's folder.
#[derive(Clone)]
pub(crate) struct Store {
    out: PathBuf,
}

/// The right to work in a fest's folder, until it is dropped or the process dies.
pub(crate) type Lease = File;

impl Store {
    /// Opens the folder, or makes one of a folder that is missing or empty.
    pub fn create(out: &Path) -> Result<Self> {
        let unusable = || format!("cannot use {} for the results", out.display());
        fs::create_dir_all(out).with_context(unusable)?;
        let is_foreign = |name: &str| !is_litter(name) && name != "lost+found";
        let mut entries = fs::read_dir(out).with_context(unusable)?.flatten();
        let is_used = entries.any(|entry| is_foreign(&entry.file_name().to_string_lossy()));
        ensure!(
            !is_used || out.join(LOCK).is_file(),
            "{} is not empty and holds no fest: give --out a new or empty folder",
            out.display()
        );
        open_lock(&out.join(LOCK))?;
        Self::open(out)
    }

    /// Opens the folder of a fest that has at least been started.
    pub fn open(out: &Path) -> Result<Self> {
        ensure!(
            out.join(LOCK).is_file(),
            "{} holds no fest: give the folder that was --out of `testfest cross`",
            out.display()
        );
        let store = Self {
            out: path::absolute(out)?,
        };
        let marker = store.path("format.json");
        if read_versioned::<Versioned>(&marker, FORMAT)?.is_none() {
            write_json(&marker, &Versioned { format: FORMAT })?;
        }
        Ok(store)
    }

    pub fn out(&self) -> &Path {
        &self.out
    }

    /// A path under `store/`.
    pub(super) fn path(&self, within: impl AsRef<Path>) -> PathBuf {
        self.out.join("store").join(within)
    }

    /// Keeps every other fest, shard and merge out.
    pub fn lease_all(&self) -> Result<Lease> {
        let other = "another fest, or a shard of one,";
        self.lease(&self.out.join(LOCK), File::try_lock, other)
    }

    /// Lets in only shards.
    pub(super) fn lease_beside_shards(&self) -> Result<Lease> {
        self.lease(&self.out.join(LOCK), File::try_lock_shared, "another fest")
    }

    /// Lets in only the other shards.
    pub(super) fn lease_shard(&self, shard: Shard) -> Result<[Lease; 2]> {
        let beside = self.lease_beside_shards()?;
        let own = self.path(format!("locks/{}", shard.label()));
        let own = self.lease(&own, File::try_lock, &format!("shard {shard}"))?;
        Ok([beside, own])
    }

    /// Waits until no other thread or shard is working on what `key` names.
    pub(super) fn take_turn(&self, key: &str) -> Result<Lease> {
        let path = self.path("locks").join(key);
        let lock = open_lock(&path)?;
        lock.lock().with_context(|| cannot_lock(&path))?;
        Ok(lock)
    }

    /// `other` says who has the lock, if another process does.
    fn lease(
        &self,
        path: &Path,
        try_lock: fn(&File) -> Result<(), TryLockError>,
        other: &str,
    ) -> Result<Lease> {
        let file = open_lock(path)?;
        // A fest that was just killed may take a moment to let go.
        for _ in 0..20 {
            match try_lock(&file) {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
                Err(TryLockError::Error(error)) => return Err(error).context(cannot_lock(path)),
            }
        }
        let out = self.out.display();
        bail!("{other} is already running in {out}: wait for it to end, or use another --out")
    }
}

fn open_lock(path: &Path) -> Result<File> {
    let open = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        // NFS grants a shared lock only to a reader, and an exclusive one only to a writer.
        File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
    };
    open().with_context(|| format!("cannot write {}", path.display()))
}

fn cannot_lock(path: &Path) -> String {
    format!(
        "cannot lock {}: --out needs a file system with locks",
        path.display()
    )
}

/// Fails unless the fest that is in `out` is of the same assignment as the new one.
fn refuse_another(out: &Path, held: Option<&String>, new: &str) -> Result<()> {
    match held.filter(|held| *held != new) {
        Some(held) => bail!(
            "{} holds a fest of {}, and this one is of {new}: give each assignment its own --out",
            out.display(),
            printable_line(held)
        ),
        None => Ok(()),
    }
}

/// Refuses an `out` that would be read as part of `folder`, which holds `what`.
pub(super) fn keep_apart(out: &Path, folder: &Path, what: &str) -> Result<()> {
    let out_in_full = resolved(out);
    let Ok(within) = out_in_full.strip_prefix(resolved(folder)) else {
        return Ok(());
    };
    let first = within.iter().next().unwrap_or_default();
    ensure!(
        is_litter(&first.to_string_lossy()),
        "--out {} lies inside {}, and would be taken for {what}: put it elsewhere",
        out.display(),
        folder.display()
    );
    Ok(())
}
