//! One step of a build: the only kind of process whose files are kept.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};

use super::accounts::Accounts;
use super::bubblewrap::{Bubblewrap, OUTLET};
use super::entry::May;
use super::network::{self, Reach};
use super::start::{CODA, PRELUDE, furnish, shell, unconfined};
use super::view::{ORIGINAL, WORKSPACE};
use super::{Job, Sandbox, Way};
use crate::harness::language::{self, runtime};
use crate::harness::os::{Launch, Outcome, without_echoes};
use crate::harness::workdir::tarball::untar;
use crate::harness::workdir::tree::{Size, Tree};
use crate::harness::workdir::{Scratch, open_up, refusable, remove_tree};

/// What came of a step.
pub(crate) struct Step {
    /// With both streams on standard output.
    pub outcome: Outcome,
    /// Notes on the files that it left, and their size. Or why they were not kept.
    pub files: Result<(Vec<String>, Size), String>,
}

impl Sandbox {
    /// Runs a job, and then puts what it made of its folder, if within `allowance`, in its place.
    pub fn step(&self, job: Job<'_>, allowance: Size, reach: Reach) -> Result<Step> {
        let next = job.folder.with_added_extension("next");
        let mut files = Err(String::new());
        let mut outcome = self.surely(job, || {
            let mut tree = Tree::new(&next, allowance)?;
            let (outcome, filled) = match &self.way {
                Way::Bubblewrap(bubblewrap) => {
                    confined(bubblewrap, job, allowance.bytes, reach, &mut tree)?
                }
                Way::Accounts(accounts) => under_an_account(accounts, job, reach, &mut tree)?,
                Way::Open => in_place(job, &mut tree)?,
            };
            // A Python environment, for one, links to the machine's interpreter.
            files = refusable(filled.and_then(|()| tree.finish(|target| self.shows(target))))?;
            Ok(outcome)
        })?;
        if files.is_ok() {
            remove_tree(job.folder)?;
            let renamed = fs::rename(&next, job.folder);
            renamed.with_context(|| format!("cannot write {}", job.folder.display()))?;
        }
        remove_tree(&next)?;
        let echoes: Vec<_> = language::every(|it| it.runtime.echoes).collect();
        outcome.stdout = without_echoes(&outcome.stdout, &echoes);
        Ok(Step { outcome, files })
    }
}

/// The launch of a step that works in the job's own folder.
fn on_the_spot(job: Job<'_>) -> Launch {
    let script = format!("{PRELUDE}cd \"$3\"; shift 3; set +e; \"$@\" 2>&1; status=$?; {CODA}");
    unconfined(&script, job, job.folder)
}

/// The step works on a copy in the account's home, which is read only once nothing can change it.
fn under_an_account(
    accounts: &Arc<Accounts>,
    job: Job<'_>,
    reach: Reach,
    tree: &mut Tree,
) -> Result<(Outcome, Result<()>)> {
    let room = tree.allowance().bytes;
    let account = accounts.lease(true, room + room / 2)?;
    let folder = &furnish(&account, job)?;
    let may = match reach {
        Reach::Nothing => May::Nothing,
        Reach::Network => May::Connect,
    };
    let launch = account.launch(on_the_spot(Job { folder, ..job }), may, None)?;
    let mut outcome = runtime::run(&launch, &[], job.limits)?;
    account.stop(&mut outcome)?;
    // Root would follow a link that has taken the folder's place.
    let is_there = folder.symlink_metadata().is_ok_and(|it| it.is_dir());
    let filled = is_there.then(|| tree.copy(folder, Path::new("")));
    Ok((outcome, filled.unwrap_or(Ok(()))))
}

fn in_place(job: Job<'_>, tree: &mut Tree) -> Result<(Outcome, Result<()>)> {
    let outcome = runtime::run(&on_the_spot(job), &[], job.limits)?;
    open_up(job.folder);
    Ok((outcome, tree.copy(job.folder, Path::new(""))))
}

/// The step writes to a tmpfs only, whose content then leaves through a pipe, to be counted.
fn confined(
    bubblewrap: &Bubblewrap,
    job: Job<'_>,
    room: u64,
    reach: Reach,
    tree: &mut Tree,
) -> Result<(Outcome, Result<()>)> {
    let rationing = &bubblewrap.rationing;
    let script = format!(
        "{rationing}{PRELUDE}exec 9>{OUTLET}; cp -RPp \"$1/.\" \"$2\"; cd \"$3\"; shift 3; \
         set +e; \"$@\" 2>&1 9>&-; status=$?; \
         chmod -R u+rwX {WORKSPACE}; tar --format=gnu -C {WORKSPACE} -cf - . >&9; {CODA}"
    );
    let scratch = Scratch::new()?;
    let outlet = scratch.path().join("outlet");
    let (reader, keeps_it_open) = named_pipe(&outlet).context("cannot make a named pipe")?;
    let command = shell(&script, ORIGINAL.as_ref(), WORKSPACE.as_ref(), job.command);
    let mut launch = bubblewrap.launch(
        job,
        WORKSPACE.as_ref(),
        [room, room / 2],
        &[(outlet, OUTLET.into())],
        command,
    )?;
    if reach == Reach::Network {
        network::connect(&mut launch);
    }
    let launch = bubblewrap.without_root(launch)?;
    thread::scope(|scope| {
        let unpack = move || {
            let mut stream = BufReader::with_capacity(1 << 16, reader);
            let filled = untar(&mut stream, tree, WORKSPACE.as_ref());
            // Whoever writes must not be left waiting.
            io::copy(&mut stream, &mut io::sink())?;
            filled
        };
        let unpacking = thread::Builder::new().spawn_scoped(scope, unpack)?;
        let outcome = runtime::run(&launch, &[], job.limits);
        drop(keeps_it_open);
        let filled = unpacking
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok((outcome?, filled))
    })
}

/// Makes a named pipe, and opens its two ends.
fn named_pipe(path: &Path) -> io::Result<(File, File)> {
    #[cfg(target_os = "linux")]
    rustix::fs::mkfifoat(rustix::fs::CWD, path, Mode::RUSR | Mode::WUSR)?;
    // For another user to write to. Its folder is closed.
    fs::set_permissions(path, fs::Permissions::from_mode(0o622))?;
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let reader = rustix::fs::open(path, flags, Mode::empty())?;
    let writer = File::options().write(true).open(path)?;
    rustix::io::ioctl_fionbio(&reader, false)?;
    Ok((reader.into(), writer))
}
