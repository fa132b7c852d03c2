//! Running a subject on cases, and what its answers tell.

pub(crate) mod audit;
pub(crate) mod diagnosis;
mod fault;
pub(crate) mod hunt;
pub(crate) mod judge;
pub(crate) mod runner;
mod streams;
#[cfg(test)]
mod tests;
