//! What a process inherits from us, made the same whoever started us and however.
//!
//! It is set in our own process, since `pre_exec` would turn a cheap `vfork` into a `fork`.

use std::ffi::OsString;
use std::process::{Child, Stdio};
use std::sync::{PoisonError, RwLock};
use std::{env, io};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Launch, children, procfs};

/// The variables that give every program the same language and time zone.
pub(crate) const LOCALE: [(&str, &str); 2] = [("LANG", LANG), ("TZ", "UTC")];
const LANG: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};
/// What most systems give, and what our own main thread counts on.
const USUAL_STACK: u64 = 8 << 20;

/// Shared while a process is started, and exclusive while they change.
static IN_FORCE: RwLock<Option<Conditions>> = RwLock::new(None);

struct Conditions {
    memory_mib: u64,
    /// The variables of our own environment that would overrule the locale.
    unset: Vec<OsString>,
}

/// Starts a program that may use this much memory, with pipes for its output.
pub(super) fn spawn(launch: &Launch, stdin: Stdio, memory_mib: u64) -> io::Result<Child> {
    let fit = |conditions: &&Conditions| conditions.memory_mib == memory_mib;
    let in_force = IN_FORCE.read().unwrap_or_else(PoisonError::into_inner);
    if let Some(conditions) = in_force.as_ref().filter(fit) {
        return conditions.spawn(launch, stdin);
    }
    drop(in_force);
    let mut in_force = IN_FORCE.write().unwrap_or_else(PoisonError::into_inner);
    in_force
        .insert(Conditions::impose(memory_mib))
        .spawn(launch, stdin)
}

impl Conditions {
    fn impose(memory_mib: u64) -> Self {
        // Through a folder that `flock` left open, a program could read the expected files.
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        let Rlimit { maximum, .. } = getrlimit(Resource::Stack);
        let current = Some(stack_bytes(memory_mib).min(maximum.unwrap_or(u64::MAX)));
        let _not_under_every_emulator = setrlimit(Resource::Stack, Rlimit { current, maximum });
        let overrules =
            |name: &OsString| name == "LANGUAGE" || name.as_encoded_bytes().starts_with(b"LC_");
        let names = env::vars_os().map(|(name, _)| name);
        let unset = names.filter(overrules).collect();
        Self { memory_mib, unset }
    }

    fn spawn(&self, launch: &Launch, stdin: Stdio) -> io::Result<Child> {
        let mut command = launch.command();
        for name in &self.unset {
            command.env_remove(name);
        }
        command
            .envs(LOCALE)
            .envs(launch.environment.iter().cloned())
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        children::spawn(&mut command)
    }
}

/// Short of the whole limit, so that endless recursion is always a crash, and not a race.
fn stack_bytes(memory_mib: u64) -> u64 {
    // Each new thread asks for as much, and is refused if the machine has less.
    let most = procfs::machine_memory().map_or(u64::MAX, |bytes| bytes / 2);
    (memory_mib.saturating_mul(3 << 18).min(most)).max(USUAL_STACK)
}
