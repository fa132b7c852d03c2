//! Running a subject on cases, and what its answers tell.

pub(crate) mod audit;
pub(crate) mod bugs;
pub(crate) mod check;
pub(crate) mod diagnosis;
pub(crate) mod hunt;
pub(crate) mod known_failures;
pub(crate) mod runner;
pub(crate) mod session;
mod streams;
#[cfg(test)]
mod tests;
