//! An instructor's own assignment, or a course's settings for a built-in one: `contract.toml`.

mod answers;
mod extends;
mod format;
mod grading;
mod groups;
mod inputs;
mod json;
mod keys;
mod load;
mod named;
mod own;
mod rules;
mod selector;
mod settings;
mod staff;
mod submission;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod xml;
