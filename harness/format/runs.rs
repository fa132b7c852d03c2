//! Shortening a sequence, for every way of shrinking an input.

use std::ops::Range;

use anyhow::Result;

/// Tries to delete long runs of `count` items, then ever shorter ones, from the end first.
///
/// `deletes` says whether a run has gone. Up to `together` items may only go as one, so runs that
/// short are tried at every place. It tells whether any item went.
pub(crate) fn delete_runs(
    count: usize,
    together: usize,
    mut deletes: impl FnMut(Range<usize>) -> Result<bool>,
) -> Result<bool> {
    let (mut left, mut length) = (count, count);
    while length > 0 {
        let mut end = left;
        while end > 0 {
            let start = end.saturating_sub(length);
            let is_deleted = deletes(start..end)?;
            if is_deleted {
                left -= end - start;
            }
            end = if is_deleted || length > together {
                start
            } else {
                end - 1
            };
        }
        length = if length > together + 1 {
            length.div_ceil(2)
        } else {
            length - 1
        };
    }
    Ok(left < count)
}
