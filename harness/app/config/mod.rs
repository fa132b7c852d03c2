//! An instructor's own assignment, or a course's settings for a built-in one: `contract.toml`.

mod json;
mod load;
mod named;
mod selector;
mod settings;
mod text;
mod xml;

use crate::harness::model::Input;

/// An input of an assignment of one's own, which has no game to understand it.
fn input(raw: &[u8], canonical: String, one_line: Option<String>) -> Input {
    Input {
        kind: "input",
        about: None,
        raw: raw.to_vec(),
        canonical,
        one_line,
        question: None,
    }
}

#[cfg(test)]
mod tests;
