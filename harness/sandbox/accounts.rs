//! Confinement without namespaces, for a container that has root and cannot have bubblewrap.
//!
//! Each program has an account to itself while it runs. Afterwards all that the account runs is
//! killed and all that it wrote is removed, so that no case can tell a later one what its input was.

use std::ffi::OsString;
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Signal, geteuid, kill_process};
use walkdir::WalkDir;

use super::entry::{Entry, May, Restriction};
use crate::harness::language;
use crate::harness::os::{Launch, Limits, Outcome, crowd, deadline, lock, processes_of};
use crate::harness::workdir::{Scratch, remove_any};
use crate::text::snippet;

/// Holds, not far down, the folders in which anybody may write.
const SHARED: [&str; 4] = ["/tmp", "/var", "/run", "/dev"];
/// Ids that Debian and systemd give to nobody.
const SPARE: std::ops::Range<u32> = 64_100..64_500;
const MOST_SWEEPS: usize = 200;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// Run as the user. One signal to all is the only kind that a process cannot outrun by forking.
const CLEAR_OUT: &str = "kill -s KILL -- -1; ipcrm --all; exit 0";

/// The accounts that programs are run under.
pub(super) struct Accounts {
    /// The one that submissions get first, with its user's and its group's id.
    named: Option<(String, u32, u32)>,
    /// The folders in which an account could leave something.
    shared: Vec<PathBuf>,
    /// The spare ids that are known to be nobody's.
    vetted: Mutex<Vec<u32>>,
}

/// An account that is one program's until this is dropped.
pub(super) struct Account {
    user: Arc<User>,
    name: String,
    pub gid: u32,
    pub home: Scratch,
    is_stopped: AtomicBool,
    _stops_the_watch: mpsc::Sender<()>,
    lease: UnixListener,
}

/// What an account and the watch on its files share.
struct User {
    uid: u32,
    accounts: Arc<Accounts>,
    /// How many bytes its files may take.
    room: u64,
    has_overflowed: AtomicBool,
}

impl Accounts {
    /// Fails unless we can become other users, and clearing the one with this `name` harms nothing.
    pub fn new(name: Option<&str>) -> Result<Arc<Self>> {
        ensure!(
            geteuid().is_root(),
            "only root can run a program as another user"
        );
        let named = |name: &str| anyhow::Ok((name.to_owned(), id("-u", name)?, id("-g", name)?));
        let walk = |top| WalkDir::new(top).max_depth(2).into_iter().flatten();
        let is_shared = |it: fs::Metadata| it.is_dir() && it.mode() & 0o002 != 0;
        let shared = SHARED.into_iter().flat_map(walk);
        let shared = shared.filter(|entry| entry.metadata().is_ok_and(is_shared));
        let shared = shared.map(|entry| entry.into_path());
        let accounts = Arc::new(Self {
            named: name.map(named).transpose()?,
            shared: shared.chain([env::temp_dir()]).collect(),
            vetted: Mutex::default(),
        });
        if let Some((name, uid, gid)) = &accounts.named {
            ensure!(*uid != 0 && *gid != 0, "{name} has the rights of root");
            if let Some(sign) = accounts.sign_of_use(*uid) {
                bail!(
                    "{name} {sign}: give submissions an account of their own, since it is cleared after each case"
                );
            }
        }
        let account = accounts.lease(true, 1 << 20)?;
        let home = Launch::new("/bin/sh", ["-c", "cd \"$HOME\""]);
        let tried = account.launch(home, May::Nothing, None)?.succeed();
        tried.context("cannot run a program as another user")?;
        Ok(accounts)
    }

    /// An account that may write `room` bytes.
    pub fn lease(self: &Arc<Self>, is_for_a_team: bool, room: u64) -> Result<Account> {
        let named = self.named.clone().filter(|_| is_for_a_team);
        let spare = SPARE.map(|id| ("student".to_owned(), id, id));
        let mut free = named.into_iter().chain(spare).filter_map(|account| {
            let lease = reserve(account.1).ok()?;
            (!SPARE.contains(&account.1) || self.is_nobodys(account.1)).then_some((account, lease))
        });
        let ((name, uid, gid), lease) = free.next().context("no account is free")?;
        let user = Arc::new(User {
            uid,
            accounts: self.clone(),
            room,
            has_overflowed: AtomicBool::new(false),
        });
        let (_stops_the_watch, stop) = mpsc::channel();
        let watched = user.clone();
        thread::Builder::new().spawn(move || watched.watch(&stop))?;
        Ok(Account {
            user,
            name,
            gid,
            home: Scratch::new()?,
            _stops_the_watch,
            is_stopped: AtomicBool::new(false),
            lease,
        })
    }

    fn is_nobodys(&self, uid: u32) -> bool {
        let mut vetted = lock(&self.vetted);
        let is_new = !vetted.contains(&uid);
        if is_new && id("-u", &uid.to_string()).is_err() && self.sign_of_use(uid).is_none() {
            vetted.push(uid);
        }
        vetted.contains(&uid)
    }

    fn sign_of_use(&self, uid: u32) -> Option<String> {
        let process = processes_of(uid).pop();
        let process = process.map(|process| format!("is running the process {process}"));
        process.or_else(|| Some(format!("owns {}", self.leavings(uid).next()?.display())))
    }

    fn leavings(&self, uid: u32) -> impl Iterator<Item = PathBuf> {
        let entries = self.shared.iter().flat_map(fs::read_dir).flatten();
        let is_own = move |entry: &fs::DirEntry| entry.metadata().is_ok_and(|it| it.uid() == uid);
        entries.flatten().filter(is_own).map(|entry| entry.path())
    }
}

impl Account {
    pub fn uid(&self) -> u32 {
        self.user.uid
    }

    /// `inner` under this account, which now gets its home. A driver needs a `kit` that it can run.
    pub fn launch(&self, inner: Launch, may: May, kit: Option<&Path>) -> Result<Launch> {
        let home = self.home.path();
        self.give(home)?;
        // Not `env -i`, which would also take away what a driver sets.
        let own = env::vars_os().map(|(name, _)| name);
        let inherited = || language::every(|it| it.runtime.inherited).chain(["PATH"]);
        let own = own.filter(|name| !inherited().any(|kept| name == kept));
        let mut words: Vec<OsString> = own.flat_map(|name| ["-u".into(), name]).collect();
        let places = ["HOME", "TMPDIR"].map(|name| (name.into(), home.into()));
        let user = ("USER".into(), (&self.name).into());
        let variables = places.into_iter().chain([user]).chain(inner.environment);
        words.extend(variables.map(|(name, value)| [name, value].join("=".as_ref())));
        words.push(inner.program.into());
        words.extend(inner.args);
        let launch = Launch {
            // From our own, it could reach files that lie behind a closed folder.
            directory: inner.directory.or(Some("/".into())),
            ..Launch::new("/usr/bin/env", words)
        };
        let entry = self.user.entry(self.gid, may);
        entry.around(kit.unwrap_or(&env::current_exe()?), launch)
    }

    /// Makes a folder and all in it the account's own. Links are not followed.
    fn give(&self, folder: &Path) -> Result<()> {
        for entry in WalkDir::new(folder) {
            lchown(entry?.path(), Some(self.user.uid), Some(self.gid))
                .with_context(|| format!("cannot give {} to {}", folder.display(), self.name))?;
        }
        Ok(())
    }

    /// Ends all its processes, and adds to `outcome` what the watch did to them.
    pub fn stop(&self, outcome: &mut Outcome) -> Result<()> {
        if self.user.has_overflowed.load(SeqCst) {
            let mib = self.user.room >> 20;
            outcome.stderr += &format!("\ntestfest: its files took more than {mib} MiB\n");
        }
        self.is_stopped.store(true, SeqCst);
        self.user.kill_all()
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        let User { uid, accounts, .. } = &*self.user;
        let is_still = self.is_stopped.load(SeqCst) || self.user.kill_all().is_ok();
        if !is_still || accounts.leavings(*uid).any(|it| remove_any(&it).is_err()) {
            // It is never leased again.
            std::mem::forget(self.lease.try_clone());
        }
    }
}

impl User {
    fn entry(&self, gid: u32, may: May) -> Entry {
        let (bytes, threads) = (self.room, crowd::ceiling() as u64);
        let terms = Restriction::Filter {
            may,
            bytes,
            threads,
        };
        Entry {
            uid: self.uid,
            gid,
            terms,
        }
    }

    /// Ends its processes whenever its files outgrow their room, which the kernel limits only singly.
    fn watch(&self, stop: &mpsc::Receiver<()>) {
        let free = |it| rustix::fs::statvfs(it).map_or(0, |it| it.f_bavail * it.f_frsize);
        let disks = Vec::from_iter(self.accounts.shared.iter().map(|it| (it, free(it))));
        while stop.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
            let files = self.accounts.leavings(self.uid);
            let files = files.flat_map(|top| WalkDir::new(top).follow_root_links(false));
            let mut sizes = files.flatten().flat_map(|file| file.metadata());
            let total = sizes.try_fold(0, |sum, it| {
                Some(sum + (it.blocks() * 512).max(4096)).filter(|&sum| sum <= self.room)
            });
            // Files that are open and have no name cannot be counted.
            let is_filling = |&(disk, then): &(_, u64)| {
                then.saturating_sub(free(disk)) > self.room.max(then / 2)
            };
            if total.is_none() || disks.iter().any(is_filling) {
                self.has_overflowed.store(true, SeqCst);
                self.kill();
            }
        }
    }

    /// As root, whom they cannot stop in turn.
    fn kill(&self) {
        for process in processes_of(self.uid) {
            let _may_have_ended = kill_process(process, Signal::KILL);
        }
    }

    fn kill_all(&self) -> Result<()> {
        let clear_out = Launch::new("/bin/sh", ["-c", CLEAR_OUT]);
        let entry = self.entry(self.uid, May::Nothing);
        let clear_out = entry.around(&env::current_exe()?, clear_out)?;
        for _ in 0..MOST_SWEEPS {
            self.kill();
            // However late it is.
            let cleared = deadline::within(None, || clear_out.run(&[], Limits::default()))?;
            if cleared.is_some_and(|it| it.ending.is_clean()) && processes_of(self.uid).is_empty() {
                return Ok(());
            }
        }
        bail!("cannot end the processes of the user {}", self.uid)
    }
}

/// Whether any user can read this file or folder.
pub(super) fn anybody_can_read(path: &Path) -> bool {
    let allows = |path: &Path, bit| fs::metadata(path).is_ok_and(|it| it.mode() & bit != 0);
    path.canonicalize().is_ok_and(|real| {
        allows(&real, 0o004) && real.ancestors().skip(1).all(|it| allows(it, 0o001))
    })
}

/// Keeps every testfest on the machine from taking this id. It leaves no file, even if we are killed.
#[cfg(target_os = "linux")]
fn reserve(uid: u32) -> std::io::Result<UnixListener> {
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::SocketAddr;

    UnixListener::bind_addr(&SocketAddr::from_abstract_name(format!("testfest-{uid}"))?)
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: u32) -> std::io::Result<UnixListener> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// The number that `id` prints with this option.
fn id(option: &str, name: &str) -> Result<u32> {
    let launch = Launch::new("/usr/bin/id", [option, "--", name]);
    let printed = launch.run(&[], Limits::default())?.stdout;
    let number = String::from_utf8_lossy(&printed).trim().parse().ok();
    number.with_context(|| format!("there is no user \"{}\"", snippet(name)))
}
