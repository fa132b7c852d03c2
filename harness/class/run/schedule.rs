//! Sharing out work that comes in batches, so that one slow batch leaves no thread idle.
//!
//! A thread opens a batch and stays with it, which keeps few programs alive at a time. Once none
//! is left to open, threads join the batch that has the most left.

use std::iter::repeat_with;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::harness::os::{lock, parallel};

struct Batch<B> {
    index: usize,
    /// How many of its pieces threads have asked for.
    taken: AtomicUsize,
    /// Those who join it wait here while it is being opened.
    opened: Mutex<Option<Arc<B>>>,
}

/// Works through `count` batches of so many `pieces` on up to `jobs` threads. An error stops them all.
///
/// `work` gets what `open` made of a batch's index, and the pieces that fall to its thread.
pub(super) fn work_through<B: Send + Sync>(
    jobs: usize,
    [count, pieces]: [usize; 2],
    open: impl Fn(usize) -> Result<B> + Sync,
    work: impl Fn(&B, &mut dyn Iterator<Item = usize>) -> Result<()> + Sync,
) -> Result<()> {
    let batches = Mutex::new((0..count, Vec::<Arc<Batch<B>>>::new()));
    let next = || {
        let (waiting, begun) = &mut *lock(&batches);
        begun.retain(|batch| batch.taken.load(SeqCst) < pieces);
        let Some(index) = waiting.next() else {
            return begun.iter().min_by_key(|it| it.taken.load(SeqCst)).cloned();
        };
        begun.push(Arc::new(Batch {
            index,
            taken: AtomicUsize::new(0),
            opened: Mutex::new(None),
        }));
        begun.last().cloned()
    };
    let has_failed = AtomicBool::new(false);
    let go_on = || !has_failed.load(SeqCst);
    let take_turns = || {
        while let Some(batch) = next().filter(|_| go_on()) {
            let opened = match &mut *lock(&batch.opened) {
                Some(opened) => opened.clone(),
                slot => slot.insert(Arc::new(open(batch.index)?)).clone(),
            };
            let own = repeat_with(|| batch.taken.fetch_add(1, SeqCst));
            work(&opened, &mut own.take_while(|&it| it < pieces && go_on()))?;
        }
        anyhow::Ok(())
    };
    let thread = |_| take_turns().inspect_err(|_| has_failed.store(true, SeqCst));
    parallel::map(jobs, &vec![(); jobs], thread).map(drop)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn threads_with_nothing_to_open_join_a_slow_batch() {
        let (opened, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let open = |index| {
            opened.fetch_add(1, SeqCst);
            // The pieces of the first end only if both are worked on at once.
            Ok(Barrier::new(if index == 0 { 2 } else { 1 }))
        };
        work_through(2, [5, 2], open, |barrier, pieces| {
            done.fetch_add(
                pieces.map(|_| barrier.wait()).collect::<Vec<_>>().len(),
                SeqCst,
            );
            Ok(())
        })
        .unwrap();
        assert_eq!((opened.into_inner(), done.into_inner()), (5, 10));
    }

    #[test]
    fn an_error_in_opening_leaves_no_thread_waiting() {
        let open = |_| anyhow::bail!("the disk is full");
        let outcome = work_through::<()>(4, [1, 1], open, |_, _| Ok(()));
        assert_eq!(outcome.unwrap_err().to_string(), "the disk is full");
    }
}
