//! Where other people's code runs, and the staff's that reads their input: each process in a fresh
//! copy of its files, under bubblewrap, under an account of its own, or as it is.
//!
//! The copy is a real one, on a tmpfs of bounded size, because bubblewrap before 0.11 has no
//! overlays, and later versions cannot bound theirs.

mod abilities;
mod accounts;
mod bubblewrap;
mod command;
mod entry;
#[cfg(target_os = "linux")]
mod filter;
mod network;
#[cfg(target_os = "linux")]
mod repeater;
mod staff;
mod start;
mod step;
mod toolchains;
mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, bail};
use rustix::process::geteuid;

use self::abilities::Gap;
use self::accounts::{Accounts, anybody_can_read};
use self::bubblewrap::Bubblewrap;
pub(crate) use self::command::Command;
pub(crate) use self::entry::enter;
pub(crate) use self::network::Reach;
use self::staff::OwnFiles;
use self::start::Start;
use self::view::{View, WORKSPACE};
use crate::harness::course::{Audience, Course};
use crate::harness::language::runtime;
use crate::harness::model::{Input, Terms};
use crate::harness::os::{Ending, Launch, Limits, Outcome, find_on_path};
use crate::harness::subject::{Form, Handout, Stream};
use crate::harness::workdir::tree::Size;

const ATTEMPTS: usize = 3;

/// Runs processes that must reach nothing but their own files.
#[derive(Clone)]
pub(crate) struct Sandbox {
    way: Way,
    course: Arc<Course>,
    /// The files of each of the staff's programs that has run.
    copied: Arc<Mutex<HashMap<Launch, Arc<OwnFiles>>>>,
    /// One line for the user, if it is less than they would expect.
    pub shortfall: Option<String>,
}

#[derive(Clone)]
enum Way {
    Open,
    Bubblewrap(Arc<Bubblewrap>),
    Accounts(Arc<Accounts>),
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
        Self::new(Way::Open, &Course::default())
    }

    /// The sandbox that a course's settings ask for, once it is seen to work.
    ///
    /// Where there can be none, only a course that has no secrets goes on without.
    pub fn of(course: &Course) -> Result<Self> {
        let walls = &course.walls;
        if walls.is_off {
            return Ok(Self::none());
        } else if let Some(name) = &walls.user {
            return Self::under_accounts(course, name).context("--user");
        }
        let error = match Bubblewrap::new(View::new(course)?) {
            Ok(it) => return Ok(Self::new(Way::Bubblewrap(Arc::new(it)), course)),
            Err(error) if walls.is_required || course.has_secrets() => return Err(error),
            Err(error) => error,
        };
        let (way, rights) = match geteuid().is_root() {
            true => (
                Way::Accounts(Accounts::new(None).context(error)?),
                "an ordinary user's",
            ),
            false => (Way::Open, "all your"),
        };
        Ok(Self {
            shortfall: Some(format!(
                "there is no sandbox here, so the submission runs with {rights} rights (--sandbox says why)"
            )),
            ..Self::new(way, course)
        })
    }

    fn under_accounts(course: &Course, name: &str) -> Result<Self> {
        let accounts = Accounts::new(Some(name))?;
        let mut files = course.staff_files().into_iter().rev();
        if let Some(open) = files.find(|it| {
            it.audience == Audience::Secret
                && !it.path.starts_with("/usr")
                && anybody_can_read(&it.path)
        }) {
            bail!(
                "{name} can read {}: close it, or a folder above it, with `chmod 700`",
                open.path.display()
            );
        }
        Ok(Self::new(Way::Accounts(accounts), course))
    }

    fn new(way: Way, course: &Course) -> Self {
        Self {
            way,
            course: Arc::new(course.clone()),
            copied: Arc::default(),
            shortfall: None,
        }
    }

    fn walls(&self) -> Option<&Bubblewrap> {
        match &self.way {
            Way::Bubblewrap(bubblewrap) => Some(bubblewrap),
            Way::Open | Way::Accounts(_) => None,
        }
    }

    /// Whether it is bubblewrap.
    pub fn has_walls(&self) -> bool {
        self.walls().is_some()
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
        match &self.way {
            Way::Bubblewrap(bubblewrap) => bubblewrap.view.find(name),
            Way::Accounts(_) => which::which_all(name).ok()?.find(|it| anybody_can_read(it)),
            Way::Open => find_on_path(name),
        }
    }

    /// Whether a submission can read this file or folder of the machine.
    pub fn shows(&self, path: &Path) -> bool {
        match &self.way {
            Way::Bubblewrap(bubblewrap) => path.exists() && bubblewrap.view.shows(path),
            Way::Accounts(_) => anybody_can_read(path),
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
        self.answer(Start { job, own: None }, form, input)
    }

    fn answer(&self, start: Start<'_>, form: Form, input: &Input) -> Result<Outcome> {
        self.surely(start.job, || {
            let copy = form.copy_of(input)?;
            let copy = copy.as_ref().map(Handout::path);
            let lent = Handout::named_by(input);
            let (launch, held) = self.launch(start, &input.terms, copy, &lent)?;
            let limits = input.terms.limits(start.job.limits);
            held.release(runtime::run(&launch, &form.of(input)?, limits)?)
        })
    }

    /// Starts a process that answers many inputs.
    pub fn stream(&self, job: Job<'_>, terms: &Terms) -> Result<Stream> {
        let (launch, held) = self.launch(Start { job, own: None }, terms, None, &[])?;
        Ok(start_for_good(launch, job.limits)?.keeping(held))
    }

    /// Starts the adapter for a native program, in bubblewrap. Elsewhere it would gain little.
    pub fn repeater(&self, job: Job<'_>) -> Result<Stream> {
        let bubblewrap = self.walls().context("only bubblewrap has a repeater")?;
        start_for_good(start::repeating(bubblewrap, job)?, job.limits)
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
            let (job, own) = (Job { command, ..job }, None);
            let (launch, _held) = self.launch(Start { job, own }, &Terms::default(), None, &[])?;
            launch
                .succeed()
                .context("cannot set up a submission's process")?;
        }
        attempt()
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
