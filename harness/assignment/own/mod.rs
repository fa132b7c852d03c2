//! An instructor's own assignment, or a course's settings for a built-in one: `contract.toml`.

mod answers;
mod bytes;
mod extends;
mod format;
#[cfg(any(fuzzing, test))]
pub(crate) mod fuzzing;
mod grading;
mod groups;
mod inputs;
mod json;
mod json_reader;
mod keys;
mod load;
mod named;
mod outline;
mod own;
pub(crate) mod recorded;
mod rules;
mod selector;
mod settings;
mod staff;
mod submission;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod tolerance;
mod value;
mod xml;

pub(crate) use self::load::parse_toml;

pub(crate) use self::load::FILE_NAME;
pub(crate) use self::named::file_named;
