//! `testfest merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::cross;
use crate::harness::class::{self, Store};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The --out folder of `testfest cross --shard I/N`
    #[arg(value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let results = class::merge(&Store::open(&arguments.out)?)?;
    cross::close(&results, &arguments.out)
}
