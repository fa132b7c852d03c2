//! A head start for Java programs that get a process for each case.
//!
//! Most of such a case is the JVM starting. It is given an archive of the JDK's classes, ready to
//! map, which holds nothing of any submission.

mod archive;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use tracing::debug;

use super::{Command, Sandbox, Way};
use crate::harness::os::files::walk;
use crate::harness::os::runtimes::{self, JAVA_OPTIONS};

/// An archive that does not fit is passed over, and `-Xlog` would say so on standard output.
/// A short run never gains from what it compiles early, and a long one loses little by waiting.
const OPTIONS: &str = "-Xlog:disable -XX:CompileThresholdScaling=10";
/// Later JDKs move an archive to a random address, which takes a quarter of a start.
const IN_PLACE: &str = "-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0";
const NAME: &str = "testfest-classes.jsa";

/// The JVM's options for the archive, once that is in place. Nothing if there can be none.
#[derive(Default)]
pub(super) struct HeadStart(OnceLock<Option<String>>);

impl Sandbox {
    /// `command`, made to start sooner if `folder` holds a Java program.
    pub fn hastened(&self, command: &Command, folder: &Path, memory_mib: u64) -> Command {
        static UNCONFINED: HeadStart = HeadStart(OnceLock::new());
        let is_java = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            ["class", "jar", "java"]
                .iter()
                .any(|java| extension == *java)
        };
        // Another user cannot read the archive, and a new container would have to make it each time.
        if matches!(self.0, Way::User(_))
            || !walk(folder, |_| true)
                .flatten()
                .any(|(path, _)| is_java(&path))
        {
            return command.clone();
        }
        let head_start = self.walls().map_or(&UNCONFINED, |it| &it.head_start);
        let options = head_start.0.get_or_init(|| {
            let options = self.archive_options();
            options
                .inspect_err(|error| debug!("Java gets no class archive: {error:#}"))
                .ok()
        });
        let mut usual = runtimes::variables(memory_mib).into_iter();
        match (usual.find(|(name, _)| *name == JAVA_OPTIONS), options) {
            (Some((name, usual)), Some(more)) => command.with(name, &format!("{usual} {more}")),
            _ => command.clone(),
        }
    }

    fn archive_options(&self) -> Result<String> {
        let java = self.find("java").context("there is no java")?;
        let java = java.canonicalize()?;
        let archive = archive::of(&java)?;
        let place = match self.walls() {
            Some(bubblewrap) => bubblewrap.view.add_setting(NAME, &archive)?,
            None => sealed(&archive)?,
        };
        let can_move = archive::feature_release(&java)? >= 14;
        let (in_place, place) = (if can_move { IN_PLACE } else { "" }, place.display());
        Ok(format!(
            "{OPTIONS} {in_place} -XX:SharedArchiveFile={place}"
        ))
    }
}

/// A path at which programs can read `bytes` for as long as we run, and not even root can write.
#[cfg(target_os = "linux")]
fn sealed(bytes: &[u8]) -> Result<PathBuf> {
    use std::io::Write;
    use std::os::fd::IntoRawFd;

    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = std::fs::File::from(memfd_create(NAME, flags)?);
    file.write_all(bytes)?;
    let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
    fcntl_add_seals(&file, seals)?;
    Ok(format!("/proc/{}/fd/{}", std::process::id(), file.into_raw_fd()).into())
}

#[cfg(not(target_os = "linux"))]
fn sealed(_: &[u8]) -> Result<PathBuf> {
    anyhow::bail!("only Linux can seal a file")
}
