//! From bytes to a checked tree with positions, and from a tree to canonical text.

mod checked;
mod decode;
mod element;
mod parse;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use checked::{MAX_ACTIONS, MAX_NUMBER, Value};
pub(crate) use decode::decode;
pub(crate) use element::{Document, Element};
pub(crate) use write::{folded, sorted};

pub(crate) use crate::invalid::{Flaw, Invalid};

/// The most bytes in an input.
pub(crate) const MAX_INPUT: usize = 1 << 20;
/// The most bytes in an answer.
pub(crate) const MAX_ANSWER: usize = 8 << 20;
/// More than fit in an input. It keeps a flood of `<a/>` from costing much memory.
pub(crate) const MAX_ELEMENTS: usize = 300_000;

/// Reads a document of at most `limit` bytes, and lets `interpret` make sense of it.
pub(crate) fn read<T>(
    bytes: &[u8],
    limit: usize,
    interpret: impl FnOnce(Document) -> Result<T, Flaw>,
) -> Result<T, Invalid> {
    within_limit(bytes, limit)?;
    read_up_to(bytes, MAX_ELEMENTS, interpret)
}

/// The same for a document of any length, with at most this many `elements`.
pub(crate) fn read_up_to<T>(
    bytes: &[u8],
    elements: usize,
    interpret: impl FnOnce(Document) -> Result<T, Flaw>,
) -> Result<T, Invalid> {
    let text = decode(bytes)?;
    parse::parse(&text, elements, None)
        .and_then(interpret)
        .map_err(|flaw| flaw.within(&text))
}

/// A document's canonical form and its comment, without the tree, which takes forty times the memory.
pub(crate) fn rewritten(
    bytes: &[u8],
    elements: usize,
) -> Result<(String, Option<String>), Invalid> {
    let (text, mut line) = (decode(bytes)?, write::Line::default());
    let document = parse::parse(&text, elements, Some(&mut line));
    let comment = document.map_err(|flaw| flaw.within(&text))?.comment;
    Ok((write::indented(&line.text), comment))
}

/// Refuses a document of more than `limit` bytes, before any work is spent on it.
pub(crate) fn within_limit(bytes: &[u8], limit: usize) -> Result<(), Invalid> {
    if bytes.len() > limit {
        let cause = format!(
            "the document is larger than the limit of {} MiB",
            (limit as f64 / f64::from(1 << 20) * 1000.0).round() / 1000.0
        );
        return Err(Invalid::whole(cause));
    }
    Ok(())
}
