//! The results of `check` and `hunt` for other programs to read.

pub(crate) mod github;
pub(crate) mod gradescope;
pub(crate) mod json;
pub(crate) mod junit;
