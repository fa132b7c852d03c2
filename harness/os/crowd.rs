//! Sharing out the processes that our user may have, so that one program's burst starves no other.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};

use rustix::process::{Resource, getrlimit, getuid};

use super::{lock, procfs};

/// How many processes and threads a program may have, unless `ulimit -u` is low.
pub(crate) const USUAL_THREADS: usize = 512;
/// Enough for a JVM, and the shells around it.
const FEWEST_THREADS: usize = 32;
/// How far over its limit the kernel lets a program go, so that it is seen to be over.
const OVERDRAFT: usize = 4;
/// Left for our own threads.
const RESERVE: usize = 16;

static CROWD: LazyLock<Crowd> = LazyLock::new(Crowd::new);
static BURSTS: AtomicUsize = AtomicUsize::new(0);

struct Crowd {
    most_threads: usize,
    /// How many more programs may run at once, if our user's limit is within their reach.
    seats: Option<Mutex<usize>>,
    vacated: Condvar,
}

impl Crowd {
    fn new() -> Self {
        let limit = getrlimit(Resource::Nproc).current;
        // The kernel does not hold root to it.
        let limit = limit.filter(|_| cfg!(target_os = "linux") && !getuid().is_root());
        let limit = limit.map_or(usize::MAX, |limit| limit as usize);
        let most_threads = (limit / 16).clamp(FEWEST_THREADS, USUAL_THREADS);
        let seats = (limit < 128 * USUAL_THREADS).then(|| {
            let room = limit.saturating_sub(procfs::threads_of_user() + RESERVE);
            Mutex::new((room / (most_threads + OVERDRAFT + 1)).max(1))
        });
        Self {
            most_threads,
            seats,
            vacated: Condvar::new(),
        }
    }
}

/// How many processes and threads a program may have.
pub(crate) fn most_threads() -> usize {
    CROWD.most_threads
}

/// The limit for the kernel to keep, where it counts a program's threads apart from all others.
pub(crate) fn ceiling() -> usize {
    most_threads() + OVERDRAFT
}

/// Tells that a program went over its limit, and so may have taken what others needed.
pub(super) fn note_burst() {
    BURSTS.fetch_add(1, SeqCst);
}

/// The right to have a program at work. There is room for each holder to reach its limit.
pub(crate) struct Seat {
    bursts_before: usize,
}

impl Seat {
    pub fn take() -> Self {
        if let Some(seats) = &CROWD.seats {
            let free = CROWD.vacated.wait_while(lock(seats), |free| *free == 0);
            *free.unwrap_or_else(PoisonError::into_inner) -= 1;
        }
        Self {
            bursts_before: BURSTS.load(SeqCst),
        }
    }

    /// Whether a program has gone over its limit since this was taken.
    pub(super) fn saw_a_burst(&self) -> bool {
        BURSTS.load(SeqCst) != self.bursts_before
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        if let Some(seats) = &CROWD.seats {
            *lock(seats) += 1;
            CROWD.vacated.notify_one();
        }
    }
}
