//! An input of one's own as lists of items, which is all that shrinking and varying know of it.
//!
//! Each format cuts an input into tokens, says which stretches of them are the items of a list, and
//! finds the numbers that count a list. A draft then deletes and adds items, and keeps counts true.

mod draft;
mod json;
mod shrink;
mod text;
mod tokens;
mod vary;
mod xml;

use self::tokens::Outline;
pub(super) use self::{shrink::shrink, vary::vary};
use crate::harness::format::InputFormat;
use crate::harness::model::Input;

/// The outline of an input that was admitted in this format.
pub(super) fn outline(format: InputFormat, input: &Input) -> Outline {
    match format {
        InputFormat::Json => json::outline(&input.canonical),
        InputFormat::Xml => xml::outline(&input.canonical),
        InputFormat::Text => text::outline(&input.canonical),
        InputFormat::Bytes => text::outline_of_bytes(&input.raw),
    }
}

#[cfg(test)]
mod tests;
