//! Keeping track of every process that we start, so that none is left behind.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use std::sync::{Arc, Mutex, RwLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use wait4::{ResUse, Wait4};

use super::{lock, procfs};

/// The leader of each running process group.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Shared while a process is started or reaped; exclusive when `LEADERS` must be complete.
static CHANGING: RwLock<()> = RwLock::new(());
static CLEAN_UPS: Mutex<Vec<Weak<CleanUp>>> = Mutex::new(Vec::new());
/// When to look for orphans again, if we are supervising.
static NEXT_SWEEP: Mutex<Option<Instant>> = Mutex::new(None);
/// Looking after every case would slow down the quickest programs.
const SWEEP_INTERVAL: Duration = Duration::from_millis(20);

type CleanUp = dyn Fn() + Send + Sync;

/// From now on, Ctrl-C stops all children, and those that leave their group are found too.
///
/// This changes the whole process, so only a `main` calls it.
pub(crate) fn supervise() -> io::Result<Supervision> {
    *lock(&NEXT_SWEEP) = Some(Instant::now());
    #[cfg(target_os = "linux")]
    let _not_under_every_emulator = rustix::process::set_child_subreaper(Some(getpid()));
    let wanted = [SIGINT, SIGTERM, SIGHUP].into_iter();
    // Under `nohup`, a handler would turn a hang-up from harmless into fatal.
    let wanted = wanted.filter(|&signal| signal != SIGHUP || !procfs::ignores(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that no thread takes its child's death for a verdict.
            let _frozen = CHANGING.write();
            for leader in lock(&LEADERS).drain(..) {
                kill(leader);
                let _ = waitpid(Some(leader), WaitOptions::empty());
            }
            kill_orphans();
            let clean_ups: Vec<_> = lock(&CLEAN_UPS).iter().filter_map(Weak::upgrade).collect();
            clean_ups.iter().for_each(|clean_up| clean_up());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(Supervision)
}

/// Kills the last orphans when it is dropped.
#[must_use]
pub(crate) struct Supervision;

impl Drop for Supervision {
    fn drop(&mut self) {
        sweep();
    }
}

/// Keeps a clean-up registered for as long as it lives.
pub(crate) struct OnInterrupt {
    _alive: Arc<CleanUp>,
}

/// Has Ctrl-C run `clean_up` once the children are dead. It may use `Command`, but not `Launch`.
pub(crate) fn on_interrupt(clean_up: impl Fn() + Send + Sync + 'static) -> OnInterrupt {
    let clean_up: Arc<CleanUp> = Arc::new(clean_up);
    let mut clean_ups = lock(&CLEAN_UPS);
    clean_ups.retain(|other| other.strong_count() > 0);
    clean_ups.push(Arc::downgrade(&clean_up));
    OnInterrupt { _alive: clean_up }
}

/// Starts a process as the leader of a new group.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    let _changing = CHANGING.read();
    let child = command.process_group(0).spawn()?;
    lock(&LEADERS).push(Pid::from_child(&child));
    Ok(child)
}

/// Kills what is left of a child's group, and reaps the child.
pub(super) fn end(child: Child) -> io::Result<ResUse> {
    let leader = Pid::from_child(&child);
    let changing = CHANGING.read();
    // Until it is reaped, the leader's id cannot have gone to a stranger.
    kill(leader);
    let status = child.wait4();
    lock(&LEADERS).retain(|&other| other != leader);
    drop(changing);
    if let Some(due) = lock(&NEXT_SWEEP).as_mut()
        && *due <= Instant::now()
    {
        sweep();
        *due = Instant::now() + SWEEP_INTERVAL;
    }
    status
}

/// Reaps the orphans that have died, and kills the rest once no case can need them.
fn sweep() {
    if orphans().is_empty() {
        return;
    }
    let _complete = CHANGING.write();
    if lock(&LEADERS).is_empty() {
        return kill_orphans();
    }
    for orphan in orphans() {
        let _if_it_has_died = waitpid(Some(orphan), WaitOptions::NOHANG);
    }
}

fn kill(leader: Pid) {
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
}

/// Descendants of our children that were handed to us when their parents died.
fn orphans() -> Vec<Pid> {
    let mut orphans = procfs::main_thread_children();
    let leaders = lock(&LEADERS).clone();
    // A plain `Command`, such as `sbatch`, stays in our own group.
    orphans.retain(|&pid| !leaders.contains(&pid) && procfs::group(pid) != procfs::group(getpid()));
    orphans
}

fn kill_orphans() {
    // Each death may hand us the next generation.
    loop {
        let mut killed = orphans();
        killed.retain(|&orphan| kill_process(orphan, Signal::KILL).is_ok());
        if killed.is_empty() {
            return;
        }
        for orphan in killed {
            let _ = kill_process_group(orphan, Signal::KILL);
            let _ = waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}
