//! An instructor's own assignment, or a course's settings for a built-in one: `contract.toml`.

mod format;
mod json;
mod load;
mod named;
mod own;
mod selector;
mod settings;
#[cfg(test)]
mod tests;
mod text;
mod xml;
