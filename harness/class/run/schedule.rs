//! Sharing out work that comes in batches, so that one slow batch leaves no thread idle.
//!
//! A thread opens a batch and stays with it, which keeps few programs alive at a time. Once none
//! is left to open, threads join the batch that has the most left.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use anyhow::Result;

use crate::harness::os::{lock, parallel};

/// Work that several threads can take pieces of.
pub(super) trait Batch: Send + Sync {
    /// Takes pieces until none is left, or `go_on` says no. `started` lets other threads join.
    fn work(&self, started: &dyn Fn(), go_on: &dyn Fn() -> bool) -> Result<()>;

    /// How many pieces no thread has taken.
    fn left(&self) -> usize;
}

struct State<B> {
    next: usize,
    /// How many batches are taken, but not yet open to others.
    starting: usize,
    joinable: Vec<Arc<B>>,
    has_failed: bool,
}

enum Turn<B> {
    Open(usize),
    Join(Arc<B>),
}

struct Schedule<B> {
    count: usize,
    state: Mutex<State<B>>,
    changed: Condvar,
}

/// Opens and works through `count` batches on up to `jobs` threads. An error stops them all.
pub(super) fn work_through<B: Batch>(
    jobs: usize,
    count: usize,
    open: impl Fn(usize) -> Result<B> + Sync,
) -> Result<()> {
    let schedule = Schedule {
        count,
        state: Mutex::new(State {
            next: 0,
            starting: 0,
            joinable: Vec::new(),
            has_failed: false,
        }),
        changed: Condvar::new(),
    };
    parallel::map(jobs, &vec![(); jobs], |()| {
        let mut alarm = Alarm(Some(&schedule));
        schedule.take_turns(&open)?;
        alarm.0 = None;
        Ok(())
    })?;
    Ok(())
}

/// Stops the other threads if this one leaves by an error or a panic.
struct Alarm<'a, B>(Option<&'a Schedule<B>>);

impl<B> Drop for Alarm<'_, B> {
    fn drop(&mut self) {
        if let Some(schedule) = self.0 {
            lock(&schedule.state).has_failed = true;
            schedule.changed.notify_all();
        }
    }
}

impl<B: Batch> Schedule<B> {
    fn take_turns(&self, open: impl Fn(usize) -> Result<B>) -> Result<()> {
        let go_on = || !lock(&self.state).has_failed;
        while let Some(turn) = self.next_turn() {
            match turn {
                Turn::Open(index) => {
                    let batch = Arc::new(open(index)?);
                    batch.work(&|| self.publish(batch.clone()), &go_on)?;
                }
                Turn::Join(batch) => batch.work(&|| {}, &go_on)?,
            }
        }
        Ok(())
    }

    fn publish(&self, batch: Arc<B>) {
        let mut state = lock(&self.state);
        state.starting -= 1;
        state.joinable.push(batch);
        self.changed.notify_all();
    }

    fn next_turn(&self) -> Option<Turn<B>> {
        let mut state = lock(&self.state);
        while !state.has_failed {
            state.joinable.retain(|batch| batch.left() > 0);
            if state.next < self.count {
                state.next += 1;
                state.starting += 1;
                return Some(Turn::Open(state.next - 1));
            } else if let Some(batch) = state.joinable.iter().max_by_key(|batch| batch.left()) {
                return Some(Turn::Join(batch.clone()));
            } else if state.starting == 0 {
                break;
            }
            let woken = self.changed.wait(state);
            state = woken.unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Its pieces end only if they are all worked on at once.
    struct Meeting {
        left: AtomicUsize,
        barrier: Barrier,
    }

    impl Meeting {
        fn of(pieces: usize) -> Self {
            Self {
                left: pieces.into(),
                barrier: Barrier::new(pieces),
            }
        }
    }

    impl Batch for Meeting {
        fn work(&self, started: &dyn Fn(), _: &dyn Fn() -> bool) -> Result<()> {
            self.left.fetch_sub(1, SeqCst);
            started();
            self.barrier.wait();
            Ok(())
        }

        fn left(&self) -> usize {
            self.left.load(SeqCst)
        }
    }

    #[test]
    fn threads_with_nothing_to_open_join_a_slow_batch() {
        let opened = AtomicUsize::new(0);
        let open = |index| {
            opened.fetch_add(1, SeqCst);
            Ok(Meeting::of(if index == 0 { 2 } else { 1 }))
        };
        work_through(2, 5, open).unwrap();
        assert_eq!(opened.into_inner(), 5);
    }

    #[test]
    fn an_error_in_opening_leaves_no_thread_waiting() {
        let outcome = work_through::<Meeting>(4, 1, |_| anyhow::bail!("the disk is full"));
        assert_eq!(outcome.unwrap_err().to_string(), "the disk is full");
    }
}
