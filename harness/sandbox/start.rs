//! The launch that gives a process its copy and its walls, and a driver its own.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::Result;

use super::accounts::{Account, Accounts};
use super::bubblewrap::Bubblewrap;
use super::entry::{May, REPEAT};
use super::staff::OwnFiles;
use super::view::{ORIGINAL, WORKSPACE};
use super::{Command, Job, Sandbox, Way};
use crate::harness::language::{self, runtime};
use crate::harness::model::Terms;
use crate::harness::os::{Launch, Outcome};
use crate::harness::subject::driven;
use crate::harness::workdir::tree::Tree;
use crate::harness::workdir::{Scratch, open_to_all};
use crate::text::joined;

/// What a process may write beside its own files, and again in `/tmp`.
const ROOM_TO_RUN: u64 = 64 << 20;
/// Copying more for every case would take too long, so the files are linked instead.
const MOST_COPIED: u64 = 32 << 20;
/// Where testfest lies in a sandbox in which it repeats a program.
pub(super) const KIT: &str = "/tmp/.kit/testfest";

/// A job, with its files if it is one of the staff's programs.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub job: Job<'a>,
    pub own: Option<&'a OwnFiles>,
}

/// What a process needs for as long as it runs.
#[derive(Default)]
pub(super) struct Held {
    _copy: Option<Scratch>,
    accounts: Vec<Account>,
}

impl Held {
    /// Clears up after the process that came to this.
    pub fn release(self, mut outcome: Outcome) -> Result<Outcome> {
        for account in self.accounts {
            account.stop(&mut outcome)?;
        }
        Ok(outcome)
    }
}

impl Sandbox {
    /// The launch on a test's terms, whose arguments may name a `copy` of its input and `lent` files.
    pub(super) fn launch(
        &self,
        start: Start<'_>,
        terms: &Terms,
        copy: Option<&Path>,
        lent: &[&Path],
    ) -> Result<(Launch, Held)> {
        match &self.way {
            Way::Open => in_the_open(start.job, terms, copy),
            Way::Accounts(accounts) => self.under_an_account(accounts, start, terms, copy, lent),
            Way::Bubblewrap(bubblewrap) => {
                let launch = self.wrapped(bubblewrap, start, terms, copy, lent)?;
                Ok((bubblewrap.without_root(launch)?, Held::default()))
            }
        }
    }

    fn wrapped(
        &self,
        bubblewrap: &Bubblewrap,
        Start { job, own }: Start<'_>,
        terms: &Terms,
        copy: Option<&Path>,
        lent: &[&Path],
    ) -> Result<Launch> {
        let place = copy.map(|file| Path::new("/").join(file.file_name().unwrap_or_default()));
        let lent = lent.iter().map(|&file| (file.into(), file.into()));
        let mut files: Vec<(PathBuf, PathBuf)> = lent.collect();
        files.extend(copy.map(Path::to_owned).zip(place.clone()));
        files.iter().try_for_each(|(file, _)| open_to_all(file))?;
        // The staff's programs may be written on top of `testfest reference`.
        let kit = env::current_exe()?;
        files.extend(own.map(|_| (kit.clone(), kit)));
        let command = &job.command.on(terms, place.as_deref());
        let workspace = own.map_or(WORKSPACE.as_ref(), |own| &*own.place);
        let job = Job { command, ..job };
        let mut launch = wrap(bubblewrap, job, workspace, &files, &bubblewrap.rationing)?;
        let Some(driver) = &terms.driver else {
            return Ok(launch);
        };
        let own = self.own_files(driver)?;
        let (job, files) = (own.job(job.limits), bubblewrap.nest(&mut launch));
        let both = driven(&job.command.at(&own.place), launch);
        let command = &Command::new(&both, &own.place);
        let mut outer = wrap(bubblewrap, Job { command, ..job }, &own.place, &files, "")?;
        bubblewrap.loosen(&mut outer);
        Ok(outer)
    }

    fn under_an_account(
        &self,
        accounts: &Arc<Accounts>,
        Start { job, own }: Start<'_>,
        terms: &Terms,
        copy: Option<&Path>,
        lent: &[&Path],
    ) -> Result<(Launch, Held)> {
        let account = accounts.lease(own.is_none(), room(job) + ROOM_TO_RUN)?;
        let workspace = furnish(&account, job)?;
        let lend = |file: &Path| {
            let there = workspace.with_file_name(file.file_name().unwrap_or_default());
            fs::copy(file, &there).map(|_| there)
        };
        let mut terms = terms.clone();
        for arg in &mut terms.args {
            if lent.contains(&Path::new(arg)) {
                *arg = lend(Path::new(arg))?.to_string_lossy().into_owned();
            }
        }
        let command = &job
            .command
            .on(&terms, copy.map(lend).transpose()?.as_deref());
        let script = format!("{PRELUDE}cd \"$3\"; shift 3; {RUN}{CODA}");
        let inner = unconfined(&script, Job { command, ..job }, &workspace);
        let Some(driver) = &terms.driver else {
            let launch = account.launch(inner, May::Nothing, None)?;
            return Ok((
                launch,
                Held {
                    _copy: None,
                    accounts: vec![account],
                },
            ));
        };
        let own = self.own_files(driver)?;
        let job = own.job(job.limits);
        let mut drivers = accounts.lease(false, room(job) + ROOM_TO_RUN)?;
        drivers.gid = account.gid;
        let workspace = furnish(&drivers, job)?;
        // Ours lies in a closed folder. This one is linked once the home has been given away.
        let kit = workspace.with_file_name("testfest");
        let inner = account.launch(inner, May::Listen, Some(&kit))?;
        let both = driven(&job.command.at(&workspace), inner);
        let launch = drivers.launch(both, May::Drive(account.uid()), None)?;
        let ours = env::current_exe()?;
        fs::hard_link(&ours, &kit).or_else(|_| fs::copy(&ours, &kit).map(drop))?;
        fs::set_permissions(&kit, fs::Permissions::from_mode(0o755))?;
        Ok((
            launch,
            Held {
                _copy: None,
                accounts: vec![account, drivers],
            },
        ))
    }
}

/// The launch of testfest in a job's sandbox, to run its command for one case after another.
pub(super) fn repeating(bubblewrap: &Bubblewrap, job: Job<'_>) -> Result<Launch> {
    let workspace = Path::new(WORKSPACE);
    let both = Launch::new(KIT, [REPEAT]).around(job.command.at(workspace));
    let command = &Command::new(&both, workspace);
    let (job, kit) = (Job { command, ..job }, [(env::current_exe()?, KIT.into())]);
    bubblewrap.without_root(wrap(
        bubblewrap,
        job,
        workspace,
        &kit,
        &bubblewrap.rationing,
    )?)
}

fn wrap(
    bubblewrap: &Bubblewrap,
    job: Job<'_>,
    workspace: &Path,
    files: &[(PathBuf, PathBuf)],
    rationing: &str,
) -> Result<Launch> {
    let script = format!("{rationing}{}", copying(job));
    let words = shell(&script, ORIGINAL.as_ref(), workspace, job.command);
    bubblewrap.launch(job, workspace, [room(job), ROOM_TO_RUN], files, words)
}

/// Puts a copy of a job's folder into a home that is still ours, so that no link can be waiting.
pub(super) fn furnish(account: &Account, job: Job<'_>) -> Result<PathBuf> {
    let workspace = account.home.path().join("submission");
    Tree::duplicate(job.folder, &workspace)?;
    Ok(workspace)
}

fn in_the_open(job: Job<'_>, terms: &Terms, copy: Option<&Path>) -> Result<(Launch, Held)> {
    let (scratch, command) = (Scratch::new()?, &job.command.on(terms, copy));
    let workspace = scratch.path().join("submission");
    let mut launch = unconfined(&copying(job), Job { command, ..job }, &workspace);
    let temporary = ("TMPDIR".into(), scratch.path().into());
    launch.environment.push(temporary);
    if let Some(driver) = &terms.driver {
        launch = driven(driver, launch);
    }
    Ok((
        launch,
        Held {
            _copy: Some(scratch),
            accounts: Vec::new(),
        },
    ))
}

/// What a job's copy takes, with what its process may add.
fn room(job: Job<'_>) -> u64 {
    job.size.bytes + 4096 * job.size.files + ROOM_TO_RUN
}

/// The script for [`shell`] that makes the copy, and runs the command in it.
fn copying(job: Job<'_>) -> String {
    let how = if job.size.bytes > MOST_COPIED {
        "-Rfs"
    } else {
        "-RPfp"
    };
    format!("{PRELUDE}cp {how} \"$1/.\" \"$2\"; cd \"$3\"; shift 3; {RUN}{CODA}")
}

/// Until [`CODA`], a failure of the shell itself looks like one of bubblewrap.
pub(super) const PRELUDE: &str =
    "trap 'echo \"bwrap: the process was not set up\" >&2; exit 1' EXIT; set -e; ";
/// Not `exec`: the shell stays as the first process, to which signals mean something else.
const RUN: &str = "set +e; \"$@\"; status=$?; ";
pub(super) const CODA: &str = "trap - EXIT; exit $status";

/// A shell whose arguments are the original, the copy, the working directory and the command.
pub(super) fn shell(
    script: &str,
    original: &Path,
    copy: &Path,
    command: &Command,
) -> Vec<OsString> {
    let launch = command.at(copy);
    let directory = launch.directory.unwrap_or_else(|| copy.to_owned());
    let shell = ["/bin/sh", "-c", script, "sh"].map(OsString::from);
    let paths = [original, copy, &directory, &launch.program].map(OsString::from);
    [&shell[..], &paths, &launch.args].concat()
}

pub(super) fn unconfined(script: &str, job: Job<'_>, copy: &Path) -> Launch {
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
