//! Running a submission as another user, for a container that has root and cannot have bubblewrap.
//!
//! The account is the submission's alone. Between two processes, all that it runs is killed and all
//! that it wrote is removed, so that no case can tell a later one what its input was.

use std::ffi::OsString;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Signal, geteuid, kill_process};
use walkdir::WalkDir;

use crate::harness::language;
use crate::harness::os::{Launch, Limits, deadline, find_on_path, processes_of};
use crate::harness::workdir::{Scratch, remove_any};
use crate::text::snippet;

/// Holds, not far down, the folders in which anybody may write.
const SHARED: [&str; 4] = ["/tmp", "/var", "/run", "/dev"];
const MOST_SWEEPS: usize = 200;

/// Run as root, with the user's id first. Another user could not open our pipes as `/dev/stdout`.
/// And if the container runs out of memory, the kernel is to kill the program and not us.
const HAND_OVER: &str = r#"pipes=
for pipe in /proc/$$/fd/0 /proc/$$/fd/1 /proc/$$/fd/2; do [ -p $pipe ] && pipes="$pipes $pipe"; done
{ chown "$1" $pipes; echo 1000 >/proc/$$/oom_score_adj; } 2>/dev/null
shift; exec "$@""#;
/// Run as the user. One signal to all is the only kind that a process cannot outrun by forking.
const CLEAR_OUT: &str = "kill -s KILL -- -1; ipcrm --all; exit 0";

/// An account that runs one process at a time.
pub(super) struct User {
    name: String,
    uid: u32,
    gid: u32,
    setpriv: PathBuf,
    /// The folders in which it could leave something.
    shared: Vec<PathBuf>,
    /// Whether it has run anything since the last sweep.
    has_run: AtomicBool,
}

impl User {
    /// Fails unless we can become this user, and a sweep would harm nothing.
    pub fn named(name: &str) -> Result<Self> {
        ensure!(
            geteuid().is_root(),
            "only root can run a program as another user"
        );
        let (uid, gid) = (id("-u", name)?, id("-g", name)?);
        ensure!(uid != 0 && gid != 0, "{name} has the rights of root");
        let walk = |top| WalkDir::new(top).max_depth(2).into_iter().flatten();
        let is_shared = |it: fs::Metadata| it.is_dir() && it.mode() & 0o002 != 0;
        let shared = SHARED.into_iter().flat_map(walk);
        let shared = shared.filter(|entry| entry.metadata().is_ok_and(is_shared));
        let shared = shared.map(|entry| entry.into_path());
        let user = Self {
            name: name.to_owned(),
            uid,
            gid,
            setpriv: find_on_path("setpriv").context("setpriv is missing: install util-linux")?,
            shared: shared.chain([env::temp_dir()]).collect(),
            has_run: AtomicBool::new(false),
        };
        let advice =
            "give submissions an account of their own, since it is cleared after each case";
        if let Some(process) = processes_of(uid).first() {
            bail!("{name} is running the process {process}: {advice}");
        } else if let Some(file) = user.leavings().next() {
            bail!("{name} owns {}: {advice}", file.display());
        }
        Ok(user)
    }

    /// Whether it can read this file or folder, as anybody can.
    pub fn can_read(&self, path: &Path) -> bool {
        let allows = |path: &Path, bit| fs::metadata(path).is_ok_and(|it| it.mode() & bit != 0);
        path.canonicalize().is_ok_and(|real| {
            allows(&real, 0o004) && real.ancestors().skip(1).all(|it| allows(it, 0o001))
        })
    }

    /// `launch` as this user, and its home. Whatever the user ran before is gone.
    pub fn launch(&self, launch: impl FnOnce(&Path) -> Launch) -> Result<(Launch, Scratch)> {
        self.sweep()?;
        self.has_run.store(true, SeqCst);
        let home = Scratch::new()?;
        self.give(home.path())?;
        let inner = launch(home.path());

        let mut words =
            Vec::from(["-c", HAND_OVER, "sh", &self.uid.to_string()].map(OsString::from));
        let becoming = self.becoming("/usr/bin/env");
        words.push(becoming.program.into());
        words.extend(becoming.args);
        // Not `env -i`, which would also take away what a driver sets.
        let own = env::vars_os().map(|(name, _)| name);
        let inherited = || language::every(|it| it.runtime.inherited).chain(["PATH"]);
        let own = own.filter(|name| !inherited().any(|kept| name == kept));
        words.extend(own.flat_map(|name| ["-u".into(), name]));
        let places = ["HOME", "TMPDIR"].map(|name| (name.into(), home.path().into()));
        let variables = places
            .into_iter()
            .chain([("USER".into(), (&self.name).into())]);
        let variables = variables.chain(inner.environment);
        words.extend(variables.map(|(name, value)| [name, value].join("=".as_ref())));
        words.push(inner.program.into());
        words.extend(inner.args);
        let launch = Launch {
            // From our own, it could reach files that lie behind a closed folder.
            directory: Some("/".into()),
            relays_signals: true,
            ..Launch::new("/bin/sh", words)
        };
        Ok((launch, home))
    }

    /// Lets it read a file or folder that lies in a temporary folder of ours.
    pub fn show(&self, path: &Path) -> Result<()> {
        let allow = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode));
        path.parent().map(|it| allow(it, 0o711)).transpose()?;
        for entry in WalkDir::new(path) {
            let entry = entry?;
            let mode = entry.metadata()?.mode();
            let for_others = (mode & 0o500) >> 6;
            if !entry.path_is_symlink() && mode & for_others != for_others {
                allow(entry.path(), mode | for_others)?;
            }
        }
        Ok(())
    }

    /// Makes a folder and all in it the user's own. Links are not followed.
    pub fn give(&self, folder: &Path) -> Result<()> {
        for entry in WalkDir::new(folder) {
            lchown(entry?.path(), Some(self.uid), Some(self.gid))
                .with_context(|| format!("cannot give {} to {}", folder.display(), self.name))?;
        }
        Ok(())
    }

    /// Kills all its processes, and removes what it left where anybody may write.
    pub fn sweep(&self) -> Result<()> {
        if self.has_run.load(SeqCst) {
            // However late it is.
            deadline::within(None, || self.kill_all())?;
            self.leavings().try_for_each(|path| remove_any(&path))?;
            self.has_run.store(false, SeqCst);
        }
        Ok(())
    }

    fn kill_all(&self) -> Result<()> {
        let mut clear_out = self.becoming("/bin/sh");
        clear_out.args.extend(["-c", CLEAR_OUT].map(OsString::from));
        for _ in 0..MOST_SWEEPS {
            // First as root, whom they cannot stop in turn.
            for process in processes_of(self.uid) {
                let _may_have_ended = kill_process(process, Signal::KILL);
            }
            let ending = clear_out.run(&[], Limits::default())?.ending;
            if ending.is_clean() && processes_of(self.uid).is_empty() {
                return Ok(());
            }
        }
        bail!("cannot end the processes of {}", self.name)
    }

    /// Fails unless it can start a process and reach our temporary folders.
    pub fn try_out(&self) -> Result<()> {
        let (launch, _home) = self.launch(|home| Launch {
            environment: vec![("HOME".into(), home.into())],
            ..Launch::new("/bin/sh", ["-c", "cd \"$HOME\""])
        })?;
        launch
            .succeed()
            .with_context(|| format!("cannot run a program as {}", self.name))
    }

    fn becoming(&self, program: &str) -> Launch {
        let (user, group) = (
            format!("--reuid={}", self.uid),
            format!("--regid={}", self.gid),
        );
        let words = [
            &user,
            &group,
            "--clear-groups",
            "--no-new-privs",
            "--",
            program,
        ];
        Launch::new(&self.setpriv, words)
    }

    fn leavings(&self) -> impl Iterator<Item = PathBuf> {
        let entries = self
            .shared
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let own = entries.filter(|entry| entry.metadata().is_ok_and(|it| it.uid() == self.uid));
        own.map(|entry| entry.path())
    }
}

impl Drop for User {
    fn drop(&mut self) {
        let _nobody_to_tell = self.sweep();
    }
}

/// The number that `id` prints with this option.
fn id(option: &str, name: &str) -> Result<u32> {
    let launch = Launch::checked(&["id", option, "--", name], None)?;
    let printed = launch.run(&[], Limits::default())?.stdout;
    let number = String::from_utf8_lossy(&printed).trim().parse().ok();
    number.with_context(|| format!("there is no user \"{}\"", snippet(name)))
}
