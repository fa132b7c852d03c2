//! A moment on the wall clock at which a piece of work is dropped, whatever process it waits for.
//!
//! Unlike a time limit it is nobody's fault, so it is an error and never an ending.

use std::cell::Cell;
use std::time::Instant;

use anyhow::{Result, ensure};

thread_local! {
    static END: Cell<Option<Instant>> = const { Cell::new(None) };
}

#[derive(Debug, thiserror::Error)]
#[error("the time is up")]
struct OutOfTime;

/// What `work` gives on this thread, unless it is not done by `end`. The innermost `end` holds.
pub(crate) fn within<T>(
    end: Option<Instant>,
    work: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    let outer = END.replace(end);
    let result = work();
    END.set(outer);
    match result {
        Err(error) if error.is::<OutOfTime>() => Ok(None),
        result => result.map(Some),
    }
}

/// Fails if the work that this thread does is to be dropped.
pub(crate) fn heed() -> Result<()> {
    ensure!(END.get().is_none_or(|end| Instant::now() < end), OutOfTime);
    Ok(())
}
