//! What came of checking a program, as plain data that every report only renders.

pub(crate) mod scheme;
pub(crate) mod score;
