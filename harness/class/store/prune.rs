//! Removing from the store what the fest that has just been graded does not use.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use tracing::debug;

use super::files::list;
use super::shards::ShardResults;
use super::{Store, builds, verdicts};
use crate::harness::os::files::name_of;
use crate::harness::workdir::remove_tree;

/// What a fest uses, by the names that it has in the store.
pub(crate) struct InUse {
    builds: HashSet<String>,
    /// A program keeps its verdicts under any options: they are small, and dear to make again.
    programs: HashSet<String>,
}

impl InUse {
    /// `None` if a shard does not say, since an older version ran it.
    pub fn of(whole: &ShardResults) -> Option<Self> {
        let programs = whole.programs.iter().map(|hash| verdicts::prefix(hash));
        Some(Self {
            builds: whole.builds.clone()?.into_iter().collect(),
            programs: programs.collect(),
        })
    }

    /// Removes the rest. The caller holds the lease that keeps every shard out.
    pub fn prune(&self, store: &Store) -> Result<()> {
        for place in list(&store.path("builds"))? {
            let attempt = self.builds.contains(&*name_of(&place));
            match attempt.then(|| builds::attempt_in(&place)).transpose()? {
                Some(Some(attempt)) => {
                    let others = list(&place)?.into_iter().filter(|path| *path != attempt);
                    others.filter(|path| path.is_dir()).for_each(remove);
                }
                _ => remove(place),
            }
        }
        for part in verdicts::PARTS {
            for logs in list(&store.path(part))? {
                let name = name_of(&logs);
                let (program, _) = name.split_once('-').unwrap_or_default();
                if !self.programs.contains(program) {
                    remove(&logs);
                }
            }
        }
        remove(store.path("answers"));
        remove(store.path("locks"));
        Ok(())
    }
}

/// What cannot be removed costs only room, and is tried again after the next fest.
fn remove(path: impl AsRef<Path>) {
    let path = path.as_ref();
    let is_gone = remove_tree(path).is_ok();
    debug!(?path, is_gone, "pruning");
}
