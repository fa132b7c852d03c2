//! The `testfest` program: the only floor behind the `cli` feature.

mod adapter;
mod audit;
pub(crate) mod cli;
pub(crate) mod config;
mod fest;
mod gradebook;
mod output;
mod publish;
mod sandbox;
mod starter;
mod submission;
mod trials;
mod workdir;
