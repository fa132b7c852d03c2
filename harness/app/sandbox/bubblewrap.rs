//! The command line of bubblewrap.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::view::{ORIGINAL, View, WORKSPACE};
use super::{Command, Job, succeed};
use crate::harness::app::workdir::Scratch;
use crate::harness::app::workdir::tree::Size;
use crate::harness::os::{Launch, Limits, find_on_path};

/// The pipe through which a build's files leave.
pub(super) const OUTLET: &str = "/.outlet";

const ADVICE: &str = "The sandbox needs bubblewrap 0.8 or later (`sudo apt install bubblewrap`, \
    `sudo dnf install bubblewrap`), and a Linux that lets it make user namespaces. \
    --no-sandbox goes on without, and lets submissions do all that you can";

/// `--as-pid-1` leaves no process of bubblewrap's inside, whose environment would be ours.
const ISOLATION: &str = "--unshare-all --unshare-user --cap-drop ALL --hostname sandbox \
    --die-with-parent --new-session --as-pid-1";
/// Made here, since `--dev` takes longer and brings a tmpfs of unbounded size.
const DEVICES: &str = "--proc /proc \
    --dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero --dev-bind /dev/urandom /dev/urandom \
    --symlink urandom /dev/random --symlink /tmp /dev/shm --symlink /proc/self/fd /dev/fd \
    --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout --symlink fd/2 /dev/stderr";
const ENVIRONMENT: &str =
    "--clearenv --setenv HOME /tmp --setenv USER student --setenv LANG C.UTF-8";

pub(super) struct Bubblewrap {
    program: PathBuf,
    pub view: View,
    /// The arguments that cut a process off from the network and from other processes.
    isolation: Vec<OsString>,
    /// The other arguments that every job shares.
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
            isolation: words(ISOLATION),
            surroundings: [
                words(DEVICES),
                view.mounts(),
                words(ENVIRONMENT),
                path.into(),
            ]
            .concat(),
            view,
        };
        // In a namespace of its own making, a program could mount a tmpfs of any size.
        bubblewrap.isolation.push("--disable-userns".into());
        if bubblewrap.try_out().is_err() {
            // Some containers do not allow that setting.
            bubblewrap.isolation.pop();
            if let Err(error) = bubblewrap.try_out() {
                anyhow::bail!("bubblewrap cannot start: {error:#}\n{ADVICE}");
            }
        }
        Ok(bubblewrap)
    }

    fn try_out(&self) -> Result<()> {
        let empty = Scratch::new()?;
        let job = Job {
            folder: empty.path(),
            size: Size::default(),
            command: &Command::nothing(),
            limits: Limits::default(),
        };
        let tools = "cd /tmp && cp /etc/hosts . && chmod u+r hosts && tar --format=gnu -cf - hosts";
        let command = ["/bin/sh", "-c", tools].map(OsString::from);
        succeed(&self.launch(job, [1 << 20; 2], None, command.into()))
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
        let mut args = words(&format!(
            "--size {workspace} --tmpfs {WORKSPACE} --size {tmp} --tmpfs /tmp"
        ));
        args.extend_from_slice(&self.surroundings);
        args.extend(["--ro-bind".into(), job.folder.into(), ORIGINAL.into()]);
        if let Some((file, place)) = file {
            args.extend(["--ro-bind".into(), file.into(), place.into()]);
        }
        for (name, value) in job.command.at(WORKSPACE.as_ref()).environment {
            args.extend(["--setenv".into(), name, value]);
        }
        args.extend(words("--remount-ro / --chdir / --"));
        self.isolated([args, command].concat())
    }

    /// Bubblewrap with these arguments, which give the file system and the command.
    pub fn isolated(&self, args: Vec<OsString>) -> Launch {
        Launch {
            relays_signals: true,
            ..Launch::new(&self.program, self.isolation.iter().cloned().chain(args))
        }
    }
}

pub(super) fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}
