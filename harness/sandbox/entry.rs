//! Giving up root. Nothing may run between `fork` and `exec`, so testfest starts itself for that,
//! restricts itself, and then becomes the program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::harness::os::Launch;

/// The first argument of such a start. An [`Entry`] and the program follow.
const SUBCOMMAND: &str = "--give-up-root";
/// That of a start as a native program's adapter. The program follows.
pub(super) const REPEAT: &str = "--repeat-in-the-sandbox";

/// Whom a process becomes, and on what terms.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub uid: u32,
    pub gid: u32,
    pub terms: Restriction,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Restriction {
    /// None, since it is bubblewrap. It can reach these paths, though they lie in closed folders.
    Mounts(Vec<PathBuf>),
    /// A filter on its system calls, and limits on the size of a file and on its threads.
    Filter { may: May, bytes: u64, threads: u64 },
}

/// What a filtered process may do with the network.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum May {
    Nothing,
    /// Wait for its driver to connect.
    Listen,
    Connect,
    /// Connect, and start a program as the user with this id.
    Drive(u32),
}

impl Entry {
    /// `launch` on these terms, by the testfest at `kit`.
    pub fn around(&self, kit: &Path, launch: Launch) -> Result<Launch> {
        let entry = Launch {
            relays_signals: true,
            ..Launch::new(kit, [SUBCOMMAND, &serde_json::to_string(self)?])
        };
        Ok(entry.around(launch))
    }
}

/// Becomes or repeats the program that `arguments` name, if they ask for that. Gives a status if that fails.
pub(crate) fn enter(mut arguments: impl Iterator<Item = OsString>) -> Option<ExitCode> {
    let Err(error) = match arguments.next()?.to_str()? {
        SUBCOMMAND => imp::enter(&Vec::from_iter(arguments)).context("cannot give up root"),
        #[cfg(target_os = "linux")]
        REPEAT => super::repeater::serve(&Vec::from_iter(arguments)),
        _ => return None,
    };
    // As bubblewrap says it, so that it is never taken for the program's failure.
    eprintln!("bwrap: {error:#}");
    Some(ExitCode::FAILURE)
}

#[cfg(not(target_os = "linux"))]
mod imp {
    pub fn enter(_: &[std::ffi::OsString]) -> anyhow::Result<std::convert::Infallible> {
        anyhow::bail!("that needs Linux")
    }
}

#[cfg(target_os = "linux")]
mod imp {
    use std::convert::Infallible;
    use std::ffi::OsString;
    use std::fs::{self, File};
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    use std::path::PathBuf;
    use std::process::Command;

    use anyhow::{Context, Result, bail};
    use rustix::fs::{FileType, Mode, OFlags, fchmod, fstat};
    use rustix::mount::{self, MountFlags, MountPropagationFlags};
    use rustix::process::{Gid, Resource, Rlimit, Uid, geteuid, setrlimit, umask};
    use rustix::stdio;
    use rustix::thread::{self, CapabilitySet, CapabilitySets, UnshareFlags};

    use super::{Entry, May, Restriction};
    use crate::harness::sandbox::filter;

    pub fn enter(arguments: &[OsString]) -> Result<Infallible> {
        let [entry, program, args @ ..] = arguments else {
            bail!("no program is named");
        };
        let entry: Entry = serde_json::from_slice(entry.as_encoded_bytes())?;
        // Another user could not open our pipes as `/dev/stdout`.
        for stream in [stdio::stdin(), stdio::stdout(), stdio::stderr()] {
            if fstat(stream).is_ok_and(|it| FileType::from_raw_mode(it.st_mode).is_fifo()) {
                let _may_be_open_already = fchmod(stream, Mode::from_raw_mode(0o666));
            }
        }
        umask(Mode::from_raw_mode(0o022));
        match entry.terms {
            Restriction::Mounts(ref paths) => {
                lay_open(paths).context("cannot make mounts of its own")?;
                become_user(&entry, CapabilitySet::empty())?;
            }
            Restriction::Filter {
                may,
                bytes,
                threads,
            } => {
                // If the container runs out of memory, the kernel is to kill the program and not us.
                let _not_in_every_container = fs::write("/proc/self/oom_score_adj", "1000");
                let kept = match may {
                    May::Drive(_) => CapabilitySet::SETUID | CapabilitySet::KILL,
                    _ => CapabilitySet::empty(),
                };
                become_user(&entry, kept)?;
                for (resource, most) in [(Resource::Fsize, bytes), (Resource::Nproc, threads)] {
                    let (current, maximum) = (Some(most), Some(most));
                    let _may_be_lower_already = setrlimit(resource, Rlimit { current, maximum });
                }
                filter::apply(may).context("cannot filter system calls")?;
            }
        }
        let error = Command::new(program).args(args).exec();
        Err(error).with_context(|| format!("cannot start {}", program.display()))
    }

    fn become_user(entry: &Entry, kept: CapabilitySet) -> Result<()> {
        let (uid, gid) = (Uid::from_raw(entry.uid), Gid::from_raw(entry.gid));
        // A driver, which starts its program here, has the group already.
        if geteuid().is_root() {
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(gid, gid, gid)?;
        }
        thread::set_keep_capabilities(true)?;
        thread::set_thread_res_uid(uid, uid, uid)?;
        let sets = CapabilitySets {
            effective: kept,
            permitted: kept,
            inheritable: kept,
        };
        thread::set_capabilities(None, sets)?;
        for capability in kept {
            thread::configure_capability_in_ambient_set(capability, true)?;
        }
        Ok(thread::set_no_new_privs(true)?)
    }

    /// For this process alone, replaces each closed folder above `paths` by one that has only them.
    fn lay_open(paths: &[PathBuf]) -> Result<()> {
        #[expect(deprecated, reason = "it is unsound only for the table of open files")]
        thread::unshare(UnshareFlags::NEWNS)?;
        let unshared = MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC;
        mount::mount_change("/", unshared)?;
        let open = |path| rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        let handles: Vec<_> = paths.iter().map(open).collect::<Result<_, _>>()?;
        for (path, handle) in paths.iter().zip(handles) {
            let above = path.ancestors().skip(1);
            let closed = above.filter(|it| fs::metadata(it).is_ok_and(|it| it.mode() & 1 == 0));
            if let Some(folder) = closed.last() {
                mount::mount("tmpfs", folder, "tmpfs", MountFlags::empty(), c"mode=755")?;
            }
            if !path.exists() {
                let source = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                match source.is_dir() {
                    true => fs::create_dir(path)?,
                    false => drop(File::create(path)?),
                }
                mount::mount_bind_recursive(&source, path)?;
            }
        }
        Ok(())
    }
}
