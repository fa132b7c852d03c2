//! The command line of bubblewrap.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::abilities::{ADVICE, Abilities, remedy};
use super::head_start::HeadStarts;
use super::view::{ORIGINAL, View, WORKSPACE};
use super::{Command, Job, ROOM_TO_RUN};
use crate::harness::language::runtime;
use crate::harness::os::{Launch, Limits, crowd, find_on_path};
use crate::harness::subject::driven;
use crate::harness::workdir::Scratch;
use crate::harness::workdir::tree::Size;

/// The pipe through which a build's files leave.
pub(super) const OUTLET: &str = "/.outlet";

/// `--as-pid-1` leaves no process of bubblewrap's inside, whose environment would be ours.
const ISOLATION: &str = "--unshare-all --unshare-user --cap-drop ALL --hostname sandbox \
    --die-with-parent --new-session --as-pid-1";
/// Made here, since `--dev` takes longer and brings a tmpfs of unbounded size.
const DEVICES: &str = "--proc /proc \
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
    pub head_starts: HeadStarts,
    /// The arguments that every job shares.
    surroundings: Vec<OsString>,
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
        let mut bubblewrap = Self {
            program,
            abilities: Abilities::ALL[0],
            rationing: String::new(),
            head_starts: HeadStarts::default(),
            surroundings: [
                words(DEVICES),
                view.mounts(),
                words(ENVIRONMENT),
                path.into(),
            ]
            .concat(),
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
        self.launch(job, [1 << 20; 2], None, command.into())
            .succeed()
    }

    /// Runs `command` with this much `room` in the workspace and in `/tmp`.
    ///
    /// It sees one `file` more, if one is given with its place.
    pub fn launch(
        &self,
        job: Job<'_>,
        room: [u64; 2],
        file: Option<(&Path, &Path)>,
        command: Vec<OsString>,
    ) -> Launch {
        let [workspace, tmp] = room;
        let mut args = [self.tmpfs(WORKSPACE, workspace), self.tmpfs("/tmp", tmp)].concat();
        args.extend_from_slice(&self.surroundings);
        args.extend(["--ro-bind".into(), job.folder.into(), ORIGINAL.into()]);
        if let Some((file, place)) = file {
            args.extend(["--ro-bind".into(), file.into(), place.into()]);
        }
        for (name, value) in runtime::variables(job.limits.memory_mib) {
            args.extend(["--setenv".into(), name.into(), value.into()]);
        }
        for (name, value) in job.command.at(WORKSPACE.as_ref()).environment {
            args.extend(["--setenv".into(), name, value]);
        }
        args.extend(words("--remount-ro / --chdir / --"));
        self.isolated([args, command].concat())
    }

    /// A driver around a launch of bubblewrap, the two on a loopback of their own.
    ///
    /// The driver may read any file, and write only in `$TMPDIR`.
    pub fn driven(&self, driver: &Launch, mut sandboxed: Launch) -> Launch {
        // Just after `--unshare-all`, part of which it undoes.
        sandboxed.args.insert(1, "--share-net".into());
        // With a `/proc` of its own here, the sandbox within could not mount one.
        let args = [
            words("--unshare-user --unshare-net --unshare-ipc --die-with-parent"),
            words("--ro-bind / / --bind /proc /proc --dev /dev"),
            self.tmpfs("/dev/shm", ROOM_TO_RUN),
            words("--setenv TMPDIR /dev/shm --"),
        ];
        let outer = Launch {
            relays_signals: true,
            ..Launch::new(&self.program, args.concat())
        };
        outer.around(driven(driver, sandboxed))
    }

    /// The arguments for an empty folder in memory, of this size if that can be had.
    pub fn tmpfs(&self, place: &str, bytes: u64) -> Vec<OsString> {
        match self.abilities.sizes {
            true => words(&format!("--size {bytes} --tmpfs {place}")),
            false => words(&format!("--tmpfs {place}")),
        }
    }

    /// Bubblewrap with these arguments, which give the file system and the command.
    pub fn isolated(&self, args: Vec<OsString>) -> Launch {
        let mut isolation = words(ISOLATION);
        // In a namespace of its own making, a program could mount a tmpfs of any size.
        let disables_userns = self.abilities.disables_userns;
        isolation.extend(disables_userns.then(|| "--disable-userns".into()));
        Launch {
            relays_signals: true,
            ..Launch::new(&self.program, isolation.into_iter().chain(args))
        }
    }
}

pub(super) fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}
