//! Letting a runtime start sooner, for programs that get a process for each case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use tracing::debug;

use super::{Command, Sandbox, Way};
use crate::harness::language::runtime::{self, Variable};
use crate::harness::os::files::walk;
use crate::harness::os::lock;

/// Each language's options for its head start, once that is in place. Nothing if there can be none.
pub(super) type HeadStarts = Mutex<BTreeMap<&'static str, Option<Variable>>>;

impl Sandbox {
    /// `command`, made to start sooner if the language of the program in `folder` has a way.
    pub fn hastened(&self, command: &Command, folder: &Path, memory_mib: u64) -> Command {
        let hastened = self.head_start(folder).and_then(|(name, more)| {
            let (_, usual) = runtime::variables(memory_mib).find(|it| it.0 == name)?;
            Some(command.with(name, &format!("{usual} {more}")))
        });
        hastened.unwrap_or_else(|| command.clone())
    }

    fn head_start(&self, folder: &Path) -> Option<Variable> {
        static UNCONFINED: HeadStarts = Mutex::new(BTreeMap::new());
        let prepared = match &self.way {
            Way::Bubblewrap(bubblewrap) => &bubblewrap.head_starts,
            Way::Open => &UNCONFINED,
            // It cannot read what we share, and a new container would have to make that each time.
            Way::Accounts(_) => return None,
        };
        let mut files = walk(folder, |_| true).flatten();
        let (language, prepare) = files.find_map(|(path, _)| runtime::head_start_for(&path))?;
        let share = |name: &str, content: &[u8]| match self.walls() {
            Some(bubblewrap) => bubblewrap.view.add_setting(name, content),
            None => sealed(name, content),
        };
        let prepare = || {
            prepare(&|name| self.find(name), &share)
                .inspect_err(|error| debug!("{language} gets no head start: {error:#}"))
                .ok()
        };
        lock(prepared)
            .entry(language)
            .or_insert_with(prepare)
            .clone()
    }
}

/// A path at which programs can read `bytes` for as long as we run, and not even root can write.
#[cfg(target_os = "linux")]
fn sealed(name: &str, bytes: &[u8]) -> Result<PathBuf> {
    use std::io::Write;
    use std::os::fd::IntoRawFd;

    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = std::fs::File::from(memfd_create(name, flags)?);
    file.write_all(bytes)?;
    let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
    fcntl_add_seals(&file, seals)?;
    Ok(format!("/proc/{}/fd/{}", std::process::id(), file.into_raw_fd()).into())
}

#[cfg(not(target_os = "linux"))]
fn sealed(_: &str, _: &[u8]) -> Result<PathBuf> {
    anyhow::bail!("only Linux can seal a file")
}
