//! Where a submission's processes run: each in a fresh copy of it, under bubblewrap, as another
//! user, or as they are.
//!
//! The copy is a real one, on a tmpfs of bounded size, because bubblewrap before 0.11 has no
//! overlays, and later versions cannot bound theirs.

mod abilities;
mod bubblewrap;
mod command;
mod head_start;
mod network;
mod reference;
mod step;
mod user;
mod view;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, mpsc};
use std::thread;

use anyhow::{Context, Result, bail};

use self::abilities::Gap;
use self::bubblewrap::Bubblewrap;
pub(crate) use self::command::Command;
pub(crate) use self::network::Reach;
use self::user::User;
use self::view::{ORIGINAL, View, WORKSPACE};
use crate::harness::course::Course;
use crate::harness::language::{self, runtime};
use crate::harness::model::{Input, Terms};
use crate::harness::os::{Ending, Launch, Limits, Outcome, find_on_path};
use crate::harness::subject::{Form, Handout, Stream, driven};
use crate::harness::workdir::Scratch;
use crate::harness::workdir::tree::Size;
use crate::text::joined;

/// What a process may write beside its own files, and again in `/tmp`.
const ROOM_TO_RUN: u64 = 64 << 20;
/// Copying more for every case would take too long, so the files are linked instead.
const MOST_COPIED: u64 = 32 << 20;
const ATTEMPTS: usize = 3;

/// Runs a submission's processes.
#[derive(Clone)]
pub(crate) struct Sandbox(Way);

#[derive(Clone)]
enum Way {
    Open,
    Bubblewrap(Arc<Bubblewrap>),
    User(Arc<User>),
}

/// A command, and the folder of which its process gets a copy.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub folder: &'a Path,
    pub size: Size,
    pub command: &'a Command,
    pub limits: Limits,
}

impl Sandbox {
    /// Stops nothing, but still gives each process a copy of its own.
    pub fn none() -> Self {
        Self(Way::Open)
    }

    /// Bubblewrap, once it is seen to work. Programs see `binds`, and nothing that is `hidden`.
    ///
    /// The staff's suite and programs, and testfest itself, are always hidden.
    pub fn bubblewrap(course: &Course, binds: &[PathBuf], hidden: &[PathBuf]) -> Result<Self> {
        let view = View::new(course, binds, hidden)?;
        Ok(Self(Way::Bubblewrap(Arc::new(Bubblewrap::new(view)?))))
    }

    /// Another user's account, for one process at a time. The staff's suite must be closed to it.
    pub fn user(course: &Course, name: &str) -> Result<Self> {
        let user = User::named(name)?;
        if let Some(suite) = course.suite.iter().find(|it| user.can_read(it)) {
            bail!(
                "{name} can read {}: close it, or a folder above it, with `chmod 700`",
                suite.display()
            );
        }
        user.try_out()?;
        Ok(Self(Way::User(Arc::new(user))))
    }

    fn walls(&self) -> Option<&Bubblewrap> {
        match &self.0 {
            Way::Bubblewrap(bubblewrap) => Some(bubblewrap),
            Way::Open | Way::User(_) => None,
        }
    }

    /// What it should stop, and cannot on this machine.
    pub fn gaps(&self) -> Vec<Gap> {
        self.walls()
            .map(|it| it.abilities.gaps())
            .into_iter()
            .flatten()
            .collect()
    }

    /// The program with this name on the `PATH` that a submission gets.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        match &self.0 {
            Way::Bubblewrap(bubblewrap) => bubblewrap.view.find(name),
            Way::User(user) => find_on_path(name).filter(|path| user.can_read(path)),
            Way::Open => find_on_path(name),
        }
    }

    /// Whether a submission can read this file or folder of the machine.
    pub fn shows(&self, path: &Path) -> bool {
        match &self.0 {
            Way::Bubblewrap(bubblewrap) => path.exists() && bubblewrap.view.shows(path),
            Way::User(user) => user.can_read(path),
            Way::Open => path.exists(),
        }
    }

    /// Whether an interpreter may be there: the machine's, or one of the submission's own.
    pub fn may_run(&self, path: &Path) -> bool {
        path.is_relative() || path.starts_with(WORKSPACE) || self.shows(path)
    }

    /// Completes a sentence that ends in the name of a missing tool.
    pub fn lacks(&self) -> &'static str {
        match self.walls() {
            Some(_) => "which is not installed where the sandbox can see it",
            None => "which is not installed",
        }
    }

    /// Answers one input.
    pub fn run(&self, job: Job<'_>, form: Form, input: &Input) -> Result<Outcome> {
        self.surely(job, || {
            let file = form.copy_of(input)?;
            let file = file.as_ref().map(Handout::path);
            let (launch, _copy) = self.launch_on(job, &input.terms, file)?;
            let launch = match (&input.terms.driver, self.walls()) {
                (Some(driver), Some(bubblewrap)) => bubblewrap.driven(driver, launch),
                (Some(driver), None) => driven(driver, launch),
                (None, _) => launch,
            };
            let outcome = runtime::run(&launch, form.of(input)?, input.terms.limits(job.limits));
            if let Way::User(user) = &self.0 {
                user.sweep()?;
            }
            outcome
        })
    }

    /// Starts a process that answers many inputs.
    pub fn stream(&self, job: Job<'_>, terms: &Terms) -> Result<Stream> {
        let (launch, copy) = self.launch_on(job, terms, None)?;
        Ok(start_for_good(launch, job.limits)?.keeping(copy))
    }

    /// Does `attempt`, so that a process that could not be set up is never the team's failure.
    ///
    /// A program can fake the signs of that, and must not stop a fest by it. So the harness is
    /// at fault only if it cannot start a process of its own choice either.
    fn surely(
        &self,
        job: Job<'_>,
        mut attempt: impl FnMut() -> Result<Outcome>,
    ) -> Result<Outcome> {
        for _ in 1..ATTEMPTS {
            let outcome = attempt()?;
            if !seems_not_set_up(&outcome) {
                return Ok(outcome);
            }
            let command = &Command::nothing();
            let (launch, _copy) = self.launch(Job { command, ..job }, None)?;
            launch
                .succeed()
                .context("cannot set up a submission's process")?;
        }
        attempt()
    }

    /// The launch on a test's terms, whose arguments may name this `file` with its input.
    fn launch_on(
        &self,
        job: Job<'_>,
        terms: &Terms,
        file: Option<&Path>,
    ) -> Result<(Launch, Option<Scratch>)> {
        let place = file.map(|file| match (self.walls(), file.file_name()) {
            (Some(_), Some(name)) => Path::new("/").join(name),
            _ => file.to_owned(),
        });
        let command = &job.command.on(terms, place.as_deref());
        self.launch(Job { command, ..job }, file.zip(place.as_deref()))
    }

    /// The launch, and the folder for its copy if that needs one on this side.
    fn launch(
        &self,
        job: Job<'_>,
        file: Option<(&Path, &Path)>,
    ) -> Result<(Launch, Option<Scratch>)> {
        let how = if job.size.bytes > MOST_COPIED {
            "-Rfs"
        } else {
            "-RPfp"
        };
        let script = format!("{PRELUDE}cp {how} \"$1/.\" \"$2\"; cd \"$3\"; shift 3; {RUN}{CODA}");
        if let Way::Bubblewrap(bubblewrap) = &self.0 {
            let script = format!("{}{script}", bubblewrap.rationing);
            let words = shell(&script, ORIGINAL.as_ref(), WORKSPACE.as_ref(), job.command);
            let room = [
                job.size.bytes + 4096 * job.size.files + ROOM_TO_RUN,
                ROOM_TO_RUN,
            ];
            return Ok((bubblewrap.launch(job, room, file, words), None));
        } else if let Way::User(user) = &self.0 {
            // The user makes the copy, so that root never writes where a link may be waiting.
            let mut needed = file.iter().map(|(file, _)| *file).chain([job.folder]);
            needed.try_for_each(|path| user.show(path))?;
            let (launch, home) =
                user.launch(|home| unconfined(&script, job, &home.join("submission")))?;
            return Ok((launch, Some(home)));
        }
        let scratch = Scratch::new()?;
        let copy = scratch.path().join("submission");
        let mut launch = unconfined(&script, job, &copy);
        launch
            .environment
            .push(("TMPDIR".into(), scratch.path().into()));
        Ok((launch, Some(scratch)))
    }
}

/// Until [`CODA`], a failure of the shell itself looks like one of bubblewrap.
const PRELUDE: &str =
    "trap 'echo \"bwrap: the process was not set up\" >&2; exit 1' EXIT; set -e; ";
/// Not `exec`: the shell stays as the first process, to which signals mean something else.
const RUN: &str = "set +e; \"$@\"; status=$?; ";
const CODA: &str = "trap - EXIT; exit $status";

/// A shell whose arguments are the original, the copy, the working directory and the command.
fn shell(script: &str, original: &Path, copy: &Path, command: &Command) -> Vec<OsString> {
    let launch = command.at(copy);
    let directory = launch.directory.unwrap_or_else(|| copy.to_owned());
    let shell = ["/bin/sh", "-c", script, "sh"].map(OsString::from);
    let paths = [original, copy, &directory, &launch.program].map(OsString::from);
    [&shell[..], &paths, &launch.args].concat()
}

fn unconfined(script: &str, job: Job<'_>, copy: &Path) -> Launch {
    let unset = joined(language::every(|it| it.runtime.unset), " ");
    let words = shell(
        &format!("unset {unset}; {script}"),
        job.folder,
        copy,
        job.command,
    );
    // As in the sandbox, without the options that our own environment would add.
    let variables = runtime::variables(job.limits.memory_mib);
    let variables = variables.map(|(name, value)| (name.into(), value.into()));
    Launch {
        environment: variables.chain(job.command.at(copy).environment).collect(),
        relays_signals: true,
        ..Launch::new(&words[0], &words[1..])
    }
}

fn seems_not_set_up(outcome: &Outcome) -> bool {
    let last_line = outcome.stderr.lines().last().unwrap_or_default();
    outcome.ending == Ending::Exited(1) && last_line.starts_with("bwrap: ")
}

/// Starts a stream from a thread that never ends, since bubblewrap dies with the one that starts it.
fn start_for_good(launch: Launch, limits: Limits) -> Result<Stream> {
    type Request = (Launch, Limits, mpsc::Sender<Result<Stream>>);
    static STARTER: LazyLock<mpsc::Sender<Request>> = LazyLock::new(|| {
        let (requests, inbox) = mpsc::channel::<Request>();
        let _shows_as_a_closed_channel = thread::Builder::new().spawn(move || {
            for (launch, limits, reply) in inbox {
                let _ = reply.send(Stream::start(&launch, limits));
            }
        });
        requests
    });
    let (reply, stream) = mpsc::channel();
    drop(STARTER.send((launch, limits, reply)));
    stream.recv().context("cannot start a thread")?
}
