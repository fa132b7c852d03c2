//! The command line of bubblewrap.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::abilities::{ADVICE, Abilities, remedy};
use super::entry::{Entry, Restriction};
use super::view::{NOBODY, ORIGINAL, View, WORKSPACE};
use super::{Command, Job, toolchains};
use crate::harness::language::runtime;
use crate::harness::os::{Launch, Limits, crowd, find_on_path};
use crate::harness::workdir::tree::Size;
use crate::harness::workdir::{Scratch, open_to_all};

/// The pipe through which a build's files leave.
pub(super) const OUTLET: &str = "/.outlet";

/// `--as-pid-1` leaves no process of bubblewrap's inside, whose environment would be ours.
const ISOLATION: &str = "--unshare-all --unshare-user --cap-drop ALL --hostname sandbox \
    --die-with-parent --new-session --as-pid-1 --proc /proc";
/// With a `/proc` of its own here, the sandbox within could not mount one.
const AROUND_A_DRIVER: &str =
    "--unshare-user --unshare-net --unshare-ipc --die-with-parent --bind /proc /proc";
/// Made here, since `--dev` takes longer and brings a tmpfs of unbounded size.
const DEVICES: &str = "\
    --dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero --dev-bind /dev/urandom /dev/urandom \
    --symlink urandom /dev/random --symlink /tmp /dev/shm --symlink /proc/self/fd /dev/fd \
    --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout --symlink fd/2 /dev/stderr";
const ENVIRONMENT: &str = "--clearenv --setenv HOME /tmp --setenv USER student";

pub(super) struct Bubblewrap {
    program: PathBuf,
    pub view: View,
    pub abilities: Abilities,
    /// Begins a script, to have the kernel limit its processes. Empty where that cannot be done.
    pub rationing: String,
    /// The arguments that every job shares.
    mounts: Vec<OsString>,
    variables: Vec<OsString>,
}

impl Bubblewrap {
    pub fn new(view: View) -> Result<Self> {
        let program = find_on_path("bwrap");
        let program = program.with_context(|| format!("bubblewrap is not installed. {ADVICE}"))?;
        let path = [
            "--setenv".into(),
            "PATH".into(),
            env::join_paths(&view.path)?,
        ];
        let mut variables = Vec::from(path);
        for (name, value) in toolchains::variables() {
            if value.is_relative() || view.shows(&value) {
                variables.extend(["--setenv".into(), name.into(), value.into()]);
            }
        }
        let mut bubblewrap = Self {
            program: program.canonicalize()?,
            abilities: Abilities::ALL[0],
            rationing: String::new(),
            mounts: [words(DEVICES), view.mounts()].concat(),
            variables: [words(ENVIRONMENT), variables].concat(),
            view,
        };
        let tools = "cd /tmp && cp /etc/hosts . && chmod u+r hosts && tar --format=gnu -cf - hosts";
        let mut complaint = String::new();
        for abilities in Abilities::ALL {
            bubblewrap.abilities = abilities;
            match bubblewrap.try_out(tools) {
                Ok(()) => return Ok(bubblewrap.rationed()),
                Err(error) => complaint = format!("{error:#}"),
            }
        }
        let remedy = remedy(&complaint);
        anyhow::bail!("bubblewrap cannot start: {complaint}\n{remedy}");
    }

    fn rationed(mut self) -> Self {
        // The option is `-u` in bash, and `-p` in dash.
        let limit = |most| format!("{{ ulimit -u {most} || ulimit -p {most}; }} 2>/dev/null; ");
        // Before Linux 5.14 the limit would count all of the user's processes.
        if self.try_out(&format!("{}(:); exit", limit(2))).is_ok() {
            self.rationing = limit(crowd::ceiling());
        }
        self
    }

    fn try_out(&self, script: &str) -> Result<()> {
        let empty = Scratch::new()?;
        let job = Job {
            folder: empty.path(),
            size: Size::default(),
            command: &Command::nothing(),
            limits: Limits::default(),
        };
        let command = ["/bin/sh", "-c", script].map(OsString::from);
        let launch = self.launch(job, WORKSPACE.as_ref(), [1 << 20; 2], &[], command.into())?;
        self.without_root(launch)?.succeed()
    }

    /// Runs `command` with this much `room` in the `workspace` and in `/tmp`.
    ///
    /// It sees some `files` more, each at the place that is given with it.
    pub fn launch(
        &self,
        job: Job<'_>,
        workspace: &Path,
        room: [u64; 2],
        files: &[(PathBuf, PathBuf)],
        command: Vec<OsString>,
    ) -> Result<Launch> {
        let mut args = words(ISOLATION);
        // In a namespace of its own making, a program could mount a tmpfs of any size.
        let disables_userns = self.abilities.disables_userns;
        args.extend(disables_userns.then(|| "--disable-userns".into()));
        args.extend(self.tmpfs("/tmp".as_ref(), room[1]));
        args.extend(self.tmpfs(workspace, room[0]));
        args.extend_from_slice(&self.mounts);
        if self.view.gives_up_root {
            open_to_all(job.folder)?;
        }
        args.extend(["--ro-bind".into(), job.folder.into(), ORIGINAL.into()]);
        for (file, place) in files {
            args.extend(["--ro-bind".into(), file.into(), place.into()]);
        }
        args.extend_from_slice(&self.variables);
        for (name, value) in runtime::variables(job.limits.memory_mib) {
            args.extend(["--setenv".into(), name.into(), value.into()]);
        }
        for (name, value) in job.command.at(workspace).environment {
            args.extend(["--setenv".into(), name, value]);
        }
        args.extend(words("--remount-ro / --chdir / --"));
        Ok(Launch {
            relays_signals: true,
            directory: Some("/".into()),
            ..Launch::new(&self.program, args.into_iter().chain(command))
        })
    }

    /// Readies a launch to be started by a driver, and gives the files that the driver must see.
    pub fn nest(&self, inner: &mut Launch) -> Vec<(PathBuf, PathBuf)> {
        // Just after `--unshare-all`, part of which it undoes.
        inner.args.insert(1, "--share-net".into());
        let mut files = Vec::new();
        for source in sources(inner).filter(|it| !self.view.shows(it.as_ref())) {
            let place = PathBuf::from(format!("/.within/{}", files.len()));
            files.push((std::mem::replace(source, (&place).into()).into(), place));
        }
        if !self.view.shows(&self.program) {
            files.push((self.program.clone(), self.program.clone()));
        }
        files
    }

    /// Changes the launch of a driver so that it can start a sandbox, on a loopback of their own.
    pub fn loosen(&self, driver: &mut Launch) {
        let strict = words(ISOLATION).len() + usize::from(self.abilities.disables_userns);
        driver.args.splice(..strict, words(AROUND_A_DRIVER));
    }

    /// A finished launch as it is started: by nobody, if we are root.
    pub fn without_root(&self, mut launch: Launch) -> Result<Launch> {
        if !self.view.gives_up_root {
            return Ok(launch);
        }
        let mut paths = vec![self.program.clone()];
        for source in sources(&mut launch) {
            *source = Path::new(source).canonicalize()?.into();
            paths.push(source.clone().into());
        }
        paths.sort();
        let entry = Entry {
            uid: NOBODY,
            gid: NOBODY,
            terms: Restriction::Mounts(paths),
        };
        entry.around(&env::current_exe()?, launch)
    }

    /// The arguments for an empty folder in memory, of this size if that can be had.
    fn tmpfs(&self, place: &Path, bytes: u64) -> Vec<OsString> {
        let size = self
            .abilities
            .sizes
            .then(|| words(&format!("--size {bytes}")));
        [
            size.unwrap_or_default(),
            vec!["--tmpfs".into(), place.into()],
        ]
        .concat()
    }
}

/// The paths of the machine that a launch of bubblewrap shows.
fn sources(launch: &mut Launch) -> impl Iterator<Item = &mut OsString> {
    let options = launch
        .args
        .iter_mut()
        .take_while(|arg| *arg != "--clearenv");
    let mut is_next = false;
    options.filter(move |arg| std::mem::replace(&mut is_next, *arg == "--ro-bind"))
}

fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}
